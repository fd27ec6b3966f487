//! Finding sheets and their images.

use std::fs;

use kineo_formats::{Diagnostic, Document, Location, Options, read};
use serde_json::json;

use crate::{
    IMAGE_PATH, SHEET_PATH, checking, codes, document, image, mod_with, single, tiles, with,
};

fn using(src: &str) -> String {
    single(json!({ "sheet": with(tiles(), json!({ "src": src })) })).to_string()
}

fn image_problem(document: &Document) -> Option<Diagnostic> {
    document.images.ids().find_map(|image| document.images.size(image).err())
}

#[test]
fn sheets_are_named_as_the_game_names_them_and_other_json_is_left_alone() {
    let sheet = using("media/tiles.png").into_bytes();
    let files = [
        ("one/assets/data/animations/enemies/blob.json", sheet.clone()),
        ("one/assets/data/enemies/blob.json", sheet.clone()),
        ("one/assets/media/tiles.png", image()),
        ("extension/data/animations/Pet.JSON", sheet),
        ("extension/media/tiles.png", image()),
    ];
    let document = read(Location::in_memory(files), &checking()).unwrap();
    let ids: Vec<_> = document.entries.iter().map(|entry| &entry.id).collect();
    assert_eq!(ids, ["Pet", "enemies.blob"]);
    assert_eq!(image_problem(&document), None);
}

#[test]
fn a_broken_sheet_hides_no_other() {
    let files =
        [("data/animations/a.json", "{ nope".into()), ("data/animations/b.json", using("x.png"))];
    let document = read(Location::in_memory(files), &checking()).unwrap();
    assert_eq!(
        document.entries.iter().map(|e| e.sprite.is_ok()).collect::<Vec<_>>(),
        [false, true]
    );
}

#[test]
fn an_image_that_may_be_the_games_is_no_fault() {
    for src in ["media/entity/player/move.png", "media/tiles2.png"] {
        let document = document(using(src));
        assert!(codes(&document).is_empty(), "{src}");
        let message = format!("`{src}` is not in `assets`");
        assert_eq!(image_problem(&document).unwrap().message, message);
    }
}

#[test]
fn a_slip_in_the_path_of_the_mods_own_image_is_an_error() {
    for src in [
        "media/Tiles.png",
        "media/tlies.png",
        "meida/tiles.png",
        "assets/media/tiles.png",
        "media/tiles",
    ] {
        let findings = document(using(src)).findings();
        assert_eq!(findings[0].rule.code, "missing-image");
        assert!(findings[0].hint.as_ref().unwrap().ends_with("did you mean `media/tiles.png`?"));
    }
}

#[test]
fn spaces_and_backslashes_in_a_path_do_no_harm() {
    assert_eq!(image_problem(&document(using(" media\\tiles.png "))), None);
}

#[test]
fn the_games_folder_lends_its_images_and_makes_a_lack_certain() {
    let game = tempfile::tempdir().unwrap();
    fs::create_dir_all(game.path().join("assets/media")).unwrap();
    fs::write(game.path().join("assets/media/lea.png"), image()).unwrap();
    let options = Options { with: vec![game.path().into()], ..checking() };
    let open = |src| read(mod_with(using(src)), &options).unwrap();
    assert_eq!(image_problem(&open("media/lea.png")), None);
    assert_eq!(codes(&open("media/emilie.png")), ["missing-image"]);

    fs::write(game.path().join("ccmod.json"), "{}").unwrap();
    assert!(codes(&open("media/emilie.png")).is_empty(), "another mod proves nothing");
}

#[test]
fn an_installed_mod_finds_the_game_above_it() {
    let files = [
        ("assets/node-webkit.html".to_owned(), Vec::new()),
        (IMAGE_PATH.to_owned(), image()),
        (format!("assets/mods/mine/{SHEET_PATH}"), using("media/tiles.png").into_bytes()),
    ];
    let document = read(Location::in_memory(files).join("assets/mods/mine"), &checking()).unwrap();
    assert_eq!((document.entries.len(), image_problem(&document)), (1, None));
}

#[test]
fn patches_and_the_empty_sheets_that_they_fill_are_named() {
    let files = [("a.json", "{}"), ("a.json.patch", "[]"), ("b.json.patch", "[]")];
    let folder =
        Location::in_memory(files.map(|(name, text)| (format!("data/animations/{name}"), text)));
    let document = read(folder.clone(), &checking()).unwrap();
    assert!(codes(&document).is_empty());
    let opened = ["a.json", "b.json.patch"]
        .map(|name| read(folder.join("data/animations").join(name), &checking()).err().unwrap());
    let all = document.diagnostics.iter().chain(&opened);
    let messages: Vec<_> = all.map(|each| format!("{}: {}", each.severity, each.message)).collect();
    insta::assert_snapshot!(messages.join("\n"));
}

#[test]
fn the_deepest_tree_that_parses_is_read_and_a_deeper_one_is_refused() {
    let nested = |depth: usize| {
        format!("{}{}{}", "{\"SUB\":[".repeat(depth), single(json!({})), "]}".repeat(depth))
    };
    assert!(codes(&document(nested(250))).is_empty());
    assert_eq!(codes(&document(nested(200_000))), ["syntax"]);
}

#[test]
fn a_ccmod_with_a_wrapping_folder_opens_with_a_warning() {
    for (archive, wrapper, expected) in
        [("a.ccmod", "a/", &["wrapped-ccmod"][..]), ("a.ccmod", "", &[]), ("a.zip", "a/", &[])]
    {
        let files = [("ccmod.json", "{}".into()), (SHEET_PATH, using("media/game.png"))];
        let files = files.map(|(path, text)| (format!("{archive}/{wrapper}{path}"), text));
        let document = read(Location::in_memory(files).join(archive), &checking()).unwrap();
        assert_eq!((document.entries.len(), &codes(&document)[..]), (1, expected));
    }
}

#[test]
fn a_mod_that_lends_images_may_lie_in_several_wrapping_folders() {
    let top = tempfile::tempdir().unwrap();
    let media = top.path().join("Wrap 1.0/Mod/assets/media");
    fs::create_dir_all(&media).unwrap();
    fs::create_dir(top.path().join("__MACOSX")).unwrap();
    fs::write(media.join("lent.png"), image()).unwrap();
    let options = Options { with: vec![top.path().into()], ..checking() };
    assert_eq!(image_problem(&read(mod_with(using("media/lent.png")), &options).unwrap()), None);
}
