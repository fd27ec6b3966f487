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
