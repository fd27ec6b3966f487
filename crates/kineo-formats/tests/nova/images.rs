use crate::support::*;

#[test]
fn an_rled_skips_copies_and_repeats_pixels() {
    let image = tokens(
        1,
        &[0x0100_000C, 0x0300_0002, 0x0200_0004, 0x7C00_001F, 0x0100_0008, 0x0400_0004, 0, 0],
    );
    assert_eq!(pixels(&plug_in(&[image]), "rleD-1"), [CLEAR, RED, BLUE, BLACK, BLACK, CLEAR]);
}

#[test]
fn padding_may_be_garbage_and_empty_rows_may_be_left_out() {
    let image = tokens(1, &[0x0100_0008, 0x0200_0002, 0x7FFF_BEEF, 0]);
    assert_eq!(pixels(&plug_in(&[image]), "rleD-1"), [WHITE, CLEAR, CLEAR, CLEAR, CLEAR, CLEAR]);
}

#[test]
fn an_rle8_uses_the_standard_palette() {
    let bytes =
        [words(&[4, 1, 8, 0, 1, 0, 0, 0]), longs(&[0x0100_0008, 0x0200_0004, 0x0023_D7FF, 0])];
    let document = plug_in(&[("rlë8", 1, bytes.concat())]);
    assert_eq!(pixels(&document, "rle8-1"), [WHITE, RED, [0xEE, 0, 0, 255], BLACK]);
}

#[test]
fn an_rlex_starts_each_frame_from_opaque_black() {
    let header = [2, 0, 1, 0, 32, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0];
    let bytes = [&header[..], &[1, 200, 4, 128, 6, 2, 0], &[5, 1, 0, 0, 0, 0]].concat();
    let grey = [200, 200, 200, 128];
    assert_eq!(pixels(&plug_in(&[("rlëX", 1, bytes)]), "rleX-1"), [grey, grey, BLACK, CLEAR]);
}

/// An operation that copies a row of four 16-bit pixels, red, red, red and blue, to `destination`.
fn direct_bits(destination: [i16; 4]) -> Vec<u8> {
    let (bounds, pixel_map) = ([0, 0, 1, 4], record(36, &[(2, 3), (18, 16), (20, 3)]));
    let start = words(&[&[0x9A, 0, 0, 0x8008u16.cast_signed()][..], &bounds].concat());
    let rects = words(&[&bounds[..], &destination, &[0]].concat());
    [start, pixel_map, rects, vec![6, 0xFE, 0x7C, 0, 0, 0, 0x1F, 0]].concat()
}

#[test]
fn bands_are_painted_on_white_within_the_clip() {
    let clip = words(&[1, 10, -32767, -32767, 32767, 3]);
    let picture = operations(
        1,
        (4, 2),
        &[direct_bits([0, 0, 1, 4]), clip, direct_bits([1, -2, 2, 2])].concat(),
    );
    assert_eq!(
        pixels(&plug_in(&[picture]), "PICT-1"),
        [RED, RED, RED, BLUE, RED, BLUE, WHITE, WHITE]
    );
}

#[test]
fn rects_of_unequal_size_scale_the_pixels() {
    let picture = operations(1, (8, 2), &direct_bits([0, 0, 2, 8]));
    let row = [RED, RED, RED, RED, RED, RED, BLUE, BLUE];
    assert_eq!(pixels(&plug_in(&[picture]), "PICT-1"), [row, row].concat());
}

fn quicktime(id: i16, codec: &[u8; 4], data: &[u8]) -> Resource {
    let description =
        [&longs(&[86]), &codec[..], &record(78, &[(24, 2), (26, 1), (74, 16)])].concat();
    let operation = [&[0; 68], &description[..], data].concat();
    operations(id, (2, 1), &[vec![0x82, 0], longs(&[operation.len()]), operation].concat())
}

#[test]
fn quicktime_pictures_hold_a_file_or_a_frame_of_animation() {
    let animation = [0, 0, 0, 0, 0, 0, 1, 0xFE, 0x7C, 0, 0xFF];
    let document = plug_in(&[
        quicktime(1, b"png ", &plain_png(2, 1, BLUE)),
        quicktime(2, b"rle ", &animation),
    ]);
    assert_eq!([pixels(&document, "PICT-1"), pixels(&document, "PICT-2")], [[BLUE; 2], [RED; 2]]);
}

#[test]
fn what_is_not_supported_is_named_and_spoils_only_its_picture() {
    let oval = operations(2, (2, 2), &words(&[0x51, 0, 0, 2, 2]));
    let document = plug_in(&[quicktime(1, b"cvid", &[]), oval, bitmap(3, &["#."])]);
    let refusals = ["PICT-1", "PICT-2"].map(|id| frames(&document, id).unwrap_err());
    insta::assert_snapshot!(lines(&refusals));
    assert_eq!((pixels(&document, "PICT-3"), document.findings()), (vec![BLACK, WHITE], vec![]));
}

#[test]
fn a_header_that_claims_gigabytes_is_refused() {
    let document = plug_in(&[rled(1, 32767, 1000), operations(2, (32767, 32767), &[])]);
    for id in ["rleD-1", "PICT-2"] {
        assert_eq!(frames(&document, id).unwrap_err().rule.code, "too-large");
    }
}

#[test]
fn the_check_finds_exactly_the_changed_bytes_that_stop_decoding() {
    let rlex = vec![2, 0, 1, 0, 32, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 1, 9, 6, 2, 0];
    for (code, id, bytes) in [
        tokens(1, &[0x0100_0008, 0x0200_0004, 0x7C00_001F, 0x0100_0008, 0x0400_0004, 0, 0]),
        ("rlëX", 1, rlex),
        operations(1, (4, 2), &direct_bits([0, 0, 2, 4])),
        bitmap(1, &["#.", ".#"]),
        quicktime(1, b"rle ", &[0, 0, 0, 0, 0, 0, 1, 0xFE, 0x7C, 0, 0xFF]),
    ] {
        for (at, byte) in (0..bytes.len()).flat_map(|at| [0, 3, 0x80, 0xFF].map(|byte| (at, byte)))
        {
            let document =
                plug_in(&[(code, id, [&bytes[..at], &[byte], &bytes[at + 1..]].concat())]);
            let decoded = document.entries[0]
                .sprite
                .clone()
                .and_then(|_| document.images.decode(kineo::ImageId(0)));
            let refusal = decoded.err().filter(|cause| cause.rule.code != "unsupported-resource");
            assert_eq!(document.findings(), Vec::from_iter(refusal), "{code}, byte {at}");
        }
    }
}

#[test]
fn huge_empty_images_are_checked_without_being_painted() {
    let huge = (0..600).flat_map(|id| [rled(id, 8192, 1), operations(id, (8192, 8192), &[])]);
    assert_eq!(plug_in(&huge.collect::<Vec<_>>()).findings(), []);
}
