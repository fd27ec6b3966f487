//! A small faulty input for each rule, and what `check` says about it.

use insta::assert_snapshot;

use crate::support::*;

fn binary(resources: &[Resource]) -> String {
    lines(&plug_in(resources).findings())
}

fn text(source_text: &str) -> String {
    lines(&source(source_text).findings())
}

/// The findings about a `spïn` for each of `bodies`, one to a line from line 2.
fn fields(bodies: &[&str]) -> String {
    let resources: Vec<_> = bodies.iter().map(|body| format!("new {{ {body} }}\n")).collect();
    text(&format!("declare SpriteAnimation {{\n{}}}", resources.concat()))
}

fn refusal(name: &'static str, bytes: &[u8]) -> String {
    lines(&[read(&[(name, bytes.to_vec())], name, &checking()).err().unwrap()])
}

#[test]
fn damaged_plug_in() {
    let mut file = classic(&[spin(400, [0; 6]), spin(401, [0; 6])]);
    let cut = refusal("cut", &file[..270]);
    file[257] = 1;
    assert_snapshot!(cut + &lines(&open(&[("plug.ndat", file)]).findings()));
}

#[test]
fn packed_plug_in() {
    let binhex = refusal("a.hqx", b"(This file must be converted with BinHex 4.0)");
    assert_snapshot!(refusal("a.sit", b"StuffIt (c)1997") + &binhex + &refusal("Plug", b""));
}

#[test]
fn compressed_resource() {
    let mut file = classic(&[spin(400, [0; 6])]);
    let flags = file.len() - 8;
    file[flags] = 1;
    assert_snapshot!(lines(&open(&[("plug.ndat", file)]).findings()));
}

#[test]
fn record_length() {
    assert_snapshot!(binary(&[
        ("spïn", 400, vec![0; 10]),
        ("spïn", 401, vec![0; 14]),
        ("shän", 128, vec![0; 70])
    ]));
}

#[test]
fn grid_mismatch() {
    assert_snapshot!(binary(&[
        rled(7, 2, 6),
        spin(400, [7, -1, 2, 3, 3, 2]),
        spin(401, [7, -1, 2, 2, 3, 3]),
        bitmap(8, &["#.#.#."]),
        spin(402, [8, 8, 4, 1, 2, 1]),
        spin(403, [8, 8, 2, 1, 1, 3]),
    ]));
}

fn with_mask(mask: &[Resource]) -> String {
    let picture = bitmap(7, &["####", "#.##", "##.#", "####"]);
    binary(&[&[spin(400, [7, 8, 4, 4, 1, 1]), picture], mask].concat())
}

#[test]
fn missing_mask() {
    assert_snapshot!(with_mask(&[]));
}

#[test]
fn mask_size() {
    assert_snapshot!(with_mask(&[bitmap(8, &["#..#"])]));
}

#[test]
fn inverted_mask() {
    assert_eq!(with_mask(&[bitmap(8, &["####", "#..#", "#..#", "####"])]), "");
    assert_eq!(with_mask(&[bitmap(8, &["...."; 4])]), "");
    let inverted = with_mask(&[bitmap(8, &["....", ".##.", ".##.", "...."])]);
    assert_snapshot!(inverted + &with_mask(&[bitmap(8, &["####"; 4])]));
}

#[test]
fn lone_rle8() {
    let (record, twin) = (spin(400, [7, -1, 2, 2, 1, 1]), ("rlë8", 7, rled(7, 2, 1).2));
    assert_eq!(binary(&[record.clone(), twin.clone(), rled(7, 2, 1)]), "");
    assert_snapshot!(binary(&[record, twin]));
}

#[test]
fn damaged_images() {
    let mut cut = bitmap(7, &["#.", ".#"]);
    cut.2.truncate(cut.2.len() - 4);
    assert_snapshot!(binary(&[
        tokens(1, &[0x0500_0000]),
        tokens(2, &[0x0300_0002]),
        tokens(3, &[0x0100_0000, 0x0300_0008]),
        tokens(4, &[0x0100_0000; 3]),
        tokens(5, &[0x0100_0000, 0x0300_0001]),
        tokens(6, &[0x0100_0000, 0x0200_0004]),
        cut,
        rled(8, 0, 1),
    ]));
}

#[test]
fn field_out_of_range() {
    let stored = binary(&[
        spin(400, [7, -1, -2, 2, 1, 1]),
        spin(401, [8, 8, 0, 1, 1, 1]),
        bitmap(8, &["#"]),
        shan(1, &[(10, 40)]),
    ]);
    assert_snapshot!(stored + &fields(&["sprites = #40000; size = 1 1; tiles = 1 1;"]));
}

#[test]
fn repeated_resource_id() {
    let resource = "new (#400) { sprites = #7; size = 1 1; tiles = 1 1; }\n";
    let declared = text(&format!("declare SpriteAnimation {{\n{resource}{resource}}}"));
    assert_snapshot!(binary(&[rled(7, 2, 1), rled(7, 2, 1)]) + &declared);
}

#[test]
fn repeated_field() {
    assert_snapshot!(fields(&["sprites = #7; size = 1 1; tiles = 1 1; size = 2 2;"]));
}

#[test]
fn ship_frames() {
    let ship = shan(2, &[(22, 1400), (30, 1600), (64, 1800)]);
    assert_snapshot!(binary(&[
        ship,
        rled(1000, 2, 8),
        rled(1400, 2, 4),
        rled(1600, 2, 9),
        rled(1800, 2, 4)
    ]));
}

#[test]
fn missing_import() {
    assert_snapshot!(text(r#"@import "@spath/ships.kdl";"#));
}

#[test]
fn nested_sprite() {
    assert_snapshot!(text(
        r#"@type Weapon : "wëap" { template { CSTR a; }; field("Shot") { a as SpriteAnimation&; }; };
        declare Weapon { new { Shot = new { sprites = #7; }; }; };"#
    ));
}

#[test]
fn faulty_values() {
    assert_snapshot!(fields(&[
        "sprites = #7; size = 1 1; tile = 1 1;",
        "sprites = #7; size = 1 1;",
        "sprites = #7; size = 1; tiles = 1 1;",
        "sprites = #7; size = 1 1 1; tiles = 1 1;",
        "sprites = #7; size = 1, 1; tiles = 1 1;",
        "sprites = #7; size = 1.5 1; tiles = 1 1;",
        "sprites = #7; size = $(1 / 0) 1; tiles = 1 1;",
        "sprites = #7; size = $(4 -1) 1; tiles = 1 1;",
        "sprites = $ids; size = 1 1; tiles = 1 1;",
        "sprites = \"7\"; size = 1 1; tiles = 1 1;",
        "sprites = #7 size = 1 1; tiles = 1 1;",
    ]));
}

#[test]
fn faulty_structure() {
    let sources = [
        "declare Ship { new { a = \"b; } }",
        "declare Ship { new (#1 { } }",
        "declare Ship { } }",
        "declar Ship { }",
        "declare SpriteAnimaton { }",
    ];
    assert_snapshot!(sources.map(text).concat());
}

#[test]
fn faulty_art() {
    let source = r#"declare RLESprite {
        new { PNG = import "a.png" "b.png"; };
        new { PNG = import "a.png" "c.png"; };
    };"#;
    let files = [
        ("main.kdl", source.into()),
        ("a.png", plain_png(1, 1, RED)),
        ("b.png", plain_png(2, 1, RED)),
    ];
    assert_snapshot!(lines(&open(&files).findings()));
}
