//! kineo's own format.

mod examples;
mod faults;
mod reading;
mod round_trip;
mod writing;

use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use image::{ImageFormat, Rgba, RgbaImage};
use kineo::{ImageId, Player, Sprite, Time, Vec2};
use kineo_formats::{Document, Job, Location, Options, Output, Target};

const VERSION_1: &str = include_str!("version-1.kineo.toml");

/// Cuts `knight.png` into 4 x 6 cells.
const HEAD: &str = "version = 1\n[sheets.knight]\nimage = \"knight.png\"\nsize = [16, 16]\n";

fn png(width: u32, height: u32) -> Vec<u8> {
    let image = RgbaImage::from_fn(width, height, |x, y| Rgba([x as u8, y as u8, 9, 255]));
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

fn checking() -> Options {
    Options { check: true, ..Options::default() }
}

/// Reads `text` as `knight.kineo.toml`, beside a `knight.png` of 64 x 100 pixels.
fn read(text: impl Into<Vec<u8>>) -> Document {
    let files = [("knight.kineo.toml", text.into()), ("knight.png", png(64, 100))];
    kineo_formats::read(Location::in_memory(files).join("knight.kineo.toml"), &checking()).unwrap()
}

fn sprite_of(document: &Document) -> Arc<Sprite> {
    document.choose(None).unwrap().sprite.clone().unwrap_or_else(|fault| panic!("{fault}"))
}

fn findings(document: &Document) -> Vec<String> {
    document.findings().iter().map(ToString::to_string).collect()
}

fn write(document: &Document, target: &str, out: &str) -> Output {
    let target = Target::all().find(|known| known.name == target).unwrap();
    let written = target.write(&Job::new(document, &Options::default(), Path::new(out)));
    written.unwrap_or_else(|fault| panic!("{fault}"))
}

/// Reads `path` among the files that a writer made.
fn reopen(output: &Output, path: &str) -> Document {
    kineo_formats::read(Location::in_memory(output.files.clone()).join(path), &checking()).unwrap()
}

/// Plays both sprites through all animations in turn, in several directions, and compares poses.
/// Images are told apart by their size, since their numbers and names may differ.
fn assert_same_poses(expected: (&Document, &Arc<Sprite>), actual: (&Document, &Arc<Sprite>)) {
    let count = expected.1.animations().len();
    assert_eq!(actual.1.animations().len(), count);
    let directions = (0..16).map(|point| Vec2::from_bearing(f64::from(point) * 22.5));
    for direction in directions.chain([Vec2::ZERO]) {
        let mut players =
            [expected, actual].map(|(document, sprite)| (document, Player::new(sprite.clone())));
        for animation in (0..count).chain([0]) {
            for step in 0..30 {
                let [wanted, found] = players.each_mut().map(|(document, player)| {
                    player.switch(animation).unwrap();
                    player.face(direction);
                    let mut pose = player.pose();
                    let sizes: Vec<_> = (pose.draws.iter_mut())
                        .map(|draw| std::mem::replace(&mut draw.picture.image, ImageId(0)))
                        .map(|image| document.images.size(image).unwrap())
                        .collect();
                    let kinds: Vec<_> =
                        pose.boxes.iter().map(|b| player.collision(b.part).to_owned()).collect();
                    player.advance(Time::from_millis(step % 3 * 50 + 50));
                    (pose, sizes, kinds)
                });
                assert_eq!(
                    found, wanted,
                    "animation {animation}, step {step}, towards {direction:?}"
                );
            }
        }
    }
}
