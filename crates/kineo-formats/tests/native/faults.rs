//! What a faulty file is told.

use insta::assert_snapshot;

use crate::{HEAD, findings, read};

/// The findings about each of several files that start with [`HEAD`], of which each has some.
fn about(rests: &[&str]) -> String {
    let reports = rests.iter().map(|rest| findings(&read(format!("{HEAD}{rest}"))));
    let reports = reports.inspect(|report| assert!(!report.is_empty()));
    reports.flatten().collect::<Vec<_>>().join("\n")
}

fn only_code(text: String) -> &'static str {
    let findings = read(text).findings();
    assert_eq!(findings.len(), 1, "{findings:?}");
    findings[0].rule.code
}

#[test]
fn a_newer_version_is_all_that_is_said_about_a_file() {
    assert_snapshot!(findings(&read("version = 2\nbones = true")).join("\n"));
}

#[test]
fn a_file_without_a_version_or_animations_is_told_so() {
    let files = ["", "version = 1\n[animations]", "version = 1\n[animations.a\n"];
    assert_snapshot!(files.map(|text| findings(&read(text)).join("\n")).join("\n"));
}

#[test]
fn every_unknown_key_is_reported_with_a_suggestion() {
    assert_snapshot!(about(&[
        "colums = 2\nlooks = 1\n[animations.a]\nframes = [{ cel = 1 }]\nFPS = 3"
    ]));
}

#[test]
fn a_value_of_the_wrong_kind_is_told_what_it_should_be() {
    assert_snapshot!(about(&[
        "[animations.a]\nfps = '10'\nrepeat = 'pingpong'\nalpha = nan\npivot = [1]\nframes = [1.5, -1]",
        "[animations.a]\nfps = 10\nseconds = 1\ninclude = [{ x1 = 0, x2 = 1, y1 = 0 }]",
        "[animations.a]\ndirection = ['row', 'col', 'forward']",
        "[animations.a]\nframes = []\n[animations.b]\nseconds = 0\n[animations.c]\ntiming = { 0 = 2 }",
        "[animations.a]\neffects = [{ seconds = 1 }]\n[animations.b]\ncanvas = [0, 0, -1, 1]",
        "[parts.p]\n[animations.a]\n[animations.b]\nlength = 4\nparts.p.keys = [{ frame = 2 }, { frame = 1 }]",
        "[sheets.other]\nimage = 'knight.png'\n[animations.a]\nframes = [0]",
    ]));
}

#[test]
fn facings_must_be_distinct_directions_and_mirror_a_drawn_one() {
    assert_snapshot!(about(&[
        "[animations.a]\nfacings = { left = {} }",
        "[animations.a]\nfacings = { e = {}, 90 = {} }",
        "[animations.a]\nfacings = { w = { mirror = 'w' } }",
        "[animations.a]\nfacings = { e = {}, w = { mirror = 'e', fps = 3 } }",
    ]));
}

#[test]
fn a_name_that_is_not_defined_gets_the_nearest_that_is() {
    assert_snapshot!(about(&[
        "[animations.a]\nsheet = 'knigt'",
        "[parts.head]\n[animations.a]\nlength = 1\nparts.haed = {}",
        "[parts.head.clips.nod]\n[animations.a]\nlength = 1\nparts.head.play = 'shake'",
        "[animations.a]\nfacings = { e = {}, w = { mirror = 'E' } }",
        "[animations.a]\nview = 'back'",
    ]));
}

#[test]
fn nothing_may_lie_past_the_last_frame() {
    assert_snapshot!(about(&[
        "[animations.a]\nframes = [0, 1]\nevents = { 2 = 'step' }",
        "[animations.a]\nframes = [0, 1]\nintro = 2",
        "[parts.p]\n[animations.a]\nlength = 2\nparts.p.keys = [{ frame = 3 }]",
    ]));
}

#[test]
fn what_is_never_shown_is_pointed_out() {
    assert_snapshot!(about(&[
        "[sheets.spare]\nimage = 'knight.png'\n[animations.a]\nsheet = 'knight'",
        "[parts.p]\nframes = [0]\nviews.north = {}\n[animations.a]\nlength = 1\nfacings.n = {}",
    ]));
}

#[test]
fn a_setting_that_does_nothing_is_pointed_out() {
    assert_snapshot!(about(&[
        "[animations.a]\nframes = [0]\nexclude = [[0, 0]]\ntiming = [1, 2]",
        "[animations.a]\ninclude = [[0, 0], [1, 0]]\nexclude = [[2, 0]]\nintro = 1\nrepeat = 'once'",
    ]));
}

#[test]
fn a_drawn_part_that_changes_width_when_mirrored_is_pointed_out() {
    assert_snapshot!(about(&[
        "[parts.p]\nsize = [4, 4]\nframes = [0]\n[animations.a]\nlength = 1\n\
        parts.p.size = [8, 4]\nfacings = { e = {}, w = { mirror = 'e' } }"
    ]));
}

#[test]
fn images_and_cells_are_reported_where_they_are_named() {
    let file =
        |image| HEAD.replace("knight.png", image) + "[animations.a]\nframes = [[0, 0], [4, 0]]";
    let reports = ["Knight.png", "night.png"].map(|image| findings(&read(file(image))).join("\n"));
    assert_snapshot!(reports.join("\n"));
}

#[test]
fn vast_counts_are_refused_before_they_are_built() {
    let many = |count: usize, line: fn(usize) -> String| (0..count).map(line).collect::<String>();
    for rest in [
        "[animations.a]\ninclude = [{ x1 = 0, x2 = 500000000, y1 = 0, y2 = 500000000 }]".to_owned(),
        "[parts.p]\n[animations.a]\nlength = 500000000".to_owned(),
        format!("[animations.a]\nfps = 1.{}", "0".repeat(2000)),
        format!("{}[animations.a]", many(10_000, |n| format!("[sheets.s{n}]\nimage = ''\n"))),
        format!(
            "[animations.a.facings]\n{}",
            many(721, |n| format!("'{}' = {{}}\n", n as f64 / 4.0))
        ),
        format!(
            "[parts]\n{}[animations]\n{}",
            many(3000, |n| format!("p{n} = {{}}\n")),
            many(3000, |n| format!("a{n} = {{ length = 1 }}\n"))
        ),
    ] {
        assert_eq!(only_code(format!("{HEAD}{rest}")), "too-large");
    }
}

#[test]
fn deep_nesting_is_a_syntax_error() {
    let deep = |piece: &str| piece.repeat(200_000);
    for rest in [
        format!("a = {}", deep("[")),
        format!("a = {}", deep("{ a = ")),
        format!("{}a = 1", deep("a.")),
        format!("[{}a]", deep("a.")),
    ] {
        assert_eq!(only_code(format!("{HEAD}{rest}")), "syntax");
    }
}
