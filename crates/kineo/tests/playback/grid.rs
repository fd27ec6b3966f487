use kineo::{Cell, Grid, Rect};

#[test]
fn a_sheet_of_six_by_six_frames_of_fifty_pixels() {
    let grid = Grid::new(50, 50);
    assert_eq!(grid.tiles(300, 300), (6, 6));
    assert_eq!(grid.rect(Cell::new(5, 1)), Rect::new(250, 50, 50, 50));
}

#[test]
fn margin_and_spacing_shift_the_cells() {
    let grid = Grid { first: Rect::new(2, 2, 10, 8), spacing: 1 };
    let rect = Rect::new(24, 11, 10, 8);
    assert_eq!((grid.rect(Cell::new(2, 1)), grid.cell(rect)), (rect, Cell::new(2, 1)));
    assert_eq!(
        [grid.tiles(34, 19), grid.tiles(33, 18), grid.tiles(1, 1)],
        [(3, 2), (2, 1), (0, 0)]
    );
}

#[test]
fn a_far_cell_does_not_wrap_back_onto_the_sheet() {
    assert_eq!(Grid::new(u32::MAX, 16).rect(Cell::new(i32::MAX, 1 << 28)).y, i32::MAX);
}
