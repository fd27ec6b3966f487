//! The many ways in which a PNG can store a sheet.

use kineo_formats::{Diagnostic, Options};

use crate::support::{picture, read};

const GREY: u8 = 0;
const RGB: u8 = 2;
const PALETTE: u8 = 3;
const GREY_ALPHA: u8 = 4;

/// A chunk with its length and its checksum.
fn chunk(kind: &[u8; 4], body: &[u8]) -> Vec<u8> {
    let step = |crc: u32, _| (crc >> 1) ^ ((crc & 1) * 0xedb8_8320);
    let checked = [kind, body].concat();
    let crc = !checked.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), step));
    [&(body.len() as u32).to_be_bytes(), &checked[..], &crc.to_be_bytes()].concat()
}

/// A file whose `rows`, each with its filter byte, are stored without compression.
fn file(size: [u32; 2], [depth, colour, interlace]: [u8; 3], extra: &[u8], rows: &[u8]) -> Vec<u8> {
    let header =
        [size.map(u32::to_be_bytes).as_flattened(), &[depth, colour, 0, 0, interlace]].concat();
    let sum = |(a, b), &byte| (a + u16::from(byte), b + a + u16::from(byte));
    let (length, (low, high)) = (rows.len() as u8, rows.iter().fold((1, 0), sum));
    let adler = [high, low].map(u16::to_be_bytes);
    let data = [&[0x78, 1, 1, length, 0, !length, 0xff], rows, adler.as_flattened()].concat();
    let (head, body) = (chunk(b"IHDR", &header), chunk(b"IDAT", &data));
    [&b"\x89PNG\r\n\x1a\n"[..], &head, extra, &body, &chunk(b"IEND", &[])].concat()
}

fn decoded(file: Vec<u8>) -> Result<Vec<u8>, Diagnostic> {
    let document = read(&[("sheet.png", file)], &Options::default())?;
    document.choose(None)?.sprite.clone()?;
    Ok(document.images.decode(kineo::ImageId(0))?.into_raw())
}

#[test]
fn grey_and_rgb_become_rgba() {
    assert_eq!(decoded(file([2, 1], [1, GREY, 0], &[], &[0, 0x80])).unwrap(), *picture("wk"));
    assert_eq!(decoded(file([1, 1], [8, RGB, 0], &[], &[0, 1, 2, 3])).unwrap(), [1, 2, 3, 255]);
    assert_eq!(decoded(file([1, 1], [8, GREY_ALPHA, 0], &[], &[0, 7, 9])).unwrap(), [7, 7, 7, 9]);
}

#[test]
fn palette_entries_without_an_alpha_are_opaque() {
    let extra = [chunk(b"PLTE", &[0, 0, 0, 255, 0, 0]), chunk(b"tRNS", &[0])].concat();
    assert_eq!(decoded(file([2, 1], [4, PALETTE, 0], &extra, &[0, 0x01])).unwrap(), *picture(".r"));
}

#[test]
fn a_clear_colour_is_compared_in_all_sixteen_bits() {
    let sheet = file([2, 1], [16, GREY, 0], &chunk(b"tRNS", &[5, 1]), &[0, 5, 1, 5, 2]);
    assert_eq!(decoded(sheet).unwrap(), [5, 5, 5, 0, 5, 5, 5, 255]);
}

#[test]
fn interlaced_rows_are_put_in_order() {
    let passes = [0, 255, 0, 0, 0, 0, 255];
    assert_eq!(decoded(file([2, 2], [8, GREY, 1], &[], &passes)).unwrap(), *picture("wk/kw"));
}

#[test]
fn damaged_ancillary_chunks_and_gamma_change_nothing() {
    let mut bad_checksum = chunk(b"tEXt", b"Title\0coin");
    bad_checksum[9] ^= 1;
    let gamma = chunk(b"gAMA", &35_000_u32.to_be_bytes());
    for extra in [bad_checksum, chunk(b"iCCP", b"junk"), chunk(b"pHYs", &[1]), gamma] {
        assert_eq!(
            decoded(file([1, 1], [8, GREY, 0], &extra, &[0, 97])).unwrap(),
            [97, 97, 97, 255]
        );
    }
}

#[test]
fn a_header_that_claims_too_much_is_not_believed() {
    let message = |side, interlace| {
        decoded(file([side, side], [8, RGB, interlace], &[], &[0; 4])).unwrap_err().message.clone()
    };
    assert!(message(100_000, 0).contains("10000000000 pixels is over the limit"));
    for interlace in [0, 1] {
        assert!(message(16_000, interlace).starts_with("cannot decode `sheet.png`"));
    }
}
