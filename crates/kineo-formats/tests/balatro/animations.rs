//! What cards play, and from which image.

use kineo::Repeat;
use kineo_formats::Severity;

use crate::support::{Mod, SETTINGS, ids, layers, sheet};

#[test]
fn a_macro_alone_is_read_with_or_without_return_and_type() {
    let layer =
        "pos = { include = { { x1 = 0, x2 = 1, y1 = 0, y2 = 1 } }, exclude = { { x = 1, y = 1 } },
        direction = { 'c', 'f', 'b' }, timing = { [2] = 3 } }";
    for text in
        [format!("-- A note\n{{ {layer} }}"), format!("return {{ type = 'skim', {layer} }}")]
    {
        let document = Mod(Default::default()).with("wave.lua", &text).read_part("wave.lua");
        assert_eq!(layers(&document, "wave"), ["pos: 0,1@0.1 0,0@0.3 1,0@0.1"]);
    }
}

#[test]
fn layers_stack_in_drawing_order_with_the_still_ones() {
    let joker = Mod::joker(
        "atlas = 'cards', pos = { x = 3, y = 0 }, soul_pos = { x = 0, y = 0, extra = { x = 2, y = 1 } },
        animation = { frames = { soul_pos = { { x = 0, y = 2, t = '2' }, { x = 1, y = 2 } } } }",
    );
    assert_eq!(
        layers(&joker.read(), "a"),
        ["pos: 3,0@0.1", "soul_pos_extra: 2,1@0.1", "soul_pos: 0,2@0.2 1,2@0.1"]
    );
}

#[test]
fn holds_round_up_to_the_ticks_of_the_granularity() {
    let joker = Mod::joker(
        "atlas = 'cards', animation = { frames = { pos = { { x = 0, y = 0, t = 0 }, { x = 1, y = 0, t = 1.2 } } } }",
    );
    let finer = joker.with("cardanim.lua", &SETTINGS.replace("= 1", "= 2"));
    assert_eq!(layers(&finer.read(), "a"), ["pos: 0,0@0.05 1,0@0.15"]);
}

#[test]
fn the_early_cardanim_freezes_on_a_hold_that_is_not_whole() {
    let frames = "{ x = 0, y = 0 }, { x = 1, y = 0, t = 0.5 }, { x = 2, y = 0 }";
    let joker = Mod::joker(&format!(
        "atlas = 'cards', animation = {{ frames = {{ pos = {{ {frames} }} }} }}"
    ));
    let document = joker.with("cardanim.lua", "G.cardanim = {}").read();
    assert_eq!(layers(&document, "a"), ["pos: 0,0@0.1 1,0@0.1"]);
    let sprite = document.entries[0].sprite.clone().unwrap();
    assert_eq!(sprite.animations()[0].beats.repeat(), Repeat::Once);
}

#[test]
fn a_run_that_starts_mid_row_comes_back_on_the_same_row() {
    let joker =
        Mod::joker("atlas = 'row', pos = { x = 2, y = 0 }, sprite_args = { frames = 5, fps = 4 }");
    assert_eq!(layers(&joker.read(), "a"), ["pos: 2,0@0.25 3,0@0.25 0,0@0.25 1,0@0.25 2,1@0.25"]);
}

#[test]
fn durations_belong_to_pictures_and_not_to_steps_of_the_order() {
    let arguments = "frames = 3, frame_order = { 2, 1, 2 }, frame_durations = { [2] = 5 }";
    let joker = Mod::joker(&format!("atlas = 'row', sprite_args = {{ {arguments} }}"));
    assert_eq!(layers(&joker.read(), "a"), ["pos: 1,0@0.5 0,0@0.1 1,0@0.5"]);
}

#[test]
fn states_are_animations_with_the_default_first() {
    let document = Mod::joker(
        "atlas = 'states', sprite_args = { default_state = 'idle', states_offset = { y = 1 }, states = {
            hop = { start_pos = { x = 2 }, end_pos = { x = 3, y = 0 }, exit_to = 'idle' }, idle = { fps = 2 } } }",
    )
    .read();
    assert_eq!(layers(&document, "a"), ["pos: 0,1@0.5", "pos: 2,1@0.1 3,1@0.1"]);
    let sprite = document.entries[0].sprite.clone().unwrap();
    let plays = sprite.animations().iter().map(|it| (it.name.as_str(), it.beats.repeat().loops()));
    assert_eq!(plays.collect::<Vec<_>>(), [("idle", true), ("hop", false)]);
}

#[test]
fn keys_are_prefixed_as_steamodded_prefixes_them() {
    let code = "
        SMODS.Joker { key = 't_has_it', atlas = 'row' }
        SMODS.Blind { key = 'wall', atlas = 't_row', prefix_config = { atlas = false } }
        SMODS.Joker { key = 'raw', atlas = 'row', raw_key = true }
        SMODS.Tarot { key = 'no_mod', atlas = 'row', prefix_config = { key = { mod = false } } }
        SMODS.Tag { key = 'no_class', atlas = 'row', prefix_config = { key = { class = false } } }
        SMODS.Joker:take_ownership('egg', { atlas = 'row' })
        SMODS.Center:extend { class_prefix = 'own', atlas = 't_row' } { key = 'kind' }
        SMODS.Joker { key = 'later', atlas = 'cards' }
        SMODS.Joker:take_ownership('t_later', { atlas = 'row' })
        SMODS.current_mod.prefix_config = { key = false }
        SMODS.Back { key = 'plain', atlas = 'row' }";
    assert_eq!(
        ids(&Mod::new(code).read()),
        [
            "j_t_has_it",
            "bl_t_wall",
            "raw",
            "c_no_mod",
            "t_no_class",
            "j_egg",
            "own_t_kind",
            "j_t_later",
            "plain"
        ]
    );
}

#[test]
fn a_still_card_is_not_listed_but_can_be_chosen() {
    let document = Mod::joker("atlas = 'cards', pos = { x = 1, y = 2 }").read();
    assert!(ids(&document).is_empty());
    assert_eq!(layers(&document, "a"), ["pos: 1,2@0.1"]);
}

#[test]
fn an_image_is_found_at_the_other_scale_and_in_another_letter_case() {
    let joker = Mod::joker("MOVING").without("assets/1x/sheet.png").without("assets/2x/sheet.png");
    let document = joker.with_bytes("Assets/2x/SHEET.PNG", sheet(2)).read();
    let sprite = document.entries[0].sprite.clone().unwrap();
    let last = *sprite.layers().next().unwrap().1.pictures().last().unwrap();
    assert_eq!(document.images.name(last.image), "Assets/2x/SHEET.PNG");
    assert_eq!(last.source, kineo::Rect::new(4, 0, 4, 4));
}

#[test]
fn an_unknown_value_spoils_only_its_own_field() {
    let document =
        Mod::joker("colour = HEX('fff'), cost = G.GAME.dollars * 2, MOVING, atlas = pick()").read();
    assert_eq!(layers(&document, "a"), ["pos: 0,0@0.1 1,0@0.1"]);
    assert!(document.findings().is_empty());
}

#[test]
fn an_animation_that_cannot_be_known_is_listed_with_its_place_and_not_guessed() {
    let cases = [
        ("animation = Other.make()", "Other.make()"),
        ("animation = { frames = { pos = { { x = G.n + 1, y = 0 } } } }", "G.n + 1"),
        ("animation = { frames = { pos = { { x = 0, y = 0, t = Fast and 1 or 2 } } } }", "2"),
        (
            "atlas = 'row', sprite_args = { fps = SMODS.current_mod.config.fps }",
            "SMODS.current_mod.config.fps",
        ),
    ];
    for (fields, culprit) in cases {
        let document = Mod::joker(fields).read();
        let failure = document.choose(None).unwrap().sprite.clone().unwrap_err();
        let kineo_formats::Place::Text(source, bytes) = &failure.place else { panic!("{failure}") };
        assert_eq!((failure.severity, &source.text()[bytes.clone()]), (Severity::Note, culprit));
    }
}
