//! `string`. A result that would split a character is unknown.

use std::ops::Range;

use super::{Results, optional};
use crate::lua::machine::{Call, Machine, first};
use crate::lua::pattern::{Capture, Search};
use crate::lua::value::Text;
use crate::lua::{Data, Value};

pub(super) fn add<H>(machine: &mut Machine<'_, H>) {
    machine.module(
        machine.globals,
        "string",
        &[
            ("len", |_, call| call.gives(call[0].string()?.len())),
            ("lower", |_, call| call.gives(&*call[0].string()?.to_ascii_lowercase())),
            ("upper", |_, call| call.gives(&*call[0].string()?.to_ascii_uppercase())),
            ("find", |machine, call| find(machine, call, true)),
            ("match", |machine, call| find(machine, call, false)),
            ("format", format),
            ("gmatch", each_match),
            ("gsub", substitute),
            ("rep", repeat),
            ("sub", substring),
        ],
    );
}

/// What `tostring` gives, where that is the same on every run.
pub(super) fn shown(value: &Value) -> Option<Text> {
    value.truth()?;
    match value.data {
        Data::Nil => Some("nil".into()),
        Data::Bool(value) => Some(value.to_string().into()),
        _ => value.string(),
    }
}

/// A position that counts from 1, or from the end if it is negative.
fn position(text: &str, value: &Value, default: f64) -> Option<usize> {
    let at = optional(value, default)?;
    Some(if at < 0.0 { text.len() as f64 + at + 1.0 } else { at } as usize)
}

fn substring<H>(_: &mut Machine<'_, H>, call: &Call) -> Results {
    let text = call[0].string()?;
    let end = position(&text, &call[2], -1.0)?.min(text.len());
    call.gives(text.get(position(&text, &call[1], 1.0)?.saturating_sub(1).min(end)..end)?)
}

fn repeat<H>(machine: &mut Machine<'_, H>, call: &Call) -> Results {
    let (text, count) = (call[0].string()?, call[1].number()? as usize);
    machine.charge(text.len().saturating_mul(count) / 32)?;
    call.gives(&*text.repeat(count)).filter(|_| call[2].is_nil())
}

fn format<H>(_: &mut Machine<'_, H>, call: &Call) -> Results {
    let template = call[0].string()?;
    let (mut rest, mut result, mut used) = (&*template, String::new(), 0);
    while let Some((plain, after)) = rest.split_once('%') {
        result.push_str(plain);
        let (flags, after) = after.split_at(after.find(|c: char| c != '.' && !c.is_ascii_digit())?);
        let (width, places) = flags.split_once('.').unwrap_or((flags, "6"));
        let (kind, after) = after.split_at_checked(1)?;
        used += usize::from(kind != "%");
        let item = match kind {
            "%" => "%".to_owned(),
            "s" if !flags.contains('.') => shown(&call[used])?.to_string(),
            "d" | "i" => (call[used].number()? as i64).to_string(),
            "f" => format!("{:.*}", places.parse::<u8>().ok()?.into(), call[used].number()?),
            _ => return None,
        };
        let padding = usize::from(width.parse::<u8>().unwrap_or(0)).saturating_sub(item.len());
        result += &if width.starts_with('0') { "0" } else { " " }.repeat(padding);
        result += &item;
        rest = after;
    }
    call.gives(&*(result + rest))
}

/// Where a pattern was found, and its captures: the whole match, if it has none.
struct Match {
    bytes: Range<usize>,
    captures: Vec<Value>,
    whole: bool,
}

/// Up to `most` matches of the pattern in the second argument, in the text in the first.
fn search<H>(
    machine: &mut Machine<'_, H>,
    call: &Call,
    mut from: usize,
    most: usize,
) -> Option<Vec<Match>> {
    let (text, pattern) = (call[0].string()?, call[1].string()?);
    let (mut search, mut found) = (Search::new(&text, &pattern), Vec::new());
    while found.len() < most && (found.is_empty() || !search.is_anchored()) {
        let before = search.steps;
        let bytes = search.find(from);
        machine.charge(search.steps - before + 4 * (1 + search.captures.len()))?;
        let Some(bytes) = bytes? else { break };
        from = bytes.end + usize::from(bytes.is_empty());
        let whole = search.captures.is_empty();
        search.captures.extend(whole.then(|| Capture::Text(bytes.clone())));
        let captures = search.captures.iter().map(|capture| match capture {
            Capture::Text(bytes) => Some(Data::from(text.get(bytes.clone())?).at(call.span)),
            Capture::Position(at) => Some(Data::from(at + 1).at(call.span)),
            Capture::Open(_) => None,
        });
        let captures: Vec<_> = captures.collect::<Option<_>>()?;
        machine.charge(captures.iter().map(Value::weight).sum())?;
        found.push(Match { bytes, captures, whole });
    }
    Some(found)
}

/// `string.find` if `ends` is set, else `string.match`.
fn find<H>(machine: &mut Machine<'_, H>, call: &Call, ends: bool) -> Results {
    let text = call[0].string()?;
    let from = position(&text, &call[2], 1.0)?.saturating_sub(1).min(text.len());
    let found = if ends && call[3].truth()? {
        let sought = call[1].string()?;
        let bytes = text.get(from..)?.find(&*sought).map(|at| from + at..from + at + sought.len());
        bytes.map(|bytes| Match { bytes, captures: Vec::new(), whole: true })
    } else {
        search(machine, call, from, 1)?.pop()
    };
    let Some(Match { bytes, captures, whole }) = found else { return call.gives(Data::Nil) };
    if !ends {
        return Some(captures);
    }
    let ends = [bytes.start + 1, bytes.end].map(|at| Data::from(at).at(call.span));
    Some(ends.into_iter().chain(captures.into_iter().filter(|_| !whole)).collect())
}

/// Finds all matches at once. The state of the loop is a stack of their captures, each under its
/// count, with the first match on top.
fn each_match<H>(machine: &mut Machine<'_, H>, call: &Call) -> Results {
    let found = search(machine, call, 0, usize::MAX)?;
    let stack = machine.new_table(call.span, 0);
    let values = found.into_iter().rev().flat_map(|Match { captures, .. }| {
        let count = Data::from(captures.len()).at(call.span);
        captures.into_iter().rev().chain([count])
    });
    (1..).zip(values).for_each(|(at, value)| machine.define(stack, at, value));
    let step = machine.native(|machine, call| {
        let stack = call[0].table()?;
        let mut pop = || {
            let top = Data::from(machine.length(stack)).at(call.span);
            machine.heap[stack].set(top, Value::default())
        };
        let count = pop().number().unwrap_or(0.0) as usize;
        Some((0..count).map(|_| pop()).take_while(|value| !value.is_nil()).collect())
    });
    Some(vec![step.at(call.span), Data::Table(stack).at(call.span)])
}

fn substitute<H>(machine: &mut Machine<'_, H>, call: &Call) -> Results {
    let text = call[0].string()?;
    let found = search(machine, call, 0, optional(&call[3], f64::INFINITY)? as usize)?;
    let (mut result, mut from, count) = (String::new(), 0, found.len());
    for Match { bytes, captures, .. } in found {
        let matched = text.get(bytes.clone())?;
        let replacement = match &call[2].data {
            Data::Function(_) => first(machine.call(&call[2], captures, call.span), call.span),
            Data::Table(_) => machine.index(&call[2], &captures[0], call.span),
            _ => {
                let template = call[2].string()?;
                machine.charge(template.len().saturating_mul(1 + matched.len()) / 32)?;
                Data::from(&*expand(&template, matched, &captures)?).at(call.span)
            }
        };
        machine.charge(replacement.weight())?;
        result += text.get(from..bytes.start)?;
        result += &if replacement.is_false() { matched.into() } else { replacement.string()? };
        from = bytes.end;
    }
    result += text.get(from..)?;
    Some(vec![Data::from(&*result).at(call.span), Data::from(count).at(call.span)])
}

/// `template` with `%0` to `%9` filled in.
fn expand(template: &str, matched: &str, captures: &[Value]) -> Option<String> {
    let (mut result, mut characters) = (String::new(), template.chars());
    while let Some(c) = characters.next() {
        match if c == '%' { characters.next()? } else { c } {
            '0' if c == '%' => result += matched,
            digit @ '1'..='9' if c == '%' => {
                result += &captures.get(digit as usize - '1' as usize)?.string()?;
            }
            plain => result.push(plain),
        }
    }
    Some(result)
}
