use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};

use image::imageops::{flip_horizontal, rotate90, rotate180, rotate270};
use image::{Rgba, RgbaImage};
use kineo::{Blend, ImageId, PartBox, Picture, Rect, Time, Vec2, Vec3};
use kineo_render::{Error, Film, Look, Rows, SheetError, Sheets, collision_colour};

use crate::{BLUE, RED, WHITE, art, film, pictures, slides, whole};

fn still(draws: &[Picture], sheets: &[RgbaImage], look: &Look) -> RgbaImage {
    pictures(&film([(draws.to_vec(), Time::SECOND)]), sheets, look).remove(0)
}

fn changed(rows: &str, change: impl FnOnce(&mut Picture)) -> RgbaImage {
    let sheets = [art(rows)];
    let mut picture = whole(&sheets, 0);
    change(&mut picture);
    still(&[picture], &sheets, &Look::default())
}

fn mixed(under: [u8; 4], over: [u8; 4], alpha: f64, blend: Blend) -> [u8; 4] {
    let sheets = [under, over].map(|colour| RgbaImage::from_pixel(1, 1, Rgba(colour)));
    let draws = [whole(&sheets, 0), Picture { alpha, blend, ..whole(&sheets, 1) }];
    still(&draws, &sheets, &Look::default())[(0, 0)].0
}

#[test]
fn a_picture_on_clear_pixels_keeps_its_exact_colours() {
    let sheets =
        [RgbaImage::from_fn(255, 9, |x, y| Rgba([x as u8, 7 * y as u8, 201, 1 + x as u8]))];
    assert_eq!(still(&[whole(&sheets, 0)], &sheets, &Look::default()), sheets[0]);
}

#[test]
fn flips_stay_within_the_rectangle() {
    assert_eq!(changed("RG. B..", |picture| picture.flip_x = true), art(".GR ..B"));
    assert_eq!(changed("RG. B..", |picture| picture.flip_y = true), art("B.. RG."));
}

#[test]
fn quarter_turns_are_exact_and_come_after_the_flip() {
    let rows = "RGBW W.RG";
    let turned = |angle| changed(rows, |picture| (picture.angle, picture.flip_x) = (angle, true));
    let flipped = flip_horizontal(&art(rows));
    assert_eq!(turned(90.0), rotate90(&flipped));
    assert_eq!(turned(180.0), rotate180(&flipped));
    assert_eq!(turned(-90.0), rotate270(&flipped));
    assert_eq!(turned(3600.0), flipped);
}

#[test]
fn a_quarter_turn_between_pixels_loses_and_doubles_none() {
    let turned = changed("RG", |picture| picture.angle = 90.0);
    let visible: Vec<_> = turned.pixels().filter(|pixel| pixel[3] > 0).collect();
    assert_eq!(visible, art("RG").pixels().collect::<Vec<_>>());
}

#[test]
fn a_picture_turns_about_its_pivot() {
    let sheets = [art("RG"), art("W")];
    let arm = Picture { angle: 90.0, pivot: Vec2::ZERO, ..whole(&sheets, 0) };
    assert_eq!(still(&[arm, whole(&sheets, 1)], &sheets, &Look::default()), art("RW G."));
}

#[test]
fn what_lies_outside_the_image_is_clear() {
    let source = Rect::new(-1, 1, 4, 2);
    assert_eq!(changed("RG BW", |picture| picture.source = source), art(".BW. ...."));
    let mirrored = |picture: &mut Picture| (picture.source.width, picture.flip_x) = (3, true);
    assert_eq!(changed("RG", mirrored), art(".GR"));
    assert_eq!(changed("RG", |picture| picture.source.x = 50), art(".."));
}

#[test]
fn absurd_angles_and_pivots_do_not_panic() {
    for value in [f64::NAN, f64::INFINITY, 1e300, -3e9] {
        let sheets = vec![art("RG")];
        let plain = whole(&sheets, 0);
        let far = Picture { angle: 10.0, pivot: Vec2::new(value, value), ..plain };
        for picture in [far, Picture { angle: value, alpha: value, ..plain }] {
            let film = film([(vec![plain, picture], Time::SECOND)]);
            let drawn = film.draw(&sheets, &Look::default(), |_, _| ());
            assert!(matches!(drawn, Ok(_) | Err(Error::TooLarge(_))));
        }
    }
}

#[test]
fn alpha_mixes_with_what_lies_beneath() {
    assert_eq!(mixed(BLUE, RED, 0.5, Blend::Normal), [128, 0, 127, 255]);
    assert_eq!(mixed([0; 4], RED, 0.5, Blend::Normal), [255, 0, 0, 128]);
    assert_eq!(mixed([0, 0, 255, 128], [255, 0, 0, 128], 1.0, Blend::Normal), [170, 0, 85, 192]);
    assert_eq!(mixed(BLUE, RED, 0.0, Blend::Normal), BLUE);
}

#[test]
fn added_light_is_weighted_by_its_alpha_and_clamped() {
    assert_eq!(mixed([200, 10, 0, 255], [200, 100, 0, 128], 1.0, Blend::Add), [255, 60, 0, 255]);
    assert_eq!(mixed([0, 0, 255, 64], [255, 0, 0, 64], 1.0, Blend::Add), [128, 0, 128, 128]);
}

#[test]
fn scale_repeats_pixels_over_the_background() {
    let (sheets, look) = ([art("R.")], Look { scale: 2, background: WHITE, boxes: false });
    assert_eq!(still(&[whole(&sheets, 0)], &sheets, &look), art("RRWW RRWW"));
}

#[test]
fn boxes_are_thin_at_any_scale_and_the_canvas_grows_to_hold_them() {
    let sheets = [art(".")];
    let mut film = slides(&sheets, Time::SECOND);
    let (position, size) = (Vec3::new(0.0, 2.0, 0.0), Vec3::new(3.0, 1.0, 2.0));
    film.shots[0].pose.boxes.push(PartBox { part: 0, position, size, padding: Vec2::ZERO });
    film.shots[0].collisions.push("hurt".into());
    let mut expected = art("RRRRRR R....R RRRRRR R....R R..R.R RRRRRR");
    for pixel in expected.pixels_mut().filter(|pixel| pixel.0 == RED) {
        pixel.0[..3].copy_from_slice(&collision_colour("hurt"));
    }
    let look = Look { scale: 2, boxes: true, ..Look::default() };
    assert_eq!(pictures(&film, &sheets, &look), [expected]);
    assert_eq!(pictures(&film, &sheets, &Look::default()), [art(".")]);
}

#[test]
fn the_anchor_is_measured_from_the_foot() {
    let sheets = [art("R")];
    let mut film = Film { foot: Vec3::new(10.0, 30.0, 0.0), ..slides(&sheets, Time::SECOND) };
    film.shots[0].pose.anchor = Some(Vec3::new(2.0, 0.0, 10.0));
    let picture = &pictures(&film, &sheets, &Look { boxes: true, ..Look::default() })[0];
    assert_eq!((picture.dimensions(), picture[(12, 20)].0), ((17, 25), WHITE));
}

#[test]
fn blank_shots_are_dropped_only_from_the_end_and_only_on_request() {
    let sheets = [".", "R", ".", "G", ".", "."].map(art);
    let count = |sheets: &[_], drop_blank_tail| {
        let film = Film { drop_blank_tail, ..slides(sheets, Time::SECOND) };
        pictures(&film, sheets, &Look { background: WHITE, ..Look::default() }).len()
    };
    assert_eq!([count(&sheets, false), count(&sheets, true), count(&sheets[4..], true)], [6, 4, 1]);
}

/// An image one pixel wide that claims a million rows, has `rows`, and counts those that are read.
struct Tall {
    rows: usize,
    read: AtomicUsize,
}

impl Sheets for Tall {
    fn size(&self, _: ImageId) -> Result<(u32, u32), SheetError> {
        Ok((1, 1_000_000))
    }

    fn decode(&self, _: ImageId, rows: Rows<'_>) -> Result<(), SheetError> {
        let _: ControlFlow<()> = (0..self.rows).try_for_each(|_| {
            self.read.fetch_add(1, Ordering::Relaxed);
            rows(&RED)
        });
        Ok(())
    }
}

#[test]
fn decoding_stops_below_the_last_cell_and_must_reach_it() {
    let sheet = Tall { rows: 100, read: AtomicUsize::new(0) };
    Film::of_image(1, 10).draw(&sheet, &Look::default(), |_, _| ()).unwrap();
    assert!(sheet.read.load(Ordering::Relaxed) <= 11);
    let short = Film::of_image(1, 101).draw(&sheet, &Look::default(), |_, _| ());
    assert_eq!(short.unwrap_err().to_string(), "an image has fewer rows than it says");
}

#[test]
fn huge_jobs_are_refused_before_anything_is_decoded() {
    let sheet = Tall { rows: 1, read: AtomicUsize::new(0) };
    let refusal = |film: &Film, scale| {
        film.draw(&sheet, &Look { scale, ..Look::default() }, |_, _| ()).unwrap_err().to_string()
    };
    let mut film = Film::of_image(16, 16);
    assert!(refusal(&film, 60_000).contains("960000x960000 is over the limit"));
    assert!(refusal(&film, u32::MAX).contains("over the limit"));
    film.shots = vec![film.shots[0].clone(); 1000];
    assert!(refusal(&film, 500).contains("1000 frames of 8000x8000"));
    assert_eq!(sheet.read.into_inner(), 0);
}
