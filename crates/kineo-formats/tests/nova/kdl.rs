use kineo_formats::Options;

use crate::support::*;

const EARLY: &str = r#"@out { "building" }
declare SpriteAnimation {
    new (name = "Buoy ` {", id = #128) {
        tiles = 6 6; ` across, then down
        size = 50 40;
        sprites = #7;
    }
}"#;

/// A declaration of one `spïn` whose width is `width`.
fn with_width(width: &str) -> String {
    format!(
        "declare SpriteAnimation {{ new (#1) {{ sprites = #7; size = {width} 1; tiles = 1 1; }}; }};"
    )
}

#[test]
fn the_early_dialect_has_the_type_built_in() {
    let document = source(EARLY);
    assert_eq!(entry(&document, "128").name, "Buoy ` {");
    assert_eq!(stored(&document, "128"), "7, -1, 50 x 40, 6 x 6");
    assert_eq!(document.findings(), []);
}

#[test]
fn a_file_reads_alike_however_it_was_saved_or_named() {
    let utf16 = format!("\u{FEFF}{EARLY}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows = format!("\u{FEFF}{}", EARLY.replace('\n', "\r\n")).into();
    for file in [("a.KDL", utf16), ("a.kdl", windows), ("a.txt", EARLY.replace('\n', "\r").into())]
    {
        assert_eq!(stored(&open(&[file]), "128"), "7, -1, 50 x 40, 6 x 6");
    }
}

#[test]
fn a_projects_own_type_is_known_by_its_code() {
    let document = source(
        r#"// The dialect of 2023.
        @type Spin : "spïn" {
            assert($id >= #128);
            template { DWRD img; DWRD msk; HWRD w; DWRD h; DWRD nx; DWRD ny; };
            field("Grid") { nx = 1; ny = 1; };
            field("Image") { img as &; msk as & = none [ none = #-1, own = #0x10 ]; };
            field("Frame") { w; h; };
        };
        declare Spin {
            new (#400) { Image = #Picture.7; Frame = 2 3; Grid = 4; };
            new ("Next", #auto) { Image = $id own; Frame = 50% 3; };
        };"#,
    );
    assert_eq!(stored(&document, "400"), "7, -1, 2 x 3, 4 x 1");
    assert_eq!(stored(&document, "Next"), "401, 16, 50 x 3, 1 x 1");
}

#[test]
fn expressions_use_variables_functions_and_the_usual_precedence() {
    let definitions =
        "@const $a = 24; @var $b = a / 8; @var $unused = 1 / 0; @function Add = $1 + $2;";
    for (expression, width) in [
        ("$a", 24),
        ("$(2 + b * 4 - 1 - 1)", 12),
        ("$((1 | 2) << 2 & ~4)", 8),
        ("Add(Add(1, $b), #10)", 14),
    ] {
        let document = source(&format!("{definitions}{}", with_width(expression)));
        assert_eq!(fact(&document, "1", "size"), format!("{width} x 1"));
    }
}

#[test]
fn override_and_duplicate_change_only_the_fields_that_they_give() {
    let document = source(&format!(
        r#"{EARLY} declare SpriteAnimation {{
            duplicate (#128 as #129, "Copy") {{ size = 1 2; }};
            override (#128) {{ masks = #8; }};
            override (#400) {{ size = 1 2; }};
        }};"#
    ));
    assert_eq!(stored(&document, "128"), "7, 8, 50 x 40, 6 x 6");
    assert_eq!(stored(&document, "Copy"), "7, -1, 1 x 2, 6 x 6");
    assert_eq!((listed(&document).len(), document.findings()), (2, vec![]));
}

#[test]
fn a_nested_image_takes_the_files_that_match_in_order() {
    let text = r#"@type Spin : "spïn" {
            template { DWRD a; DWRD b; DWRD c; DWRD d; DWRD e; DWRD f; };
            field("Image") { a as RLESprite&; };
        };
        declare Spin { new (#400) { Image = new { PNG = import "@spath/art/f*.png"; }; }; };"#;
    let art = [("art/f2.png", BLUE), ("art/f1.png", RED), ("art/other.png", WHITE)];
    let art = art.map(|(name, colour)| (name, plain_png(1, 1, colour)));
    let document = open(&[&[("main.kdl", text.into())], &art[..]].concat());
    assert_eq!(
        (fact(&document, "400", "image"), pixels(&document, "400")),
        ("rlëD 128", vec![RED, BLUE])
    );
}

#[test]
fn a_folder_reads_each_import_once_even_in_a_circle() {
    let files = [
        ("a/sprites.kdl", format!(r#"@import "@rpath/main.kdl"; {}"#, with_width("$side")).into()),
        ("a/sizes.kdl", b"@const $side = 9;".to_vec()),
        ("a/all.kdl", br#"@import "@spath/Sizes.kdl"; @import "a\sprites.kdl";"#.to_vec()),
        (
            "main.kdl",
            br#"@import Kestrel; @import { "@spath/a/all.kdl" } @import "a/all.kdl";"#.to_vec(),
        ),
    ];
    let document = read(&files, "", &checking()).unwrap();
    assert_eq!((listed(&document), fact(&document, "1", "size")), (vec!["spin-1"], "9 x 1"));
    assert_eq!(document.findings(), []);
}

#[test]
fn all_else_is_skipped_and_counted() {
    let document = source(&format!(
        r#"@project "It's }}"; @type Ship : "shïp" {{ template {{ CSTR name; }}; }};
        declare Ship {{ new {{ name = "}} declare"; }}; new (#9) {{ odd = a ? b : c; }}; }};
        @example declare SpriteAnimation {{ new {{ }}; }};
        component "Scripts" {{ files ("x") {{ "a.lua"; }}; }}; {EARLY}"#
    ));
    assert_eq!((listed(&document), document.findings()), (vec!["spin-128"], vec![]));
    assert_eq!(
        document.diagnostics[0].message,
        "skipped what is not a sprite: 2 `Ship`, 1 `component`"
    );
}

#[test]
fn endless_nesting_and_recursion_meet_a_limit() {
    let doubling: String =
        (0..60).map(|n| format!("@function F{} = F{n}() + F{n}();", n + 1)).collect();
    let nested_type = r#"@type S : "spïn" { template { DWRD a; }; field("a") { a as S&; }; };"#;
    for text in [
        with_width(&format!("${}1{}", "(".repeat(200_000), ")".repeat(200_000))),
        with_width(&format!("{}1", "~".repeat(200_000))),
        format!("@function F = F(); {}", with_width("F()")),
        format!("@function F0 = 1; {doubling} {}", with_width("F60()")),
        format!(
            "{nested_type} declare S {{ {} 1 {} }}",
            "new { a = ".repeat(9999),
            "; }".repeat(9999)
        ),
    ] {
        let refusal = read(&[("a.kdl", text.into())], "a.kdl", &Options::default()).err().unwrap();
        assert_eq!(refusal.rule.code, "too-large");
    }
}

#[test]
fn a_source_that_is_cut_anywhere_gives_a_finding_or_fewer_sprites() {
    for (at, _) in EARLY.char_indices() {
        let document = source(&EARLY[..at]);
        assert!(listed(&document).is_empty() || !document.findings().is_empty(), "cut at {at}");
    }
}

#[test]
fn a_project_reads_only_from_the_folders_that_the_user_gave() {
    let top = tempfile::tempdir().unwrap();
    let (project, art) = (top.path().join("project"), top.path().join("art"));
    let main = r#"@import "@spath/../art/more.kdl";
        declare Picture { new (#7) { PNG = import "@spath/../art/dot.png"; }; };"#;
    for (folder, name, bytes) in [
        (&project, "main.kdl", main.into()),
        (&art, "more.kdl", with_width("1").into_bytes()),
        (&art, "dot.png", plain_png(1, 1, RED)),
    ] {
        std::fs::create_dir_all(folder).unwrap();
        std::fs::write(folder.join(name), bytes).unwrap();
    }
    let refusals = |input: &std::path::Path, with: Vec<_>| {
        let findings =
            kineo_formats::open(input, &Options { with, ..checking() }).unwrap().findings();
        findings.iter().filter(|it| it.rule.code == "import-outside-project").count()
    };
    assert_eq!(refusals(&project, vec![]), 2);
    assert_eq!(refusals(&project.join("main.kdl"), vec![]), 2);
    assert_eq!(refusals(&project, vec![art]), 0);
    assert_eq!(refusals(top.path(), vec![]), 0);
}
