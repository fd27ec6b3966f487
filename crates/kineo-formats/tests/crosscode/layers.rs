//! Nodes, what they inherit, and where their pictures go.

use kineo::{Blend, Rect, Vec2, Vec3};
use kineo_formats::{Options, read};
use serde_json::json;

use crate::{after, mod_with, pictures, player, shown, single, tiles, with};

#[test]
fn each_shape_type_places_a_tall_tile_in_its_own_way() {
    let sheet = with(tiles(), json!({ "width": 30, "height": 44 }));
    for (shape, wall, top, rows) in [
        ("NO_EXPAND", 0.0, -16, 32),
        ("Z_EXPAND", 0.0, -28, 44),
        ("Y_EXPAND", 1.0, -16, 44),
        ("YZ_EXPAND", 1.0, -22, 44),
        ("Y_FLAT", 0.0, -28, 44),
        ("Y_FLAT", 0.5, -22, 44),
        ("Z_FLAT", 0.0, -28, 44),
    ] {
        let keys = json!({ "sheet": sheet, "shapeType": shape, "wallY": wall });
        let pose = player(&single(keys)).pose();
        assert_eq!(pose.bounds(), Rect::new(-7, top, 30, rows), "{shape} with wallY {wall}");
        assert_eq!(pose.draws[0].picture.source.bottom(), 44);
    }
}

#[test]
fn the_entity_size_decides_the_place() {
    let options = Options { entity_size: Some(Vec3::new(40.0, 20.0, 8.0)), ..Options::default() };
    let document = read(mod_with(single(json!({}))), &options).unwrap();
    let player = kineo::Player::new(document.entries[0].sprite.clone().unwrap());
    assert_eq!(player.pose().bounds(), Rect::new(12, 4, 16, 16));
}

#[test]
fn vectors_are_inherited_component_by_component() {
    let sheet = json!({
        "sheet": tiles(), "offset": { "x": 1, "y": 2, "z": 3 }, "frames": [4],
        "SUB": [{ "SUB": [{ "name": "idle", "offset": { "y": 9 } }] }],
    });
    assert_eq!(pictures(&player(&sheet))[0].position, Vec2::new(1.0, 6.0));
}

#[test]
fn a_repeated_name_adds_a_layer_with_its_own_pace() {
    let sheet = json!({ "sheet": tiles(), "shapeType": "Y_FLAT", "SUB": [
        { "name": "idle", "frames": [0, 1], "time": 0.2, "repeat": true },
        { "name": "idle", "frames": [5, -1, 6] },
    ]});
    let at = |millis| shown(&after(player(&sheet), millis));
    assert_eq!([at(0), at(100), at(200), at(400)], [vec![0, 5], vec![0], vec![1, 6], vec![0, 6]]);
}

#[test]
fn names_that_are_numbers_come_first() {
    let nodes = ["b", "10", "02", "9"].map(|name| json!({ "name": name }));
    let player = player(&json!({ "sheet": tiles(), "frames": [0], "SUB": nodes }));
    let names: Vec<_> = player.sprite().animations().iter().map(|each| &each.name).collect();
    assert_eq!(names, ["9", "10", "b", "02"]);
}

#[test]
fn without_a_count_rows_are_not_rounded_to_whole_tiles() {
    let sheet = json!({ "src": "media/tiles.png", "width": 16, "height": 16, "offX": 28 });
    let player = player(&single(json!({ "sheet": sheet, "frames": [7] })));
    assert_eq!(pictures(&player)[0].source, Rect::new(40, 16, 16, 16));
}

#[test]
fn a_quoted_frame_is_joined_to_an_offset() {
    let tile = |offset| shown(&player(&single(json!({ "frames": ["3"], "tileOffset": offset }))));
    assert_eq!([tile(0), tile(2)], [[3], [32]]);
}

#[test]
fn past_the_end_of_its_lists_a_frame_is_opaque_and_unrotated() {
    let sheet = single(json!({
        "frames": [0, 1], "angle": 10, "framesAngle": [5], "framesAlpha": [0.5],
        "framesFlipX": [1], "renderMode": "lighter",
    }));
    let look = |millis| {
        let picture = pictures(&after(player(&sheet), millis))[0];
        (picture.angle, picture.alpha, picture.flip_x, picture.blend)
    };
    assert_eq!(
        [look(0), look(100)],
        [(15.0, 0.5, true, Blend::Add), (0.0, 1.0, false, Blend::Add)]
    );
}

#[test]
fn a_centred_pivot_lies_on_the_corner_of_the_entity() {
    let keys =
        json!({ "centerPivot": true, "pivot": { "x": 4, "y": 3 }, "offset": { "x": 9, "z": 2 } });
    assert_eq!(pictures(&player(&single(keys)))[0].position, Vec2::new(-4.0, -5.0));
}

#[test]
fn an_effect_lasts_as_long_as_its_layer_unless_it_says_otherwise() {
    let effect =
        json!({ "type": "MOVE_XYZ", "offset": { "x": 40 }, "end": 1, "keySpline": "LINEAR" });
    let sheet = single(json!({ "frames": [0, 0, 0, 0], "repeat": true, "fx": [effect] }));
    let x = |millis| pictures(&after(player(&sheet), millis))[0].position.x;
    assert_eq!([x(100), x(400), x(500)], [10.0, 40.0, 40.0]);
}

#[test]
fn a_vector_that_lacks_a_component_hides_the_layer() {
    assert!(pictures(&player(&single(json!({ "gfxOffset": { "x": 1 } })))).is_empty());
}
