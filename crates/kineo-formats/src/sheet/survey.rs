//! Finding where an image has something to show, without holding it in memory.

use std::ops::ControlFlow;

use kineo::{Cell, Grid, Rect};

use crate::Diagnostic;
use crate::images::Pixels;

type Pixel = [u8; 4];

/// How many pixels of each column and row of an image are not background.
pub(super) struct Ink {
    pub(super) columns: Vec<u32>,
    pub(super) rows: Vec<u32>,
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
pub(super) fn ink(pixels: &dyn Pixels) -> Result<Ink, Diagnostic> {
    let mut columns = vec![0; pixels.size()?.0 as usize];
    let (mut rows, mut corner) = (Vec::new(), None);
    each_row(pixels, |_, row| {
        let (background, mut in_row) = (*corner.get_or_insert(row[0]), 0);
        for (in_column, &pixel) in columns.iter_mut().zip(row) {
            let ink = u32::from(pixel[3] > 0 && pixel != background);
            *in_column += ink;
            in_row += ink;
        }
        rows.push(in_row);
    })?;
    Ok(Ink { columns, rows })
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
