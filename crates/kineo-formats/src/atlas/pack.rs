//! Trimming pictures and packing them into one sheet.

use std::cmp::Reverse;

use image::{RgbaImage, imageops};
use kineo::Rect;

use crate::images::{ByPixels, checked_size};
use crate::{Diagnostic, Place};

/// How far the edge of a piece is repeated outwards, so that filtering finds the same colour there.
const EXTRUSION: u32 = 1;
/// The transparent gap between the extruded edges of neighbours.
const PADDING: u32 = 2;
/// How much more room a piece takes, along each axis, than its own pixels.
const SURROUND: u32 = 2 * EXTRUSION + PADDING;

/// A packed sheet.
pub(super) struct Packed {
    pub(super) sheet: RgbaImage,
    /// One for each picture that was packed.
    pub(super) spots: Vec<Spot>,
}

/// Where a picture went.
pub(super) struct Spot {
    /// The part of the picture that was kept.
    pub(super) kept: Rect,
    /// Where that part is in the sheet.
    pub(super) packed: Rect,
}

/// Packs what is visible of `pictures`. Those that are equal once trimmed share their pixels.
/// None is turned, since Phaser draws turned frames wrongly.
pub(super) fn pack(pictures: &[&RgbaImage]) -> Result<Packed, Diagnostic> {
    let mut numbers = ByPixels::default();
    let number = |&picture: &&RgbaImage| {
        let kept = visible(picture);
        let piece =
            imageops::crop_imm(picture, kept.x as u32, kept.y as u32, kept.width, kept.height);
        let next = numbers.len();
        (kept, *numbers.entry(piece.to_image()).or_insert(next))
    };
    let trimmed: Vec<_> = pictures.iter().map(number).collect();
    let mut pieces: Vec<_> = numbers.into_iter().collect();
    pieces
        .sort_by_key(|(piece, number)| (Reverse(piece.height()), Reverse(piece.width()), *number));

    let layout =
        Shelves::best(&pieces.iter().map(|(piece, _)| piece.dimensions()).collect::<Vec<_>>());
    let (width, height) = checked_size(layout.size, Place::Nowhere)?;
    let (mut sheet, mut rects) =
        (RgbaImage::new(width, height), vec![Rect::default(); pieces.len()]);
    for ((piece, number), corner) in pieces.iter().zip(layout.corners) {
        rects[*number] = paste(&mut sheet, piece, corner);
    }
    let spots = trimmed.into_iter().map(|(kept, number)| Spot { kept, packed: rects[number] });
    Ok(Packed { sheet, spots: spots.collect() })
}

/// The smallest rectangle with all that shows. Engines refuse an empty one, so it keeps a pixel.
fn visible(picture: &RgbaImage) -> Rect {
    let line = |(y, row): (usize, &[[u8; 4]])| {
        let shows = |pixel: &[u8; 4]| pixel[3] > 0;
        let (left, right) = (row.iter().position(shows)?, row.iter().rposition(shows)?);
        Some(Rect::new(left as i32, y as i32, (right - left + 1) as u32, 1))
    };
    let rows = picture.as_chunks().0.chunks_exact(picture.width() as usize);
    rows.enumerate().filter_map(line).reduce(Rect::union).unwrap_or(Rect::new(0, 0, 1, 1))
}

/// Copies `piece` and its extruded edges to `corner`, and returns where the piece itself lies.
fn paste(sheet: &mut RgbaImage, piece: &RgbaImage, (left, top): (u32, u32)) -> Rect {
    let (width, height) = piece.dimensions();
    let nearest = |at: u32, extent: u32| at.saturating_sub(EXTRUSION).min(extent - 1);
    for y in 0..height + 2 * EXTRUSION {
        for x in 0..width + 2 * EXTRUSION {
            sheet.put_pixel(
                left + x,
                top + y,
                *piece.get_pixel(nearest(x, width), nearest(y, height)),
            );
        }
    }
    Rect::new((left + EXTRUSION) as i32, (top + EXTRUSION) as i32, width, height)
}

/// Pieces set in rows, tallest first. The frames of an animation are much alike in size, so this
/// wastes little, and unlike a search of free rectangles it stays fast for thousands of them.
struct Shelves {
    corners: Vec<(u32, u32)>,
    size: (u32, u32),
}

impl Shelves {
    /// Tries widths around that of a square, and keeps the one that gives the smallest sheet.
    fn best(sizes: &[(u32, u32)]) -> Self {
        let room = |&(width, height): &(u32, u32)| {
            u64::from(width + SURROUND) * u64::from(height + SURROUND)
        };
        let side = sizes.iter().map(room).sum::<u64>().isqrt();
        let layouts =
            (16..=28).map(|twentieths| Self::fill(sizes, (side * twentieths / 20) as u32));
        let cost = |Self { size: (width, height), .. }: &Self| {
            (u64::from(*width) * u64::from(*height), *width.max(height))
        };
        layouts.min_by_key(cost).unwrap_or_else(|| Self::fill(sizes, 0))
    }

    fn fill(sizes: &[(u32, u32)], widest: u32) -> Self {
        let (mut corners, mut x, mut y, mut right, mut bottom) =
            (Vec::new(), 0, 0, PADDING, PADDING);
        for &(width, height) in sizes {
            if x > 0 && x + width + SURROUND > widest {
                (x, y) = (0, bottom);
            }
            corners.push((x, y));
            x += width + SURROUND;
            (right, bottom) = (right.max(x), bottom.max(y.saturating_add(height + SURROUND)));
        }
        Self { corners, size: (right - PADDING, bottom - PADDING) }
    }
}
