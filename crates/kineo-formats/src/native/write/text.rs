//! Laying a table out as a person would write it.

use std::fmt::Write;

use kineo::{Rect, Vec2, Vec3};
use toml::{Table, Value};
use toml_writer::ToTomlKey;

/// The keys whose members each get a heading of their own.
const HEADED: [&str; 6] = ["sheets", "parts", "clips", "views", "animations", "facings"];
/// A list that is longer than this gets a line for each item, if its items are tables.
const LINE: usize = 100;

pub(super) fn document(root: &Table) -> String {
    let mut text = String::new();
    section(&mut text, "", root);
    text
}

fn section(text: &mut String, path: &str, table: &Table) {
    let headed = |key: &str, value: &Value| match value {
        Value::Table(members) => HEADED.contains(&key) && !members.is_empty(),
        Value::Array(items) => key == "layers" && !items.is_empty(),
        _ => false,
    };
    let (later, now): (Vec<_>, Vec<_>) = table.iter().partition(|(key, value)| headed(key, value));
    for (key, value) in now {
        _ = writeln!(text, "{key} = {}", wrapped(value));
    }
    for (key, value) in later {
        let named = value.as_table().into_iter().flatten().map(|(name, member)| {
            (format!("{path}{key}.{}", name.to_toml_key()), member, ["[", "]"])
        });
        let listed = value.as_array().into_iter().flatten();
        let listed = listed.map(|item| (format!("{path}{key}"), item, ["[[", "]]"]));
        for (path, member, [open, close]) in named.chain(listed) {
            let mut body = String::new();
            member
                .as_table()
                .into_iter()
                .for_each(|member| section(&mut body, &format!("{path}."), member));
            // A heading that is directly followed by a deeper one says nothing.
            if !body.starts_with('\n') {
                _ = writeln!(text, "\n{open}{path}{close}");
            }
            text.push_str(&body);
        }
    }
}

fn wrapped(value: &Value) -> String {
    let line = value.to_string();
    let Some(items) = value.as_array().filter(|_| line.len() > LINE) else { return line };
    let per_line = if items.iter().any(Value::is_table) { 1 } else { 8 };
    let lines = items.chunks(per_line).map(|items| {
        items.iter().fold("   ".to_owned(), |line, item| format!("{line} {item},")) + "\n"
    });
    format!("[\n{}]", lines.collect::<String>())
}

/// Filling in a table.
pub(super) trait Fill {
    fn set(&mut self, key: &str, value: impl Into<Value>);

    /// Sets `key` only if `wanted`, as where a value is not the default.
    fn set_if(&mut self, wanted: bool, key: &str, value: impl Into<Value>) {
        if wanted {
            self.set(key, value);
        }
    }

    fn set_some(&mut self, key: &str, value: Option<impl Into<Value>>) {
        value.into_iter().for_each(|value| self.set(key, value));
    }
}

impl Fill for Table {
    fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.insert(key.to_owned(), value.into());
    }
}

/// Takes the keys that are the same in all `tables` out of them, for a table that they inherit from.
pub(super) fn hoist<'a>(tables: impl IntoIterator<Item = &'a mut Table>) -> Table {
    let mut tables: Vec<_> = tables.into_iter().collect();
    let mut common = tables.first().map(|first| (*first).clone()).unwrap_or_default();
    common.retain(|key, value| tables.iter().all(|table| table.get(key) == Some(value)));
    tables.iter_mut().for_each(|table| table.retain(|key, _| !common.contains_key(key)));
    common
}

/// A number without a fraction where it has none.
pub(super) fn number(value: f64) -> Value {
    crate::write::number(value)
}

pub(super) fn numbers(values: impl IntoIterator<Item = impl Into<f64>>) -> Value {
    Value::Array(values.into_iter().map(|value| number(value.into())).collect())
}

pub(super) fn point(Vec2 { x, y }: Vec2) -> Value {
    numbers([x, y])
}

pub(super) fn vector(Vec3 { x, y, z }: Vec3) -> Value {
    if z == 0.0 { numbers([x, y]) } else { numbers([x, y, z]) }
}

pub(super) fn rect(Rect { x, y, width, height }: Rect) -> Value {
    numbers([f64::from(x), y.into(), width.into(), height.into()])
}

/// The word for `meaning` in one of the tables of [`keys`](crate::native::keys).
pub(super) fn word<T: PartialEq>(words: &[(&'static str, T)], meaning: T) -> Option<&'static str> {
    words.iter().find(|(_, known)| *known == meaning).map(|&(word, _)| word)
}
