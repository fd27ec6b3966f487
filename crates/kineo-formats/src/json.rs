//! Reading JSON with positions, and writing it as a person would.

use std::fmt::Write;
use std::sync::Arc;

use jsonc_parser::ast::Value;
use jsonc_parser::errors::ParseError;
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};

use crate::{Diagnostic, Source, limits, rules};

/// Parses strict JSON. If the text only has slips with one obvious reading, such as comments and
/// trailing commas, the first of them goes to `slips` and the text is read all the same.
pub(crate) fn parse<'a>(
    source: &'a Arc<Source>,
    slips: &mut Vec<Diagnostic>,
) -> Result<Value<'a>, Diagnostic> {
    limits::values_within(source, b",[{", limits::JSON_VALUES)?;
    let attempt = |lenient: bool| {
        let options =
            ParseOptions { allow_comments: lenient, allow_trailing_commas: lenient, ..STRICT };
        parse_to_ast(source.text(), &CollectOptions::default(), &options).map_err(
            |error: ParseError| {
                let place = source.place(error.range().start..error.range().end);
                rules::SYNTAX
                    .at(place, format!("invalid JSON: {}", error.kind().to_string().to_lowercase()))
            },
        )
    };
    let parsed = attempt(false).or_else(|slip| attempt(true).inspect(|_| slips.push(slip)))?;
    parsed
        .value
        .ok_or_else(|| rules::SYNTAX.at(source.place(0..0), "invalid JSON: the file is empty"))
}

const STRICT: ParseOptions = ParseOptions {
    allow_comments: false,
    allow_loose_object_property_names: false,
    allow_trailing_commas: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

/// Indented JSON in which whatever is small, or only a list of numbers, stays on one line.
pub(crate) fn pretty(value: &serde_json::Value) -> String {
    let mut text = String::new();
    write_value(&mut text, value, 0);
    text + "\n"
}

/// A number without a fraction where it has none.
pub fn number(value: f64) -> serde_json::Value {
    crate::write::number(value)
}

fn write_value(text: &mut String, value: &serde_json::Value, depth: usize) {
    use serde_json::Value::{Array, Object};
    /// An object of up to this many plain values, such as a rectangle, takes one line.
    const SMALL: usize = 4;
    let (items, brackets): (Vec<_>, _) = match value {
        Array(items) => (items.iter().map(|item| (None, item)).collect(), ['[', ']']),
        Object(members) => {
            (members.iter().map(|(key, item)| (Some(key), item)).collect(), ['{', '}'])
        }
        plain => return text.push_str(&plain.to_string()),
    };
    let flat = items.iter().all(|(_, item)| !item.is_array() && !item.is_object());
    let one_line = flat && (value.is_array() || (items.len() <= SMALL && depth > 0));
    let gap = |depth: usize, first_or_last: bool| match one_line {
        true if first_or_last && (value.is_array() || items.is_empty()) => String::new(),
        true => " ".to_owned(),
        false => format!("\n{}", "  ".repeat(depth)),
    };
    text.push(brackets[0]);
    for (index, (key, item)) in items.iter().enumerate() {
        text.extend((index > 0).then_some(','));
        text.push_str(&gap(depth + 1, index == 0));
        if let Some(key) = key {
            _ = write!(text, "{}: ", serde_json::Value::from(key.as_str()));
        }
        write_value(text, item, depth + 1);
    }
    text.push_str(&gap(depth, true));
    text.push(brackets[1]);
}
