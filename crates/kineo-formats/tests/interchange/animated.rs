use image::ImageFormat;
use insta::assert_snapshot;
use kineo_formats::{Cut, Options};
use png::{BlendOp, DisposeOp};

use crate::support::{
    drawings, encoded, findings, loops, millis, open, picture, read, refusal, refusals_when_damaged,
};

/// What becomes of a patch once it has been shown.
#[derive(Clone, Copy, PartialEq)]
enum Then {
    Keep,
    Clear,
    Restore,
}

/// One row of pixels, its left edge, its delay in milliseconds and its disposal.
type Patch = (&'static str, u16, u16, Then);

const BLINK: &[Patch] = &[("rrrr", 0, 50, Then::Keep), ("g.", 2, 70, Then::Keep)];

/// A file of four pixels by one that plays so many times, or for ever if that is 0.
type Writer = fn(&[Patch], u16) -> Vec<u8>;

const WRITERS: [Writer; 3] = [gif, apng, webp];

fn gif(patches: &[Patch], plays: u16) -> Vec<u8> {
    let mut encoder = gif::Encoder::new(Vec::new(), 4, 1, &[]).unwrap();
    match plays {
        0 => encoder.set_repeat(gif::Repeat::Infinite).unwrap(),
        1 => {}
        _ => encoder.set_repeat(gif::Repeat::Finite(plays - 1)).unwrap(),
    }
    for &(row, left, delay, then) in patches {
        let frame = gif::Frame::from_rgba(row.len() as u16, 1, &mut picture(row));
        let dispose = match then {
            Then::Keep => gif::DisposalMethod::Keep,
            Then::Clear => gif::DisposalMethod::Background,
            Then::Restore => gif::DisposalMethod::Previous,
        };
        encoder.write_frame(&gif::Frame { left, delay: delay / 10, dispose, ..frame }).unwrap();
    }
    encoder.into_inner().unwrap()
}

/// With 16 bits a channel, which is the rarest kind.
fn apng(patches: &[Patch], plays: u16) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 4, 1);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_depth(png::BitDepth::Sixteen);
    encoder.set_animated(patches.len() as u32, plays.into()).unwrap();
    let mut writer = encoder.write_header().unwrap();
    for &(row, left, delay, then) in patches {
        writer.reset_frame_position().unwrap();
        writer.set_frame_dimension(row.len() as u32, 1).unwrap();
        writer.set_frame_position(left.into(), 0).unwrap();
        writer.set_frame_delay(delay, 1000).unwrap();
        writer.set_blend_op(BlendOp::Over).unwrap();
        let disposals = [DisposeOp::None, DisposeOp::Background, DisposeOp::Previous];
        writer.set_dispose_op(disposals[then as usize]).unwrap();
        writer
            .write_image_data(&picture(row).iter().flat_map(|&byte| [byte; 2]).collect::<Vec<_>>())
            .unwrap();
    }
    writer.finish().unwrap();
    bytes
}

fn webp(patches: &[Patch], plays: u16) -> Vec<u8> {
    let chunk = |tag: &[u8], body: &[u8]| [tag, &(body.len() as u32).to_le_bytes(), body].concat();
    let mut body = b"WEBP".to_vec();
    body.extend(chunk(b"VP8X", &[0x12, 0, 0, 0, 3, 0, 0, 0, 0, 0]));
    body.extend(chunk(b"ANIM", &[&[255; 4][..], &plays.to_le_bytes()].concat()));
    for &(row, left, delay, then) in patches {
        let numbers = [left / 2, 0, row.len() as u16 - 1, 0, delay];
        let mut frame: Vec<_> =
            numbers.iter().flat_map(|&n| [n as u8, (n >> 8) as u8, 0]).collect();
        frame.push(u8::from(then == Then::Clear));
        frame.extend(&encoded(&picture(row), ImageFormat::WebP)[12..]);
        body.extend(chunk(b"ANMF", &frame));
    }
    chunk(b"RIFF", &body)
}

#[test]
fn a_patch_is_painted_over_the_frame_before() {
    for write in WRITERS {
        let document = open(&[("blink", write(BLINK, 0))]);
        assert_eq!(drawings(&document, "all"), ["rrrr", "rrgr"]);
        assert_eq!(millis(&document, "all"), [50.0, 70.0]);
        assert!(loops(&document, "all"));
        assert_eq!(findings(&document), "");
    }
}

#[test]
fn clearing_touches_only_the_patch_and_ignores_the_background_colour() {
    let patches =
        [("rrrr", 0, 50, Then::Keep), ("gg", 2, 50, Then::Clear), ("b...", 0, 50, Then::Keep)];
    for write in WRITERS {
        assert_eq!(drawings(&open(&[("a", write(&patches, 0))]), "all"), ["rrrr", "rrgg", "br.."]);
    }
}

#[test]
fn restoring_goes_back_to_the_canvas_as_it_was_cleared() {
    let patches =
        [("rrrr", 0, 50, Then::Clear), ("gg", 2, 50, Then::Restore), ("b", 0, 50, Then::Keep)];
    for write in [gif, apng] {
        assert_eq!(drawings(&open(&[("a", write(&patches, 0))]), "all"), ["rrrr", "..gg", "b..."]);
    }
}

#[test]
fn a_delay_of_ten_milliseconds_or_less_lasts_a_tenth_of_a_second() {
    let patches = [0, 10, 20].map(|delay| ("rrrr", 0, delay, Then::Keep));
    for write in WRITERS {
        assert_eq!(millis(&open(&[("a", write(&patches, 0))]), "all"), [100.0, 100.0, 20.0]);
    }
}

#[test]
fn a_play_count_means_the_same_in_every_format() {
    for write in WRITERS {
        for plays in [1, 3] {
            let document = open(&[("a", write(BLINK, plays))]);
            assert_eq!(millis(&document, "all"), [50.0, 70.0].repeat(plays.into()));
            assert!(!loops(&document, "all"));
        }
    }
}

#[test]
fn a_huge_play_count_is_a_loop() {
    let document = open(&[("a.gif", gif(BLINK, u16::MAX))]);
    assert_eq!(millis(&document, "all").len(), 2);
    assert!(loops(&document, "all"));
}

#[test]
fn only_a_single_frame_can_be_cut_as_a_sheet() {
    let options =
        Options { cut: Cut { size: Some((2, 1)), ..Cut::default() }, ..Options::default() };
    for write in WRITERS {
        let still = read(&[("a", write(&[("rrgg", 0, 50, Then::Keep)], 0))], &options).unwrap();
        assert_eq!(drawings(&still, "all"), ["rr", "gg"]);
    }
    assert_snapshot!(findings(&read(&[("blink.gif", gif(BLINK, 0))], &options).unwrap()), @"blink.gif: warning[unused-option]: `blink.gif` has no use for --size (only a still image is cut into frames)");
}

#[test]
fn a_gif_that_breaks_off_plays_its_whole_frames() {
    let bytes = gif(&[BLINK, BLINK].concat(), 0);
    let document = open(&[("cut.gif", bytes[..bytes.len() - 4].to_vec())]);
    assert_eq!(drawings(&document, "all"), ["rrrr", "rrgr", "rrrr"]);
    assert_snapshot!(findings(&document), @"cut.gif: warning[damaged-image]: cannot decode `cut.gif`: Unexpected End of File, so only its first 3 frames are shown");
}

#[test]
fn a_canvas_of_gigabytes_is_refused() {
    let mut bytes = gif(BLINK, 0);
    bytes[6..10].fill(0xFF);
    assert_snapshot!(refusal(&[("huge.gif", bytes)], &Options::default()), @"huge.gif: error[too-large]: 4294836225 pixels in one frame is over the limit of 67108864");
    let mut bytes = webp(BLINK, 0);
    bytes[24..30].fill(0xFF);
    assert!(refusal(&[("huge.webp", bytes)], &Options::default()).contains("too-large"));
}

#[test]
fn no_damage_makes_the_readers_panic() {
    for write in WRITERS {
        assert!(refusals_when_damaged("a", &write(BLINK, 0)) > 0);
    }
}
