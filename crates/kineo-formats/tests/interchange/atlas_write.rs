use std::path::{Path, PathBuf};

use ::aseprite::{AsepriteFile, ColorMode, LoopDirection, Pixels};
use insta::assert_snapshot;
use kineo::Time;
use kineo_formats::{Cut, Document, Job, Location, Options, Output, Target};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::Value;

use crate::aseprite::{bytes, strip, with_slice};
use crate::support::{animations, film, findings, loops, millis, open, picture, png, read};

fn written_to(document: &Document, out: &str) -> Output {
    let atlas = Target::implied_by(Path::new("any.JSON")).unwrap();
    atlas.write(&Job::new(document, &Options::default(), Path::new(out))).unwrap()
}

fn written(document: &Document) -> Output {
    written_to(document, "out.json")
}

fn read_back(output: &Output) -> Document {
    let files = output.files.iter().map(|(path, bytes)| (path.to_str().unwrap(), bytes.clone()));
    open(&files.collect::<Vec<_>>())
}

fn sheet(drawing: &str, width: u32, fps: f64) -> Document {
    let cut = Cut { size: Some((width, picture(drawing).height())), ..Cut::default() };
    let options = Options { cut, frame_time: Time::per_frame(fps), ..Options::default() };
    read(&[("sheet.png", png(drawing))], &options).unwrap()
}

/// Cels of any size, place and alpha, some of them blank or alike, with tags of every kind.
fn artwork() -> impl Strategy<Value = AsepriteFile> {
    let pixel = prop_oneof![Just([0; 4]), Just([255; 4]), any::<[u8; 4]>()];
    let cel = (1..5u16, prop::collection::vec(pixel, 16), -3..6i16, -3..6i16, 1..500u16);
    let tag = ("[a-c\"/\\\\é.]{1,3}", 0..8usize, 0..8usize, 0..4usize, 0..3u16);
    let parts =
        (1..8u16, 1..8u16, prop::collection::vec(cel, 1..8), prop::collection::vec(tag, 0..4));
    parts.prop_map(|(width, height, cels, tags)| {
        use LoopDirection::{Forward, PingPong, PingPongReverse, Reverse};
        let mut file = AsepriteFile::new(width, height, ColorMode::Rgba);
        let layer = file.add_layer("art");
        for (side, pixels, x, y, millis) in &cels {
            let data = pixels[..usize::from(side * side)].concat();
            let frame = file.add_frame(*millis);
            file.set_cel(layer, frame, Pixels { data, width: *side, height: *side }, *x, *y)
                .unwrap();
        }
        for (name, a, b, direction, repeat) in tags {
            let (a, b) = (a % cels.len(), b % cels.len());
            let direction = [Forward, Reverse, PingPong, PingPongReverse][direction];
            file.add_tag_with(&name, a.min(b)..=a.max(b), direction, repeat).unwrap();
        }
        file
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn what_is_written_reads_back_as_the_same_pictures_at_the_same_times(file in artwork().prop_map(|file| bytes(&file))) {
        let original = open(&[("art.aseprite", file)]);
        let output = written(&original);
        prop_assert_eq!(&output.diagnostics, &[]);
        prop_assert_eq!(&output.files, &written(&original).files);

        let copy = read_back(&output);
        prop_assert_eq!(findings(&copy), "");
        prop_assert_eq!(animations(&copy), animations(&original));
        for name in animations(&original) {
            prop_assert_eq!(film(&copy, &name), film(&original, &name));
            prop_assert_eq!(loops(&copy, &name), loops(&original, &name));
        }
    }
}

#[test]
fn the_json_reads_as_a_packer_would_write_it() {
    let mut file = strip("rg");
    file.add_tag_with("once", 1..=1, LoopDirection::Forward, 1).unwrap();
    let output = written(&open(&[("art.ase", bytes(&file))]));
    assert_snapshot!(str::from_utf8(&output.files[0].1).unwrap());
}

#[test]
fn a_figure_that_only_moves_is_stored_once_with_its_edges_extruded() {
    let output = written(&sheet("rg...rg./........", 4, 10.0));
    let image = image::load_from_memory(&output.files[1].1).unwrap().into_rgba8();
    assert_eq!(image, picture("rrgg/rrgg/rrgg"));
}

#[test]
fn neighbours_are_kept_apart_by_a_transparent_gap() {
    let image = image::load_from_memory(&written(&sheet("rg", 1, 10.0)).files[1].1).unwrap();
    assert_eq!(image.into_rgba8(), picture("rrr/rrr/rrr/.../.../ggg/ggg/ggg"));
}

#[test]
fn times_are_rounded_so_that_their_total_holds_and_the_loss_is_listed() {
    let output = written(&sheet("rgb", 1, 30.0));
    assert_eq!(millis(&read_back(&output), "all"), [33.0, 34.0, 33.0]);
    assert_snapshot!(output.diagnostics[0], @"warning[lost-in-conversion]: `sheet`: its frame times are rounded to whole milliseconds");
}

#[test]
fn a_pivot_comes_back_as_the_same_point() {
    let atlas = r#"{ "frames": [{ "frame": { "x": 0, "y": 0, "w": 4, "h": 1 }, "pivot": { "x": 0.25, "y": 1 } }] }"#;
    let copy = read_back(&written(&open(&[("a.json", atlas.into()), ("a.png", png(".rg."))])));
    let anchor = copy.entries[0].player(None).unwrap().pose().anchor.unwrap();
    assert_eq!((anchor.x, anchor.y), (1.0, 1.0));
}

#[test]
fn several_sprites_share_one_atlas_under_their_ids() {
    let folder =
        Location::in_memory([("a.ase", bytes(&strip("r"))), ("b.ase", bytes(&strip("gr")))]);
    let output = written(&kineo_formats::read(folder, &Options::default()).unwrap());
    let atlas: Value = serde_json::from_slice(&output.files[0].1).unwrap();
    assert_eq!(atlas["animations"], serde_json::json!({ "a/all": ["0"], "b/all": ["1", "2"] }));
    assert_eq!(atlas["frames"]["0"]["frame"], atlas["frames"]["2"]["frame"]);
}

#[test]
fn an_output_that_names_neither_file_is_a_folder() {
    let paths = |out| {
        written_to(&sheet("r", 1, 10.0), out)
            .files
            .into_iter()
            .map(|(path, _)| path)
            .collect::<Vec<_>>()
    };
    assert_eq!(paths("dist"), ["dist/sheet.json", "dist/sheet.png"].map(PathBuf::from));
    assert_eq!(paths("hero.png"), ["hero.json", "hero.png"].map(PathBuf::from));
}

#[test]
fn boxes_and_the_movement_of_an_anchor_are_listed_as_lost() {
    let output = written(&open(&[("art.ase", bytes(&with_slice()))]));
    let losses: Vec<_> = output.diagnostics.iter().map(|loss| loss.message.as_str()).collect();
    assert_snapshot!(losses.join("\n"), @"
    `art`: its boxes are dropped
    `art`: the anchor of `all` stays where it is in the first frame
    ");
}
