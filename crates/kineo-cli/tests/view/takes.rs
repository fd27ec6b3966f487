//! What the page is given to play.

use serde_json::{Value, json};

use crate::preview::{Folder, SHEET};

fn skim(cells: Value, direction: &str, timing: &str) -> Value {
    json!({ "sprite": "blob", "skim": {
        "image": "media/blob.png", "layer": "pos", "first": [0, 0, 2, 2], "spacing": 0,
        "cells": cells, "direction": direction, "timing": timing, "periodic": false, "fps": "",
    }})
}

#[test]
fn the_options_for_a_skim_give_the_frames_that_it_shows_in_every_direction() {
    let preview = Folder::with_mod().view("mod");
    let ring = json!([[0, 0], [1, 0], [2, 0], [0, 1], [2, 1], [0, 2], [1, 2], [2, 2]]);
    let scattered = json!([[3, 0], [0, 1], [1, 1], [0, 2], [1, 2]]);
    for direction in kineo::Direction::all().map(|direction| direction.words().join(",")) {
        for cells in [&ring, &scattered, &Value::Null] {
            let wish = skim(cells.clone(), &direction, "");
            let take = preview.ask("take", wish.clone()).json();
            let options = take["skim"]["options"].as_str().unwrap();
            let listed = preview.folder.run(&format!("frames {SHEET} --json {options}")).stdout;
            let listed: Value = serde_json::from_slice(&listed).unwrap();
            let cell = |frame: &Value| {
                let [x, y] = [0, 1].map(|axis| frame["source"][axis].as_u64().unwrap() as u8 / 2);
                [x + 4 * y, 0]
            };
            let frames = listed["layers"][0]["frames"].as_array().unwrap();
            assert_eq!(
                preview.cells(wish),
                frames.iter().map(cell).collect::<Vec<_>>(),
                "{options}"
            );
        }
    }
}

#[test]
fn a_block_with_a_hole_is_written_as_one() {
    let preview = Folder::with_mod().view("mod");
    let cells = json!([[0, 0], [1, 0], [2, 0], [0, 1], [2, 1]]);
    let take = preview.ask("take", skim(cells, "c,f,b", "2 = 3")).json();
    assert_eq!(take["duration"], 0.7);
    assert_eq!(
        take["skim"]["options"],
        "--size 2x2 --include 0,0..2,1 --exclude 1,1 --direction c,f,b --timing 2=3"
    );
    insta::assert_snapshot!(take["skim"]["lua"].as_str().unwrap(), @r#"
    animation = { macro = {
      type = "skim",
      pos = {
        include = { { x1 = 0, x2 = 2, y1 = 0, y2 = 1 } },
        exclude = { { x = 1, y = 1 } },
        direction = { "col", "forward", "backward" },
        timing = { [2] = 3 },
      },
    } },
    "#);
}

#[test]
fn a_skim_that_cannot_play_says_why() {
    let preview = Folder::with_mod().view("mod");
    let complaint = |wish| preview.ask("take", wish).json()["message"].take();
    assert_eq!(complaint(skim(json!([]), "r,f,f", "")), "no cell is included");
    assert_eq!(complaint(skim(Value::Null, "r,f,f", "x")), "`x` is not a number above 0");
    let mut wide = skim(Value::Null, "r,f,f", "");
    wide["skim"]["first"][2] = json!(9);
    assert_eq!(complaint(wide), "no cell of 9x2 fits in this 8x6 sheet");
}

#[test]
fn a_skim_starts_from_the_direction_and_timing_of_the_layer() {
    let line = format!("{SHEET} --size 2x2 --direction c,b,f --timing 3=2.5 --fps 12");
    let take = Folder::with_mod().view(&line).ask("take", json!({ "sprite": "blob" })).json();
    let pace = json!({ "direction": "c,b,f", "timing": "3=2.5", "periodic": false, "fps": "12" });
    assert_eq!(take["rows"][0]["pace"], pace);
}
