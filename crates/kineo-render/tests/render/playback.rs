//! Playing a file as a browser would: libwebp for WebP, and the `gif` and `png` crates.

use std::io::Cursor;

use image::codecs::gif::GifDecoder;
use image::imageops::{crop_imm, replace};
use image::{AnimationDecoder, Rgba, RgbaImage};
use kineo_render::{Effort, Encoded, Encoding, Film, Format, Look};
use png::{BlendOp, DisposeOp};

pub(crate) const FORMATS: [Format; 3] = [Format::Gif, Format::Apng, Format::WebP];

/// What is on the screen, and for how many seconds. A still has no time.
pub(crate) type Screens = Vec<(RgbaImage, f64)>;

pub(crate) fn quick(format: Format) -> Encoding {
    Encoding { format, effort: Effort::Fast, plays: 0 }
}

pub(crate) fn encoded(film: &Film, sheets: &[RgbaImage], format: Format) -> Encoded {
    film.encode(&sheets.to_vec(), &Look::default(), &quick(format), &|| ()).unwrap()
}

pub(crate) fn play(file: &[u8]) -> Screens {
    let mut screens = match file[0] {
        b'G' => gif(file),
        b'R' => webp(file),
        _ => apng(file),
    };
    for pixel in screens.iter_mut().flat_map(|(screen, _)| screen.pixels_mut()) {
        *pixel = if pixel[3] == 0 { Rgba([0; 4]) } else { *pixel };
    }
    screens
}

pub(crate) fn length(screens: &Screens) -> f64 {
    screens.iter().map(|(_, seconds)| seconds).sum()
}

fn gif(file: &[u8]) -> Screens {
    let frames = GifDecoder::new(Cursor::new(file)).unwrap().into_frames().map(Result::unwrap);
    let seconds = |frame: &image::Frame| std::time::Duration::from(frame.delay()).as_secs_f64();
    frames.map(|frame| (frame.buffer().clone(), seconds(&frame))).collect()
}

fn webp(file: &[u8]) -> Screens {
    let (mut screens, mut clock) = (Vec::new(), 0.0);
    let decoder = webpx::AnimationDecoder::with_options_limits(
        file,
        webpx::ColorMode::Rgba,
        false,
        &webpx::Limits::none(),
    );
    for frame in decoder.unwrap().decode_all().unwrap() {
        let end = f64::from(frame.timestamp_ms) / 1000.0;
        let screen = RgbaImage::from_raw(frame.width, frame.height, frame.data).unwrap();
        screens.push((screen, end - std::mem::replace(&mut clock, end)));
    }
    screens
}

fn apng(file: &[u8]) -> Screens {
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(png::Transformations::ALPHA);
    let mut reader = decoder.read_info().unwrap();
    let (width, height) = reader.info().size();
    let (mut screens, mut screen) = (Vec::new(), RgbaImage::new(width, height));
    for _ in 0..reader.info().animation_control.map_or(1, |control| control.num_frames) {
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut bytes).unwrap();
        bytes.truncate(frame.buffer_size());
        let mut patch = RgbaImage::from_raw(frame.width, frame.height, bytes).unwrap();
        let Some(control) = reader.info().frame_control else { return vec![(patch, 0.0)] };

        let (x, y) = (control.x_offset, control.y_offset);
        let before = crop_imm(&screen, x, y, frame.width, frame.height).to_image();
        if control.blend_op == BlendOp::Over {
            let is_whole = patch.dimensions() == screen.dimensions();
            let is_cleared = control.dispose_op == DisposeOp::Background;
            assert!(!(is_whole && is_cleared), "ffmpeg would not blend this frame");
            for (over, under) in patch.pixels_mut().zip(before.pixels()) {
                assert!(matches!(over[3], 0 | 255), "viewers round soft blends differently");
                *over = if over[3] == 0 { *under } else { *over };
            }
        }
        replace(&mut screen, &patch, x.into(), y.into());
        screens.push((screen.clone(), f64::from(control.delay_num) / f64::from(control.delay_den)));
        let after = match control.dispose_op {
            DisposeOp::None => patch,
            DisposeOp::Background => RgbaImage::new(frame.width, frame.height),
            DisposeOp::Previous => before,
        };
        replace(&mut screen, &after, x.into(), y.into());
    }
    screens
}
