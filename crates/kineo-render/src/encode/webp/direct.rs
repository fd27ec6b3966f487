//! VP8L pictures without a palette.

use std::iter::zip;

use super::entropy::{self, Role};
use super::matches::{find, runs};
use crate::encode::bits::Bits;
use crate::encode::shading::gradient;
use crate::raster::{Raster, Rgba};

/// Each is the bit that announces a transform, then its kind.
const PREDICTOR: u32 = 0b001;
const CROSS_COLOUR: u32 = 0b011;
const SUBTRACT_GREEN: u32 = 0b101;

/// The format's number for the [`gradient`] predictor.
const GRADIENT: u8 = 12;

/// A setting of a transform serves a square of `1 << BLOCK_BITS` pixels a side, at the most.
const BLOCK_BITS: u32 = 9;

/// Writes a picture of colours. Prediction suits one that is `shaded`, and spoils the repeats of
/// any other.
pub(super) fn write(picture: &Raster<Rgba>, shaded: bool, bits: &mut Bits) {
    let mut pixels: Vec<_> = picture.pixels.iter().map(|colour| colour.to_le_bytes()).collect();
    let matches = if shaded {
        write_transform(PREDICTOR, [0, GRADIENT, 0, 0], picture, bits);
        predict(pixels.as_flattened_mut(), 4 * picture.width);
        let [in_red, in_blue] = shares_of_green(&pixels);
        write_transform(CROSS_COLOUR, [0, in_blue as u8, in_red as u8, 0], picture, bits);
        remove_green(&mut pixels, in_red, in_blue);
        runs(&pixels)
    } else {
        bits.put(SUBTRACT_GREEN, 3);
        remove_green(&mut pixels, WHOLE, WHOLE);
        find::<4>(pixels.as_flattened(), picture.width)
    };
    entropy::colours(&pixels, &matches, Role::Cached, bits);
}

/// Announces a transform that has the same `setting` all over the picture.
fn write_transform(kind: u32, setting: [u8; 4], picture: &Raster<Rgba>, bits: &mut Bits) {
    bits.put(kind | (BLOCK_BITS - 2) << 3, 6);
    let [across, down] = [picture.width, picture.height()].map(|n| n.div_ceil(1 << BLOCK_BITS));
    entropy::colours(&vec![setting; across * down], &[], Role::Helper, bits);
}

/// All of green, as a share.
const WHOLE: i8 = 32;

/// The shares of green that leave the least of red and of blue in a sample of `differences`.
fn shares_of_green(differences: &[[u8; 4]]) -> [i8; 2] {
    const SAMPLES: usize = 512;
    let picked = differences.iter().step_by((differences.len() / SAMPLES) | 1);
    let sample: Vec<_> = picked.copied().filter(|&[_, green, ..]| green != 0).collect();
    let size = |byte: u8| u8::BITS - (byte as i8).unsigned_abs().leading_zeros();
    let tries = [WHOLE, WHOLE / 2, 0].map(|share| {
        let mut left = sample.clone();
        remove_green(&mut left, share, share);
        (share, [0, 2].map(|channel| left.iter().map(|pixel| size(pixel[channel])).sum::<u32>()))
    });
    [0, 1].map(|at| tries.iter().min_by_key(|(_, sizes)| sizes[at]).map_or(0, |&(share, _)| share))
}

fn remove_green(pixels: &mut [[u8; 4]], in_red: i8, in_blue: i8) {
    for pixel in pixels {
        let word = u32::from_le_bytes(*pixel);
        let part =
            |share: i8| ((i16::from((word >> 8) as i8) * i16::from(share)) >> 5) as u8 as u32;
        let parts = part(in_red) | part(in_blue) << 16;
        *pixel = (word & 0xff00_ff00 | ((word | 0xff00_ff00) - parts) & 0x00ff_00ff).to_le_bytes();
    }
}

/// Replaces each byte with its difference from the prediction.
fn predict(bytes: &mut [u8], stride: usize) {
    let (mut above, mut original) = (Vec::new(), Vec::new());
    for row in bytes.chunks_exact_mut(stride) {
        original.clear();
        original.extend_from_slice(row);
        let (first, rest) = row.split_at_mut(4);
        let start = above.get(..4).unwrap_or(&[0, 0, 0, u8::MAX][..]);
        zip(first, start).for_each(|(byte, guess)| *byte = byte.wrapping_sub(*guess));
        // The top row is predicted from the left, which is the gradient below a flat row.
        above.resize(stride, 0);
        for ((byte, &left), (&up, &corner)) in zip(zip(rest, &original), zip(&above[4..], &above)) {
            *byte = byte.wrapping_sub(gradient(left, up, corner));
        }
        std::mem::swap(&mut above, &mut original);
    }
}
