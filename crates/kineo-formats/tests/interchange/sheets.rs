use image::{ImageFormat, RgbaImage, imageops};
use insta::assert_snapshot;
use kineo::{Area, Cell, Direction, Skim, Time, Timing};
use kineo_formats::{Cut, Document, Options};

use crate::support::{drawings, encoded, findings, millis, open, picture, png, read, refusal};

fn sized(width: u32, height: u32) -> Cut {
    Cut { size: Some((width, height)), ..Cut::default() }
}

fn options(cut: Cut) -> Options {
    Options { cut, ..Options::default() }
}

fn cut(drawing: &str, cut: Cut) -> Document {
    read(&[("sheet.png", png(drawing))], &options(cut)).unwrap()
}

fn including(a: (i32, i32), b: (i32, i32)) -> Cut {
    let include = vec![Area::new(Cell::new(a.0, a.1), Cell::new(b.0, b.1))];
    Cut { skim: Skim { include, ..Skim::default() }, ..sized(1, 1) }
}

/// The hint for a sheet of `columns` x `rows` cells, each with a block `inset` from its edges.
fn suggestion(
    (columns, rows): (u32, u32),
    (width, height): (u32, u32),
    inset: u32,
    paper: [u8; 4],
) -> String {
    let mut sheet = RgbaImage::from_pixel(columns * width, rows * height, paper.into());
    let block = RgbaImage::from_pixel(width - 2 * inset, height - 2 * inset, [9, 9, 9, 255].into());
    for cell in 0..columns * rows {
        let (x, y) = (cell % columns * width + inset, cell / columns * height + inset);
        imageops::replace(&mut sheet, &block, x.into(), y.into());
    }
    open(&[("sheet.png", encoded(&sheet, ImageFormat::Png))]).findings()[0].hint.clone().unwrap()
}

#[test]
fn cells_play_in_reading_order_at_ten_a_second() {
    let document = cut("rrgg/bbww", sized(2, 1));
    assert_eq!(drawings(&document, "all"), ["rr", "gg", "bb", "ww"]);
    assert_eq!(millis(&document, "all"), [100.0; 4]);
    assert_eq!(findings(&document), "");
}

#[test]
fn every_kind_of_still_image_is_a_sheet() {
    use ImageFormat::{Bmp, Gif, Tga, WebP};
    for (name, format) in [("a.bmp", Bmp), ("a.TGA", Tga), ("a.gif", Gif), ("misnamed.png", WebP)] {
        let files = [(name, encoded(&picture("rgb"), format))];
        assert_eq!(drawings(&read(&files, &options(sized(1, 1))).unwrap(), "all"), ["r", "g", "b"]);
    }
}

#[test]
fn tiles_give_the_size_whether_or_not_the_margin_goes_all_round() {
    let tiles = Cut { tiles: Some((2, 1)), margin: 1, spacing: 1, ..Cut::default() };
    assert_eq!(drawings(&cut("kkkkkkk/krrkggk/kkkkkkk", tiles.clone()), "all"), ["rr", "gg"]);
    assert_eq!(drawings(&cut("kkkkkk/krrkgg", tiles), "all"), ["rr", "gg"]);
}

#[test]
fn empty_cells_are_dropped_only_from_the_end() {
    assert_eq!(drawings(&cut("r.g/b..", sized(1, 1)), "all"), ["r", ".", "g", "b"]);
    assert_eq!(drawings(&cut("...", sized(1, 1)), "all"), ["."]);
}

#[test]
fn empty_cells_that_were_asked_for_stay() {
    let tiles = Cut { tiles: Some((3, 1)), ..Cut::default() };
    assert_eq!(drawings(&cut("r..", tiles), "all"), ["r", ".", "."]);
    assert_eq!(drawings(&cut("r..", including((0, 0), (1, 0))), "all"), ["r", "."]);
}

#[test]
fn a_caller_that_paints_is_left_to_drop_the_empty_cells() {
    let options = Options { keep_empty_cells: true, ..options(sized(1, 1)) };
    let document = read(&[("sheet.png", png("rg.."))], &options).unwrap();
    let entry = document.choose(None).unwrap();
    assert!(entry.drop_blank_tail);
    assert_eq!(entry.player(None).unwrap().animation().beats.items().len(), 4);
}

#[test]
fn a_backward_skim_starts_at_the_last_cell_that_shows_something() {
    let direction = Direction::from_words(["r", "b", "b"]).unwrap();
    let cut = Cut { skim: Skim { direction, ..Skim::default() }, ..sized(1, 1) };
    let options = Options { keep_empty_cells: true, ..options(cut) };
    let document = read(&[("sheet.png", png(".g/b."))], &options).unwrap();
    assert_eq!(drawings(&document, "all"), ["b", "g", "."]);
    assert!(!document.entries[0].drop_blank_tail);
}

#[test]
fn holds_multiply_the_frame_time() {
    let skim = Skim { timing: Timing::dense([4.0, 2.0], true), ..Skim::default() };
    let options =
        Options { frame_time: Time::per_frame(50.0), ..options(Cut { skim, ..sized(1, 1) }) };
    let document = read(&[("sheet.png", png("rgb"))], &options).unwrap();
    assert_eq!(millis(&document, "all"), [80.0, 40.0, 80.0]);
}

#[test]
fn a_mask_hides_what_is_not_white_and_so_can_empty_a_cell() {
    let folder = tempfile::tempdir().unwrap();
    let mask = folder.path().join("mask.png");
    std::fs::write(&mask, png("wkwwkk")).unwrap();
    let document = cut("rrggbb", Cut { mask: Some(mask), ..sized(2, 1) });
    assert_eq!(drawings(&document, "all"), ["r.", "gg"]);
}

#[test]
fn a_cell_outside_the_sheet_is_refused_with_the_nearest() {
    let files = [("sheet.png", png("rg/bw"))];
    assert_snapshot!(refusal(&files, &options(including((1, 1), (2, 1)))), @"sheet.png: error[cell-outside-sheet]: cell 2,1 is outside `sheet.png` (2x2 pixels), where there is nothing to draw (the sheet has 2 x 2 cells, counted from 0; the nearest is 1,1)");
    assert_snapshot!(refusal(&files, &options(sized(3, 3))), @"sheet.png: error[cell-outside-sheet]: cell 0,0 reaches past the edge of `sheet.png` (2x2 pixels), where there is nothing to draw (not even one cell of 3x3 pixels fits)");
}

#[test]
fn an_impossible_grid_is_refused_at_once() {
    let files = [("sheet.png", png("rg/bw"))];
    assert_snapshot!(refusal(&files, &options(including((0, 0), (2_000_000_000, 2_000_000_000)))), @"sheet.png: error[too-large]: the skim selects more than 100000 cells");
    let huge =
        Cut { tiles: Some((u32::MAX, 9)), margin: u32::MAX, spacing: u32::MAX, ..Cut::default() };
    assert_snapshot!(refusal(&files, &options(huge)), @"sheet.png: error[invalid-value]: this grid leaves no pixels for the cells of a 2x2 sheet");
}

#[test]
fn a_size_that_leaves_pixels_over_is_reported() {
    assert_snapshot!(findings(&cut("rrggb", sized(2, 1))), @"sheet.png: warning[uneven-grid]: cells of 2x1 leave 1 px on the right of this 5x1 sheet unused (check the size, and whether the sheet has a --margin or --spacing)");
}

#[test]
fn an_image_without_a_grid_is_one_frame() {
    let document = cut("rg/bw", Cut::default());
    assert_eq!(drawings(&document, "all"), ["rg/bw"]);
    assert_snapshot!(findings(&document), @"sheet.png: warning[no-grid]: no grid is given, so the whole 2x2 image is one frame (if it is a sheet, cut it with --size WxH or --tiles CxR)");
}

#[test]
fn the_suggested_size_follows_the_gutters() {
    assert!(suggestion((6, 3), (20, 28), 2, [0; 4]).ends_with("--size 20x28"));
    assert!(suggestion((4, 1), (32, 48), 9, [0; 4]).ends_with("--size 32x48"));
    assert!(suggestion((3, 2), (24, 24), 1, [255, 0, 255, 255]).ends_with("--size 24x24"));
}

#[test]
fn round_art_that_touches_the_row_below_is_still_cut_square() {
    let coins = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/art/coin.png");
    let document = kineo_formats::open(coins, &Options::default()).unwrap();
    assert!(findings(&document).ends_with("--size 16x16)"));
}

#[test]
fn a_strip_without_gutters_is_taken_for_square_frames() {
    assert!(suggestion((5, 1), (21, 21), 0, [0; 4]).ends_with("--size 21x21"));
}

#[test]
fn a_lone_figure_gets_no_size_suggested() {
    assert!(suggestion((1, 1), (64, 64), 6, [0; 4]).ends_with("--tiles CxR"));
}
