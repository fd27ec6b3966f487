//! Values of a TOML document that know where they were written.

use std::sync::Arc;

use kineo::{Rect, Time, Vec2, Vec3};
use toml::Spanned;
use toml::de::{DeString, DeValue};

use super::rules;
use crate::diagnostic::listed;
use crate::rules::INVALID_VALUE;
use crate::{Diagnostic, Place, Source};

/// A value with its key. The readings give a default for a value of another kind, since
/// [`Shape::check`](super::shape::Shape::check) has already refused those.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    source: &'a Arc<Source>,
    /// The key of the value, or of the list that holds it.
    key: Option<&'a Spanned<DeString<'a>>>,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Node<'a> {
    pub(super) fn root(source: &'a Arc<Source>, value: &'a Spanned<DeValue<'a>>) -> Self {
        Self { source, key: None, value }
    }

    pub(super) fn value(self) -> &'a DeValue<'a> {
        self.value.get_ref()
    }

    pub(super) fn key(self) -> &'a str {
        self.key.map_or("", |key| key.get_ref())
    }

    pub(super) fn key_place(self) -> Place {
        self.source.place(self.key.map_or(0..0, Spanned::span))
    }

    /// The length of the key or, if that is longer and no list or table, of the value.
    pub(super) fn word_bytes(self) -> usize {
        let plain = !self.value().is_array() && !self.value().is_table();
        self.key().len().max(if plain { self.value.span().len() } else { 0 })
    }

    pub(super) fn get(self, key: &str) -> Option<Self> {
        let (key, value) = self.value().as_table()?.get_key_value(key)?;
        Some(Self { key: Some(key), value, ..self })
    }

    pub(super) fn has_any(self, keys: &[&str]) -> bool {
        keys.iter().any(|key| self.get(key).is_some())
    }

    /// The values of a table, in the order of the file.
    pub(super) fn members(self) -> impl Iterator<Item = Self> {
        let members = self.value().as_table().into_iter().flatten();
        members.map(move |(key, value)| Self { key: Some(key), value, ..self })
    }

    /// The values of the table under `key`, if there is one.
    pub(super) fn members_of(self, key: &str) -> impl Iterator<Item = Self> + use<'a> {
        self.get(key).into_iter().flat_map(Self::members)
    }

    /// The items of a list. Any other value is its own only item.
    pub(super) fn items(self) -> impl ExactSizeIterator<Item = Self> {
        let items = self.value().as_array().map_or(std::slice::from_ref(self.value), |list| list);
        items.iter().map(move |value| Self { value, ..self })
    }

    pub(super) fn text(self) -> &'a str {
        self.value().as_str().unwrap_or_default()
    }

    pub(super) fn flag(self) -> bool {
        self.value().as_bool().unwrap_or_default()
    }

    pub(super) fn number(self) -> f64 {
        let number = match self.value() {
            DeValue::Float(float) => float.as_str().parse().ok(),
            DeValue::Integer(integer) => i128::from_str_radix(integer.as_str(), integer.radix())
                .map(|whole| whole as f64)
                .ok(),
            _ => Some(0.0),
        };
        number.unwrap_or(f64::NAN)
    }

    pub(super) fn whole(self) -> i64 {
        self.number() as i64
    }

    pub(super) fn seconds(self) -> Time {
        Time::from_seconds(self.number()).unwrap_or_default()
    }

    /// The numbers of a list, with 0 for those that are left out.
    pub(super) fn numbers<const N: usize>(self) -> [f64; N] {
        let mut items = self.items();
        std::array::from_fn(|_| items.next().map_or(0.0, Self::number))
    }

    /// Two whole numbers, or one that stands for both.
    pub(super) fn pair(self) -> [i32; 2] {
        let [x, y] = self.numbers().map(|number| number as i32);
        [x, if self.items().len() == 1 { x } else { y }]
    }

    pub(super) fn vec2(self) -> Vec2 {
        let [x, y] = self.numbers();
        Vec2::new(x, y)
    }

    pub(super) fn vec3(self) -> Vec3 {
        let [x, y, z] = self.numbers();
        Vec3::new(x, y, z)
    }

    pub(super) fn rect(self) -> Result<Rect, Diagnostic> {
        match self.numbers() {
            [x, y, width, height] if width >= 0.0 && height >= 0.0 => {
                Ok(Rect::new(x as i32, y as i32, width as u32, height as u32))
            }
            _ => Err(self.invalid(format!("`{}` has a negative width or height", self.key()))),
        }
    }

    /// The meaning of this word, from the table that its shape was made from.
    pub(super) fn word<T: Copy>(self, words: &[(&str, T)]) -> Option<T> {
        words.iter().find(|(word, _)| *word == self.text()).map(|&(_, meaning)| meaning)
    }

    pub(super) fn invalid(self, message: impl Into<String>) -> Diagnostic {
        INVALID_VALUE.at(self, message)
    }
}

/// Reports that `name` is not among the `known` names of some `kind` of thing.
pub(super) fn undefined<'a>(
    place: impl Into<Place>,
    kind: &str,
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Diagnostic {
    /// Keeps many wrong names among many right ones from costing their product.
    const MOST_COMPARED: usize = 200;
    let known: Vec<_> = known.into_iter().take(MOST_COMPARED).collect();
    let hint = match known.is_empty() {
        true => format!("no {kind} is defined"),
        false => format!("choose from {}", listed(&known)),
    };
    let finding = rules::UNDEFINED_NAME.at(place, format!("there is no {kind} `{name}`"));
    finding.with_hint(hint).suggesting(name, known)
}

impl From<Node<'_>> for Place {
    fn from(node: Node<'_>) -> Self {
        node.source.place(node.value.span())
    }
}

/// Tables that pass their keys on to one another, the innermost last.
#[derive(Clone, Default)]
pub(super) struct Scope<'a>(Vec<Node<'a>>);

impl<'a> Scope<'a> {
    /// This scope with `inner` overriding it.
    pub(super) fn with(&self, inner: impl IntoIterator<Item = Node<'a>>) -> Self {
        Self(self.tables().chain(inner).collect())
    }

    pub(super) fn tables(&self) -> impl DoubleEndedIterator<Item = Node<'a>> {
        self.0.iter().copied()
    }

    pub(super) fn get(&self, key: &str) -> Option<Node<'a>> {
        self.either(&[key])
    }

    pub(super) fn flag(&self, key: &str) -> bool {
        self.get(key).is_some_and(Node::flag)
    }

    /// The innermost of several keys that say the same thing in different ways.
    pub(super) fn either(&self, keys: &[&str]) -> Option<Node<'a>> {
        self.tables().rev().find_map(|table| keys.iter().find_map(|key| table.get(key)))
    }
}
