//! The ways in which a file is made smaller, each on art that calls for it.

use image::{Rgba, RgbaImage};
use kineo::Time;
use kineo_render::{Effort, Encoding, Format, Look};

use crate::playback::play;
use crate::{CLEAR, noise, pictures, slides};

/// The file of a film that shows `sheets` in turn, once it is known to play them exactly.
fn file(sheets: &[RgbaImage], format: Format, effort: Effort, scale: u32) -> Vec<u8> {
    let (film, look) = (slides(sheets, Time::SECOND), Look { scale, ..Look::default() });
    let encoding = Encoding { format, effort, plays: 0 };
    let file = film.encode(&sheets.to_vec(), &look, &encoding, &|| ()).unwrap().bytes;
    assert!(play(&file).into_iter().map(|(screen, _)| screen).eq(pictures(&film, sheets, &look)));
    file
}

#[test]
fn a_gif_at_full_effort_gives_the_shortest_codes_to_the_colours_that_most_frames_use() {
    let mut sheets = vec![noise(24, 1, 200, 1, &[255])];
    let figure = noise(24, 2, 3, 1, &[255]);
    let moved = |step| RgbaImage::from_fn(24, 24, |x, y| figure[((x + step) % 24, y)]);
    sheets.extend((0..9).map(moved));
    let [quick, small] = [Effort::Fast, Effort::Max].map(|to| file(&sheets, Format::Gif, to, 1));
    assert!(small.len() * 10 < quick.len() * 9, "{} and {}", small.len(), quick.len());
}

#[test]
fn an_apng_at_full_effort_has_alpha_only_if_no_colour_can_stand_for_clear() {
    const COLOUR_TYPE: usize = 25;
    let (rgb, rgba) = (2, 6);
    let dark = |count: u8| Vec::from_iter((0..count).map(|blue| [0, 0, blue, 255]));
    for (extra, kind) in
        [(dark(0), rgb), (dark(63), rgb), (dark(64), rgba), (vec![[9, 9, 9, 99]], rgba)]
    {
        let mut sheets = [1, 2].map(|seed| noise(40, seed, 5000, 1, &[255, 255, 0]));
        sheets[1].pixels_mut().zip(extra).for_each(|(pixel, colour)| *pixel = Rgba(colour));
        assert_eq!(file(&sheets, Format::Apng, Effort::Max, 1)[COLOUR_TYPE], kind);
    }
}

#[test]
fn a_webp_packs_few_colours_into_bytes_at_any_width() {
    for (colours, side) in [1, 2, 3, 4, 5, 16, 17].into_iter().flat_map(|n| [(n, 64), (n, 61)]) {
        let size = file(&[noise(side, 4, colours, 1, &[255])], Format::WebP, Effort::Fast, 1).len();
        let bits = colours.next_power_of_two().ilog2();
        assert!(size as u32 <= side * side * bits / 8 * 5 / 4 + 64, "{colours} colours: {size}");
    }
}

#[test]
fn enlarging_a_webp_adds_less_than_its_own_size() {
    for (colours, scale) in [(9, 2), (200, 2), (200, 3), (5000, 2), (5000, 3)] {
        let sheets = [noise(60, 5, colours, 1, &[255])];
        let [own, large] = [1, scale].map(|by| file(&sheets, Format::WebP, Effort::Fast, by).len());
        assert!(large < 2 * own, "{colours} colours at {scale}: {large} and {own}");
    }
}

#[test]
fn a_first_frame_with_clear_margins_plays_the_same_when_it_is_cropped() {
    let figure = |left| {
        let inside = |x, y| (left..left + 4).contains(&x) && (3..8).contains(&y);
        RgbaImage::from_fn(200, 200, |x, y| Rgba(if inside(x, y) { [9, 9, 9, 255] } else { CLEAR }))
    };
    let sheets = [3, 5, 7].map(figure);
    let [quick, small] = [Effort::Fast, Effort::Max].map(|to| file(&sheets, Format::Gif, to, 1));
    assert!(small.len() < quick.len() / 2);
    file(&sheets, Format::WebP, Effort::Fast, 1);
}

#[test]
fn smooth_shading_is_predicted_even_if_it_is_enlarged_or_has_flat_parts() {
    let shade = |x: u32, y: u32| Rgba([x * 2, y * 2, x * y / 64, 255].map(|value| value as u8));
    let barred = |x, y| if (30..70).contains(&y) { Rgba([0, 0, 0, 255]) } else { shade(x, y) };
    let art = [RgbaImage::from_fn(120, 120, shade), RgbaImage::from_fn(120, 120, barred)];
    for format in [Format::Apng, Format::WebP] {
        for (sheet, scale) in art.chunks(1).flat_map(|sheet| [(sheet, 1), (sheet, 3)]) {
            let size = file(sheet, format, Effort::Fast, scale).len();
            assert!(size < 120 * 120 * scale.min(2) as usize, "{format:?} at {scale}: {size}");
        }
    }
}

#[test]
fn full_effort_never_makes_a_larger_webp() {
    for (colours, scale) in [(9, 3), (200, 3), (5000, 2), (5000, 3)] {
        let sheets = [noise(30, 6, colours, 1, &[255])];
        let size = |effort| file(&sheets, Format::WebP, effort, scale).len();
        assert!(size(Effort::Max) <= size(Effort::Fast), "{colours} colours at {scale}");
    }
}
