//! Writing mods, and reading them back.

use std::fmt::Write;
use std::io::Cursor;
use std::path::Path;

use image::{GenericImageView, ImageFormat, Rgba, RgbaImage};
use kineo::Time;
use kineo_formats::{Document, Job, Location, Options, Output, Target, read};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::{Mod, findings};

/// A card called `name` that shows each picture for so many milliseconds. Picture 0 is blank.
fn card(name: &str, frames: &[(u8, u64)]) -> Document {
    let colour = |x: u32, y: u32| Rgba([(x / 71) as u8, y as u8, 0, if x < 71 { 0 } else { 255 }]);
    let mut png = Cursor::new(Vec::new());
    RgbaImage::from_fn(71 * 20, 95, colour).write_to(&mut png, ImageFormat::Png).unwrap();
    let mut list = String::new();
    for (picture, millis) in frames {
        // Just under the hold, which is then rounded up to a millisecond.
        write!(list, "{{ x = {picture}, y = 0, t = ({millis} - 0.5) / 100 }},").unwrap();
    }
    let code = format!(
        "SMODS.Atlas {{ key = 'big', path = 'big.png', px = 71, py = 95 }}
        SMODS.Joker {{ key = [==[{name}]==], name = [==[{name}]==], atlas = 'big', animation = {{ frames = {{ pos = {{ {list} }} }} }} }}"
    );
    let files = Mod::new(&code).with_bytes("assets/1x/big.png", png.into_inner());
    files.with("cardanim.lua", "cfg = { granularity = 100, card_layers = { pos = {} } }").read()
}

fn convert(document: &Document, target: &str) -> (Output, Document) {
    let target = Target::all().find(|it| it.name == target).unwrap();
    let options = Options { check: true, ..Options::default() };
    let output = target.write(&Job::new(document, &options, Path::new("My Mod"))).unwrap();
    let written = read(Location::in_memory(output.files.clone()), &options).unwrap();
    assert_eq!(findings(&written), "");
    (output, written)
}

fn code(frames: &[(u8, u64)], target: &str) -> String {
    let (output, _) = convert(&card("kite", frames), target);
    let (_, code) = output.files.into_iter().find(|(path, _)| path.ends_with("main.lua")).unwrap();
    String::from_utf8(code).unwrap()
}

/// The pixels of each picture that the only card shows in turn, and when it gives way to the next.
fn changes(document: &Document) -> Vec<(Vec<[u8; 4]>, Time)> {
    let sprite = document.choose(None).unwrap().sprite.clone().unwrap();
    let frames = &sprite.layers().next().unwrap().1.frames;
    let sheet = document.images.decode(frames.items()[0].picture.unwrap().image).unwrap();
    let mut changes: Vec<(Vec<_>, Time)> = Vec::new();
    for (at, frame) in frames.items().iter().enumerate() {
        let cell = frame.picture.unwrap().source;
        let view = sheet.view(cell.x as u32, cell.y as u32, cell.width, cell.height);
        let pixels: Vec<_> =
            view.pixels().map(|(.., it)| if it[3] == 0 { [0; 4] } else { it.0 }).collect();
        changes.pop_if(|(last, _)| *last == pixels);
        changes.push((pixels, frames.start(at + 1)));
    }
    changes
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn a_written_mod_shows_the_same_pictures_at_the_same_times(
        frames in prop::collection::vec((0..20_u8, 1..4_u64), 1..16),
        unit in prop::sample::select(vec![20, 25, 33, 50, 100, 125]),
        target in prop::sample::select(vec!["balatro", "cardanim"]),
    ) {
        let frames: Vec<_> = frames.iter().map(|&(picture, units)| (picture, units * unit)).collect();
        let original = card("kite", &frames);
        let (output, written) = convert(&original, target);
        let rounded = output.diagnostics.iter().any(|loss| loss.message.contains("is rounded"));
        prop_assert!(!rounded || (target == "cardanim" && unit == 33));
        let slack = if rounded { Time::from_millis(17) } else { Time::ZERO };
        let (before, after) = (changes(&original), changes(&written));
        prop_assert_eq!(before.len(), after.len());
        for ((pixels, time), (new_pixels, new_time)) in before.into_iter().zip(after) {
            prop_assert!(pixels == new_pixels && (time - new_time).max(new_time - time) <= slack);
        }
    }
}

#[test]
fn each_timing_gets_the_oldest_and_shortest_form_that_holds_it() {
    let long: Vec<_> =
        (1..=17).map(|picture| (picture, if picture % 2 == 0 { 50 } else { 100 })).collect();
    let forms = [
        code(&[(1, 150), (2, 300), (3, 150)], "balatro"),
        code(&[(1, 70), (2, 100), (1, 70), (3, 70)], "balatro"),
        code(&[(1, 300), (2, 100), (3, 100)], "cardanim"),
        code(&long, "cardanim"),
        code(&[(1, 100), (2, 200), (1, 100), (0, 100)], "cardanim"),
    ];
    insta::assert_snapshot!(forms.join("\n-----\n\n"));
}

#[test]
fn a_name_stays_a_name_in_the_code_and_in_paths() {
    for name in [
        "../../up",
        "a\" } os.exit() --\\",
        "line\nbreak",
        "蛾 моль",
        "mymod_mymod_x",
        "CON",
        "...",
    ] {
        let (output, written) = convert(&card(name, &[(1, 100), (2, 100)]), "balatro");
        assert_eq!(written.choose(None).unwrap().name, name);
        let images = output.files.iter().filter(|(path, _)| path.extension().unwrap() == "png");
        let folders: Vec<_> = images.map(|(path, _)| path.parent().unwrap()).collect();
        assert_eq!(folders, [Path::new("My Mod/assets/1x"), Path::new("My Mod/assets/2x")]);
    }
}

#[test]
fn what_a_card_cannot_hold_is_listed() {
    let states = "default_state = 'hop', states = { hop = { frames = 3, fps = 200, exit_to = 'idle' }, idle = {} }";
    let document = Mod::joker(&format!("atlas = 'states', sprite_args = {{ {states} }}")).read();
    let losses = ["balatro", "cardanim"].map(|target| convert(&document, target).0.diagnostics);
    let lines: Vec<_> = losses.iter().flatten().map(ToString::to_string).collect();
    insta::assert_snapshot!(lines.join("\n"));
}

#[test]
fn the_id_and_prefix_of_a_mod_are_its_own_whatever_its_folder_is_called() {
    let (document, options) = (card("kite", &[(1, 100), (2, 100)]), Options::default());
    let target = Target::all().find(|it| it.name == "balatro").unwrap();
    for (folder, id) in [("火", "u706b"), ("水", "u6c34"), ("Steamodded", "SteamoddedCards")] {
        let output = target.write(&Job::new(&document, &options, folder.as_ref())).unwrap();
        let manifest: serde_json::Value = serde_json::from_slice(&output.files[0].1).unwrap();
        assert_eq!([&manifest["id"], &manifest["prefix"]], [id, &id.to_lowercase()]);
    }
}
