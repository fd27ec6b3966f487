//! Input that is far past a limit gets an error, in little memory, and never a crash.

use std::io::{Cursor, Write};

use crate::{Scratch, assert_has};

const DEEP: usize = 200_000;

/// Runs a command within 2 GB of address space, where the system can see to that.
#[track_caller]
fn refused(scratch: &Scratch, line: &str) -> String {
    #[cfg(target_os = "linux")]
    let ran = scratch.run_in_shell(r#"ulimit -v 2000000; exec "$@""#, line);
    #[cfg(not(target_os = "linux"))]
    let ran = scratch.run(line);
    let printed = ran.out + &ran.err;
    assert_eq!(ran.status, Some(1), "kineo {line}\n{printed}");
    assert!(printed.len() < 5000, "kineo {line} printed {} bytes", printed.len());
    printed
}

fn nested(before: &str, open: &str, inner: &str, close: &str, after: &str) -> String {
    [before, &open.repeat(DEEP), inner, &close.repeat(DEEP), after].concat()
}

#[test]
fn deep_nesting_and_long_chains_of_operators() {
    let scratch = Scratch::new();
    let spin = "declare SpriteAnimation { new (#128) { sprites = #1; tiles = 1 1; size = 1 $(";
    for (name, text) in [
        ("tables.lua", nested("return { pos = ", "{", "", "}", "}")),
        ("functions.lua", nested("return { pos = ", "f(function() return ", "1", " end)", "}")),
        ("joins.lua", nested("return { pos = ", "'a' .. ", "'a'", "", "}")),
        ("sums.lua", nested("return { pos = ", "1 + ", "1", "", "}")),
        ("signs.lua", nested("return { pos = ", "not ", "1", "", "}")),
        ("lists.json", nested(r#"{ "DOCTYPE": "MULTI_DIR_ANIMATION", "SUB": "#, "[", "", "]", "}")),
        ("lists.kineo.toml", nested("version = 1\nsheets = ", "[", "", "]", "")),
        ("keys.kineo.toml", nested("version = 1\n", "a.", "a = 1", "", "")),
        ("brackets.kdl", nested(spin, "(", "1", ")", "); } }")),
        ("signs.kdl", nested(spin, "~", "1", "", "); } }")),
        ("sums.kdl", nested(spin, "1 + ", "1", "", "); } }")),
    ] {
        scratch.write(name, text);
        assert_has(&refused(&scratch, &format!("check {name}")), name);
    }
}

#[test]
fn texts_of_millions_of_tiny_values() {
    let scratch = Scratch::new();
    for (name, before, each, count) in [
        ("tables.kineo.toml", "version = 1\nsheets = [", "{a.a.a.a=1},", 300_000),
        ("lists.json", r#"{ "DOCTYPE": "MULTI_DIR_ANIMATION", "SUB": ["#, "[0],", 1_100_000),
        ("numbers.lua", "return { pos = {", "1,", 300_000),
        ("tokens.kdl", "", ";", 2_100_000),
        ("faults.kdl", "", "@const;", 11_000),
    ] {
        scratch.write(name, [before, &each.repeat(count)].concat());
        assert_has(&refused(&scratch, &format!("check {name}")), "too-large");
    }
}

#[test]
fn a_finding_far_into_a_minified_file_has_its_column() {
    let scratch = Scratch::new();
    scratch.write("long.json", format!(r#"{{"SUB":["{}" ?]}}"#, "é".repeat(50_000)));
    assert_has(&refused(&scratch, "check long.json"), "long.json:1:50012");
}

#[test]
fn a_skim_of_two_billion_cells_a_side() {
    let scratch = Scratch::new();
    scratch.write("huge.lua", "{ pos = { include = { { x1 = 0, x2 = 2e9, y1 = 0, y2 = 2e9 } } } }");
    assert_has(&refused(&scratch, "frames huge.lua"), "too-large");
    refused(
        &scratch,
        "frames examples/art/coin.png --size 16x16 --include 0,0..2000000000,2000000000",
    );
}

#[test]
fn a_template_that_holds_itself() {
    let scratch = Scratch::new();
    scratch.write("loop.json", r#"{ "jsonTEMPLATES": { "a": { "SUB": [{ "jsonINSTANCE": "a" }] } }, "SUB": [{ "jsonINSTANCE": "a" }] }"#);
    assert_has(&refused(&scratch, "check loop.json"), "loop.json");
}

#[test]
fn a_file_that_imports_itself_is_read_once() {
    let scratch = Scratch::new();
    scratch.write("loop.kdl", r#"@import "@spath/loop.kdl"; declare SpriteAnimation { new (#128) { sprites = #1; size = 1 1; tiles = 1 1; } }"#);
    assert_eq!(scratch.json("info loop.kdl")["sprites"].as_array().unwrap().len(), 1);
}

#[test]
fn headers_that_claim_gigabytes() {
    let scratch = Scratch::new();
    let mut png = Vec::new();
    drop(
        png::Encoder::new(&mut png, 60_000, 60_000)
            .write_header()
            .unwrap()
            .write_chunk(png::chunk::IDAT, &[0; 16]),
    );
    scratch.write("huge.png", png);

    let mut aseprite = scratch.read("examples/art/campfire.aseprite");
    aseprite[8..12].fill(0xFF);
    scratch.write("huge.aseprite", aseprite);

    scratch.ok("convert examples/art/coin.png --size 16x16 -o coin.rez");
    let mut plugin = scratch.read("coin.rez");
    let header =
        plugin.windows(10).position(|bytes| bytes == [0, 16, 0, 16, 0, 16, 0, 0, 0, 8]).unwrap();
    plugin[header..header + 4].fill(0xFF);
    scratch.write("huge.rez", plugin);

    for name in ["huge.png", "huge.aseprite", "huge.rez"] {
        assert_has(&refused(&scratch, &format!("render {name} -o out.gif")), "too-large");
    }
}

#[test]
fn an_archive_that_claims_to_unpack_to_gigabytes() {
    let scratch = Scratch::new();
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("assets/data/animations/a.json", zip::write::SimpleFileOptions::default())
        .unwrap();
    zip.write_all(&[b' '; 1 << 16]).unwrap();
    let mut bytes = zip.finish().unwrap().into_inner();
    let unpacked_size = bytes.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap() + 24;
    bytes[unpacked_size + 3] = 0xF0;
    scratch.write("huge.ccmod", bytes);
    assert_has(&refused(&scratch, "info huge.ccmod"), "too-large");
}

#[test]
fn output_that_would_be_enormous() {
    let scratch = Scratch::new();
    for options in [
        "--scale 60000 -o out.gif",
        "--scale 4000000000 -o {frame}.png",
        "--duration 1e8 -o out.webp",
    ] {
        assert_has(
            &refused(&scratch, &format!("render examples/art/coin.png --size 16x16 {options}")),
            "too-large",
        );
    }
    assert_eq!(scratch.files(), [""; 0]);
}

#[cfg(unix)]
#[test]
fn a_folder_that_links_to_itself_is_read_once() {
    let scratch = Scratch::new();
    std::os::unix::fs::symlink("..", scratch.path("examples/crosscode/assets/again")).unwrap();
    assert_eq!(scratch.json("info examples/crosscode")["sprites"].as_array().unwrap().len(), 1);
}

/// Inputs on which fuzzing once found a crash.
#[test]
fn what_fuzzing_found() {
    let scratch = Scratch::new();
    for (name, content, cause) in [
        ("backtick.lua", "return { pos = `a` }", "a stray backtick"),
        ("recovery.lua", "return { pos = 'a\n'`' }", "invalid Lua"),
    ] {
        scratch.write(name, content);
        assert_has(&refused(&scratch, &format!("check {name}")), cause);
    }
}

#[test]
fn a_sheet_that_is_too_large_to_cut_up_is_refused_before_it_is_decoded() {
    let scratch = Scratch::new();
    let mut png = Vec::new();
    let mut writer = png::Encoder::new(&mut png, 16_384, 16_384).write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &[0; 16]).unwrap();
    drop(writer);
    scratch.write("wide.png", png);
    let printed = refused(&scratch, "convert wide.png --tiles 16x16 --to crosscode -o out");
    assert_has(&printed, "pixels in one sheet");
}
