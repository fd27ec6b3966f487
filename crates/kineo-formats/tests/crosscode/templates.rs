//! `jsonTEMPLATES`.

use serde_json::{Map, Value, json};

use crate::{codes, document, player, shown, tiles};

fn sheet(templates: Value, node: Value) -> Value {
    json!({ "jsonTEMPLATES": templates, "sheet": tiles(), "shapeType": "Y_FLAT", "SUB": [node] })
}

#[test]
fn arguments_defaults_conditions_and_lists_are_expanded() {
    let templates = json!({ "pair": [
        { "name": "idle", "frames": [{ "jsonPARAM": "body", "default": 3 }] },
        { "jsonIF": "hat", "name": "idle", "frames": { "jsonIF": "hat", "jsonTHEN": [9] } },
    ]});
    let tiles = |node| shown(&player(&sheet(templates.clone(), node)));
    assert_eq!(tiles(json!({ "jsonINSTANCE": "pair", "jsonList": true })), [3]);
    assert_eq!(
        tiles(json!({ "jsonINSTANCE": "pair", "jsonList": 1, "body": 5, "hat": false })),
        [5, 9]
    );
}

#[test]
fn what_the_game_throws_on_is_an_error() {
    let instance = json!({ "jsonINSTANCE": "t", "given": { "jsonINSTANCE": "t" } });
    for (template, problem) in [
        (json!({ "name": { "jsonPARAM": "name" } }), "lacks the argument `name`"),
        (json!({ "name": null }), "holds `null`"),
        (json!({ "name": { "jsonPARAM": "given" } }), "is itself an instance"),
        (json!({ "SUB": [{ "jsonINSTANCE": "t" }] }), "contains itself"),
    ] {
        let findings = document(sheet(json!({ "t": template }), instance.clone())).findings();
        assert!(findings[0].message.contains(problem), "{}", findings[0]);
    }
}

#[test]
fn a_fault_in_a_template_is_reported_once_where_it_is_written() {
    let template = json!({ "name": { "jsonPARAM": "name" }, "frames": [0], "shapeType": "FLAT" });
    let uses = ["a", "b"].map(|name| json!({ "jsonINSTANCE": "t", "name": name }));
    let text = sheet(json!({ "t": template }), json!({ "SUB": uses })).to_string();
    let places: Vec<_> = document(&text).findings().iter().map(|f| f.place.line_column()).collect();
    assert_eq!(places, [Some((1, text.find("\"FLAT").unwrap() + 1))]);
}

#[test]
fn templates_that_multiply_or_nest_without_end_are_refused() {
    for (levels, copies) in [(30, 10), (1000, 1)] {
        let call = |level: usize| json!({ "jsonINSTANCE": level.to_string() });
        let mut templates: Map<_, _> = (0..levels)
            .map(|level| (level.to_string(), vec![call(level + 1); copies].into()))
            .collect();
        templates.insert(levels.to_string(), 0.into());
        assert_eq!(codes(&document(sheet(templates.into(), call(0)))), ["too-large"]);
    }
}
