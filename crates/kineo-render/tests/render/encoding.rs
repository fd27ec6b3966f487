use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use image::{Rgba, RgbaImage};
use kineo::{ImageId, Picture, Rect, Time};
use kineo_render::{Encoding, Film, Format, Look, Notice};

use crate::playback::{FORMATS, encoded, length, play, quick};
use crate::{WHITE, art, film, slides};

fn blinking(frames: usize) -> Vec<RgbaImage> {
    ["R", "G", "B", "W", "."].iter().cycle().take(frames).map(|rows| art(rows)).collect()
}

fn delays(sheets: &[RgbaImage], each: Time, format: Format) -> Vec<f64> {
    let screens = play(&encoded(&slides(sheets, each), sheets, format).bytes);
    screens.iter().map(|(_, seconds)| (seconds * 1e5).round() / 100.0).collect()
}

fn after<'a>(file: &'a [u8], tag: &[u8]) -> Option<&'a [u8]> {
    file.windows(tag.len()).position(|found| found == tag).map(|at| &file[at + tag.len()..])
}

fn gradient(shift: u32) -> RgbaImage {
    RgbaImage::from_fn(64, 64, |x, y| Rgba([(x + shift) as u8 * 2, y as u8 * 2, 99, 255]))
}

#[test]
fn rounding_is_carried_from_frame_to_frame() {
    let (sheets, each) = (blinking(3), Time::per_frame(30.0).unwrap());
    assert_eq!(delays(&sheets, each, Format::Gif), [30.0, 40.0, 30.0]);
    assert_eq!(delays(&sheets, each, Format::WebP), [33.0, 34.0, 33.0]);
    assert_eq!(delays(&sheets, each, Format::Apng), [33.33; 3]);
    assert_eq!(delays(&sheets, Time::per_frame(11.0).unwrap(), Format::Apng), [90.91; 3]);
}

#[test]
fn a_gif_of_sixty_frames_a_second_keeps_fifty_and_says_so() {
    let (sheets, each) = (blinking(60), Time::per_frame(60.0).unwrap());
    assert_eq!(delays(&sheets, each, Format::Gif), [20.0; 50]);
    let notices = |format| encoded(&slides(&sheets, each), &sheets, format).notices;
    let dropped = Notice::Dropped { shots: 10, shortest: Time::from_millis(20) };
    assert_eq!((notices(Format::Gif), notices(Format::WebP)), (vec![dropped], vec![]));
}

#[test]
fn equal_neighbours_become_one_frame() {
    for format in FORMATS {
        let sheets = ["R", "R", "G", "G", "G"].map(art);
        assert_eq!(delays(&sheets, Time::from_millis(100), format), [200.0, 300.0]);
    }
}

#[test]
fn a_delay_too_long_for_its_field_is_split() {
    for format in FORMATS {
        assert_eq!(
            delays(&blinking(2), Time::SECOND * 20_000, format).iter().sum::<f64>().round(),
            4e7
        );
    }
}

#[test]
fn a_blank_tail_takes_its_time_with_it() {
    let sheets = ["R", "G", "B", "W", "R", "G", ".", ".", "."].map(art);
    for (format, fps) in FORMATS.into_iter().flat_map(|format| [(format, 10.0), (format, 120.0)]) {
        let film = Film { drop_blank_tail: true, ..slides(&sheets, Time::per_frame(fps).unwrap()) };
        let screens = play(&encoded(&film, &sheets, format).bytes);
        assert!((length(&screens) - 6.0 / fps).abs() < 1e-9, "{format:?} at {fps}");
        assert_eq!(screens[screens.len() - 1].0, art("G"));
    }
}

#[test]
fn play_counts_mean_the_same_in_every_format() {
    let sheets = blinking(2);
    let file = |format, plays| {
        let (film, encoding) = (slides(&sheets, Time::SECOND), Encoding { plays, ..quick(format) });
        film.encode(&sheets, &Look::default(), &encoding, &|| ()).map(|file| file.bytes)
    };
    for (plays, repeats) in [(0, Some(0)), (1, None), (3, Some(2))] {
        let [gif, apng, webp] = FORMATS.map(|format| file(format, plays).unwrap());
        assert_eq!(after(&gif, b"NETSCAPE2.0").map(|block| block[2]), repeats);
        assert_eq!(u32::from(after(&apng, b"acTL").unwrap()[7]), plays);
        assert_eq!(u32::from(after(&webp, b"ANIM").unwrap()[8]), plays);
    }
    let refusal = file(Format::WebP, 70_000).unwrap_err().to_string();
    assert_eq!(refusal, "a WebP plays at most 65535 times, not 70000");
}

#[test]
fn one_picture_makes_a_plain_still() {
    for (format, animation) in FORMATS.into_iter().zip(["NETSCAPE", "acTL", "ANIM"]) {
        let mut file = Vec::new();
        quick(format).still(art("R. GB")).unwrap().write_to(&mut file).unwrap();
        assert_eq!(after(&file, animation.as_bytes()), None);
        assert_eq!(play(&file)[0].0, art("R. GB"));
    }
}

#[test]
fn a_gif_holds_256_opaque_colours_exactly() {
    let shades = |step: u32| {
        RgbaImage::from_fn(16, 16, |x, y| Rgba([((x + 16 * y) * step) as u8, 0, 0, 255]))
    };
    let sheets = [shades(1), shades(3), shades(2)];
    let file = encoded(&slides(&sheets, Time::SECOND), &sheets, Format::Gif);
    assert_eq!(file.notices, []);
    assert!(play(&file.bytes).into_iter().map(|(screen, _)| screen).eq(sheets));
}

#[test]
fn colours_of_the_sheet_that_are_not_drawn_do_not_count() {
    let cell = |x| (vec![Picture::new(ImageId(0), Rect::new(x, 5, 8, 8))], Time::SECOND);
    assert_eq!(encoded(&film([0, 50].map(cell)), &[gradient(0)], Format::Gif).notices, []);
}

#[test]
fn a_quantised_colour_is_close_and_the_same_in_every_frame() {
    let sheets = [0, 9, 30].map(gradient);
    let file = encoded(&slides(&sheets, Time::SECOND), &sheets, Format::Gif);
    assert_eq!(file.notices, [Notice::Quantised]);
    let mut became = HashMap::new();
    for (sheet, (screen, _)) in sheets.iter().zip(play(&file.bytes)) {
        for (&drawn, &shown) in sheet.pixels().zip(screen.pixels()) {
            assert_eq!(*became.entry(drawn).or_insert(shown), shown);
            assert!((0..4).all(|channel| drawn[channel].abs_diff(shown[channel]) <= 12));
        }
    }
}

#[test]
fn shades_that_differ_only_in_alpha_take_one_colour_of_a_gif() {
    let sheets = [RgbaImage::from_fn(100, 20, |x, y| Rgba([y as u8, 0, 0, 80 + x as u8]))];
    let file = encoded(&slides(&sheets, Time::SECOND), &sheets, Format::Gif);
    assert_eq!(file.notices, [Notice::SoftAlpha]);
    let screen = &play(&file.bytes)[0].0;
    assert_eq!([screen[(47, 7)].0, screen[(48, 7)].0], [[0; 4], [7, 0, 0, 255]]);
}

#[test]
fn a_background_cures_soft_alpha_and_stays_exact() {
    let mut sheets = vec![gradient(0)];
    sheets[0].enumerate_pixels_mut().for_each(|(x, _, pixel)| pixel[3] = 4 * x as u8);
    let film = slides(&sheets, Time::SECOND);
    assert!(encoded(&film, &sheets, Format::Gif).notices.contains(&Notice::SoftAlpha));
    let look = Look { background: WHITE, ..Look::default() };
    let file = film.encode(&sheets, &look, &quick(Format::Gif), &|| ()).unwrap();
    assert_eq!((file.notices, play(&file.bytes)[0].0[(0, 0)].0), (vec![Notice::Quantised], WHITE));
}

#[test]
fn progress_counts_each_shot_once_even_if_the_palette_overflows_late() {
    let sheets = [blinking(9), vec![gradient(0)]].concat();
    for format in FORMATS {
        let (film, calls) = (slides(&sheets, Time::from_millis(15)), AtomicUsize::new(0));
        let count = || _ = calls.fetch_add(1, Ordering::Relaxed);
        film.encode(&sheets, &Look::default(), &quick(format), &count).unwrap();
        assert_eq!(calls.into_inner(), 10);
    }
}

#[test]
fn a_picture_too_wide_for_its_format_is_refused() {
    let refusal = quick(Format::WebP).still(RgbaImage::new(20_000, 1)).unwrap_err().to_string();
    assert_eq!(refusal, "a WebP has at most 16383 pixels a side, and this is 20000x1");
}
