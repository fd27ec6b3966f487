//! Drawing and encoding, checked against decoders that share no code with the encoders.

mod drawing;
#[cfg(feature = "encode")]
mod encoding;
#[cfg(feature = "encode")]
mod playback;
#[cfg(feature = "encode")]
mod round_trip;
#[cfg(feature = "encode")]
mod size;

use image::RgbaImage;
use kineo::{Draw, ImageId, Picture, Pose, Rect, Time};
use kineo_render::{Film, Look, Shot};

const CLEAR: [u8; 4] = [0; 4];
const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const WHITE: [u8; 4] = [255; 4];

/// An image from rows of letters: the initials of the colours above, and dots for clear pixels.
fn art(rows: &str) -> RgbaImage {
    let colour = |letter| match letter {
        'R' => RED,
        'G' => GREEN,
        'B' => BLUE,
        'W' => WHITE,
        _ => CLEAR,
    };
    let rows: Vec<_> = rows.split_whitespace().collect();
    let pixels = rows.concat().chars().flat_map(colour).collect();
    RgbaImage::from_raw(rows[0].len() as u32, rows.len() as u32, pixels).unwrap()
}

/// Blocks of `grain` pixels in up to `colours` colours, of which some have each of `alphas`.
#[cfg(feature = "encode")]
fn noise(side: u32, seed: u32, colours: u32, grain: u32, alphas: &[u8]) -> RgbaImage {
    let scramble = |value: u32| {
        let mixed = (value ^ seed).wrapping_mul(0x9e37_79b1);
        (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 8
    };
    RgbaImage::from_fn(side, side, |x, y| {
        let number = scramble(x / grain + y / grain * side) % colours;
        let [red, green, blue, _] = scramble(number).to_le_bytes();
        image::Rgba([red, green, blue, alphas[number as usize % alphas.len()]])
    })
}

/// All of image `number` of `sheets`.
fn whole(sheets: &[RgbaImage], number: usize) -> Picture {
    let (width, height) = sheets[number].dimensions();
    Picture::new(ImageId(number as u32), Rect::new(0, 0, width, height))
}

/// A film with a shot for each list of pictures and its duration.
fn film(shots: impl IntoIterator<Item = (Vec<Picture>, Time)>) -> Film {
    let shot = |(pictures, duration): (Vec<_>, _)| {
        let mut pose = Pose::default();
        pose.draws.extend(pictures.into_iter().map(|picture| Draw { part: 0, layer: 0, picture }));
        Shot { pose, collisions: Vec::new(), duration }
    };
    let shots: Vec<_> = shots.into_iter().map(shot).collect();
    let canvas = shots.iter().map(|shot| shot.pose.bounds()).fold(Rect::default(), Rect::union);
    Film { shots, canvas, ..Film::of_image(1, 1) }
}

/// A film that shows each of `sheets` in turn.
fn slides(sheets: &[RgbaImage], each: Time) -> Film {
    film((0..sheets.len()).map(|number| (vec![whole(sheets, number)], each)))
}

fn pictures(film: &Film, sheets: &[RgbaImage], look: &Look) -> Vec<RgbaImage> {
    film.draw(&sheets.to_vec(), look, |_, picture| picture).unwrap()
}
