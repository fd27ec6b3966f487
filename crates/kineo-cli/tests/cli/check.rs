use insta::assert_snapshot;

use crate::{Scratch, assert_has, coin_sheet};

fn faulty() -> Scratch {
    let scratch = Scratch::new();
    coin_sheet(&scratch, "coin", r#"{ "name": "spin", "frames": [0, 1, 8, 9] }"#);
    scratch
}

#[test]
fn the_examples_are_clean() {
    assert_has(&Scratch::new().ok("check examples --deny-warnings").out, "0 errors, 0 warnings");
}

#[test]
fn a_finding_underlines_the_value() {
    assert_snapshot!(faulty().fails(1, "check mod").replace('\\', "/"));
}

#[test]
fn findings_come_as_json_or_as_annotations() {
    let scratch = faulty();
    let found = &scratch.json("check mod")["diagnostics"][0];
    assert_eq!(
        (found["code"].as_str(), found["line"].as_u64()),
        (Some("cell-outside-sheet"), Some(4))
    );
    assert_has(
        &scratch.fails(1, "check mod --format github"),
        "::error title=cell-outside-sheet,file=mod/assets/data/animations/coin.json,line=4,col=40::",
    );
}

#[test]
fn a_rule_can_be_allowed_or_explained() {
    let scratch = faulty();
    scratch.ok("check mod --allow cell-outside-sheet");
    assert_has(&scratch.ok("check --explain cell-outside-sheet").out, "Cells count from 0");
}

#[test]
fn warnings_fail_only_when_denied() {
    let scratch = Scratch::new();
    assert_has(&scratch.ok("check examples/art/coin.png").out, "1 warning");
    scratch.fails(1, "check examples/art/coin.png --deny-warnings");
}

#[test]
fn every_path_is_checked_and_one_with_nothing_to_check_is_an_error() {
    let scratch = faulty();
    scratch.write("empty/notes.txt", "hello");
    let printed = scratch.fails(1, "check nowhere empty empty/notes.txt mod");
    for code in ["unreadable", "no-sprites", "unknown-format", "cell-outside-sheet"] {
        assert_has(&printed, &format!("error[{code}]"));
    }
}

#[test]
fn a_png_that_is_cut_short_is_an_error_and_one_with_a_trailer_is_not() {
    for (input, image) in [
        ("crosscode", "assets/media/entity/enemy/tortoise.png"),
        ("kineo", "tortoise.png"),
        ("balatro", "assets/2x/moth.png"),
    ] {
        let (scratch, image) = (Scratch::new(), format!("examples/{input}/{image}"));
        let (whole, line) = (scratch.read(&image), format!("check examples/{input}"));
        scratch.write(&image, [&whole[..], b"trailer"].concat());
        scratch.ok(&line);
        scratch.write(&image, &whole[..whole.len() / 2]);
        assert_has(&scratch.fails(1, &line), "error[damaged-image]");
    }
}

#[test]
fn convert_warns_of_the_errors_in_what_it_writes() {
    let scratch = faulty();
    coin_sheet(&scratch, "sound", r#"{ "name": "spin", "frames": [0] }"#);
    for line in ["convert mod -s coin -o a.json", "convert mod -o b.ccmod"] {
        assert_eq!(scratch.ok(line).err.matches("warning[cell-outside-sheet]").count(), 1);
    }
    assert!(!scratch.ok("convert mod -s sound -o c.json").err.contains("cell-outside-sheet"));
}
