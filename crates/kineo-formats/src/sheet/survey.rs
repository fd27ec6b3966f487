//! Finding where an image has something to show, without holding it in memory.

use std::ops::ControlFlow;

use kineo::{Cell, Grid, Rect};

use crate::Diagnostic;
use crate::images::Pixels;

type Pixel = [u8; 4];

/// Which columns and rows of an image hold anything but background.
pub(super) struct UsedLines {
    pub(super) columns: Vec<bool>,
    pub(super) rows: Vec<bool>,
}

/// Those of `cells` that are not wholly transparent. All must lie within the image.
pub(super) fn filled_cells(
    pixels: &dyn Pixels,
    grid: Grid,
    cells: &[Cell],
) -> Result<Vec<Cell>, Diagnostic> {
    let mut waiting: Vec<(Rect, Cell)> =
        cells.iter().map(|&cell| (grid.rect(cell), cell)).collect();
    waiting.sort_by_key(|(rect, _)| std::cmp::Reverse(rect.y));
    let (mut open, mut filled) = (Vec::new(), Vec::new());
    each_row(pixels, |y, row| {
        while let Some(reached) = waiting.pop_if(|(rect, _)| rect.y as usize <= y) {
            open.push(reached);
        }
        open.retain(|&(rect, cell)| {
            let mut line = row.iter().skip(rect.x as usize).take(rect.width as usize);
            let shows = line.any(|&[.., alpha]| alpha > 0);
            filled.extend(shows.then_some(cell));
            !shows && y as i64 + 1 < rect.bottom()
        });
    })?;
    Ok(filled)
}

/// The background is whatever is transparent, and the colour of the top left pixel.
pub(super) fn used_lines(pixels: &dyn Pixels) -> Result<UsedLines, Diagnostic> {
    let mut columns = vec![false; pixels.size()?.0 as usize];
    let (mut rows, mut corner) = (Vec::new(), None);
    each_row(pixels, |_, row| {
        let background = *corner.get_or_insert(row[0]);
        let mut row_used = false;
        for (column_used, &pixel) in columns.iter_mut().zip(row) {
            let used = pixel[3] > 0 && pixel != background;
            *column_used |= used;
            row_used |= used;
        }
        rows.push(row_used);
    })?;
    Ok(UsedLines { columns, rows })
}

fn each_row(pixels: &dyn Pixels, mut visit: impl FnMut(usize, &[Pixel])) -> Result<(), Diagnostic> {
    let (width, mut y) = (pixels.size()?.0.max(1) as usize, 0);
    pixels.decode(&mut |rows| {
        for row in rows.as_chunks().0.chunks_exact(width) {
            visit(y, row);
            y += 1;
        }
        ControlFlow::Continue(())
    })
}
