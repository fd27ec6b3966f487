//! Sizes up a text before it is parsed, since the parser has no limits of its own.

use std::ops::Range;
use std::sync::Arc;

use super::literal;
use crate::{Diagnostic, Source, limits, rules};

/// What a first look at a text found.
#[derive(Default)]
pub(super) struct Scan {
    /// Its tokens, counting comments and line ends, which the parser keeps too.
    pub(super) tokens: usize,
    /// What the parser would read otherwise than LuaJIT and this scan do: names with letters beyond
    /// ASCII, and the insides of strings with escapes.
    pub(super) masked: Vec<Range<usize>>,
}

/// Whether `text` is a table with no `return` before it.
pub(crate) fn is_bare_table(text: &str) -> bool {
    let mut code = tokens(text).map(|token| &text.as_bytes()[token]);
    code.find(|token| !is_trivia(token)) == Some(b"{")
}

/// Refuses a text that is nested so deeply that parsing it would overflow the stack.
pub(super) fn scan(source: &Arc<Source>) -> Result<Scan, Diagnostic> {
    let text = source.text();
    let mut scan = Scan::default();
    // For each open bracket or block: the token that it waits for, and the operators before it.
    let mut open: Vec<(&[u8], usize)> = Vec::new();
    let mut operators = 0;
    for bytes in tokens(text) {
        scan.tokens += 1;
        let token = &text.as_bytes()[bytes.clone()];
        let (awaited, outer) = open.last().copied().unwrap_or_default();
        if token == awaited {
            open.pop();
            operators = outer;
        }
        match token {
            b"(" => open.push((b")", operators)),
            b"{" => open.push((b"}", operators)),
            b"[" => open.push((b"]", operators)),
            b"for" | b"while" => open.push((b"do", operators)),
            b"do" | b"if" | b"function" => open.push((b"end", operators)),
            b"repeat" => open.push((b"until", operators)),
            b"," | b";" | b"=" | b"then" | b"elseif" | b"local" | b"return" => operators = outer,
            b"and" | b"or" | b"not" | b".." | b"==" | b"~=" | b"<=" | b">=" => operators += 1,
            [b'+' | b'-' | b'*' | b'/' | b'%' | b'^' | b'#' | b'<' | b'>' | b'~'] => operators += 1,
            [b'0'..=b'9', ..] if !is_number(&text[bytes.clone()]) => {
                return Err(rules::SYNTAX.at(source.place(bytes), "invalid Lua: malformed number"));
            }
            b"`" => {
                return Err(rules::SYNTAX.at(source.place(bytes), "invalid Lua: a stray backtick"));
            }
            [quote @ (b'"' | b'\''), inside @ ..] if inside.contains(&b'\\') => {
                scan.masked
                    .push(bytes.start + 1..bytes.end - usize::from(inside.ends_with(&[*quote])));
            }
            [first, ..] if is_word(*first) && !token.is_ascii() => scan.masked.push(bytes.clone()),
            _ => {}
        }
        if open.len() > limits::NESTING
            || operators > limits::LUA_OPERATORS
            || scan.tokens > limits::LUA_FILE_TOKENS
        {
            let place = source.place(bytes);
            limits::within(scan.tokens, limits::LUA_FILE_TOKENS, "tokens", source.path())?;
            limits::within(open.len(), limits::NESTING, "levels of nesting", &place)?;
            limits::within(operators, limits::LUA_OPERATORS, "operators in a row", &place)?;
        }
    }
    Ok(scan)
}

fn is_trivia(token: &[u8]) -> bool {
    token == b"\n" || token.starts_with(b"--")
}

fn is_number(token: &str) -> bool {
    token.bytes().all(|byte| byte.is_ascii_digit())
        || literal::number(token.trim_end_matches(['u', 'U', 'l', 'L', 'i', 'I'])).is_some()
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

/// Cuts `text` into tokens, finely enough to tell code from strings and comments.
fn tokens(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let bytes = text.as_bytes();
        let start = at + bytes[at..].iter().position(|byte| !b" \t\r".contains(byte))?;
        let rest = &text[start..];
        let line = || rest.bytes().position(|byte| b"\r\n".contains(&byte)).unwrap_or(rest.len());
        let length = match rest.as_bytes() {
            [b'-', b'-', ..] => long_bracket(&rest[2..]).map_or_else(line, |length| length + 2),
            [b'#', b'!', ..] if start == 0 => line(),
            [b'[', ..] => long_bracket(rest).unwrap_or(1),
            [b'"' | b'\'', ..] => short_string(rest.as_bytes()),
            [b'.', b'.', b'.', ..] => 3,
            [b'.', b'.', ..] | [b'=' | b'~' | b'<' | b'>', b'=', ..] => 2,
            [b'0'..=b'9', ..] => number(rest.as_bytes()),
            _ => rest.bytes().take_while(|&byte| is_word(byte)).count().max(1),
        };
        at = start + length;
        Some(start..at)
    })
}

/// The length of the `[==[ ... ]==]` that `text` starts with, if it does.
fn long_bracket(text: &str) -> Option<usize> {
    let body = text.strip_prefix('[')?.trim_start_matches('=').strip_prefix('[')?;
    let opening = text.len() - body.len();
    let closing = text[..opening].replace('[', "]");
    Some(body.find(&closing).map_or(text.len(), |end| end + 2 * opening))
}

/// Like LuaJIT, this takes all that could belong to a number, so `1or` is one malformed token.
fn number(bytes: &[u8]) -> usize {
    let exponents = if matches!(bytes, [b'0', b'x' | b'X', ..]) { b"pP" } else { b"eE" };
    let belongs = |pair: &&[u8]| {
        is_word(pair[1])
            || pair[1] == b'.'
            || (b"+-".contains(&pair[1]) && exponents.contains(&pair[0]))
    };
    1 + bytes.windows(2).take_while(belongs).count()
}

fn short_string(bytes: &[u8]) -> usize {
    let mut at = 1;
    loop {
        at += match &bytes[at..] {
            [] | [b'\n' | b'\r', ..] => return at,
            [quote, ..] if *quote == bytes[0] => return at + 1,
            [b'\\', b'z', rest @ ..] => 2 + rest.len() - rest.trim_ascii_start().len(),
            [b'\\', b'\r', b'\n', ..] => 3,
            [b'\\', _, ..] => 2,
            _ => 1,
        };
    }
}
