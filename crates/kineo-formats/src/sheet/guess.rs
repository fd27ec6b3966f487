//! Guessing the size of a sheet's cells.

use super::survey::Ink;

/// Anything smaller is more likely a detail of a picture than a frame.
const SMALLEST_CELL: usize = 6;
/// The sizes that artists choose most, for a sheet that gives no other clue.
const USUAL_CELLS: [usize; 4] = [64, 48, 32, 16];
/// Balatro's cards. They leave no gutters, but hardly any other sheet divides by their size.
const CARD: (usize, usize) = (71, 95);

/// The likeliest width and height of a cell; `None` if the image looks like a single picture.
pub(super) fn cell_size(ink: &Ink) -> Option<(u32, u32)> {
    let (across, down) = match (pitch(&ink.columns), pitch(&ink.rows)) {
        (Some(across), Some(down)) => (across, down),
        _ if let Some(card) = card_size(ink) => card,
        (Some(across), None) => (across, square_or_whole(across, &ink.rows)),
        (None, Some(down)) => (square_or_whole(down, &ink.columns), down),
        (None, None) => side_without_gutters(ink).map(|side| (side, side))?,
    };
    Some((across as u32, down as u32))
}

/// The size of a card, if the image is several of them.
fn card_size(ink: &Ink) -> Option<(usize, usize)> {
    let (width, height) = (ink.columns.len(), ink.rows.len());
    let divides = width.is_multiple_of(CARD.0) && height.is_multiple_of(CARD.1);
    (divides && (width, height) != CARD).then_some(CARD)
}

/// The least size that divides `lines` into several cells without cutting through anything.
fn pitch(lines: &[u32]) -> Option<usize> {
    let fits = |&size: &usize| {
        // Only the last cells of a sheet are left empty.
        let mut cells = lines.chunks(size).map(|cell| cell.iter().any(|&ink| ink > 0));
        seams(lines, size).all(|ink| ink == 0)
            && cells.by_ref().take_while(|&used| used).count() > 1
            && cells.all(|used| !used)
    };
    (SMALLEST_CELL..=lines.len() / 2).filter(|&size| lines.len().is_multiple_of(size)).find(fits)
}

/// The ink at each place where cells of `size` meet, on whichever side has less.
fn seams(lines: &[u32], size: usize) -> impl Iterator<Item = u32> {
    (size..lines.len()).step_by(size).map(|at| lines[at - 1].min(lines[at]))
}

/// The size along an axis where the art touches the edges of its cells, given the `side` along the
/// other. Cells are most often square, but two squares may as well be one tall figure, unless the
/// art narrows where they meet.
fn square_or_whole(side: usize, lines: &[u32]) -> usize {
    let widest = lines.iter().copied().max().unwrap_or(0);
    let narrows = seams(lines, side).all(|ink| ink <= widest / 2);
    let square = lines.len().is_multiple_of(side) && (narrows || lines.len() > 2 * side);
    if square { side } else { lines.len() }
}

/// The side of the frames of a strip, or else a usual size that fits more than twice.
fn side_without_gutters(ink: &Ink) -> Option<usize> {
    let (width, height) = (ink.columns.len(), ink.rows.len());
    let (short, long) = (width.min(height), width.max(height));
    let lone_figure = matches!(ink.columns[..], [0, .., 0]) && long < 3 * short;
    let usual = USUAL_CELLS.into_iter().filter(|side| 2 * side < long);
    let fits = |&side: &usize| {
        (SMALLEST_CELL..long).contains(&side)
            && width.is_multiple_of(side)
            && height.is_multiple_of(side)
    };
    [short].into_iter().chain(usual).find(fits).filter(|_| !lone_figure)
}
