//! A faulty input for each rule, and what `check` says about it.

use std::collections::HashSet;

use crate::support::{Mod, SETTINGS, findings, sheet};

fn animated(animation: &str) -> Mod {
    Mod::joker(&format!("atlas = 'cards', pos = {{ x = 0, y = 0 }}, animation = {{ {animation} }}"))
}

fn skim(layer: &str) -> Mod {
    animated(&format!("macro = {{ type = 'skim', pos = {{ {layer} }} }}"))
}

/// A skim of the top row, with more options.
fn row(options: &str) -> Mod {
    skim(&format!("include = {{ {{ x1 = 0, x2 = 3, y1 = 0, y2 = 0 }} }}, {options}"))
}

fn arguments(atlas: &str, fields: &str) -> Mod {
    Mod::joker(&format!("atlas = '{atlas}', sprite_args = {{ {fields} }}"))
}

fn atlas(fields: &str) -> Mod {
    Mod::new(&format!(
        "SMODS.Atlas {{ key = 'b', path = 'sheet.png', px = 2, py = 2, {fields} }} SMODS.Joker {{ key = 'a', atlas = 'b' }}"
    ))
}

fn cases() -> Vec<(&'static str, Vec<Mod>)> {
    const CELL: &str = "{ { x = 0, y = 0 } }";
    let extra = || {
        let soul = "soul_pos = { x = 0, y = 0, extra = { x = 0, y = 0 } }";
        Mod::joker(&format!(
            "atlas = 'cards', {soul}, animation = {{ frames = {{ soul_pos_extra = {CELL} }} }}"
        ))
    };
    let granularity = |value| row("").with("cardanim.lua", &SETTINGS.replace("= 1", value));
    vec![
        (
            "missing-script",
            vec![
                Mod::new("assert(SMODS.load_file('card.lua'))()")
                    .with("cards.lua", "SMODS.Joker { key = 'a', MOVING }"),
                Mod::new("NFS.load(SMODS.current_mod.path .. 'gone.lua')()"),
            ],
        ),
        ("ignored-option", vec![atlas("atlas_table = 'ANIMATION_ATLAS', frames = 3, FPS = 20")]),
        (
            "invalid-direction",
            vec![
                row("direction = { 'c' }"),
                row("direction = 'rff'"),
                row("direction = { 'r', 'backwards', 'f' }"),
            ],
        ),
        (
            "invalid-skim",
            vec![
                skim("include = { x = 1, y = 1 }"),
                row("timing = 3"),
                skim("include = { { x = '1', y = 0 }, { x = 2, y = 0 } }"),
                animated("macro = { type = 'skim', pos = true }"),
            ],
        ),
        ("unknown-macro", vec![animated("macro = { type = 'Skim' }")]),
        ("animation-without-frames", vec![animated(""), animated("macro = { pos = {} }")]),
        ("layer-without-frames", vec![skim("include = {}")]),
        (
            "invalid-frame-list",
            vec![
                animated("frames = 4"),
                animated("frames = { pos = { x = 0, y = 0 } }"),
                animated("frames = { pos = { { x = 0, y = 0 }, nil, { x = 1, y = 0 } } }"),
                animated("frames = { pos = { { x = 0 } } }"),
                row("timing = { 1, 'slow' }"),
            ],
        ),
        ("layer-needs-cryptid", vec![extra(), extra().needing("Other")]),
        (
            "unknown-atlas",
            vec![
                Mod::joker("atlas = 'card'"),
                Mod::joker("atlas = 'Joker'"),
                Mod::joker("atlas = 'cards', prefix_config = false"),
            ],
        ),
        (
            "invalid-atlas",
            vec![
                Mod::new("SMODS.Atlas { key = 'b', path = 'sheet.png', px = 2 }"),
                atlas("atlas_table = 'ANIMATED_ATLAS'"),
            ],
        ),
        (
            "missing-image",
            vec![Mod::new("SMODS.Atlas { key = 'b', path = 'shet.png', px = 2, py = 2 }")],
        ),
        (
            "cell-outside-sheet",
            vec![
                skim("include = { { x1 = 0, x2 = 4, y1 = 0, y2 = 0 } }"),
                Mod::joker("atlas = 'row', pos = { y = 3 }"),
            ],
        ),
        ("atlas-without-frames", vec![atlas("atlas_table = 'ANIMATION_ATLAS'")]),
        (
            "unknown-state",
            vec![
                arguments("states", ""),
                arguments("states", "default_state = 'idel', states = { idle = {} }"),
                arguments("states", "states = { idle = { exit_to = 'run' } }"),
            ],
        ),
        (
            "class-assigned",
            vec![Mod::new("SMODS.Atlas = { key = 'b', path = 'sheet.png', px = 2, py = 2 }")],
        ),
        ("missing-main-file", vec![Mod::new("").without("start.lua")]),
        ("missing-scale", vec![atlas("path = 'b.png'").with_bytes("assets/2x/b.png", sheet(2))]),
        (
            "path-in-wrong-case",
            vec![
                Mod::new("SMODS.load_file('atlas.lua')()").with("Atlas.lua", ""),
                atlas("path = 'b.png'").with_sheet("B.png"),
            ],
        ),
        (
            "atlas-size",
            vec![
                atlas("path = 'b.png'").with_sheet("b.png").with_bytes("assets/2x/b.png", sheet(1)),
                atlas("px = 3, atlas_table = 'ANIMATION_ATLAS', sprite_args = { frames = 3 }"),
            ],
        ),
        ("cell-off-grid", vec![skim("include = { { x = 0.5, y = 0 } }")]),
        ("card-blinks", vec![skim("include = { { x1 = 0, x2 = 3, y1 = 0, y2 = 2 } }")]),
        ("layer-without-cell", vec![animated(&format!("frames = {{ soul_pos = {CELL} }}"))]),
        (
            "ignored-layer",
            vec![
                animated("macro = { type = 'skim', soulpos = {}, timing = {} }"),
                animated(&format!("frames = {CELL}")),
            ],
        ),
        (
            "ignored-option",
            vec![
                row("periodic = true"),
                skim("include = { { x = 0, y = 0, t = 2 }, { 1, 0 } }"),
                arguments("row", "frame_durtion = 2"),
                arguments("states", "states = { idle = { end_pos = { x = 2 } } }"),
            ],
        ),
        (
            "order-ignored",
            vec![
                skim("include = { { x1 = 2, x2 = 0, y1 = 0, y2 = 0 } }"),
                skim("include = { { x = 0, y = 0 }, { x = 1, y = 0 }, { x = 0, y = 0 } }"),
            ],
        ),
        ("needless-exclude", vec![row("exclude = { { x = 4, y = 0 } }")]),
        ("ignored-timing", vec![row("timing = { 3 }"), row("timing = { [0] = 3, [5] = 2 }")]),
        (
            "inexact-hold",
            vec![
                row("timing = { 1, 0.5 }"),
                row("timing = { 1, 0.5 }").with("cardanim.lua", "G.cardanim = {}"),
            ],
        ),
        ("bad-granularity", vec![granularity("= 10"), granularity("= 0")]),
        (
            "animation-replaced",
            vec![
                animated("frames = {}, macro = { type = 'skim' }"),
                Mod::joker("animation = {}, MOVING"),
            ],
        ),
        (
            "shared-cell",
            vec![
                Mod::joker("MOVING, pos = nil"),
                Mod::new(
                    "local cell = {} SMODS.Joker { key = 'a', MOVING, pos = cell } SMODS.Joker { key = 'b', pos = cell }",
                ),
            ],
        ),
        (
            "never-animated",
            vec![
                Mod::joker("MOVING").with("cardanim.lua", ""),
                Mod::new("SMODS.Tag { key = 'a', MOVING }"),
                Mod::joker("raw_key = true, MOVING"),
                atlas("frames = 4"),
                arguments("cards", ""),
            ],
        ),
        ("two-players", vec![Mod::joker("MOVING, atlas = 'row'")]),
        (
            "plays-by-version",
            vec![
                Mod::joker("atlas = 'row', pos = { x = 1 }"),
                atlas("atlas_table = 'ANIMATION_ATLAS', frames = 6"),
            ],
        ),
        ("run-wraps", vec![Mod::joker("atlas = 'row', pos = { x = 2 }")]),
        (
            "frame-order",
            vec![
                arguments("row", "frame_order = { 1, 2 }"),
                arguments("row", "frame_order = { 1, 2, 3, 2 }"),
                arguments("row", "start_pos = { y = 1 }, frame_order = { 0, 1, 2 }"),
                arguments("row", "start_pos = { x = 2 }, end_pos = { x = 0 }"),
            ],
        ),
        ("no-default-state", vec![arguments("states", "states = { idle = {}, run = {} }")]),
        (
            "needs-newer-steamodded",
            vec![arguments("row", "").needing("Steamodded (>=1.0.0~BETA-1221a)")],
        ),
        (
            "key-registered-twice",
            vec![
                Mod::new("SMODS.Joker { key = 'a' } SMODS.Joker { key = 't_a' }"),
                Mod::new("SMODS.Atlas { key = 'cards', path = 'sheet.png', px = 4, py = 2 }"),
            ],
        ),
        (
            "never-loaded",
            vec![
                Mod::new("SMODS.load_file('a.lua')")
                    .with("a.lua", "SMODS.Joker { key = 'a', MOVING }"),
                Mod::joker("atlas = 'b'")
                    .with("b.lua", "SMODS.Atlas { key = 'b', path = 'sheet.png', px = 2, py = 2 }"),
            ],
        ),
        ("evaluation-cut-short", vec![Mod::new("while true do end")]),
        (
            "syntax",
            vec![
                Mod::new("SMODS.Joker { key = 'a' atlas = 'cards' }"),
                Mod::new("").with("spare.lua", "x = 'open"),
            ],
        ),
    ]
}

#[test]
fn each_fault_gets_its_message_and_no_other() {
    let mut covered = HashSet::from(["not-evaluated"]);
    let mut report = String::new();
    for (code, mods) in cases() {
        covered.insert(code);
        for document in mods.iter().map(Mod::read) {
            let codes: HashSet<_> = document.findings().iter().map(|it| it.rule.code).collect();
            assert_eq!(codes, HashSet::from([code]), "{}", findings(&document));
            report += &findings(&document);
        }
        report += "\n";
    }
    insta::assert_snapshot!(report);
    let (_, rules) = kineo_formats::all_rules().find(|(format, _)| *format == "Balatro").unwrap();
    assert!(rules.iter().all(|rule| covered.contains(rule.code)));
}

#[test]
fn what_is_normal_in_working_mods_stays_quiet() {
    let quiet = [
        Mod::joker("pos = { x = 9, y = 9 }"),
        Mod::joker("atlas = 'Joker', prefix_config = { atlas = false }"),
        Mod::joker("animation = { speed = 2 }").with("cardanim.lua", ""),
        Mod::new("SMODS.Atlas { key = 'cards', path = 'sheet.png', px = 2, py = 2 }"),
        Mod::new("SMODS.Atlas(Other.atlas()) SMODS.Joker { key = 'a', atlas = 'b' }"),
        Mod::new("Other.add_atlas('b') SMODS.Joker { key = 'a', atlas = 'b' }"),
        Mod::new("if Other then SMODS.Joker { key = 'a' } else SMODS.Joker { key = 'a' } end"),
        Mod::new("").with("lovely/piece.lua", "end end"),
        Mod::joker("atlas = 'row', pos = { x = 1 }").needing("Steamodded (>>1.0.0~BETA-1814a)"),
        Mod::new("local file = SMODS.load_file('gone.lua') if file then file() end"),
        Mod::new("local file, why = SMODS.load_file('gone.lua') if why then return end file()"),
        Mod::new("pcall(function() assert(SMODS.load_file('gone.lua'))() end)"),
        Mod::new("if Other then SMODS.load_file('gone.lua')() end"),
        Mod::new("SMODS.load_file('gone.lua', 'Other')() SMODS.load_file('gone.lua', Other.id)()"),
        atlas("px = 3"),
        row("timing = { [1] = 3 }"),
    ];
    for (number, files) in quiet.iter().enumerate() {
        assert_eq!(findings(&files.read()), "", "case {number}");
    }
}
