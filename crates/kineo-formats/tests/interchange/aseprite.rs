use ::aseprite::{
    AsepriteFile, BlendMode, CelOptions, Color, ColorMode, LayerOptions, LayerRef, LoopDirection,
    Pixels, Slice, SliceKey, Tileset, TilesetData, TilesetFlags,
};
use insta::assert_snapshot;
use kineo::{Time, Vec3};
use kineo_formats::{Document, Options};

use crate::support::{
    animations, drawings, film, findings, loops, millis, open, picture, refusal,
    refusals_when_damaged,
};

pub(crate) fn bytes(file: &AsepriteFile) -> Vec<u8> {
    let mut bytes = Vec::new();
    file.write_to(&mut bytes).unwrap();
    bytes
}

/// A sprite of one pixel, with a frame for each letter. Frame N lasts N + 1 tenths of a second.
pub(crate) fn strip(letters: &str) -> AsepriteFile {
    let mut file = AsepriteFile::new(1, 1, ColorMode::Rgba);
    let layer = file.add_layer("art");
    for (letter, millis) in letters.chars().zip((100..).step_by(100)) {
        let frame = file.add_frame(millis);
        file.set_cel(layer, frame, pixels(&letter.to_string()), 0, 0).unwrap();
    }
    file
}

fn pixels(drawing: &str) -> Pixels {
    let picture = picture(drawing);
    Pixels {
        width: picture.width() as u16,
        height: picture.height() as u16,
        data: picture.into_raw(),
    }
}

fn blank(width: u16, height: u16, mode: ColorMode) -> AsepriteFile {
    let mut file = AsepriteFile::new(width, height, mode);
    file.add_frame(100);
    file
}

fn paint(file: &mut AsepriteFile, options: LayerOptions, drawing: &str) -> LayerRef {
    let layer = file.add_layer_with("layer", options);
    file.set_cel(layer, 0, pixels(drawing), 0, 0).unwrap();
    layer
}

fn opened(file: &AsepriteFile) -> Document {
    open(&[("art.aseprite", bytes(file))])
}

fn first_pixel(bytes: Vec<u8>) -> [u8; 4] {
    film(&open(&[("art.ase", bytes)]), "all").unwrap()[0].0.get_pixel(0, 0).0
}

fn tilemap(data: TilesetData, entries: Vec<u32>) -> AsepriteFile {
    let mut file = blank(8, 2, ColorMode::Rgba);
    let embedded = matches!(data, TilesetData::Embedded { .. });
    file.add_tileset(Tileset {
        id: 0,
        flags: TilesetFlags(if embedded { 6 } else { 5 }),
        name: "ground".into(),
        tile_count: 2,
        tile_width: 2,
        tile_height: 2,
        base_index: 1,
        data,
        user_data: None,
        tile_user_data: Vec::new(),
    });
    let layer = file.add_tilemap_layer("map", 0);
    file.set_tilemap_cel(layer, 0, entries, 4, 1, 0, 0).unwrap();
    file
}

fn tiles() -> TilesetData {
    TilesetData::Embedded { pixels: pixels("../../rg/bw").data, original_compressed: None }
}

pub(crate) fn with_slice() -> AsepriteFile {
    let mut file = strip("rgbw");
    let key = |frame, x, width| SliceKey {
        frame,
        x,
        y: 2,
        width,
        height: 4,
        nine_patch: None,
        pivot: Some((1, 1)),
    };
    let keys = vec![key(1, 5, 3), key(2, 7, 3), key(3, 0, 0)];
    file.add_slice(Slice {
        name: "hurt".into(),
        keys,
        has_nine_patch: false,
        has_pivot: true,
        user_data: None,
    });
    file
}

#[test]
fn each_tag_is_an_animation_and_all_comes_last() {
    let mut file = strip("rgb");
    file.add_tag("fall", 1..=2, LoopDirection::Forward).unwrap();
    file.add_tag("fall", 0..=0, LoopDirection::Forward).unwrap();
    let document = opened(&file);
    assert_eq!(animations(&document), ["fall", "fall_2", "all"]);
    assert_eq!(millis(&document, "fall"), [200.0, 300.0]);
    assert_eq!(drawings(&document, "all"), ["r", "g", "b"]);
    assert_eq!(findings(&document), "");
}

#[test]
fn a_repeat_counts_passes_and_a_turn_is_never_doubled() {
    use LoopDirection::{Forward, PingPong, PingPongReverse, Reverse};
    let table = [
        (Forward, ["rgb", "rgb", "rgbrgb", "rgbrgbrgb"]),
        (Reverse, ["bgr", "bgr", "bgrbgr", "bgrbgrbgr"]),
        (PingPong, ["rgbg", "rgb", "rgbgr", "rgbgrgb"]),
        (PingPongReverse, ["bgrg", "bgr", "bgrgb", "bgrgbgr"]),
    ];
    for (direction, orders) in table {
        for (repeat, order) in (0..).zip(orders) {
            let mut file = strip("rgb");
            file.add_tag_with("tag", 0..=2, direction, repeat).unwrap();
            let document = opened(&file);
            assert_eq!(drawings(&document, "tag").concat(), order);
            assert_eq!(loops(&document, "tag"), repeat == 0);
        }
    }
}

#[test]
fn hidden_layers_reference_layers_and_the_children_of_hidden_groups_are_not_drawn() {
    let mut file = blank(1, 1, ColorMode::Rgba);
    let hidden = || LayerOptions { visible: false, ..LayerOptions::default() };
    paint(&mut file, LayerOptions::default(), "r");
    paint(&mut file, hidden(), "g");
    paint(&mut file, LayerOptions { reference_layer: true, ..LayerOptions::default() }, "b");
    let group = file.add_group_with("group", hidden());
    let child = file.add_layer_in("child", group);
    file.set_cel(child, 0, pixels("w"), 0, 0).unwrap();
    assert_eq!(drawings(&opened(&file), "all"), ["r"]);
}

#[test]
fn a_group_has_an_opacity_only_where_the_file_blends_groups_as_one() {
    let mut file = blank(1, 1, ColorMode::Rgba);
    let group =
        file.add_group_with("group", LayerOptions { opacity: 128, ..LayerOptions::default() });
    for drawing in ["r", "g"] {
        let child = file.add_layer_in("child", group);
        file.set_cel(child, 0, pixels(drawing), 0, 0).unwrap();
    }
    let mut bytes = bytes(&file);
    assert_eq!(first_pixel(bytes.clone()), [0, 255, 0, 255]);
    bytes[14] |= 2;
    assert_eq!(first_pixel(bytes), [0, 255, 0, 128]);
}

#[test]
fn a_blend_mode_acts_on_what_lies_beneath_and_on_nothing_else() {
    let mut file = blank(3, 1, ColorMode::Rgba);
    paint(&mut file, LayerOptions::default(), "wr.");
    paint(
        &mut file,
        LayerOptions { blend_mode: BlendMode::Multiply, ..LayerOptions::default() },
        "ggg",
    );
    assert_eq!(drawings(&opened(&file), "all"), ["gkg"]);
}

#[test]
fn a_z_index_lifts_a_cel_over_later_layers() {
    let mut file = blank(1, 1, ColorMode::Rgba);
    let low = file.add_layer("low");
    file.set_cel_with(
        low,
        0,
        CelOptions { pixels: pixels("r"), z_index: 1, ..CelOptions::default() },
    )
    .unwrap();
    paint(&mut file, LayerOptions::default(), "g");
    assert_eq!(drawings(&opened(&file), "all"), ["r"]);
}

#[test]
fn a_linked_cel_keeps_its_place_and_a_missing_one_keeps_its_time() {
    let mut file = blank(2, 1, ColorMode::Rgba);
    let layer = file.add_layer("art");
    file.set_cel(layer, 0, pixels("kk/rg"), -1, -1).unwrap();
    file.add_frame(100);
    let third = file.add_frame(100);
    file.set_linked_cel(layer, third, 0).unwrap();
    assert_eq!(drawings(&opened(&file), "all"), ["g.", "..", "g."]);
}

#[test]
fn the_transparent_index_is_a_colour_on_the_background_layer() {
    for (background, drawing) in [(false, "r."), (true, "rg")] {
        let mut file = blank(2, 1, ColorMode::Indexed);
        let colour = |r, g| Color { r, g, b: 0, a: 255, name: None };
        file.set_palette(&[colour(255, 0), colour(0, 255)]).unwrap();
        file.set_transparent_index(1);
        let layer =
            file.add_layer_with("art", LayerOptions { background, ..LayerOptions::default() });
        file.set_cel(layer, 0, Pixels { data: vec![0, 1], width: 2, height: 1 }, 0, 0).unwrap();
        assert_eq!(drawings(&opened(&file), "all"), [drawing]);
    }
}

#[test]
fn tiles_are_flipped_across_down_and_diagonally() {
    let file = tilemap(tiles(), vec![0, 1 | 1 << 29, 1 | 1 << 30, 1 | 1 << 31]);
    assert_eq!(drawings(&opened(&file), "all"), ["..grbwrb/..wbrggw"]);
}

#[test]
fn a_tileset_in_another_file_is_reported() {
    let external = TilesetData::External { external_file_id: 1, tileset_id_in_external: 0 };
    let files = [("map.aseprite", bytes(&tilemap(external, vec![1; 4])))];
    assert_snapshot!(findings(&open(&files)), @"map.aseprite: error[missing-image]: the tileset `ground` is kept in another file (save the tiles with the sprite)");
}

#[test]
fn a_slice_is_a_box_from_its_first_key_until_it_is_hidden_and_changes_no_pixel() {
    let document = opened(&with_slice());
    assert_eq!(drawings(&document, "all"), ["r", "g", "b", "w"]);
    let at = |millis| {
        let mut player = document.entries[0].player(None).unwrap();
        player.advance(Time::from_millis(millis));
        let pose = player.pose();
        (pose.boxes.first().map(|found| (found.position.x, found.size)), pose.anchor.unwrap().x)
    };
    let size = Vec3::new(3.0, 4.0, 0.0);
    let expected = [(None, 6.0), (Some((5.0, size)), 6.0), (Some((7.0, size)), 8.0), (None, 8.0)];
    assert_eq!([0, 100, 300, 600].map(at), expected);
}

#[test]
fn a_canvas_or_a_cel_of_gigabytes_is_refused_before_it_is_unpacked() {
    let mut file = blank(1, 1, ColorMode::Rgba);
    let layer = file.add_layer("art");
    file.set_cel(layer, 0, Pixels { data: vec![0; 4], width: u16::MAX, height: u16::MAX }, 0, 0)
        .unwrap();
    assert_snapshot!(refusal(&[("cel.ase", bytes(&file))], &Options::default()), @"cel.ase: error[too-large]: 4294836225 pixels in the layers of one frame is over the limit of 268435456");
    let canvas = blank(u16::MAX, u16::MAX, ColorMode::Rgba);
    assert_snapshot!(refusal(&[("art.aseprite", bytes(&canvas))], &Options::default()), @"art.aseprite: error[too-large]: 4294836225 pixels in one frame is over the limit of 67108864");
}

#[test]
fn links_cannot_multiply_the_work_without_limit() {
    let mut file = blank(1, 1, ColorMode::Rgba);
    let layer = file.add_layer("art");
    file.set_cel(layer, 0, Pixels { data: vec![0; 4], width: 10_000, height: 10_000 }, 0, 0)
        .unwrap();
    for _ in 0..20 {
        let frame = file.add_frame(100);
        file.set_linked_cel(layer, frame, 0).unwrap();
    }
    assert_snapshot!(findings(&opened(&file)), @"art.aseprite: error[too-large]: 1100000000 pixels in all layers is over the limit of 1073741824");
}

#[test]
fn a_file_that_is_cut_short_says_where() {
    let files = [("cut.ase", bytes(&strip("rg"))[..150].to_vec())];
    assert_snapshot!(refusal(&files, &Options::default()), @"cut.ase: error[damaged-image]: cannot decode `cut.ase`: the frame is cut short, at byte 132");
}

#[test]
fn no_damage_makes_the_reader_panic() {
    let mut tagged = with_slice();
    tagged.add_tag("tag", 0..=2, LoopDirection::PingPong).unwrap();
    for file in [tagged, tilemap(tiles(), vec![1; 4])] {
        assert!(refusals_when_damaged("a.ase", &bytes(&file)) > 0);
    }
}
