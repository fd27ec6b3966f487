//! A small faulty sheet for each rule, and what `check` says about it.

use std::collections::BTreeSet;

use kineo_formats::{Place, all_rules};
use serde_json::{Value, json};

use crate::entities::{entity, showing};
use crate::{codes, document, single, tiles, with};

fn directional(keys: Value) -> Value {
    single(with(json!({ "DOCTYPE": "MULTI_DIR_ANIMATION", "tileOffsets": [0, 8] }), keys))
}

fn on_sheet(keys: Value) -> Value {
    single(json!({ "sheet": with(tiles(), keys), "frames": [0, 7] }))
}

fn with_track(keys: Value) -> Value {
    entity(json!({}), json!({ "run": showing(keys) }))
}

fn with_part(keys: Value) -> Value {
    entity(keys, json!({ "run": showing(json!({})) }))
}

fn with_animation(keys: Value) -> Value {
    entity(json!({}), json!({ "run": with(showing(json!({})), keys) }))
}

/// A sheet whose one clip has `keys`, and is mirrored by its one animation.
fn with_clip(keys: Value) -> Value {
    let clip = with(json!({ "name": "wag", "sheet": "s", "frames": [0, 1], "repeat": true }), keys);
    let run = with(showing(json!({})), json!({ "flipDir": "LEFT" }));
    entity(json!({ "anims": clip }), json!({ "run": run }))
}

/// Each sheet, under the code of the one rule that it breaks.
#[rustfmt::skip]
fn faults() -> Vec<(&'static str, Vec<String>)> {
    let pair = |a: Value, b: Value| json!({ "name": null, "SUB": [a, b] });
    let sheets = [
        ("empty-animation-sheet", vec![json!({}), single(json!({ "name": "" }))]),
        ("template-error", vec![json!({ "jsonTEMPLATES": { "walk": {} }, "SUB": [{ "jsonINSTANCE": "wlak" }] })]),
        ("invalid-tile-sheet", vec![
            with(on_sheet(json!({ "src": null })), json!({ "SUB": [single(json!({}))] })),
            on_sheet(json!({ "width": 200 })),
        ]),
        ("unknown-tile-sheet", vec![single(json!({
            "namedSheets": { "walk": tiles() }, "SUB": [{ "sheet": "wakl", "SUB": [{ "name": "a" }, { "name": "b" }] }],
        }))]),
        ("node-without-frames", vec![
            single(json!({ "frames": null })),
            directional(json!({ "frames": null })),
            single(json!({ "frames": [] })),
        ]),
        ("unnamed-node", vec![single(json!({ "SUB": [{ "frames": [1] }] }))]),
        ("missing-tile-offsets", vec![directional(json!({ "tileOffsets": null }))]),
        ("direction-count", vec![
            directional(json!({ "tileOffsets": [0, 1, 2] })),
            directional(json!({ "frames": null, "dirFrames": [[0], [1]] })),
            directional(json!({ "frames": null, "tileOffsets": null, "dirs": 4, "dirFrames": [[0], [1]] })),
        ]),
        ("direction-mismatch", vec![
            directional(pair(json!({ "name": "a" }), json!({ "name": "a", "tileOffsets": [0] }))),
        ]),
        ("invalid-fx", vec![single(json!({ "fx": [{ "type": "SLID" }, { "type": "MOVE_XYZ" }] }))]),
        ("incomplete-entity", vec![
            with(with_part(json!({ "pos": null })), json!({ "baseSize": null })),
            with_track(json!({ "posFrames": null })),
        ]),
        ("directions-in-part", vec![with_clip(json!({ "DOCTYPE": "MULTI_DIR_ANIMATION", "tileOffsets": [0] }))]),
        ("missing-pace", vec![with_animation(json!({ "time": null, "frameCount": 0 }))]),
        ("unknown-entity-part", vec![entity(json!({}), json!({
            "run": showing(json!({})), "sit": with(showing(json!({})), json!({ "partAnims": { "tial": {} } })),
        }))]),
        ("unknown-keyword", vec![
            directional(json!({ "DOCTYPE": "MULTIDIR_ANIMATION" })),
            single(json!({ "shapeType": "y_flat", "renderMode": "lightr" })),
            single(json!({ "fx": [{ "type": "SLIDE", "dir": "UP", "keySpline": "EASEIN" }] })),
            with_part(json!({ "collType": "BLOK", "heightShape": "EAST" })),
            with_animation(json!({ "flipDir": "left" })),
        ]),
        ("unknown-part-clip", vec![with_track(json!({ "anim": "wga" }))]),
        ("unusable-value", vec![
            single(json!({ "flipX": [0], "time": -1, "frames": [0.5], "offset": [1, 2, 3] })),
            directional(json!({ "flipX": true, "dirOffsets": [{ "x": 1 }, { "x": 2 }] })),
        ]),
        ("quoted-value", vec![
            single(json!({ "frames": ["3"], "tileOffset": 2, "repeat": "false", "offset": { "y": "4" } })),
        ]),
        ("incomplete-vector", vec![
            single(json!({ "gfxOffset": { "y": 1 } })),
            with_part(json!({ "pos": { "x": 0, "y": 0 } })),
        ]),
        ("ragged-tile-rows", vec![on_sheet(json!({ "xCount": null, "offX": 28 }))]),
        ("hidden-dir-frames", vec![
            directional(pair(json!({ "name": "a" }), json!({ "name": "b", "dirs": 1, "dirFrames": [[0]] }))),
        ]),
        ("cropped-tile", vec![with_clip(json!({ "sheet": with(tiles(), json!({ "height": 20 })) }))]),
        ("named-parent", vec![directional(json!({ "flipX": [0, 1], "SUB": [{ "name": "child" }] }))]),
        ("list-length", vec![
            directional(json!({ "frames": [0, 1], "framesAlpha": [1], "flipX": [1] })),
            with_track(json!({ "posFrames": [1, 0, 0] })),
            with_animation(json!({ "frameCount": 1 })),
        ]),
        ("dirs-ignored", vec![directional(json!({ "dirs": "4" }))]),
        ("ignored-sheet-key", vec![
            single(json!({ "tileOffsets": [0, 8] })),
            directional(json!({ "angle": 90 })),
            directional(json!({ "frames": null, "dirs": 1, "dirFrames": [[0]] })),
            with_track(json!({ "collType": "NONE" })),
        ]),
        ("stray-sheet-key", vec![single(json!({ "repaet": true, "flipDir": "LEFT" }))]),
        ("missing-repeat", vec![with_animation(json!({ "repeat": null }))]),
        ("persistent-clip", vec![
            entity(json!({ "persistAnim": true }), json!({ "run": showing(json!({ "anim": "curl" })) })),
        ]),
        ("stale-clock", vec![with_clip(json!({ "repeat": false }))]),
        ("not-mirrored", vec![
            with_clip(json!({ "offset": { "x": 2 }, "angle": 5, "framesAngle": [0, 9], "pivot": { "x": 1, "y": 1 } })),
        ]),
        ("torn-flip", vec![single(json!({ "flipY": true, "size": { "x": 16, "y": 6, "z": 10 } }))]),
        ("wall-out-of-range", vec![single(json!({ "wallY": 50 }))]),
        ("unused-entity-part", vec![with_animation(json!({ "partAnims": {} }))]),
        ("cell-outside-sheet", vec![
            single(json!({ "frames": [0, 64] })),
            directional(json!({ "frames": [0, 1], "tileOffsets": [0, 80] })),
        ]),
    ];
    let texts = sheets.map(|(code, sheets)| (code, sheets.iter().map(Value::to_string).collect()));
    let repeated = single(json!({ "time": 1 })).to_string().replace("\"name\"", "\"time\":2,\"name\"");
    texts.into_iter().chain([("repeated-sheet-key", vec![repeated])]).collect()
}

#[test]
fn each_fault_gets_its_own_finding_and_no_other() {
    let mut report = String::new();
    for (code, sheets) in faults() {
        for sheet in sheets {
            let document = document(&sheet);
            assert_eq!(BTreeSet::from_iter(codes(&document)), [code].into(), "{sheet}");
            for finding in document.findings() {
                let Place::Text(source, bytes) = &finding.place else { panic!("{finding}") };
                let (severity, hint) = (finding.severity, finding.hint.as_deref().unwrap());
                let (message, underlined) = (&finding.message, &source.text()[bytes.clone()]);
                report +=
                    &format!("{severity}[{code}]: {message}\n  at {underlined}\n  hint: {hint}\n");
            }
        }
    }
    insta::assert_snapshot!(report);
}

#[test]
fn every_rule_has_a_faulty_sheet() {
    let (_, rules) = all_rules().find(|(format, _)| *format == "CrossCode").unwrap();
    let tried: Vec<_> = faults().into_iter().map(|(code, _)| code).collect();
    let untried: Vec<_> =
        rules.iter().map(|rule| rule.code).filter(|c| !tried.contains(c)).collect();
    assert_eq!(untried, ["patch-not-applied", "wrapped-ccmod"], "which need a second file");
}

#[test]
fn what_working_mods_do_is_not_reported() {
    for sheet in [
        with_clip(json!({ "frames": ["0", 1], "framesAngle": [0, 0, 0, 0] })),
        with_track(json!({ "customAnim": [{ "sheet": "gone" }] })),
        directional(json!({ "dirs": "1", "comment": "mine", "sheed": "x" })),
        directional(json!({ "frames": [5, 5, 5], "framesGfxOffset": [1, 0] })),
        directional(json!({
            "name": null, "frames": null, "SUB": [{ "name": "a", "dirs": 1, "dirFrames": [[0], [1]] }],
        })),
        on_sheet(json!({ "xCount": null, "offX": "0" })),
    ] {
        assert_eq!(document(&sheet).findings(), [], "{sheet}");
    }
}

#[test]
fn a_wrong_frame_count_is_reported_once_where_all_lists_agree() {
    for (count, message) in
        [(3, "`frameCount` is 3, but every `posFrames` covers 2"), (-3, "`run` has no")]
    {
        let mut sheet = with_animation(json!({ "frameCount": count }));
        for pointer in ["/parts", "/anims/run/partAnims"] {
            let members = sheet.pointer_mut(pointer).unwrap().as_object_mut().unwrap();
            members.insert("twin".into(), members.values().next().unwrap().clone());
        }
        let findings = document(&sheet).findings();
        assert!(findings.len() == 1 && findings[0].message.starts_with(message), "{findings:?}");
    }
}
