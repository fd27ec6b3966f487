//! Multi-direction sheets.

use kineo::{Player, Vec2, Vec3};
use serde_json::{Value, json};

use crate::{after, pictures, player, shown, single, with};

fn directional(keys: Value) -> Value {
    single(with(json!({ "DOCTYPE": "MULTI_DIR_ANIMATION" }), keys))
}

fn facing(mut player: Player, x: f64, y: f64) -> Player {
    player.face(Vec2::new(x, y));
    player
}

/// The game's choice of a direction, by its own comparisons of slopes.
fn choice(count: usize, x: f64, y: f64) -> usize {
    let (a, b) = (x.abs(), y.abs());
    let pick = |condition: bool, yes: usize, no: usize| if condition { yes } else { no };
    let quarter = |step| match (x > 0.0, y > 0.0) {
        (true, false) => step,
        (true, true) => count / 2 - step,
        (false, true) => count / 2 + step,
        (false, false) => count - step,
    };
    let (upright, level) = (pick(y < 0.0, 0, count / 2), pick(x > 0.0, count / 4, count * 3 / 4));
    match (count, x >= 0.0, y > 0.0) {
        (1, ..) => 0,
        (2, east, _) => pick(east, 0, 1),
        (4, ..) => pick(b > a, upright, level),
        (6, true, false) => pick(57.0 * a > 100.0 * b, 1, 0),
        (6, true, true) => pick(57.0 * a < 100.0 * b, 2, 1),
        (6, false, true) => pick(57.0 * a > 100.0 * b, 4, 3),
        (6, false, false) => pick(57.0 * a < 100.0 * b, 5, 4),
        (8, ..) => pick(b > 2.414 * a, upright, pick(a > 2.414 * b, level, quarter(1))),
        _ if b > 5.0273 * a => upright,
        _ if b < 0.1989 * a => level,
        _ => quarter(pick(b > 1.4966 * a, 1, pick(b > 0.6682 * a, 2, 3))),
    }
}

#[test]
fn every_count_divides_directions_as_the_game_does() {
    let steps: Vec<_> = (-12..=12).chain([-100, -57, 57, 100]).map(f64::from).collect();
    for count in [1, 2, 4, 6, 8, 16] {
        let player = player(&directional(json!({ "tileOffsets": (0..count).collect::<Vec<_>>() })));
        for (&x, &y) in steps.iter().flat_map(|x| steps.iter().map(move |y| (x, y))) {
            let wanted = [choice(count, x, y) as i32];
            assert_eq!(shown(&facing(player.clone(), x, y)), wanted, "{count} towards {x},{y}");
        }
    }
}

#[test]
fn a_direction_adds_its_offset_to_every_frame_but_a_gap() {
    let keys = json!({ "frames": [0, -1, 2], "tileOffsets": [0, 5, 10, 5], "flipX": [0, 0, 0, 1] });
    let west = facing(player(&directional(keys)), -1.0, 0.0);
    assert!(pictures(&west)[0].flip_x);
    assert_eq!([0, 100, 200].map(|t| shown(&after(west.clone(), t))), [vec![5], vec![], vec![7]]);
}

#[test]
fn flipping_all_directions_also_reverses_their_order() {
    let sheet = directional(json!({
        "tileOffsets": [0, 1, 2, 3], "dirOffsets": [[], [], [], [4, 1]], "allDirFlipX": true,
    }));
    let east = facing(player(&sheet), 1.0, 0.0);
    let picture = pictures(&east)[0];
    assert_eq!(
        (shown(&east), picture.flip_x, picture.position),
        (vec![3], true, Vec2::new(-4.0, 1.0))
    );
}

#[test]
fn lists_by_direction_ignore_tile_offsets() {
    let sheet = directional(json!({
        "frames": null, "dirs": "2", "dirFrames": [[1], [2, 3], [4]], "tileOffsets": [9, 9],
        "anchorOffsetX": [3, -3], "anchorOffsetZ": 20,
    }));
    let west = after(facing(player(&sheet), -1.0, 0.0), 100);
    assert_eq!((shown(&west), west.pose().anchor), (vec![3], Some(Vec3::new(-3.0, 0.0, 20.0))));
}

#[test]
fn the_children_of_a_named_node_get_its_last_direction() {
    let mut player = player(&directional(json!({
        "tileOffsets": [0, 0], "flipX": [1, 1], "dirOffsets": [[3], [-5]],
        "SUB": [{ "name": "child" }],
    })));
    player.switch("child").unwrap();
    let picture = pictures(&player)[0];
    assert_eq!((picture.flip_x, picture.position.x), (false, -2.0));
}

#[test]
fn three_directions_show_nothing() {
    assert!(pictures(&player(&directional(json!({ "tileOffsets": [0, 1, 2] })))).is_empty());
}
