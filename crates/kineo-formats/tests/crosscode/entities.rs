//! Multi-entity sheets.

use kineo::{Body, Player, Vec2, Vec3};
use serde_json::{Value, json};

use crate::{after, codes, document, pictures, player, shown, tiles, with};

/// A sheet with one part, `tail`, whose two clips count tenths of a second from tiles 0 and 16.
pub(crate) fn entity(part: Value, animations: Value) -> Value {
    let clips = json!({ "sheet": "s", "shapeType": "Y_FLAT", "repeat": true, "SUB": [
        { "name": "wag", "frames": (0..16).collect::<Vec<_>>() },
        { "name": "curl", "frames": (16..32).collect::<Vec<_>>() },
    ]});
    let size = json!({ "x": 10, "y": 8, "z": 8 });
    let tail = json!({ "size": size, "pos": { "x": 4, "y": 0, "z": 0 }, "anims": clips });
    json!({
        "DOCTYPE": "MULTI_ENTITY_ANIMATION",
        "namedSheets": { "s": tiles() },
        "baseSize": { "x": 50, "y": 20, "z": 20 },
        "parts": { "tail": with(tail, part) },
        "anims": animations,
    })
}

/// An animation of two frames that lists the tail with `keys`.
pub(crate) fn showing(keys: Value) -> Value {
    let track = with(json!({ "anim": "wag", "posFrames": [3, 0, 0, 0, 1, 2] }), keys);
    json!({ "time": 0.1, "frameCount": 2, "repeat": true, "partAnims": { "tail": track } })
}

/// Starts with `run`, which has played for 0.7 s.
fn switching(part: Value) -> Player {
    let animations = json!({
        "run": showing(json!({})),
        "hide": { "time": 1, "frameCount": 1, "repeat": true },
        "change": showing(json!({ "anim": "curl" })),
        "reset": showing(json!({ "anim": "curl", "reset": true })),
        "typo": showing(json!({ "anim": "nope" })),
    });
    after(player(&entity(part, animations)), 700)
}

fn switched(mut player: Player, animation: &str) -> Player {
    player.switch(animation).unwrap();
    player
}

#[test]
fn a_hidden_part_has_no_picture_no_box_and_a_paused_clock() {
    let hidden = after(switched(switching(json!({})), "hide"), 900);
    assert_eq!((hidden.pose().draws.len(), hidden.pose().boxes.len()), (0, 0));
    assert_eq!(shown(&after(switched(hidden, "run"), 250)), [9]);
}

#[test]
fn a_clock_runs_on_into_another_clip_unless_it_is_reset() {
    let tile = |animation| shown(&switched(switching(json!({})), animation));
    assert_eq!([tile("change"), tile("reset"), tile("typo")], [[23], [16], [7]]);
}

#[test]
fn a_rewinding_switch_spares_only_persistent_parts() {
    let tile = |persistent: bool| {
        let mut player = switching(json!({ "persistAnim": persistent }));
        player.restart("change").unwrap();
        shown(&player)
    };
    assert_eq!([tile(false), tile(true)], [[16], [7]]);
}

#[test]
fn each_flip_direction_mirrors_its_own_side() {
    for (flip, x, mirrored) in
        [("LEFT", -1, true), ("LEFT", 0, false), ("RIGHT", 0, true), ("NONE", -1, false)]
    {
        let keys = json!({ "flipDir": flip, "anchor": { "x": 5, "y": 0, "z": 1 } });
        let mut player =
            player(&entity(json!({}), json!({ "run": with(showing(json!({})), keys) })));
        player.face(Vec2::new(x.into(), 1.0));
        let pose = player.pose();
        let got = (pose.boxes[0].position.x, pose.anchor.unwrap().x, pictures(&player)[0].flip_x);
        assert_eq!(
            got,
            if mirrored { (33.0, -5.0, true) } else { (7.0, 5.0, false) },
            "{flip} at {x}"
        );
    }
}

#[test]
fn an_animation_without_repeat_loops() {
    let run = with(showing(json!({})), json!({ "repeat": null }));
    let player = player(&entity(json!({}), json!({ "run": run })));
    let position = |millis| after(player.clone(), millis).pose().boxes[0].position;
    assert_eq!(
        [position(100), position(200)],
        [Vec3::new(4.0, 1.0, 2.0), Vec3::new(7.0, 0.0, 0.0)]
    );
}

#[test]
fn a_part_keeps_its_body_and_an_animation_can_change_its_collision() {
    let part = json!({
        "collType": "FENCE", "group": "rear", "heightShape": "EAST_UP", "padding": { "x": 2, "y": 1 },
    });
    let kinds = ["PBLOCK", "NONE"].map(|kind| showing(json!({ "collType": kind })));
    let player = player(&entity(part, json!({ "guard": kinds[0], "none": kinds[1] })));
    let body = Body {
        collision: "FENCE".into(),
        group: Some("rear".into()),
        height_shape: Some("EAST_UP".into()),
        padding: Vec2::new(2.0, 1.0),
    };
    assert_eq!((&player.sprite().parts()[0].body, player.collision(0)), (&body, "PBLOCK"));
    assert_eq!(switched(player, "none").collision(0), "FENCE");
}

#[test]
fn a_huge_frame_count_is_refused() {
    let run = with(showing(json!({})), json!({ "frameCount": 900_000_000 }));
    assert_eq!(codes(&document(entity(json!({}), json!({ "run": run })))), ["too-large"]);
}
