//! Reading, checking and writing CrossCode's animation sheets.

mod directions;
mod entities;
mod faults;
mod files;
mod layers;
mod round_trip;
mod templates;
mod writing;

use std::io::Cursor;
use std::path::Path;

use image::{ImageFormat, Rgba, RgbaImage};
use kineo::{Picture, Player, Time};
use kineo_formats::{Document, Job, Location, Options, Output, Target, read};
use serde_json::{Value, json};

const SHEET_PATH: &str = "assets/data/animations/test.json";
const IMAGE_PATH: &str = "assets/media/tiles.png";

/// An opaque image of 128 x 128 pixels, no two of which are alike.
fn image() -> Vec<u8> {
    let image = RgbaImage::from_fn(128, 128, |x, y| Rgba([x as u8 * 2, y as u8 * 2, 99, 255]));
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// Eight tiles to a row of [`image`].
fn tiles() -> Value {
    json!({ "src": "media/tiles.png", "width": 16, "height": 16, "xCount": 8 })
}

/// `base` with the keys of `more` laid over it.
fn with(mut base: Value, more: Value) -> Value {
    base.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    base
}

/// A single-direction sheet whose root has `keys`.
fn single(keys: Value) -> Value {
    with(json!({ "sheet": tiles(), "name": "idle", "frames": [0] }), keys)
}

fn checking() -> Options {
    Options { check: true, ..Options::default() }
}

/// A mod with the sheet `text` and its image.
fn mod_with(text: impl ToString) -> Location {
    Location::in_memory([(SHEET_PATH, text.to_string().into_bytes()), (IMAGE_PATH, image())])
}

fn document(sheet: impl ToString) -> Document {
    read(mod_with(sheet), &checking()).unwrap()
}

fn player(sheet: &Value) -> Player {
    Player::new(document(sheet).entries[0].sprite.clone().unwrap())
}

fn after(mut player: Player, millis: u64) -> Player {
    player.advance(Time::from_millis(millis));
    player
}

fn pictures(player: &Player) -> Vec<Picture> {
    player.pose().draws.iter().map(|draw| draw.picture).collect()
}

/// The numbers of the [`tiles`] that are drawn.
fn shown(player: &Player) -> Vec<i32> {
    pictures(player)
        .iter()
        .map(|picture| picture.source.y / 16 * 8 + picture.source.x / 16)
        .collect()
}

fn codes(document: &Document) -> Vec<&'static str> {
    document.findings().iter().map(|finding| finding.rule.code).collect()
}

/// Writes `document` as a mod, and reads that again.
fn convert(document: &Document) -> (Output, Document) {
    let target = Target::all().find(|target| target.name == "crosscode").unwrap();
    let output =
        target.write(&Job::new(document, &Options::default(), Path::new("My Mod"))).unwrap();
    let again = read(Location::in_memory(output.files.clone()), &checking()).unwrap();
    (output, again)
}
