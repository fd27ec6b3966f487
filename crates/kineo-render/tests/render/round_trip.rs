//! What is encoded plays back as what was drawn.

use image::{Rgba, RgbaImage};
use kineo::{Blend, ImageId, Picture, Rect, Time, Vec2};
use kineo_render::{Effort, Encoding, Format, Look, Notice};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::playback::{FORMATS, encoded, length, play};
use crate::{CLEAR, WHITE, art, film, noise, pictures, slides, whole};

const SIDE: u32 = 40;

fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..Config::default() }
}

fn sheet() -> impl Strategy<Value = RgbaImage> {
    let alphas = select::<&[u8]>(vec![&[255][..], &[255, 0], &[0, 0, 0, 255], &[255, 0, 90, 200]]);
    (any::<u32>(), select(&[1, 2, 5, 60, 300, 5000][..]), 1..6_u32, alphas)
        .prop_map(|(seed, colours, grain, alphas)| noise(SIDE, seed, colours, grain, alphas))
}

fn picture() -> impl Strategy<Value = Picture> {
    let source = (0..2_u32, -2..30, -2..30, 1..SIDE, 1..SIDE);
    (source, 0..9_u8, 0..9_u8, 0..30).prop_map(
        |((image, x, y, width, height), left, top, oddity)| {
            let plain = Picture::new(ImageId(image), Rect::new(x, y, width, height));
            let placed = Picture { position: Vec2::new(left.into(), top.into()), ..plain };
            match oddity {
                0 => Picture { alpha: 0.6, ..placed },
                1 => Picture { blend: Blend::Add, ..placed },
                2..5 => Picture { angle: 33.0, flip_x: true, ..placed },
                _ => placed,
            }
        },
    )
}

/// Shots that pick from a few pictures, so that much stays the same from one to the next.
fn shots() -> impl Strategy<Value = Vec<(Vec<Picture>, Time)>> {
    let picks = prop::collection::vec((0..32_u8, 2..30_u64), 1..9);
    (prop::collection::vec(picture(), 1..6), picks).prop_map(|(cast, picks)| {
        let shot = |(mask, hundredths): (u8, u64)| {
            let shown = cast.iter().enumerate().filter(|(number, _)| mask >> number & 1 == 1);
            (shown.map(|(_, picture)| *picture).collect(), Time::from_millis(10 * hundredths))
        };
        picks.into_iter().map(shot).collect()
    })
}

fn hardened(Rgba([red, green, blue, alpha]): Rgba<u8>) -> Rgba<u8> {
    Rgba(if alpha < 128 { CLEAR } else { [red, green, blue, 255] })
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn any_film_plays_back_with_the_same_pictures_at_the_same_times(
        sheets in [sheet(), sheet()],
        shots in shots(),
        format in select(&FORMATS[..]),
        effort in select(&[Effort::Fast, Effort::Fast, Effort::Fast, Effort::Max][..]),
        scale in select(&[1, 1, 2][..]),
        background in select(&[CLEAR, CLEAR, CLEAR, WHITE, [9, 9, 9, 99]][..]),
    ) {
        let (film, look) = (film(shots), Look { scale, background, boxes: false });
        let encoding = Encoding { format, effort, plays: 0 };
        let file = film.encode(&sheets.to_vec(), &look, &encoding, &|| ()).unwrap();
        let screens = play(&file.bytes);
        if film.shots.len() > 1 {
            prop_assert!((length(&screens) - film.duration().seconds()).abs() < 1e-9);
        }

        let (mut screens, mut soft) = (screens.iter(), false);
        let (mut screen, mut end, mut now) = (screens.clone().next().unwrap(), 0.0, 0.001);
        for (shot, drawn) in film.shots.iter().zip(pictures(&film, &sheets, &look)) {
            while end < now && let Some(next) = screens.next() {
                (screen, end) = (next, end + next.1);
            }
            now += shot.duration.seconds();
            prop_assert_eq!(screen.0.dimensions(), drawn.dimensions());
            for (&shown, &drawn) in screen.0.pixels().zip(drawn.pixels()) {
                let wanted = if format == Format::Gif { hardened(drawn) } else { drawn };
                soft |= wanted != drawn;
                match file.notices.contains(&Notice::Quantised) {
                    true => prop_assert_eq!((format, shown[3]), (Format::Gif, wanted[3])),
                    false => prop_assert_eq!(shown, wanted),
                }
            }
        }
        prop_assert_eq!(file.notices.contains(&Notice::SoftAlpha), soft);
    }

    #[test]
    fn any_durations_keep_their_total_and_their_last_frame_with_no_delay_too_short(
        micros in prop::collection::vec(prop_oneof![1..30_000_u64, 1..900_000_u64], 2..40),
        format in select(&FORMATS[..]),
    ) {
        let mut sheets: Vec<_> = ["R", "G", "B"].iter().cycle().take(micros.len()).map(|c| art(c)).collect();
        sheets[micros.len() - 1] = art("W");
        let mut film = slides(&sheets, Time::ZERO);
        for (shot, micros) in film.shots.iter_mut().zip(micros) {
            shot.duration = std::time::Duration::from_micros(micros).into();
        }
        prop_assume!(film.duration() > Time::from_millis(50));
        let screens = play(&encoded(&film, &sheets, format).bytes);
        let (unit, shortest) = if format == Format::Gif { (0.01, 0.02) } else { (0.001, 0.011) };
        prop_assert_eq!(&screens[screens.len() - 1].0, &art("W"));
        if screens.len() > 1 {
            prop_assert!((length(&screens) - film.duration().seconds()).abs() < unit / 2.0 + 1e-9);
            prop_assert!(screens.iter().all(|(_, seconds)| *seconds > shortest - 1e-9));
        }
    }
}

/// These fill the LZW dictionary many times, need long prefix codes, and are worth threads.
#[test]
fn large_pictures_play_back_exactly_and_give_the_same_file_every_time() {
    let kinds =
        [(2, 1, &[255, 0][..]), (200, 1, &[255]), (9, 90, &[0, 0, 255]), (1 << 20, 1, &[255])];
    for (colours, grain, alphas) in kinds {
        let sheet = noise(400, 1, colours, grain, alphas);
        let cell = |x| (vec![Picture::new(ImageId(0), Rect::new(x, x, 300, 300))], Time::SECOND);
        let (film, sheets) = (film([0, 37, 100].map(cell)), [sheet]);
        for format in FORMATS.into_iter().filter(|&format| colours < 256 || format != Format::Gif) {
            let file = encoded(&film, &sheets, format).bytes;
            let shown = play(&file).into_iter().map(|(screen, _)| screen);
            assert!(shown.eq(pictures(&film, &sheets, &Look::default())), "{format:?}, {colours}");
            assert!(file == encoded(&film, &sheets, format).bytes);
        }
    }
}

#[test]
fn a_gif_at_full_effort_may_run_on_with_a_full_dictionary() {
    let sheets = vec![noise(250, 3, 200, 1, &[255])];
    let film = slides(&sheets, Time::SECOND);
    let encoding = Encoding { format: Format::Gif, effort: Effort::Max, plays: 0 };
    let file = film.encode(&sheets, &Look::default(), &encoding, &|| ()).unwrap().bytes;
    assert!(play(&file)[0].0 == sheets[0]);
    assert!(file.len() < encoded(&film, &sheets, Format::Gif).bytes.len());
}

#[test]
fn a_figure_that_overhangs_a_still_scene_does_not_make_it_be_stored_again() {
    let sheets = [noise(120, 5, 100, 1, &[255]), art("RRR RRR RRR")];
    let figure = |x, y| Picture { position: Vec2::new(x, y), ..whole(&sheets, 1) };
    let shot = |step| {
        let along = 7.0 * f64::from(step);
        (vec![whole(&sheets, 0), figure(119.0, along), figure(along, 110.0)], Time::from_millis(50))
    };
    let (film, alone) = (film((0..9).map(shot)), slides(&sheets[..1], Time::SECOND));
    for format in [Format::Apng, Format::WebP] {
        let file = encoded(&film, &sheets, format).bytes;
        assert!(file.len() < 3 * encoded(&alone, &sheets, format).bytes.len(), "{format:?}");
        let mut screens = play(&file);
        assert!((length(&screens) - 0.45).abs() < 1e-9);
        screens.dedup_by(|a, b| a.0 == b.0);
        let shown = screens.into_iter().map(|(screen, _)| screen);
        assert!(shown.eq(pictures(&film, &sheets, &Look::default())), "{format:?}");
    }
}

/// The player of these tests refuses what ffmpeg would draw wrongly.
#[test]
fn an_apng_frame_that_fills_the_canvas_and_is_then_cleared_does_not_blend() {
    let scene = noise(60, 7, 100, 1, &[255]);
    let mut touched = scene.clone();
    [(0, 0), (59, 59)].into_iter().for_each(|corner| touched[corner] = Rgba(WHITE));
    let sheets = [scene, touched, RgbaImage::new(60, 60)];
    let file = encoded(&slides(&sheets, Time::SECOND), &sheets, Format::Apng).bytes;
    assert!(play(&file).into_iter().map(|(screen, _)| screen).eq(sheets));
}
