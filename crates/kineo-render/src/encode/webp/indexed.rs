//! VP8L pictures with a palette.

use std::array::from_fn;

use super::entropy::{self, Role};
use super::matches::find;
use crate::encode::bits::Bits;
use crate::encode::palette::Palette;
use crate::raster::{Raster, Rgba};

/// The bit that announces a transform, then its kind.
const COLOUR_INDEXING: u32 = 0b111;

/// With this many colours or fewer, several indices share a pixel.
const BUNDLED_COLOURS: usize = 16;

/// Writes a picture of indices into `palette`, of which it stores only the colours that it has.
pub(super) fn write(picture: &Raster<u8>, palette: &Palette, bits: &mut Bits) {
    if let Some(used) = few_indices(picture) {
        let bundled = match used.len() {
            ..=2 => bundled::<8>,
            3..=4 => bundled::<4>,
            _ => bundled::<2>,
        };
        let bundles = bundled(picture, &write_palette(used, palette, bits));
        let matches = find::<1>(&bundles.pixels, bundles.width);
        let (uses, same) = (entropy::literals(&bundles.pixels, &matches), from_fn(|at| at as u8));
        entropy::indices(&bundles.pixels, &matches, &uses, &same, bits);
    } else {
        // Every colour is a literal where it first occurs, and those are far fewer than the pixels.
        let matches = find::<1>(&picture.pixels, picture.width);
        let uses = entropy::literals(&picture.pixels, &matches);
        let used = (0..=u8::MAX).filter(|&index| uses[usize::from(index)] > 0).collect();
        let ranks = write_palette(used, palette, bits);
        entropy::indices(&picture.pixels, &matches, &uses, &ranks, bits);
    }
}

/// Each row of `picture`, or `None` if it repeats the one above, as most do in enlarged art.
fn new_rows(picture: &Raster<u8>) -> impl Iterator<Item = Option<&[u8]>> {
    let mut above = &[][..];
    let rows = picture.pixels.chunks_exact(picture.width);
    rows.map(move |row| (std::mem::replace(&mut above, row) != row).then_some(row))
}

/// The different indices of `picture`, if they are few enough to be bundled.
fn few_indices(picture: &Raster<u8>) -> Option<Vec<u8>> {
    let (mut seen, mut used) = ([false; 256], Vec::with_capacity(BUNDLED_COLOURS + 1));
    for row in new_rows(picture).flatten() {
        for &index in row {
            if !seen[usize::from(index)] {
                seen[usize::from(index)] = true;
                used.push(index);
            }
        }
        if used.len() > BUNDLED_COLOURS {
            return None;
        }
    }
    Some(used)
}

/// The ranks of the pixels of `picture`, with `EACH` of them to a byte.
fn bundled<const EACH: usize>(picture: &Raster<u8>, ranks: &[u8; 256]) -> Raster<u8> {
    let bundle = |indices: &[u8]| {
        indices.iter().rfold(0, |byte, &index| byte << (8 / EACH) | ranks[usize::from(index)])
    };
    let width = picture.width.div_ceil(EACH);
    let mut pixels = Vec::with_capacity(width * picture.height());
    for row in new_rows(picture) {
        let Some((whole, rest)) = row.map(<[u8]>::as_chunks::<EACH>) else {
            pixels.extend_from_within(pixels.len() - width..);
            continue;
        };
        pixels.extend(whole.iter().map(|indices| bundle(indices)));
        pixels.extend((!rest.is_empty()).then(|| bundle(rest)));
    }
    Raster { width, pixels }
}

/// Writes the `used` colours of `palette` as differences, and gives the place of each among them.
fn write_palette(mut used: Vec<u8>, palette: &Palette, bits: &mut Bits) -> [u8; 256] {
    used.sort_by_cached_key(|&index| likeness(palette.colour(index)));
    let (mut ranks, mut steps, mut previous) = ([0; 256], Vec::with_capacity(used.len()), [0; 4]);
    for (rank, index) in (0..=u8::MAX).zip(used) {
        ranks[usize::from(index)] = rank;
        let colour = palette.colour(index).to_le_bytes();
        steps.push(from_fn(|at| colour[at].wrapping_sub(previous[at])));
        previous = colour;
    }
    bits.put(COLOUR_INDEXING, 3);
    bits.put(steps.len() as u32 - 1, 8);
    entropy::colours(&steps, &[], Role::Helper, bits);
    ranks
}

/// A number by which alike colours sort side by side: soft ones first, then by hue and brightness.
fn likeness(colour: Rgba) -> u32 {
    const FAINT: u32 = 16;
    let [red, green, blue, alpha] = colour.to_le_bytes().map(u32::from);
    let sector = u32::from(red > green) | u32::from(green > blue) << 1 | u32::from(red > blue) << 2;
    let is_grey = red.max(green).max(blue) - red.min(green).min(blue) < FAINT;
    let hue = if is_grey { 0 } else { 1 + sector };
    u32::from(alpha == 255) << 24 | hue << 20 | (3 * red + 6 * green + blue) << 8 | alpha
}
