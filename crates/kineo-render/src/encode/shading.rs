//! Telling art that is best predicted from art that is best matched.

use std::iter::zip;

use super::palette::hash;
use crate::raster::{Raster, Rgba};

/// How many rows are sampled, from top to bottom.
const ROWS: usize = 8;

/// The size of the table of recent colours.
const SLOT_BITS: u32 = 10;

/// Rough costs in bits: of a colour that is new and of one that is recent, and of a prediction
/// that is not exact, besides its [`surprise`].
const NEW: u64 = 20;
const RECENT: u64 = 8;
const MISS: u64 = 3;

/// Whether colours follow from their neighbours, as in rendered or painted art, rather than come
/// back, as in flat or pixel art. It guesses the bits that some rows would take in either way.
pub(super) fn is_shaded(picture: &Raster<Rgba>) -> bool {
    let rows = picture.pixels.chunks_exact(picture.width);
    let (mut recent, mut matched, mut predicted) = ([0; 1 << SLOT_BITS], 0, 0);
    let band = picture.height().div_ceil(ROWS);
    for top in (0..picture.height()).step_by(band) {
        // A row that repeats the one above, as in enlarged art, costs little in either way.
        let mut pairs = zip(rows.clone().skip(top), rows.clone().skip(top + 1)).take(band);
        let Some((above, row)) = pairs.find(|(above, row)| above != row) else { continue };
        for (&[corner, up], &[left, colour]) in zip(above.array_windows(), row.array_windows()) {
            if colour != left && colour != up {
                let slot = &mut recent[hash(colour, SLOT_BITS)];
                matched += if std::mem::replace(slot, colour) == colour { RECENT } else { NEW };
            }
            if (colour, up) != (left, corner) && (colour, left) != (up, corner) {
                predicted += MISS + u64::from(surprise(colour, left, up, corner));
            }
        }
    }
    predicted < matched
}

/// What a channel would be if it kept the slope of its neighbours.
#[inline(always)]
pub(super) fn gradient(left: u8, up: u8, corner: u8) -> u8 {
    (i16::from(left) + i16::from(up) - i16::from(corner)).clamp(0, 255) as u8
}

/// Roughly the bits by which `colour` differs from the [`gradient`].
fn surprise(colour: Rgba, left: Rgba, up: Rgba, corner: Rgba) -> u32 {
    let channel = |shift: u32| {
        let [own, left, up, corner] = [colour, left, up, corner].map(|c| (c >> shift) as u8);
        u8::BITS - own.abs_diff(gradient(left, up, corner)).leading_zeros()
    };
    [0, 8, 16, 24].map(channel).iter().sum()
}
