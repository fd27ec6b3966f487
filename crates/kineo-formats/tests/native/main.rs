//! kineo's own format.

mod examples;
mod faults;
mod reading;
mod round_trip;
mod writing;

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use image::imageops::crop_imm;
use image::{ImageFormat, Rgba, RgbaImage};
use kineo::{ImageId, Picture, Player, Pose, Rect, Sprite, Time, Vec2};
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

/// A player whose poses can be compared with another's, wherever their pixels are stored.
struct Viewer<'a> {
    document: &'a Document,
    player: Player,
    images: HashMap<ImageId, RgbaImage>,
    digests: HashMap<(ImageId, Rect), u64>,
}

impl Viewer<'_> {
    /// The pose without the places of its pixels, a digest of each draw's pixels, and the kind of each box.
    fn look(&mut self) -> (Pose, Vec<u64>, Vec<String>) {
        let mut pose = self.player.pose();
        let digests = pose.draws.iter_mut().map(|draw| {
            let Picture { image, source, .. } = draw.picture;
            (draw.picture.image, draw.picture.source) = (ImageId(0), Rect { x: 0, y: 0, ..source });
            *self.digests.entry((image, source)).or_insert_with(|| {
                let sheet = self
                    .images
                    .entry(image)
                    .or_insert_with(|| self.document.images.decode(image).unwrap());
                let piece =
                    crop_imm(sheet, source.x as u32, source.y as u32, source.width, source.height);
                let mut hasher = DefaultHasher::new();
                piece.to_image().hash(&mut hasher);
                hasher.finish()
            })
        });
        let digests = digests.collect();
        let kinds =
            pose.boxes.iter().map(|hit| self.player.collision(hit.part).to_owned()).collect();
        (pose, digests, kinds)
    }
}

/// Plays both sprites through all animations in turn, in several directions, and compares poses.
fn assert_same_poses(expected: (&Document, &Arc<Sprite>), actual: (&Document, &Arc<Sprite>)) {
    let count = expected.1.animations().len();
    assert_eq!(actual.1.animations().len(), count);
    let mut viewers = [expected, actual].map(|(document, sprite)| Viewer {
        document,
        player: Player::new(sprite.clone()),
        images: HashMap::new(),
        digests: HashMap::new(),
    });
    let directions = (0..16).map(|point| Vec2::from_bearing(f64::from(point) * 22.5));
    for direction in directions.chain([Vec2::ZERO]) {
        for animation in 0..count {
            for step in 0..30 {
                let [wanted, found] = viewers.each_mut().map(|viewer| {
                    viewer.player.switch(animation).unwrap();
                    viewer.player.face(direction);
                    let seen = viewer.look();
                    viewer.player.advance(Time::from_millis(if step < 24 { 50 } else { 330 }));
                    seen
                });
                assert_eq!(
                    found, wanted,
                    "animation {animation}, step {step}, towards {direction:?}"
                );
            }
        }
    }
}
