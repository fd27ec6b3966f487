//! What a written mod looks like, and what is said to be lost.

use std::sync::Arc;

use kineo::{
    Body, Clip, Compass, Facing, Frame, ImageId, Layer, Part, Picture, Placement, Player, Rect,
    Repeat, Sprite, Time, Timeline, Vec3,
};
use kineo_formats::{Document, Job, Options, Output, Target};
use serde_json::json;

use crate::entities::{entity, showing};
use crate::{codes, convert, document, single, tiles, with};

/// A document that holds `sprite`, whose pictures are cut from the test image.
pub(crate) fn holding(sprite: Sprite) -> Document {
    let mut document = document(single(json!({})));
    document.entries[0].sprite = Ok(Arc::new(sprite));
    document
}

pub(crate) fn losses(output: &Output) -> Vec<&str> {
    output.diagnostics.iter().map(|loss| loss.message.trim_start_matches("`test`: ")).collect()
}

fn layer(first: i32, millis: &[u64], repeat: Repeat) -> Layer {
    let frame = |x| Frame::from(Picture::new(ImageId(0), Rect::new(x, 0, 20, 40)));
    let frames = (first..).zip(millis).map(|(x, &millis)| (frame(x), Time::from_millis(millis)));
    Layer::new("", Timeline::new(frames, repeat).unwrap())
}

fn sheet_text(output: &Output) -> &str {
    str::from_utf8(&output.files[1].1).unwrap()
}

/// A sprite with one view for each of `bearings`, and a box if one is given.
fn turning(bearings: &[f64], size: Option<Vec3>) -> Sprite {
    let views = (0..bearings.len()).map(|view| vec![layer(view as i32, &[100], Repeat::LOOP)]);
    let body = Body { collision: "hurt".into(), ..Body::default() };
    let mut part = Part { name: "hull".into(), body, ..Part::default() };
    let clip = Clip { name: "fly".into(), views: views.collect() };
    let mut animation = part.add_animation(clip, Compass::nearest(bearings).unwrap()).unwrap();
    for Facing { paths, .. } in &mut animation.facings {
        paths.push(vec![Placement { size, ..Placement::default() }]);
    }
    Sprite::new(vec![part], vec![animation]).unwrap()
}

#[test]
fn a_flat_sprite_stands_on_its_entity_and_repeats_long_frames() {
    let (output, again) = convert(&holding(
        Sprite::plain([("burn", vec![layer(0, &[100, 300], Repeat::LOOP)])]).unwrap(),
    ));
    let paths: Vec<_> = output.files.iter().map(|(path, _)| path.as_path()).collect();
    let wanted = ["ccmod.json", "assets/data/animations/test.json", "assets/media/my-mod/test.png"];
    assert_eq!(paths, wanted.map(|path| std::path::Path::new("My Mod").join(path)));
    let player = Player::new(again.entries[0].sprite.clone().unwrap());
    assert_eq!(player.pose().bounds(), Rect::new(-2, -24, 20, 40));
    insta::assert_snapshot!(sheet_text(&output));
}

#[test]
fn directions_share_a_node_and_what_all_nodes_share_is_said_once() {
    let (output, _) = convert(&document(json!({
        "DOCTYPE": "MULTI_DIR_ANIMATION", "namedSheets": { "walk": tiles() }, "sheet": "walk",
        "shapeType": "Y_FLAT", "tileOffsets": [0, 8, 16, 8], "flipX": [0, 0, 0, 1],
        "SUB": [{ "name": "idle", "frames": [0] }, { "name": "walk", "frames": [1, 2], "repeat": true }],
    })));
    insta::assert_snapshot!(sheet_text(&output));
}

#[test]
fn parts_stay_parts_and_mirrors_stay_mirrors() {
    let run = with(showing(json!({ "collType": "PBLOCK" })), json!({ "flipDir": "RIGHT" }));
    let (output, _) = convert(&document(entity(json!({ "group": "rear" }), json!({ "run": run }))));
    assert_eq!(output.diagnostics, []);
    insta::assert_snapshot!(sheet_text(&output));
}

#[test]
fn timing_that_the_game_cannot_keep_is_listed() {
    let sprite = Sprite::plain([("odd", vec![layer(0, &[83, 100], Repeat::From(1))])]).unwrap();
    let rounded = "the timing of `odd` is rounded to steps of 0.0167 s, by up to 0.0003 s";
    assert_eq!(
        losses(&convert(&holding(sprite)).0),
        [rounded, "the intro of `odd` plays again on every loop"]
    );
}

#[test]
fn facings_take_the_fewest_directions_that_show_them_all() {
    let circle: Vec<_> = (0..36).map(|step| f64::from(step) * 10.0).collect();
    for (bearings, count) in [(&[0.0, 180.0][..], 4), (&circle, 16)] {
        let (output, again) = convert(&holding(turning(bearings, None)));
        assert_eq!(again.entries[0].sprite.as_ref().unwrap().animations()[0].facings.len(), count);
        let loss =
            format!("the {} facings of `fly` are spread over {count} directions", bearings.len());
        assert_eq!(losses(&output), [loss]);
    }
}

#[test]
fn facings_of_parts_that_are_no_mirrors_become_animations() {
    let (output, again) =
        convert(&holding(turning(&[90.0, 270.0], Some(Vec3::new(8.0, 8.0, 8.0)))));
    let sprite = again.entries[0].sprite.as_ref().unwrap();
    assert_eq!(
        sprite.animations().iter().map(|each| &each.name).collect::<Vec<_>>(),
        ["fly_e", "fly_w"]
    );
    let listed = [
        "parts can only be mirrored, so each facing of `fly` is an animation",
        "the game has no collision type `hurt`, so it becomes `VIRTUAL`",
    ];
    assert_eq!(losses(&output), listed);
}

#[test]
fn strange_names_stay_names() {
    let names = ["", "a \"b\"\\\n", "same", "same"];
    let sprite = Sprite::plain(names.map(|name| (name, vec![layer(0, &[100], Repeat::Once)])));
    let mut document = holding(sprite.unwrap());
    document.entries[0].id = "../../con".into();
    let (output, again) = convert(&document);
    assert!(output.files.iter().all(|(path, _)| path.iter().all(|name| name != "..")));
    let animations = again.entries[0].sprite.as_ref().unwrap().animations();
    let names: Vec<_> = animations.iter().map(|animation| &animation.name).collect();
    assert_eq!(names, ["default", "a \"b\"\\\n", "same", "same_2"]);
    assert!(codes(&again).is_empty());
}

#[test]
fn a_frame_that_falls_between_two_steps_is_said_to_be_dropped() {
    let sprite = Sprite::plain([("wait", vec![layer(0, &[600_000, 13], Repeat::LOOP)])]);
    let (output, _) = convert(&holding(sprite.unwrap()));
    assert!(losses(&output)[1].starts_with("`wait` drops 1 frame that is shorter than a step"));
}

#[test]
fn the_id_of_a_mod_is_its_own_whatever_its_folder_is_called() {
    let (document, options) = (document(single(json!({}))), Options::default());
    let target = Target::all().find(|target| target.name == "crosscode").unwrap();
    for (folder, id) in [("火", "u706b"), ("水", "u6c34"), ("CrossCode", "crosscode-sprites")] {
        let output = target.write(&Job::new(&document, &options, folder.as_ref())).unwrap();
        let manifest: serde_json::Value = serde_json::from_slice(&output.files[0].1).unwrap();
        assert_eq!(manifest["id"], id);
    }
}
