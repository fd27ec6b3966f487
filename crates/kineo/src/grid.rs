//! How an image is cut into cells.

use crate::Rect;

/// One tile of a sheet, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Cell {
    /// The cell in column `x` of row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }
}

/// Cells of one size, laid out in rows and columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    /// The pixels of the first cell, whose corner gives the sheet's margins.
    pub first: Rect,
    /// The gap between neighbouring cells.
    pub spacing: u32,
}

impl Grid {
    /// Cells of `width` x `height` pixels that start in the corner and touch each other.
    pub const fn new(width: u32, height: u32) -> Self {
        Self { first: Rect::new(0, 0, width, height), spacing: 0 }
    }

    /// The pixels of `cell`, whether or not an image reaches that far.
    pub fn rect(&self, cell: Cell) -> Rect {
        let start = |margin: i32, index: i32, size: u32| {
            let pixel = i64::from(index).saturating_mul(self.pitch(size));
            pixel.saturating_add(margin.into()).clamp(i32::MIN.into(), i32::MAX.into()) as i32
        };
        let Rect { x, y, width, height } = self.first;
        Rect::new(start(x, cell.x, width), start(y, cell.y, height), width, height)
    }

    /// The cell in which the top left corner of `rect` lies.
    pub fn cell(&self, rect: Rect) -> Cell {
        let index = |pixel: i32, margin: i32, size: u32| {
            (i64::from(pixel) - i64::from(margin)).div_euclid(self.pitch(size)) as i32
        };
        let Rect { x, y, width, height } = self.first;
        Cell::new(index(rect.x, x, width), index(rect.y, y, height))
    }

    /// How many whole columns and rows an image of this size holds.
    pub fn tiles(&self, image_width: u32, image_height: u32) -> (u32, u32) {
        let count = |extent: u32, margin: i32, size: u32| {
            let room = i64::from(extent) - i64::from(margin) + i64::from(self.spacing);
            (room / self.pitch(size)).max(0) as u32
        };
        let Rect { x, y, width, height } = self.first;
        (count(image_width, x, width), count(image_height, y, height))
    }

    fn pitch(&self, size: u32) -> i64 {
        (i64::from(size) + i64::from(self.spacing)).max(1)
    }
}
