use std::io::Cursor;

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, RgbaImage, imageops};

use crate::{Scratch, assert_has, coin_sheet};

const COIN: &str = "render examples/art/coin.png --size 16x16";

fn picture(scratch: &Scratch, name: &str) -> RgbaImage {
    let mut picture = image::load_from_memory(&scratch.read(name)).unwrap().into_rgba8();
    picture.pixels_mut().filter(|pixel| pixel[3] == 0).for_each(|pixel| pixel.0 = [0; 4]);
    picture
}

fn gif_millis(scratch: &Scratch, name: &str) -> Vec<u32> {
    let frames = GifDecoder::new(Cursor::new(scratch.read(name))).unwrap().into_frames();
    frames.map(|frame| frame.unwrap().delay().numer_denom_ms().0).collect()
}

#[test]
fn stills_are_the_cells_of_the_sheet() {
    let scratch = Scratch::new();
    scratch.ok(&format!("{COIN} -o all/{{frame}}.png"));
    scratch.ok(&format!("{COIN} --at 0.55 -o one.webp"));
    let cell =
        imageops::crop_imm(&picture(&scratch, "examples/art/coin.png"), 16, 16, 16, 16).to_image();
    assert_eq!(scratch.files().len(), 9);
    assert!(picture(&scratch, "all/5.png") == cell && picture(&scratch, "one.webp") == cell);
}

#[test]
fn the_total_length_is_exact_at_any_rate_and_speed() {
    let scratch = Scratch::new();
    for (options, millis) in [("--fps 32", 250), ("--speed 2.5", 320), ("--duration 2.05", 2050)] {
        scratch.ok(&format!("{COIN} {options} -o coin.gif"));
        assert_eq!(gif_millis(&scratch, "coin.gif").iter().sum::<u32>(), millis, "{options}");
    }
}

#[test]
fn empty_cells_at_the_end_are_dropped_unless_they_are_asked_for() {
    let scratch = Scratch::new();
    let three_cells =
        RgbaImage::from_fn(6, 1, |x, _| if x < 3 { [x as u8, 9, 9, 255] } else { [0; 4] }.into());
    three_cells.save(scratch.path("sheet.png")).unwrap();
    for (options, millis) in [("--size 1x1", 300), ("--tiles 6x1", 600)] {
        scratch.ok(&format!("render sheet.png {options} -o sheet.gif"));
        assert_eq!(gif_millis(&scratch, "sheet.gif").iter().sum::<u32>(), millis, "{options}");
    }
    scratch.ok("render sheet.png --size 1x1 -o stills/{frame}.png");
    assert_eq!(
        scratch.files(),
        ["sheet.gif", "sheet.png", "stills/0.png", "stills/1.png", "stills/2.png"]
    );
}

#[test]
fn layers_render_over_their_common_period_unless_that_is_over_a_minute() {
    let scratch = Scratch::new();
    let layer =
        |time| format!(r#"{{ "name": "spin", "frames": [0, 1], "time": {time}, "repeat": true }}"#);
    for (times, millis, warned) in [([0.2, 0.3], 1200, false), ([0.97, 1.01], 2020, true)] {
        coin_sheet(&scratch, "coin", &times.map(layer).join(","));
        assert_eq!(
            scratch.ok("render mod -o coin.gif").err.contains("in step again only after"),
            warned
        );
        assert_eq!(gif_millis(&scratch, "coin.gif").iter().sum::<u32>(), millis);
    }
}

#[test]
fn placeholders_render_every_animation_and_facing() {
    let scratch = Scratch::new();
    scratch.ok("render examples/crosscode -a walk -o {sprite}/{animation}-{facing}.gif");
    assert_eq!(scratch.files(), ["enemies.tortoise/walk-e.gif", "enemies.tortoise/walk-w.gif"]);
}

#[test]
fn a_broken_sprite_does_not_hold_back_the_others() {
    let scratch = Scratch::new();
    coin_sheet(&scratch, "good", r#"{ "name": "spin", "frames": [0] }"#);
    coin_sheet(
        &scratch,
        "bad",
        r#"{ "name": "spin", "frames": [0], "sheet": { "src": "media/gone.png", "width": 8, "height": 8 } }"#,
    );
    assert_has(&scratch.fails(1, "render mod -o out/{sprite}.gif"), "media/gone.png");
    assert_eq!(crate::files_below(&scratch.path("out")), ["good.gif"]);
}

#[test]
fn the_documented_sprite_animation_renders_with_an_image_of_the_users() {
    let scratch = Scratch::new();
    scratch.write(
        "example.kdl",
        "declare SpriteAnimation {\n    new (id = #128, name = \"Example Sprite\") {\n        \
         sprites = #128; ` the picture\n        size = 50 50;\n        tiles = 6 6;\n    }\n}\n",
    );
    RgbaImage::from_fn(300, 300, |x, y| [(x / 50) as u8, (y / 50) as u8, 0, 255].into())
        .save(scratch.path("sheet.png"))
        .unwrap();
    assert_has(&scratch.fails(1, "render example.kdl -o spin.gif"), "128");
    scratch.ok("render example.kdl --image sheet.png -o spin.gif");
    let delays = gif_millis(&scratch, "spin.gif");
    assert_eq!((delays.len(), delays.iter().sum::<u32>()), (36, 1200));
}
