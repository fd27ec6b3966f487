//! What a value must look like, and checking that it does.

use toml::de::DeValue;

use super::node::Node;
use super::{MOST_FAULTS, rules};
use crate::diagnostic::listed;
use crate::{Diagnostic, limits};

pub(super) enum Shape {
    Flag,
    Text,
    Word(&'static [&'static str]),
    /// A whole number between these two, both included.
    Whole(i64, i64),
    /// A number between these two, both included.
    Number(f64, f64),
    /// A list of a least and a most length.
    Tuple(&'static Shape, usize, usize),
    List(&'static Shape),
    /// A table whose keys the user chooses.
    Named(&'static Shape),
    Table(&'static Table),
    /// One of several shapes, of which no two are the same kind of TOML value.
    Either(&'static [Shape]),
}

/// A table with known keys.
pub(super) struct Table {
    /// What it describes, such as "sheet".
    pub(super) name: &'static str,
    pub(super) groups: &'static [&'static [Key]],
    pub(super) required: &'static [&'static str],
}

pub(super) struct Key {
    pub(super) name: &'static str,
    pub(super) shape: Shape,
    /// What editors show, by way of the JSON Schema.
    #[cfg_attr(not(test), expect(dead_code, reason = "a test writes the schema"))]
    pub(super) help: &'static str,
}

/// Keys that say the same thing in different ways, so that a table can have only one of them.
const RIVALS: [[&str; 2]; 7] = [
    ["fps", "seconds"],
    ["hold", "seconds"],
    ["frames", "include"],
    ["cell", "rect"],
    ["from", "after"],
    ["move", "slide"],
    ["play", "keep_clip"],
];

impl Shape {
    /// Adds to `faults` every way in which `node` is not of this shape.
    pub(super) fn check(&self, node: Node<'_>, faults: &mut Vec<Diagnostic>) {
        if faults.len() >= MOST_FAULTS {
            return;
        }
        if let Err(too_long) = limits::within(
            node.word_bytes(),
            limits::TOML_WORD_BYTES,
            "bytes in a key or value",
            node,
        ) {
            return faults.push(too_long);
        }
        let shape = self.choose(node.value());
        match shape.filter(|shape| shape.allows(node)) {
            Some(Self::Tuple(item, ..) | Self::List(item)) => {
                node.items().for_each(|node| item.check(node, faults));
            }
            Some(Self::Named(member)) => node.members().for_each(|node| member.check(node, faults)),
            Some(Self::Table(table)) => table.check(node, faults),
            Some(_) => {}
            None => {
                let expected = self.describe();
                let (key, found) = (node.key(), describe_value(node));
                let fault = node.invalid(format!("`{key}` has {found} where it needs {expected}"));
                faults.push(match shape {
                    Some(Self::Word(words)) => fault.suggesting(node.text(), *words),
                    _ => fault,
                });
            }
        }
    }

    /// This shape, or the alternative of it, that is the same kind of TOML value as `value`.
    fn choose(&self, value: &DeValue<'_>) -> Option<&Self> {
        match (self, value) {
            (Self::Either(shapes), _) => shapes.iter().find_map(|shape| shape.choose(value)),
            (Self::Flag, DeValue::Boolean(_))
            | (Self::Text | Self::Word(_), DeValue::String(_))
            | (Self::Whole(..) | Self::Number(..), DeValue::Integer(_) | DeValue::Float(_))
            | (Self::Tuple(..) | Self::List(_), DeValue::Array(_))
            | (Self::Named(_) | Self::Table(_), DeValue::Table(_)) => Some(self),
            _ => None,
        }
    }

    fn allows(&self, node: Node<'_>) -> bool {
        match *self {
            Self::Word(words) => words.contains(&node.text()),
            Self::Whole(least, most) => {
                node.number().fract() == 0.0 && (least..=most).contains(&node.whole())
            }
            Self::Number(least, most) => (least..=most).contains(&node.number()),
            Self::Tuple(_, least, most) => (least..=most).contains(&node.items().len()),
            _ => true,
        }
    }

    fn describe(&self) -> String {
        match *self {
            Self::Flag => "`true` or `false`".to_owned(),
            Self::Text => "text in quotes".to_owned(),
            Self::Word([only]) => format!("`\"{only}\"`"),
            Self::Word(words) => {
                format!("one of {}", listed(words.iter().map(|word| format!("\"{word}\""))))
            }
            Self::Whole(least, most) if least == most => least.to_string(),
            Self::Whole(least, most) => format!("a whole number from {least} to {most}"),
            Self::Number(least, most) => format!("a number from {least} to {most}"),
            Self::Tuple(_, least, most) if least == most => format!("a list of {least}"),
            Self::Tuple(_, least, most) => format!("a list of {least} or {most}"),
            Self::List(_) => "a list".to_owned(),
            Self::Named(_) | Self::Table(_) => "a table".to_owned(),
            Self::Either(shapes) => {
                shapes.iter().map(Self::describe).collect::<Vec<_>>().join(", or ")
            }
        }
    }
}

impl Table {
    pub(super) fn keys(&self) -> impl Iterator<Item = &Key> {
        self.groups.iter().copied().flatten()
    }

    pub(super) fn check(&self, table: Node<'_>, faults: &mut Vec<Diagnostic>) {
        for member in table.members() {
            match self.keys().find(|key| key.name == member.key()) {
                Some(key) => key.shape.check(member, faults),
                None if faults.len() < MOST_FAULTS => faults.push(self.unknown(member)),
                None => {}
            }
        }
        let missing: Vec<_> =
            self.required.iter().copied().filter(|key| table.get(key).is_none()).collect();
        if !missing.is_empty() {
            let fault = table.invalid(format!(
                "this {} has no `{}`",
                self.name,
                missing.join("` and no `")
            ));
            faults.push(match missing[0] {
                "version" => {
                    fault.with_hint(format!("start it with `version = {}`", super::VERSION))
                }
                _ => fault,
            });
        }
        for [one, other] in RIVALS {
            if let (Some(_), Some(second)) = (table.get(one), table.get(other)) {
                let message = format!("this {} has both `{one}` and `{other}`", self.name);
                let fault = second.invalid(message).with_place(second.key_place());
                faults.push(fault.with_hint("keep one of them"));
            }
        }
    }

    fn unknown(&self, member: Node<'_>) -> Diagnostic {
        let names = || self.keys().map(|key| key.name);
        let message = format!("`{}` is not a key of this {}", member.key(), self.name);
        (rules::UNKNOWN_KEY.at(member.key_place(), message))
            .with_hint(format!("its keys are {}", listed(names())))
            .suggesting(member.key(), names())
    }
}

fn describe_value(node: Node<'_>) -> String {
    match node.value() {
        DeValue::String(text) => format!("`\"{}\"`", &text[..text.floor_char_boundary(40)]),
        DeValue::Integer(_) | DeValue::Float(_) => format!("`{}`", node.number()),
        DeValue::Boolean(flag) => format!("`{flag}`"),
        DeValue::Datetime(_) => "a date".to_owned(),
        DeValue::Array(items) => format!("a list of {}", items.len()),
        DeValue::Table(_) => "a table".to_owned(),
    }
}
