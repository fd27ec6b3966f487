//! The project's examples, in and out of the format.

use kineo_formats::{Cut, Document, Options};

use crate::{assert_same_poses, checking, findings, reopen, sprite_of, write};

fn example(path: &str, options: &Options) -> Document {
    kineo_formats::open(format!("{}/../../examples/{path}", env!("CARGO_MANIFEST_DIR")), options)
        .unwrap()
}

fn assert_same_sprite(expected: &Document, actual: &Document) {
    assert_eq!(findings(actual), [""; 0]);
    assert_same_poses((expected, &sprite_of(expected)), (actual, &sprite_of(actual)));
}

#[test]
fn the_tortoise_is_the_creature_of_the_crosscode_mod() {
    let tortoise = example("kineo/tortoise.kineo.toml", &checking());
    assert_same_sprite(&example("crosscode", &checking()), &tortoise);
}

#[test]
fn the_tortoise_converts_to_a_clean_crosscode_sheet_with_the_same_poses() {
    let tortoise = example("kineo/tortoise.kineo.toml", &checking());
    assert_same_sprite(&tortoise, &reopen(&write(&tortoise, "crosscode", "mod"), "mod"));
}

#[test]
fn the_examples_of_every_format_convert_without_loss() {
    let options =
        Options { cut: Cut { size: Some((16, 16)), ..Cut::default() }, ..Options::default() };
    for path in
        ["art/coin.png", "art/campfire.aseprite", "balatro", "crosscode", "kineo", "nova/skiff.kdl"]
    {
        let document =
            example(path, &if path.ends_with(".png") { options.clone() } else { checking() });
        let output = write(&document, "kineo", "out");
        let copies = reopen(&output, "out");
        assert_eq!((output.diagnostics.len(), findings(&copies)), (0, vec![]), "{path}");
        assert_ne!(copies.entries.len(), 0, "{path}");
        for entry in document.listed() {
            let [old, new] = [entry, copies.choose(Some(&entry.id)).unwrap()]
                .map(|entry| entry.sprite.clone().unwrap());
            assert_same_poses((&document, &old), (&copies, &new));
        }
    }
}
