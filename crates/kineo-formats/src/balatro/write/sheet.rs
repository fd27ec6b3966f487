//! Laying out a joker's cells, and writing them at both scales.

use std::path::Path;

use image::RgbaImage;

use super::{Design, Joker};
use crate::balatro::atlas::SCALES;
use crate::images::{FrameSheet, checked_size};
use crate::write::png;
use crate::{Diagnostic, Output};

/// The longest side at 1x whose double nearly every graphics card takes.
const SAFE_SIDE: u32 = 4096;

pub(super) type Layout = FrameSheet;

impl Joker<'_> {
    /// One row of `cells`, if a texture can be that wide.
    pub(super) fn row(&self, cells: usize) -> Option<Layout> {
        let columns = u32::try_from(cells).ok()?;
        let fits = columns == 1 || columns <= SAFE_SIDE / self.flat.canvas.width;
        fits.then(|| FrameSheet { columns, ..self.square(cells) })
    }

    /// A layout of `cells` whose last row is full if that can be, since that is shorter to describe.
    pub(super) fn block(&self, cells: usize) -> Layout {
        /// As many as are comfortable to look at in an image editor.
        const ONE_ROW: usize = 12;
        let (square, canvas) = (self.square(cells), self.flat.canvas);
        let least = if cells <= ONE_ROW { square.frames } else { square.columns };
        let is_full = |&columns: &u32| {
            square.frames.is_multiple_of(columns)
                && square.frames / columns <= SAFE_SIDE / canvas.height
        };
        let columns = (least..=SAFE_SIDE / canvas.width).find(is_full);
        FrameSheet { columns: columns.unwrap_or(square.columns), ..square }
    }

    fn square(&self, cells: usize) -> Layout {
        FrameSheet::square(self.flat.canvas.width, self.flat.canvas.height, cells as u32)
    }
}

/// Adds the sheet called `name` to the mod at `root`.
pub(super) fn write(
    joker: &Joker<'_>,
    design: &Design,
    root: &Path,
    name: &Path,
    output: &mut Output,
) -> Result<(), Diagnostic> {
    let place = &joker.entry.place;
    let (width, height) = design.layout.size(place)?;
    let large = checked_size((width * 2, height * 2), place)?;
    if width.max(height) > SAFE_SIDE {
        let (width, height) = large;
        output.lose(
            joker.entry,
            format!("its 2x sheet is {width}x{height}, more than some graphics cards take"),
        );
    }
    let sheet =
        design.layout.compose(place, |cell| &joker.flat.pictures[design.cells[cell as usize]])?;
    let files = rayon::join(|| png(&sheet), || png(&doubled(&sheet)));
    for (scale, file) in SCALES.into_iter().zip([files.0, files.1]) {
        output.add(root.join(scale).join(name), file?);
    }
    Ok(())
}

fn doubled(sheet: &RgbaImage) -> RgbaImage {
    let mut pixels = Vec::with_capacity(sheet.len() / 2);
    for row in sheet.as_chunks::<4>().0.chunks_exact(sheet.width() as usize) {
        let start = pixels.len();
        pixels.extend(row.iter().map(|&pixel| [pixel; 2]));
        pixels.extend_from_within(start..);
    }
    let bytes = pixels.into_flattened().into_flattened();
    RgbaImage::from_raw(sheet.width() * 2, sheet.height() * 2, bytes).unwrap_or_default()
}
