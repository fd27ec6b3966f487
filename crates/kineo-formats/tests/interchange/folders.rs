use kineo_formats::{Document, Location, Options};

use crate::aseprite::{bytes, strip};
use crate::support::{animations, drawings, findings, png};

fn folder(files: &[(&str, Vec<u8>)]) -> Document {
    kineo_formats::read(Location::in_memory(files.to_vec()), &Options::default()).unwrap()
}

fn ids(document: &Document) -> Vec<&str> {
    document.listed().map(|entry| entry.id.as_str()).collect()
}

#[test]
fn frames_play_in_the_order_of_their_numbers() {
    let document = folder(&[
        ("run/f10.png", png("b")),
        ("run/f2.PNG", png("g")),
        ("run/f001.png", png("r")),
        ("run/preview.png", png("w")),
        ("run/._f3.png", b"litter".to_vec()),
    ]);
    assert_eq!(ids(&document), ["run"]);
    assert_eq!(animations(&document), ["all"]);
    assert_eq!(drawings(&document, "all"), ["r", "g", "b"]);
}

#[test]
fn frames_that_share_a_name_are_an_animation() {
    let document =
        folder(&[("walk_1.png", png("r")), ("walk_2.png", png("g")), ("Idle (1).png", png("b"))]);
    assert_eq!(animations(&document), ["Idle", "walk", "all"]);
    assert_eq!(drawings(&document, "walk"), ["r", "g"]);
}

#[test]
fn frames_of_different_sizes_share_their_top_left_corner() {
    let document = folder(&[("0.png", png("r")), ("1.png", png("gg/gg"))]);
    assert_eq!(drawings(&document, "all"), ["r./..", "gg/gg"]);
}

#[test]
fn a_broken_frame_spoils_only_its_own_folder() {
    let document = folder(&[("a/0.png", b"\x89PNG".to_vec()), ("b/0.png", png("r"))]);
    assert_eq!(ids(&document), ["a", "b"]);
    assert!(document.entries[0].sprite.is_err() && document.entries[1].sprite.is_ok());
}

#[test]
fn a_folder_of_art_lists_its_aseprite_files_and_atlases_but_not_their_images() {
    let page = |image: &str, other: &str| {
        let frames = r#""frames": [{ "frame": { "x": 0, "y": 0, "w": 1, "h": 1 } }]"#;
        format!(r#"{{ {frames}, "meta": {{ "image": "{image}", "related_multi_packs": ["{other}"] }} }}"#).into_bytes()
    };
    let document = folder(&[
        ("deep/hero.ASE", bytes(&strip("r"))),
        ("swatches.ase", b"ASEF\0\x01\0\0".to_vec()),
        ("settings.json", br#"{ "frames": 3 }"#.to_vec()),
        ("ui-0.json", page("ui-0.png", "ui-1.json")),
        ("ui-1.json", page("ui-1.png", "ui-0.json")),
        ("ui-0.png", png("r")),
        ("ui-1.png", png("g")),
    ]);
    assert_eq!(ids(&document), ["hero", "ui-0"]);
    assert_eq!(findings(&document), "");
}

#[test]
fn the_artwork_that_a_mod_ships_is_not_among_its_sprites() {
    let examples = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples");
    let open =
        |folder: &str| kineo_formats::open(format!("{examples}/{folder}"), &Options::default());
    assert_eq!(ids(&open("art").unwrap()), ["campfire"]);
    let whole = open("").unwrap();
    assert!(ids(&whole).contains(&"enemies.tortoise") && !ids(&whole).contains(&"campfire"));
}
