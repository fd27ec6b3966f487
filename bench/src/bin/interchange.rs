//! Times reading an artist's files and writing them as an atlas, for a small and a long animation.

use std::error::Error;
use std::fs::File;
use std::path::Path;

use aseprite::{AsepriteFile, ColorMode, Pixels};
use image::codecs::gif::GifEncoder;
use image::{Frame, Rgba, RgbaImage};
use kineo_bench::{report, time};
use kineo_formats::{Diagnostic, Job, Options, Output, Target};

const SIDE: u16 = 64;

fn main() -> Result<(), Box<dyn Error>> {
    for count in [8, 500] {
        let folder = tempfile::tempdir()?;
        let [layered, gif, atlas, out] = ["art.aseprite", "art.gif", "art.json", "out.json"]
            .map(|name| folder.path().join(name));
        aseprite_file(count)?.write_to(File::create(&layered)?)?;
        GifEncoder::new(File::create(&gif)?).encode_frames((0..count).map(ring).map(Frame::new))?;
        convert(&layered, &atlas)?.save(false, &[])?;

        for (format, input) in [("Aseprite", layered), ("GIF", gif), ("atlas", atlas)] {
            convert(&input, &out)?;
            let title = format!("{format} to atlas, {count} frames of {SIDE}x{SIDE}");
            report(&title, &format!("{:.2?}", time(|| convert(&input, &out))), true);
        }
    }
    Ok(())
}

fn convert(input: &Path, out: &Path) -> Result<Output, Diagnostic> {
    let options = Options::default();
    let document = kineo_formats::open(input, &options)?;
    let atlas = Target::implied_by(out).expect("the output is named as an atlas");
    atlas.write(&Job::new(&document, &options, out))
}

/// Two layers: a ring that stays, and one that moves.
fn aseprite_file(count: u32) -> Result<AsepriteFile, Box<dyn Error>> {
    let mut file = AsepriteFile::new(SIDE, SIDE, ColorMode::Rgba);
    let (still, moving) = (file.add_layer("still"), file.add_layer("moving"));
    for number in 0..count {
        let frame = file.add_frame(100);
        for (layer, picture) in [(still, ring(0)), (moving, ring(number))] {
            let pixels = Pixels { data: picture.into_raw(), width: SIDE, height: SIDE };
            file.set_cel(layer, frame, pixels, 0, 0)?;
        }
    }
    Ok(file)
}

/// A banded ring whose size and colours differ for each `number`, so that no frames can be merged.
fn ring(number: u32) -> RgbaImage {
    let (side, radius) = (u32::from(SIDE), 16 + number % 15);
    RgbaImage::from_fn(side, side, |x, y| {
        let distance = (x.abs_diff(side / 2).pow(2) + y.abs_diff(side / 2).pow(2)).isqrt();
        let colour = [(distance * 8) as u8, number as u8, (number / 256 * 99) as u8, u8::MAX];
        Rgba(if (radius - 10..radius).contains(&distance) { colour } else { [0; 4] })
    })
}
