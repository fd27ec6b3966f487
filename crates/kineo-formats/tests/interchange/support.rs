//! Building small pictures, and looking at what a document plays.

use std::io::Cursor;

use image::{ImageFormat, RgbaImage};
use kineo::Time;
use kineo_formats::{Diagnostic, Document, Location, Options};
use kineo_render::{Film, Look, Script};

/// The letters in which tests draw pictures.
const INKS: [(char, [u8; 4]); 6] = [
    ('.', [0, 0, 0, 0]),
    ('r', [255, 0, 0, 255]),
    ('g', [0, 255, 0, 255]),
    ('b', [0, 0, 255, 255]),
    ('w', [255, 255, 255, 255]),
    ('k', [0, 0, 0, 255]),
];

/// A picture with one letter for each pixel and a slash between rows.
pub(crate) fn picture(drawing: &str) -> RgbaImage {
    let rows: Vec<Vec<char>> = drawing.split('/').map(|row| row.chars().collect()).collect();
    RgbaImage::from_fn(rows[0].len() as u32, rows.len() as u32, |x, y| {
        INKS.iter().find(|(letter, _)| *letter == rows[y as usize][x as usize]).unwrap().1.into()
    })
}

/// The inverse of [`picture`], with `?` for any other colour.
fn drawing(picture: &RgbaImage) -> String {
    let letter = |pixel: &image::Rgba<u8>| match pixel[3] {
        0 => '.',
        _ => INKS.iter().find(|(_, ink)| *ink == pixel.0).map_or('?', |(letter, _)| *letter),
    };
    picture.rows().map(|row| row.map(letter).collect()).collect::<Vec<String>>().join("/")
}

pub(crate) fn encoded(picture: &RgbaImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

pub(crate) fn png(drawing: &str) -> Vec<u8> {
    encoded(&picture(drawing), ImageFormat::Png)
}

/// Reads the first of `files`, which lie in one folder.
pub(crate) fn read(files: &[(&str, Vec<u8>)], options: &Options) -> Result<Document, Diagnostic> {
    kineo_formats::read(Location::in_memory(files.to_vec()).join(files[0].0), options)
}

/// Like [`read`] with all checks on, for files that are expected to open.
pub(crate) fn open(files: &[(&str, Vec<u8>)]) -> Document {
    read(files, &Options { check: true, ..Options::default() }).unwrap()
}

/// Each picture of an animation of the only sprite, with its duration.
pub(crate) fn film(
    document: &Document,
    animation: &str,
) -> Result<Vec<(RgbaImage, Time)>, Diagnostic> {
    let film = Film::record(&document.choose(None)?.player(Some(animation))?, &Script::default())?;
    Ok(film.draw(&document.images, &Look::default(), |at, picture| {
        (picture, film.shots[at].duration)
    })?)
}

pub(crate) fn drawings(document: &Document, animation: &str) -> Vec<String> {
    film(document, animation).unwrap().iter().map(|(picture, _)| drawing(picture)).collect()
}

pub(crate) fn millis(document: &Document, animation: &str) -> Vec<f64> {
    let tick = Time::from_millis(1).ticks() as f64;
    film(document, animation).unwrap().iter().map(|(_, time)| time.ticks() as f64 / tick).collect()
}

pub(crate) fn loops(document: &Document, animation: &str) -> bool {
    let player = document.choose(None).unwrap().player(Some(animation)).unwrap();
    player.animation().beats.repeat().loops()
}

pub(crate) fn animations(document: &Document) -> Vec<String> {
    let sprite = document.choose(None).unwrap().sprite.clone().unwrap();
    sprite.animations().iter().map(|animation| animation.name.clone()).collect()
}

/// What `kineo check` would say, one finding a line.
pub(crate) fn findings(document: &Document) -> String {
    document.findings().iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
}

/// Why the first of `files` cannot be drawn.
pub(crate) fn refusal(files: &[(&str, Vec<u8>)], options: &Options) -> String {
    read(files, options).and_then(|document| film(&document, "all")).unwrap_err().to_string()
}

/// Cuts `bytes` short at every length and spoils each byte in turn, and tries to draw the result.
/// Returns how many of those were refused; a panic fails the test.
pub(crate) fn refusals_when_damaged(name: &str, bytes: &[u8]) -> usize {
    let spoilt = |at: usize, value: u8| [&bytes[..at], &[value], &bytes[at + 1..]].concat();
    let variants =
        (0..bytes.len()).flat_map(|at| [bytes[..at].to_vec(), spoilt(at, 0), spoilt(at, 0x21)]);
    let refused = |bytes: &Vec<u8>| {
        read(&[(name, bytes.clone())], &Options::default())
            .and_then(|document| film(&document, "all"))
            .is_err()
    };
    variants.filter(refused).count()
}
