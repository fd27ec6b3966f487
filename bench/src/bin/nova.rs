//! Listing a large plug-in beside reading it, and decoding a `PICT` beside ImageMagick.

use std::error::Error;
use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::Command;

use image::{Rgba, RgbaImage};
use kineo::ImageId;
use kineo_bench::{race, report, report_race, time};
use kineo_formats::{Document, Job, Options, Target};
use kineo_render::Sheets;

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    let folder = tempfile::tempdir()?;
    listing(folder.path())?;
    pictures(folder.path())?;
    long_animation(folder.path())
}

/// Bands of one colour between bands of noise, in 16 bits or in all colours.
fn art(side: u32, bits: u32) -> RgbaImage {
    RgbaImage::from_fn(side, side, |x, y| {
        let x = if (x + y) / 40 % 3 == 0 { 0 } else { x };
        let noise = (x * 7919 + y * 104_729).wrapping_mul(2_654_435_761).to_be_bytes();
        let [red, green, blue, _] = noise.map(|c| if bits == 16 { c & 0xF8 | c >> 5 } else { c });
        Rgba([red, green, blue, 255])
    })
}

fn open(path: &Path) -> Document {
    kineo_formats::open(path, &Options::default()).expect("a generated file opens")
}

/// Assembles `source`, in which `art.png` is `art`, into the plug-in `name`.
fn assemble(folder: &Path, name: &str, source: &str, art: &RgbaImage) -> Outcome<PathBuf> {
    let (kdl, out) = (folder.join("source.kdl"), folder.join(name));
    art.save(folder.join("art.png"))?;
    fs::write(&kdl, source)?;
    let target = Target::implied_by(&out).ok_or("no target")?;
    target.write(&Job::new(&open(&kdl), &Options::default(), &out))?.save(true, &[])?;
    Ok(out)
}

fn animation(id: u32, frames: usize) -> String {
    let files = r#" "@spath/art.png""#.repeat(frames);
    format!("declare RLESprite {{ new (#{id}) {{ PNG = import {files}; }} }}")
}

fn listing(folder: &Path) -> Outcome<()> {
    let sprite = |id| {
        let fields = format!("sprites = #{id}; size = 116 116; tiles = 6 6;");
        format!("{} declare SpriteAnimation {{ new {{ {fields} }} }}", animation(id, 36))
    };
    let source: String = (1000..1200).map(sprite).collect();
    let plug_in = assemble(folder, "large.rez", &source, &art(116, 16))?;
    let megabytes = fs::metadata(&plug_in)?.len() / 1_000_000;
    let times = race(|| open(&plug_in), || fs::read(&plug_in).expect("it was just written"));
    report_race(&format!("list 200 sprites in {megabytes} MB / read the file"), times, 0.1);
    Ok(())
}

fn pictures(folder: &Path) -> Outcome<()> {
    let source = r#"declare Picture { new { PNG = import "@spath/art.png"; } }"#;
    let file = folder.join("art.pict");
    let magick = || {
        let status = Command::new("convert")
            .env("MAGICK_THREAD_LIMIT", "1")
            .arg(&file)
            .arg("null:")
            .status();
        assert!(status.expect("ImageMagick is installed").success());
    };
    let prepare = |side, bits| -> Outcome<PathBuf> {
        let plug_in = assemble(folder, "picture.ndat", source, &art(side, bits))?;
        // The only resource lies after the header and its length; a file has 512 bytes before it.
        fs::write(&file, [&[0; 512], &fs::read(&plug_in)?[260..]].concat())?;
        Ok(plug_in)
    };
    prepare(8, 16)?;
    let start_up = time(magick);
    for bits in [16, 32] {
        let plug_in = prepare(2048, bits)?;
        let decode = || open(&plug_in).images.decode(ImageId(0)).expect("the picture decodes");
        let [ours, peer] = race(decode, magick);
        let title = format!("{bits}-bit PICT of 2048x2048 / ImageMagick less its start-up");
        report_race(&title, [ours, peer.saturating_sub(start_up)], 0.333);
    }
    Ok(())
}

fn long_animation(folder: &Path) -> Outcome<()> {
    const SIDE: u32 = 128;
    const FRAMES: usize = 2000;
    let mut frame = RgbaImage::new(SIDE, SIDE);
    image::imageops::replace(&mut frame, &art(SIDE / 4, 16), 48, 48);
    let document = open(&assemble(folder, "long.rez", &animation(1000, FRAMES), &frame)?);
    let peak = allocation_counter::measure(|| {
        let decoded =
            Sheets::decode(&document.images, ImageId(0), &mut |_| ControlFlow::Continue(()));
        decoded.expect("the frames decode");
    });
    let (peak, whole) = (peak.bytes_max as f64 / 1e6, (frame.len() * FRAMES) as f64 / 1e6);
    let result = format!("{peak:.1} MB / {whole:.1} MB, goal 0.1");
    report("memory to decode an rlëD of 2,000 frames / its pixels", &result, peak < whole / 10.0);
    Ok(())
}
