//! Saves of every kind reach the page.

use std::fs;
use std::time::Duration;

use crate::preview::{BLOB, Folder, SHEET, blob, sheet};

#[test]
fn saving_by_renaming_is_seen_time_after_time() {
    for line in ["mod", BLOB, "mod --poll"] {
        let preview = Folder::with_mod().view(line);
        for cell in 2..5 {
            preview.folder.save(BLOB, blob(&[0, cell.into()]));
            preview.wait_until(|now| now.blob_cells() == [[0, 0], [cell, 0]]);
        }
    }
}

#[test]
fn an_image_outside_the_input_is_watched() {
    let preview = Folder::with_mod().view(BLOB);
    fs::write(preview.folder.path(SHEET), sheet(7)).unwrap();
    preview.wait_until(|now| now.blob_cells() == [[0, 7], [1, 7]]);
}

#[test]
fn a_missing_image_is_noticed_when_it_appears_in_a_new_folder() {
    for (line, image) in [(BLOB, SHEET), ("mod --with game", "game/assets/media/blob.png")] {
        let folder = Folder::with_mod();
        fs::remove_dir_all(folder.path("mod/assets/media")).unwrap();
        folder.save("game/assets/data/database.json", "{}");
        let preview = folder.view(line);
        assert!(preview.blob_cells().is_empty());
        preview.folder.save(image, sheet(3));
        preview.wait_until(|now| now.blob_cells() == [[0, 3], [1, 3]]);
    }
}

#[test]
fn a_folder_that_is_deleted_and_made_again_is_still_watched() {
    let preview = Folder::with_mod().view("mod");
    fs::remove_dir_all(preview.folder.path("mod")).unwrap();
    preview.wait_until(|now| now.catalogue()["findings"][0]["code"] == "unreadable");
    preview.folder.save(BLOB, blob(&[5]));
    for green in 1..3 {
        preview.folder.save(SHEET, sheet(green));
        preview.wait_until(|now| now.blob_cells() == [[5, green]]);
    }
}

#[test]
fn a_broken_save_keeps_the_last_good_sprite_until_it_is_mended() {
    for line in ["mod", BLOB] {
        let preview = Folder::with_mod().view(line);
        for lines in [1, 2] {
            let broken =
                blob(&[0]).replace("\"SUB\":", &format!("{}\"SUB\" oops", "\n".repeat(lines)));
            preview.folder.save(BLOB, broken);
            preview.wait_until(|now| now.catalogue()["findings"][0]["line"] == lines + 1);
            assert_eq!(preview.catalogue()["sprites"][0]["stale"], true);
            assert_eq!(preview.blob_cells(), [[0, 0], [1, 0]]);
        }
        preview.folder.save(BLOB, blob(&[2]));
        preview.wait_until(|now| now.blob_cells() == [[2, 0]]);
        assert_eq!(preview.catalogue()["sprites"][0]["stale"], false);
    }
}

#[test]
fn a_sprite_that_is_deleted_on_purpose_goes() {
    let preview = Folder::with_mod().view("mod");
    fs::remove_file(preview.folder.path(BLOB)).unwrap();
    preview.wait_until(|now| now.catalogue()["sprites"] == serde_json::json!([]));
}

#[test]
fn reading_the_mod_and_changes_beside_it_cause_no_reload() {
    // macOS also reports what happened just before a watch began.
    let settle = || std::thread::sleep(Duration::from_millis(300));
    let preview = Folder::with_mod().view("mod");
    settle();
    let version = preview.catalogue()["version"].take();
    assert_eq!(preview.blob_cells().len(), 2);
    preview.folder.save("notes.txt", "beside the mod");
    preview.folder.save("mod/.git/index", "hidden");
    settle();
    assert_eq!(preview.catalogue()["version"], version);
}
