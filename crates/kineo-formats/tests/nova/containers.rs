use kineo_formats::Options;

use crate::support::*;

fn fork() -> Vec<u8> {
    classic(&[spin(400, [200, -1, 2, 2, 3, 1]), rled(200, 2, 3)])
}

fn in_every_container() -> Vec<Vec<u8>> {
    let written = |out| convert(&open(&[("plug", fork())]), out).files.remove(0).1;
    let mut early_extended = written("a.kdat");
    early_extended[..4].fill(0);
    let mut apple_single = apple_double(&fork());
    apple_single[3] = 0;
    let wrapped = [apple_single, apple_double(&fork()), mac_binary(&fork())];
    [fork(), written("a.rez"), written("a.kdat"), early_extended]
        .into_iter()
        .chain(wrapped)
        .collect()
}

#[test]
fn a_container_is_known_by_its_content_whatever_its_name() {
    for file in in_every_container() {
        for name in ["Plug", "plug.rez", "plug.kdl"] {
            let document = open(&[(name, file.clone())]);
            assert_eq!(listed(&document), ["spin-400"]);
            assert_eq!(frames(&document, "400").unwrap().len(), 3);
        }
    }
}

#[test]
fn an_empty_file_opens_the_fork_beside_it() {
    for beside in ["Mods/._Plug", "__MACOSX/Mods/._Plug"] {
        let files = [("Mods/Plug", Vec::new()), (beside, apple_double(&fork()))];
        assert_eq!(listed(&open(&files)), ["spin-400"]);
        assert_eq!(listed(&read(&files, "", &checking()).unwrap()), ["spin-400"]);
    }
}

#[test]
fn a_folder_is_quiet_about_files_that_are_no_plug_ins() {
    let files = [
        ("Plug", fork()),
        ("Read Me", b"Enjoy".to_vec()),
        ("Icon", Vec::new()),
        (
            "app.ico",
            [&[0, 0, 1, 0, 1, 0, 16, 16, 0, 0, 1, 0, 32, 0, 104, 4][..], &[0; 300]].concat(),
        ),
        ("old.sit", b"SIT!".to_vec()),
        ("config.kdl", b"theme \"dark\" { x }".to_vec()),
    ];
    let document = read(&files, "", &checking()).unwrap();
    assert_eq!((listed(&document), lines(&document.findings())), (vec!["spin-400"], String::new()));
}

#[test]
fn the_games_files_load_first_and_then_plug_ins_by_name() {
    let with_frames = |count| classic(&[rled(200, 2, count)]);
    let files = [
        ("Add-ons/Zebra", with_frames(7)),
        ("Add-ons/apple", with_frames(5)),
        ("Add-ons/zz picture", classic(&[bitmap(200, &["#."])])),
        ("Nova Files/Graphics", fork()),
    ];
    let document = read(&files, "", &Options::default()).unwrap();
    assert_eq!(frames(&document, "spin-400").unwrap().len(), 7);
}

#[test]
fn other_plug_ins_lend_resources_but_list_none() {
    let game = tempfile::tempdir().unwrap();
    std::fs::write(game.path().join("Graphics"), fork()).unwrap();
    let options = Options { with: vec![game.path().into()], ..Options::default() };
    let own = |resource| read(&[("plug", classic(&[resource]))], "plug", &options).unwrap();

    let borrowing = own(spin(401, [200, -1, 0, 0, 0, 0]));
    assert_eq!(
        (listed(&borrowing), frames(&borrowing, "401").unwrap().len()),
        (vec!["spin-401"], 3)
    );
    let replacing = own(rled(200, 2, 5));
    assert_eq!(
        (listed(&replacing), frames(&replacing, "400").unwrap().len()),
        (vec!["rleD-200"], 5)
    );
}

#[test]
fn no_cut_or_changed_byte_causes_a_panic() {
    let picture = classic(&[
        spin(1, [2, 2, 2, 1, 2, 1]),
        bitmap(2, &["#..#"]),
        shan(1, &[]),
        rled(1000, 2, 4),
    ]);
    let mut refused = 0;
    for file in in_every_container().into_iter().chain([picture]) {
        for at in 0..file.len() {
            let changed = |byte| [&file[..at], &[byte], &file[at + 1..]].concat();
            for damaged in [file[..at].to_vec(), changed(0xFF), changed(file[at] ^ 1)] {
                let document = read(&[("plug.rez", damaged)], "plug.rez", &Options::default());
                refused += usize::from(document.map_or(true, |read| !read.findings().is_empty()));
            }
        }
    }
    assert!(refused > 1000);
}
