use insta::assert_snapshot;
use serde_json::json;

use crate::{Scratch, assert_has, coin_sheet};

const COIN: &str = "examples/art/coin.png --size 16x16";

#[test]
fn tables_are_aligned_and_have_no_colour_in_a_pipe() {
    let scratch = Scratch::new();
    scratch.write(
        "macro.lua",
        "{ pos = { include = { { x1 = 1, x2 = 2, y1 = 1, y2 = 2 } }, timing = { 4, 2 } } }",
    );
    coin_sheet(
        &scratch,
        "coin",
        r#"{ "name": "spin", "frames": [0, -1, 5], "flipX": true, "angle": 90 }"#,
    );
    let outputs = ["info mod", "frames mod", "pose mod --at 0.25", "frames macro.lua"];
    assert_snapshot!(
        outputs.map(|line| format!("$ kineo {line}\n{}", scratch.ok(line).out)).join("\n")
    );
}

#[test]
fn a_plain_sheet_is_skimmed_from_the_options() {
    let options =
        "--include 0,0..2,1 --exclude 1,0 --direction c,b,f --timing 2=3 --periodic --fps 20";
    let listed = Scratch::new().json(&format!("frames {COIN} {options}"));
    let frames = listed["layers"][0]["frames"].as_array().unwrap().iter();
    assert_eq!(
        frames
            .map(|frame| json!([frame["cell"], frame["duration"]]))
            .collect::<serde_json::Value>(),
        json!([[[2, 0], 0.05], [[2, 1], 0.15], [[1, 1], 0.05], [[0, 0], 0.15], [[0, 1], 0.05]])
    );
}

#[test]
fn a_sprite_is_chosen_by_id_name_or_tail() {
    let scratch = Scratch::new();
    for name in ["spin-3000", "skiff", "3000"] {
        assert_eq!(
            scratch.json(&format!("info examples/nova/skiff.kdl -s {name}"))["sprites"][0]["id"],
            "spin-3000"
        );
    }
}

#[test]
fn an_unknown_name_is_answered_with_the_nearest() {
    let scratch = Scratch::new();
    assert_has(&scratch.fails(1, "frames examples/balatro -s mohth"), "did you mean `moth`?");
    assert_has(&scratch.fails(1, "frames examples/crosscode -a wlak"), "did you mean `walk`?");
    assert_has(
        &scratch.fails(1, "pose examples/crosscode --switch Idle@1"),
        "did you mean `idle`?",
    );
    assert_has(&scratch.fails(1, "frames examples/balatro"), "`j_ex_moth`");
    assert_has(&scratch.fails(1, &format!("frames {COIN} --include 4,1")), "the nearest is 3,1");
}

#[test]
fn wrong_usage_exits_with_2_and_says_what_was_expected() {
    let scratch = Scratch::new();
    for (line, expected) in [
        ("frames a.png --size 16", "such as 32x48"),
        ("frames a.png --direction r,f,x", "`x` should be `forward` or `backward`"),
        ("frames a.png --timing 0=2", "count from 1"),
        ("pose a.png --at nan", "expected seconds"),
        ("render a.png -o a.jpg", "must end in .gif"),
        ("render a.png -o {name}.gif", "{sprite}"),
        ("convert a.png -o out", "--to"),
        ("check a.png --allow sintax", "did you mean `syntax`?"),
    ] {
        assert_has(&scratch.fails(2, line), expected);
    }
}

#[test]
fn names_cannot_command_the_terminal() {
    let scratch = Scratch::new();
    coin_sheet(&scratch, "coin", r#"{ "name": "\u001b[2Jgone", "frames": [0] }"#);
    let shown = scratch.command("info mod").env("CLICOLOR_FORCE", "1").output().unwrap().stdout;
    assert_has(&String::from_utf8(shown).unwrap(), "\u{FFFD}[2Jgone");
}

#[test]
fn text_saved_by_notepad_in_a_folder_of_any_name_reads_the_same() {
    let scratch = Scratch::new();
    let text = "return {\r\n  pos = { include = { { x1 = 0, x2 = 2, y1 = 0, y2 = 0 } } },\r\n}\r\n";
    let utf16: Vec<_> =
        format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    scratch.write("clean.lua", text.replace('\r', ""));
    scratch.write("мой мод/with bom.LUA", format!("\u{FEFF}{text}"));
    scratch.write("мой мод/蛾.lua", utf16);
    let clean = scratch.json("frames clean.lua");
    assert_eq!(clean["layers"][0]["frames"].as_array().unwrap().len(), 3);
    assert_eq!(scratch.json("frames 'мой мод/with bom.LUA'"), clean);
    assert_eq!(scratch.json("frames 'мой мод/蛾.lua'"), clean);
}

#[test]
fn a_sheet_of_cards_without_gutters_is_known_by_its_size() {
    let scratch = Scratch::new();
    let cards = image::RgbaImage::from_pixel(6 * 71, 4 * 95, [9, 9, 9, 255].into());
    cards.save(scratch.path("cards.png")).unwrap();
    assert_has(&scratch.ok("info cards.png").err, "--size 71x95");
}
