//! Input that would hang or exhaust a reader without limits.

use crate::support::{Mod, findings, ids};

#[test]
fn deep_nesting_and_long_chains_are_refused_before_parsing() {
    for unit in
        ["{", "(", "f(function() ", "1 .. ", "1 or ", "not ", "- ", "a[", "function() if x then "]
    {
        let found = findings(&Mod::new(&format!("x = {}", unit.repeat(200_000))).read());
        assert!(found.contains("error[too-large]"), "{unit}: {found}");
    }
}

#[test]
fn nesting_cannot_hide_from_the_limit() {
    let deep = "(".repeat(200_000);
    let texts = [
        format!("-- note\rx = {deep}"),
        format!("#! --[[\nx = {deep}"),
        format!("x = 'a\\z b\n' .. {deep}"),
        format!("x = 'a\\z\n\n{deep}' x = ="),
        "x = 1e5do ".repeat(100_000),
    ];
    for text in texts {
        assert!(findings(&Mod::new(&text).read()).contains("error["), "{}", &text[..20]);
    }
}

#[test]
fn nesting_just_under_the_limits_is_read() {
    let nested = |open: &str, close: &str, n| format!("x = {}1{}", open.repeat(n), close.repeat(n));
    let texts = [
        nested("{", "}", 200),
        nested("function() return ", " end", 199),
        nested("f(function() return ", " end)", 99),
        nested("1 .. ", "", 1000),
        nested("1 + ", "", 1000),
        nested("function() return 1 ^ 1 ^ 1 ^ 1 ^ 1 ^ ", " end", 199),
        format!("x = a{}", ".b()".repeat(50_000)),
    ];
    for text in texts {
        assert_eq!(findings(&Mod::new(&text).read()), "", "{}", &text[..30]);
    }
}

#[test]
fn endless_code_is_given_up_and_hides_no_other_file() {
    let endless = [
        "while true do end",
        "::a:: goto a",
        "local function f() f() f() end f()",
        "local s = 'x' for i = 1, 99 do s = s .. s end",
        "local s = ('x'):rep(1e15)",
        "local t = {} for i = 1, 1e15 do t[i] = {} end",
        "local t = { unpack({}, 1, 1e15) }",
        "local t = {} setmetatable(t, { __call = t }) t()",
        "while true do ('a'):rep(50):find('a*a*a*a*a*a*a*a*b') end",
    ];
    for code in endless {
        let main = "SMODS.load_file('endless.lua')() SMODS.Joker { key = 'a', MOVING }";
        let document = Mod::new(main).with("endless.lua", code).read();
        assert_eq!(ids(&document), ["j_t_a"], "{code}");
        assert!(findings(&document).contains("evaluation-cut-short"), "{code}");
    }
}

#[test]
fn a_file_that_loads_itself_is_read_once() {
    let document =
        Mod::new("SMODS.load_file('main.lua')() SMODS.Joker { key = 'a', MOVING }").read();
    assert_eq!((ids(&document), findings(&document)), (vec!["j_t_a"], String::new()));
}

#[test]
fn huge_counts_of_frames_are_refused() {
    let rect = "{ x1 = -2e9, x2 = 2e9, y1 = 0, y2 = 1e300 }";
    let skim = format!(
        "animation = {{ macro = {{ type = 'skim', pos = {{ include = {{ {rect} }} }} }} }}"
    );
    for fields in [skim.as_str(), "atlas = 'row', sprite_args = { frames = 1e18 }"] {
        assert!(findings(&Mod::joker(fields).read()).contains("error[too-large]"), "{fields}");
    }
}
