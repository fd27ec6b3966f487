use insta::assert_snapshot;
use kineo::Vec3;
use kineo_formats::{Document, Options};
use serde_json::{Value, json};

use crate::support::{animations, drawings, findings, loops, millis, open, png, refusal};

fn rect(x: i32, y: i32, w: i32, h: i32) -> Value {
    json!({ "x": x, "y": y, "w": w, "h": h })
}

/// The record of the pixel at `x` in the top row.
fn dot(name: &str, x: i32) -> Value {
    json!({ "filename": name, "frame": rect(x, 0, 1, 1) })
}

fn text(atlas: &Value) -> Vec<u8> {
    serde_json::to_vec_pretty(atlas).unwrap()
}

fn opened(atlas: Value, drawing: &str) -> Document {
    open(&[("atlas.json", text(&atlas)), ("atlas.png", png(drawing))])
}

#[test]
fn frames_keep_the_order_of_the_file_even_when_their_keys_are_equal() {
    let record = |key: &str, x| {
        format!(r#""{key}": {{ "frame": {}, "duration": {} }}"#, rect(x, 0, 1, 1), 10 + x)
    };
    let atlas = format!(
        r#"{{ "frames": {{ {}, {}, {} }} }}"#,
        record("z", 2),
        record("a", 0),
        record("a", 1)
    );
    let document = open(&[("atlas.json", atlas.into()), ("atlas.png", png("rgb"))]);
    assert_eq!(animations(&document), ["all"]);
    assert_eq!(drawings(&document, "all"), ["b", "r", "g"]);
    assert_eq!(millis(&document, "all"), [12.0, 10.0, 11.0]);
}

#[test]
fn a_trimmed_frame_sits_on_its_whole_canvas_whether_or_not_it_was_turned() {
    let record = |frame, rotated| {
        json!({ "frame": frame, "rotated": rotated, "trimmed": true,
                "spriteSourceSize": rect(1, 1, 3, 2), "sourceSize": { "w": 5, "h": 3 } })
    };
    let frames = [record(rect(0, 0, 3, 2), false), record(rect(3, 0, 3, 2), true)];
    let document = opened(json!({ "frames": frames }), "rgbwr/wk.kg/....b");
    assert_eq!(drawings(&document, "all"), ["...../.rgb./.wk.."; 2]);
    assert_eq!(findings(&document), "");
}

#[test]
fn inner_padding_is_no_part_of_the_frame() {
    let record = json!({ "frame": rect(0, 0, 3, 3), "trimmed": false, "spriteSourceSize": rect(0, 0, 1, 1) });
    assert_eq!(drawings(&opened(json!({ "frames": [record] }), ".../.r./..."), "all"), ["r"]);
}

#[test]
fn tags_and_slices_mean_what_they_do_in_aseprite() {
    let tag = json!({ "name": "hop", "from": 0, "to": 2, "direction": "pingpong_reverse", "repeat": "2" });
    let key = json!({ "frame": 0, "bounds": rect(2, 3, 4, 5), "pivot": { "x": 1, "y": 2 } });
    let meta = json!({ "frameTags": [tag], "slices": [{ "name": "hurt", "keys": [key] }] });
    let document =
        opened(json!({ "frames": [dot("", 0), dot("", 1), dot("", 2)], "meta": meta }), "rgb");
    assert_eq!(drawings(&document, "hop").concat(), "bgrgb");
    assert!(!loops(&document, "hop"));
    let pose = document.entries[0].player(None).unwrap().pose();
    assert_eq!(pose.boxes[0].size, Vec3::new(4.0, 5.0, 0.0));
    assert_eq!(pose.anchor, Some(Vec3::new(3.0, 5.0, 0.0)));
}

#[test]
fn a_tag_outside_the_frames_is_left_out_and_reported() {
    let tags =
        json!([{ "name": "late", "from": 0, "to": 1 }, { "name": "gone", "from": 0, "to": -1 }]);
    let document = opened(json!({ "frames": [dot("", 0)], "meta": { "frameTags": tags } }), "r");
    assert_eq!(animations(&document), ["all"]);
    assert_snapshot!(findings(&document), @"
    atlas.json:15:7: warning[tag-outside-frames]: tag `late` runs from frame 0 to 1, but the frames are 0 to 0, so it is left out (export every frame once: without --ignore-empty, --tag or a --split option)
    atlas.json:20:7: warning[tag-outside-frames]: tag `gone` runs from frame 0 to -1, but the frames are 0 to 0, so it is left out (export every frame once: without --ignore-empty, --tag or a --split option)
    ");
}

#[test]
fn frames_without_timing_are_grouped_by_name_and_ordered_by_number() {
    let frames = [dot("run_10.png", 0), dot("run_9.png", 1), dot("door.png", 2)];
    let document = opened(json!({ "frames": frames }), "rgb");
    assert_eq!(animations(&document), ["door", "run", "all"]);
    assert_eq!(drawings(&document, "run"), ["g", "r"]);
}

#[test]
fn a_listed_animation_may_repeat_frames_and_take_them_from_another_page() {
    let first = json!({ "frames": [dot("a", 0)], "animations": { "both": ["b", "a", "b"] },
                        "meta": { "related_multi_packs": ["two.json"] } });
    let second =
        json!({ "frames": [dot("b", 0)], "meta": { "related_multi_packs": ["./one.json"] } });
    let document = open(&[
        ("one.json", text(&first)),
        ("two.json", text(&second)),
        ("one.png", png("r")),
        ("two.png", png("g")),
    ]);
    assert_eq!(drawings(&document, "both"), ["g", "r", "g"]);
    assert_eq!(drawings(&document, "all"), ["r", "g"]);
}

#[test]
fn each_texture_of_a_multiatlas_has_its_own_image() {
    let texture = |image| json!({ "image": image, "frames": [dot("frame", 0)] });
    let atlas = json!({ "textures": [texture("a.png"), texture("pages/B.png")] });
    let document =
        open(&[("multi.json", text(&atlas)), ("a.png", png("r")), ("pages/b.png", png("g"))]);
    assert_eq!(drawings(&document, "all"), ["r", "g"]);
}

#[test]
fn a_stale_image_name_gives_way_to_its_last_part_and_then_to_the_name_of_the_json() {
    for (written, drawing) in [(r"C:\art\hero.png", "r"), ("renamed.png", "g")] {
        let atlas = json!({ "frames": [dot("", 0)], "meta": { "image": written } });
        let document =
            open(&[("atlas.json", text(&atlas)), ("hero.png", png("r")), ("atlas.png", png("g"))]);
        assert_eq!(drawings(&document, "all"), [drawing]);
        assert!(document.entries[0].diagnostics[0].message.ends_with(".png` is used"));
        assert_eq!(findings(&document), "");
    }
}

#[test]
fn a_missing_image_or_page_is_reported_and_the_sprite_is_still_listed() {
    let meta = json!({ "image": "hreo.png", "related_multi_packs": ["lost.json"] });
    let document = open(&[
        ("a.json", text(&json!({ "frames": [dot("", 0)], "meta": meta }))),
        ("hero.png", png("r")),
    ]);
    assert_eq!(animations(&document), ["all"]);
    assert_snapshot!(findings(&document), @"
    a.json:14:14: error[missing-image]: there is no image `hreo.png` beside `a.json` (did you mean `hero.png`?)
    a.json:16:7: error[unreadable]: the page `lost.json` is missing, and its frames with it
    ");
}

#[test]
fn an_image_of_another_size_and_a_frame_beyond_it_are_reported() {
    let atlas =
        json!({ "frames": [dot("", 0), dot("", 3)], "meta": { "size": { "w": 4, "h": 1 } } });
    assert_snapshot!(findings(&opened(atlas, "rg")), @"
    atlas.json:14:16: error[cell-outside-sheet]: the 1x1 frame at 3,0 is outside `atlas.png` (2x1 pixels), where there is nothing to draw
    atlas.json:23:13: warning[stale-atlas]: the atlas was packed for 4x1 pixels, but `atlas.png` is 2x1, so its frames may show the wrong pixels (export the image and the JSON together)
    ");
}

#[test]
fn an_unknown_frame_in_a_list_is_reported() {
    let atlas = json!({ "frames": [dot("star1.png", 0)], "animations": { "star": ["star1.png", "stra1.png"] } });
    assert_snapshot!(findings(&opened(atlas, "r")), @"atlas.json:16:7: warning[unknown-atlas-frame]: `star` lists the frame `stra1.png`, which the atlas lacks (did you mean `star1.png`?)");
}

#[test]
fn a_wrong_value_is_refused_at_its_place() {
    let refused =
        |record| refusal(&[("a.json", text(&json!({ "frames": [record] })))], &Options::default());
    assert_snapshot!(refused(json!({ "frame": rect(0, 0, -1, 1) })), @"a.json:7:14: error[invalid-value]: `w` should be 0 or more");
    assert_snapshot!(refused(json!({ "frame": { "x": 0, "y": 0, "w": 1 } })), @"a.json:4:16: error[invalid-value]: `frame` should be an object with `h`");
    assert_snapshot!(refused(json!({ "frame": rect(0, 0, 1, 1), "duration": 0 })), @"a.json:10:19: error[invalid-value]: `duration` should be a time in milliseconds that is more than 0");
}

#[test]
fn an_atlas_of_too_many_pages_is_refused() {
    let texture = json!({ "image": "a.png", "frames": [dot("", 0)] });
    let files = [("a.json", text(&json!({ "textures": vec![texture; 1001] })))];
    assert_snapshot!(refusal(&files, &Options::default()), @"a.json: error[too-large]: 1001 pages is over the limit of 1000");
}
