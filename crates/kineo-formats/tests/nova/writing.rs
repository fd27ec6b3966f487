use image::{Rgba, RgbaImage};
use kineo_formats::{Cut, Diagnostic, Document, Options, ResourceOptions};
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;

use crate::support::*;

/// An image of runs, with widths on both sides of every limit in a picture's rows.
fn image(colour: impl Strategy<Value = [u8; 4]>) -> impl Strategy<Value = RgbaImage> {
    let width = prop_oneof![1..10u32, 60..86u32, 99..132u32, Just(2001)];
    let length = prop_oneof![4 => 1..4usize, 1 => 120..300usize];
    (width, 1..4u32, vec((colour, length), 1..40)).prop_map(|(width, height, runs)| {
        let mut pixels = runs.iter().flat_map(|&(colour, length)| vec![colour; length]).cycle();
        RgbaImage::from_fn(width, height, |_, _| Rgba(pixels.next().unwrap()))
    })
}

fn opaque() -> impl Strategy<Value = [u8; 4]> {
    any::<[u8; 3]>().prop_map(|[red, green, blue]| [red, green, blue, 255])
}

/// The pixels that an `rlëD` can hold.
fn storable() -> impl Strategy<Value = [u8; 4]> {
    prop_oneof![
        Just(CLEAR),
        opaque().prop_map(|colour| colour.map(|channel| channel & 0xF8 | channel >> 5))
    ]
}

/// Image 7 of a KDL type, made from `image` and assembled.
fn assembled(type_name: &str, image: &RgbaImage) -> Document {
    let text = format!(r#"declare {type_name} {{ new (#7) {{ PNG = import "a.png"; }}; }};"#);
    through(&open(&[("a.kdl", text.into()), ("a.png", png(image))]), "a.rez")
}

fn sheet(image: &RgbaImage, rows: u32) -> Document {
    let options =
        Options { cut: Cut { tiles: Some((1, rows)), ..Cut::default() }, ..Options::default() };
    read(&[("art.png", png(image))], "art.png", &options).unwrap()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_container_keeps_every_resource(contents in btree_map(any::<i16>(), vec(any::<u8>(), 0..400), 0..9)) {
        let types = ["dësc", "STR#", "snd "].into_iter().cycle();
        let resources: Vec<_> = types.zip(contents).map(|(code, (id, bytes))| (code, id, bytes)).collect();
        let original = plug_in(&resources);
        let expected = convert(&original, "a.ndat").files;
        for (_, _, bytes) in resources.iter().filter(|resource| !resource.2.is_empty()) {
            prop_assert!(expected[0].1.windows(bytes.len()).any(|stored| stored == bytes));
        }
        for out in ["b.rez", "b.kdat", "b.rsrc"] {
            prop_assert_eq!(&convert(&through(&original, out), "a.ndat").files, &expected);
        }
    }

    #[test]
    fn a_picture_keeps_its_pixels_at_every_depth(
        picture in prop_oneof![
            image(opaque()),
            image(storable().prop_map(|[r, g, b, _]| [r, g, b, 255])),
            image(prop_oneof![Just(BLACK), Just(WHITE)]),
        ]
    ) {
        prop_assert_eq!(frames(&assembled("Picture", &picture), "7").unwrap(), [picture]);
    }

    #[test]
    fn an_rlex_keeps_alpha_and_nearly_keeps_colour(frame in image(any::<[u8; 4]>())) {
        let read = pixels(&assembled("SpriteSet", &frame), "7");
        for (before, after) in frame.pixels().zip(read).filter(|(before, _)| before[3] > 0) {
            prop_assert_eq!(before[3], after[3]);
            prop_assert!(before.0.iter().zip(after).all(|(a, b)| a.abs_diff(b) <= 2));
        }
    }

    #[test]
    fn any_sprite_comes_back_with_its_frames(
        art in image(storable()),
        pict: bool,
        out in prop::sample::select(vec!["a.rez", "a.ndat", "a.kdat", "a.kdl"]),
    ) {
        let original = sheet(&art, art.height());
        let written = reopen(&convert_with(&original, out, |job| job.resources.pict = pict).unwrap(), out);
        prop_assert_eq!(frames(&written, "spin-128").unwrap(), frames(&original, "art").unwrap());
        prop_assert_eq!(lines(&written.findings()), "");
    }
}

#[test]
fn names_keep_their_accents_in_every_target() {
    let original = source(
        r#"declare SpriteAnimation { new (#-7, "Géode ` {…}") { sprites = #7; size = 1 2; tiles = 3 4; } }"#,
    );
    for out in ["a.rez", "a.ndat", "a.kdat", "a.kdl"] {
        let written = through(&original, out);
        assert_eq!(entry(&written, "spin--7").name, "Géode ` {…}");
        assert_eq!(stored(&written, "spin--7"), "7, -1, 1 x 2, 3 x 4");
    }
}

#[test]
fn an_rled_is_written_with_a_token_for_every_row() {
    let mut art = RgbaImage::new(3, 2);
    (art[(1, 0)].0, art[(2, 0)].0) = (RED, BLUE);
    let expected =
        tokens(0, &[0x0100_000C, 0x0300_0002, 0x0200_0004, 0x7C00_001F, 0x0100_0000, 0]).2;
    let file = convert(&sheet(&art, 1), "a.rez").files.remove(0).1;
    assert!(file.windows(expected.len()).any(|stored| stored == expected));
}

#[test]
fn kdl_assembles_back_to_the_same_records_and_says_what_it_leaves_out() {
    let sprites = [spin(400, [1000, -1, 2, 2, 4, 1]), shan(1, &[(100, -3)]), rled(1000, 2, 4)];
    let written =
        convert(&plug_in(&[&sprites[..], &[("dësc", 128, vec![0])]].concat()), "plug.kdl");
    let assembled = convert(&reopen(&written, "plug.kdl"), "a.ndat").files.remove(0).1;
    for (_, _, record) in &sprites[..2] {
        assert!(assembled.windows(record.len()).any(|stored| stored == record));
    }
    let text = String::from_utf8_lossy(&written.files.last().unwrap().1);
    insta::assert_snapshot!(format!("{}\n{text}", lines(&written.diagnostics)));
}

#[test]
fn assembling_part_of_a_project_is_said_plainly() {
    let document = source(
        r#"@import "more.kdl"; declare Ship { new { }; new { }; };
        declare deep.SpriteAnimation { new ("火") { sprites = #7; size = 1 1; tiles = 1 1; }; };"#,
    );
    insta::assert_snapshot!(lines(&convert(&document, "a.rez").diagnostics));
    assert_eq!(fact(&through(&document, "a.kdat"), "128", "namespace"), "deep");
}

#[test]
fn what_a_sprite_loses_is_listed() {
    let art = RgbaImage::from_fn(1, 2, |_, y| Rgba([1, 2, 3, 100 + y as u8]));
    insta::assert_snapshot!(lines(&convert(&sheet(&art, 2), "a.rez").diagnostics));
}

#[test]
fn what_a_format_cannot_hold_is_an_error() {
    let dot = sheet(&RgbaImage::from_pixel(1, 1, Rgba(RED)), 1);
    let wide = |width| sheet(&RgbaImage::from_pixel(width, 1, Rgba(RED)), 1);
    let refusal = |document: &Document, out: &str, resources| {
        convert_with(document, out, |job| job.resources = resources).unwrap_err()
    };
    let plain = ResourceOptions::default;
    let many = "new { sprites = #7; size = 1 1; tiles = 1 1; }".repeat(5459);
    let long_name =
        format!(r#"new ("{}") {{ sprites = #7; size = 1 1; tiles = 1 1; }}"#, "x".repeat(256));
    let declared = |body: &str| source(&format!("declare SpriteAnimation {{ {body} }}"));
    insta::assert_snapshot!(lines(&[
        refusal(&dot, "a.rez", ResourceOptions { id: Some(40000), ..plain() }),
        refusal(&dot, "a.kdat", ResourceOptions { image_id: Some(40000), ..plain() }),
        refusal(&wide(8192), "a.rez", ResourceOptions { pict: true, ..plain() }),
        refusal(&declared(&many), "a.ndat", plain()),
        refusal(&declared(&long_name), "a.rez", plain()),
        refusal(&declared("new { sprites = #7; size = 70000 1; tiles = 1 1; }"), "a.rez", plain()),
        refusal(&plug_in(&[("snd ", 1, vec![0; 1 << 24])]), "a.ndat", plain()),
    ]));
}

/// The plug-in `file` once a red dot has been added to it.
fn merged(file: &[u8], resources: ResourceOptions, force: bool) -> Result<Vec<u8>, Diagnostic> {
    let existing = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&existing, file).unwrap();
    let dot = sheet(&RgbaImage::from_pixel(1, 1, Rgba(RED)), 1);
    let resources = ResourceOptions { merge: true, ..resources };
    let output =
        convert_with(&dot, &existing, |job| (job.resources, job.force) = (resources, force));
    Ok(output?.files.remove(0).1)
}

#[test]
fn adding_to_a_plug_in_takes_free_ids_and_keeps_its_container() {
    let fork = classic(&[spin(128, [30000, -1, 2, 2, 1, 1]), rled(30000, 2, 1)]);
    let rez = convert(&open(&[("plug", fork.clone())]), "a.rez").files.remove(0).1;
    for file in [apple_double(&fork), mac_binary(&fork), rez, fork] {
        let after = merged(&file, ResourceOptions::default(), false).unwrap();
        assert_eq!(after[..4], file[..4]);
        let document = open(&[("plug", after)]);
        assert_eq!(
            [pixels(&document, "128"), pixels(&document, "129")],
            [vec![CLEAR; 4], vec![RED]]
        );
    }
}

#[test]
fn a_taken_id_needs_force_which_also_removes_the_image_that_would_hide_the_new_one() {
    let file = classic(&[spin(400, [7, -1, 2, 2, 1, 1]), rled(7, 2, 1)]);
    let chosen = |id| ResourceOptions { id: Some(id), image_id: Some(7), pict: true, merge: true };
    assert!(
        merged(&file, chosen(400), false).unwrap_err().message.ends_with("already has spïn 400")
    );
    assert!(merged(&file, chosen(401), false).unwrap_err().message.ends_with("already has rlëD 7"));
    let document = open(&[("plug", merged(&file, chosen(400), true).unwrap())]);
    assert_eq!((listed(&document), pixels(&document, "400")), (vec!["spin-400"], vec![RED]));
}

#[test]
fn an_image_id_is_taken_by_an_image_of_any_type_and_by_a_record_that_uses_it() {
    let users = [spin(128, [30000, 30001, 2, 2, 1, 1]), shan(1, &[(22, 30002)])];
    let file = classic(&[&users[..], &[bitmap(30000, &["#"])]].concat());
    for (id, owner) in [
        (30000, "has PICT 30000"),
        (30001, "has spïn 128, which uses image 30001"),
        (30002, "has shän 128, which uses image 30002"),
    ] {
        let chosen = ResourceOptions { image_id: Some(id), ..ResourceOptions::default() };
        let message = &merged(&file, chosen, false).unwrap_err().message;
        assert!(message.ends_with(owner), "{message}");
    }
    let document = open(&[("plug", merged(&file, ResourceOptions::default(), false).unwrap())]);
    assert!(fact(&document, "129", "sprites").contains("30003"));
}
