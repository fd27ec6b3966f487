//! The Lua evaluator, seen through the name that it gives a card.

use crate::support::Mod;

/// What the body of a function returns, as text; empty if that is unknown.
fn result(body: &str) -> String {
    let code = format!(
        "local function f(...) {body} end SMODS.Joker {{ key = 'a', name = tostring((f(7, 8))) }}"
    );
    let document = Mod::new(&code).read();
    assert_eq!(document.diagnostics, [], "{body}");
    document.entries[0].name.clone()
}

#[track_caller]
fn assert_results(cases: &[(&str, &str)]) {
    for (body, expected) in cases {
        assert_eq!(result(body), *expected, "{body}");
    }
}

#[test]
fn literals_and_operators_are_those_of_luajit() {
    assert_results(&[
        ("return 0x10 + 1e1 + .5 + 0b11 + 0x.8p1", "30.5"),
        ("return -1 % 3 .. 7 / 2 .. -2 ^ 2 .. '3' + 1", "23.5-44"),
        ("return 0.1 + 0.2", "0.3"),
        (r#"return "\x41\66\u{43}\z   D\"" .. [==[ ]] ]==]"#, "ABCD\" ]] "),
        ("return 0 and '' and not nil and #'é' == 2 and 'a' < 'b'", "true"),
        ("local größe, continue = 2, 3 return größe * continue", "6"),
        ("return 12LL", ""),
        (
            "local t = { f = function(é, ...) return ({ g = function() return é .. '\\65' end }).g() end } return t.f(1)",
            "1A",
        ),
        ("-- An old Mac's line end.\rreturn 5e-1", "0.5"),
    ]);
}

#[test]
fn loops_jumps_and_closures_work() {
    assert_results(&[
        ("local s = '' for i = 5, 1, -2 do s = s .. i end return s", "531"),
        ("local n = 0 repeat local m = n + 1 n = m until m > 3 return n", "4"),
        ("local n = 0 while true do n = n + 1 if n == 3 then break end end return n", "3"),
        (
            "local s = '' for i = 1, 3 do if i == 2 then goto on end s = s .. i ::on:: end return s",
            "13",
        ),
        ("local n = 0 ::again:: n = n + 1 if n < 3 then goto again end return n", "3"),
        (
            "local t = {} for i = 1, 2 do t[i] = function() return i end end return t[1]() .. t[2]()",
            "12",
        ),
        (
            "local a, b, c = ... a, b = b, a return a .. b .. select('#', ...) .. #{ ..., ... }",
            "8723",
        ),
        ("local function n(k) return k == 0 and 1 or k * n(k - 1) end return n(5)", "120"),
    ]);
}

#[test]
fn the_library_computes() {
    assert_results(&[
        ("return ('%s_%02d_%.1f%%'):format('a', 3, 0.75):upper()", "A_03_0.8%"),
        ("return ('a/b/c.lua'):match('([^/]+)%.lua$') .. ('abc'):sub(-2) .. ('x'):rep(2)", "cbcxx"),
        ("return (('one two'):gsub('(%w)(%w*)', '%2%1'):gsub('^.', string.upper))", "Neo wot"),
        ("local s = '' for k, v in ('a=1,b=2'):gmatch('(%a)=(%d)') do s = s .. v .. k end return s", "1a2b"),
        ("return table.concat({ ('a.b'):find('.', 1, true) }, '-')", "2-2"),
        ("local t = { 3, 1 } table.insert(t, 1, 2) table.sort(t, function(a, b) return a > b end)
          return table.remove(t, 1) .. table.concat(t) .. math.max(unpack(t))", "3212"),
        ("local t = setmetatable({}, { __index = function(_, k) return k end, __call = function(_, n) return n end })
          return t.word .. t(1)", "word1"),
    ]);
}

#[test]
fn what_depends_on_an_unknown_condition_is_unknown() {
    assert_results(&[
        ("local n = 1 if Other then n = 2 end return n", ""),
        ("local n = 1 if Other then local m = 2 m = 3 end return n", "1"),
        ("if Other then return 1 end return 2", ""),
        ("local n = 0 for _ in pairs(G.cards) do n = n + 1 end return n", ""),
        ("local n = 0 while G.busy do n = n + 1 end return 5", "5"),
        ("while true do if G.done then break end end return 5", "5"),
        (
            "local function walk(t) for _, v in pairs(t) do walk(v) walk(v) end end walk(G) return 5",
            "5",
        ),
        ("Mine = Mine or { n = 4 } return Mine.n", "4"),
        ("return os.execute('true')", ""),
    ]);
}
