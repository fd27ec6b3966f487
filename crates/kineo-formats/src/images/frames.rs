//! Frames that are stored one after another, seen as the cells of one sheet.

use std::ops::ControlFlow;

use image::RgbaImage;
use kineo::{Cell, Grid, Rect};
use kineo_render::Rows;

use super::checked_size;
use crate::{Diagnostic, Place};

/// Lays frames of one size out in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FrameSheet {
    pub(crate) grid: Grid,
    pub(crate) columns: u32,
    pub(crate) frames: u32,
}

impl FrameSheet {
    /// A layout with about as many columns as rows.
    pub(crate) fn square(width: u32, height: u32, frames: u32) -> Self {
        let columns = frames.saturating_sub(1).isqrt() + 1;
        Self { grid: Grid::new(width, height), columns, frames }
    }

    /// The size of the sheet, unless that is over the limit.
    pub(crate) fn size(&self, place: impl Into<Place>) -> Result<(u32, u32), Diagnostic> {
        let Rect { width, height, .. } = self.grid.first;
        let rows = self.frames.div_ceil(self.columns);
        checked_size((width.saturating_mul(self.columns), height.saturating_mul(rows)), place)
    }

    pub(crate) fn cell(&self, frame: u32) -> Cell {
        Cell::new((frame % self.columns) as i32, (frame / self.columns) as i32)
    }

    pub(crate) fn rect(&self, frame: u32) -> Rect {
        self.grid.rect(self.cell(frame))
    }

    /// Passes the sheet to `rows` one row of cells at a time, asking `frame` for each frame in
    /// turn. A frame that is smaller than a cell goes in its top left corner.
    pub(crate) fn decode<F: std::borrow::Borrow<RgbaImage>>(
        &self,
        place: impl Into<Place>,
        rows: Rows<'_>,
        mut frame: impl FnMut(u32) -> Result<F, Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let (sheet_width, _) = self.size(place)?;
        let Rect { width, height, .. } = self.grid.first;
        if self.grid.first.is_empty() {
            return Ok(());
        }
        let (stride, cell_bytes) = (sheet_width as usize * 4, width as usize * 4);
        let mut band = vec![0; stride * height as usize];
        for first in (0..self.frames).step_by(self.columns as usize) {
            for (column, index) in (first..self.frames).take(self.columns as usize).enumerate() {
                let picture = frame(index)?;
                let picture = picture.borrow();
                let lines = picture.chunks_exact((picture.width() as usize * 4).max(1));
                for (line, row) in lines.zip(band.chunks_exact_mut(stride)) {
                    let line = &line[..line.len().min(cell_bytes)];
                    row[column * cell_bytes..][..line.len()].copy_from_slice(line);
                }
            }
            if rows(&band) == ControlFlow::Break(()) {
                break;
            }
            band.fill(0);
        }
        Ok(())
    }

    /// The whole sheet, from frames that are at hand.
    pub(crate) fn compose<'a>(
        &self,
        place: &Place,
        frame: impl Fn(u32) -> &'a RgbaImage,
    ) -> Result<RgbaImage, Diagnostic> {
        let (width, height) = self.size(place)?;
        let mut pixels = Vec::with_capacity(width as usize * height as usize * 4);
        let rows = &mut |rows: &[u8]| {
            pixels.extend_from_slice(rows);
            ControlFlow::Continue(())
        };
        self.decode(place, rows, |index| Ok(frame(index)))?;
        Ok(RgbaImage::from_raw(width, height, pixels).unwrap_or_default())
    }
}
