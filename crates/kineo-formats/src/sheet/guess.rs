//! Guessing the size of a sheet's cells.

use super::survey::UsedLines;

/// Anything smaller is more likely a detail of a picture than a frame.
const SMALLEST_CELL: usize = 6;
/// The sizes that artists choose most, for a sheet that gives no other clue.
const USUAL_CELLS: [usize; 4] = [64, 48, 32, 16];

/// The likeliest width and height of a cell; `None` if the image looks like a single picture.
pub(super) fn cell_size(used: &UsedLines) -> Option<(u32, u32)> {
    let (width, height) = (used.columns.len(), used.rows.len());
    // Art may touch the edges of its cell along one axis, and cells are most often square.
    let square = |side: usize, extent: usize| match extent.is_multiple_of(side) && extent > 2 * side
    {
        true => side,
        false => extent,
    };
    let (across, down) = match (pitch(&used.columns), pitch(&used.rows)) {
        (Some(across), Some(down)) => (across, down),
        (Some(across), None) => (across, square(across, height)),
        (None, Some(down)) => (square(down, width), down),
        (None, None) => {
            let tiles = |&side: &usize| {
                side >= SMALLEST_CELL
                    && (side, side) != (width, height)
                    && width.is_multiple_of(side)
                    && height.is_multiple_of(side)
            };
            // A strip of square frames, or else a usual size that gives more than two a side.
            let usual = USUAL_CELLS.into_iter().filter(|side| 2 * side < width.max(height));
            let side = [width.min(height)].into_iter().chain(usual).find(tiles)?;
            (side, side)
        }
    };
    Some((across as u32, down as u32))
}

/// The least size that divides `lines` into several cells without cutting through anything.
fn pitch(lines: &[bool]) -> Option<usize> {
    let fits = |&size: &usize| {
        let gutters = (size..lines.len()).step_by(size).all(|at| !(lines[at - 1] && lines[at]));
        // Only the last cells of a sheet are left empty.
        let mut cells = lines.chunks(size).map(|cell| cell.contains(&true));
        gutters && cells.by_ref().take_while(|&used| used).count() > 1 && cells.all(|used| !used)
    };
    (SMALLEST_CELL..=lines.len() / 2).filter(|&size| lines.len().is_multiple_of(size)).find(fits)
}
