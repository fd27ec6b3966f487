//! JSON as the game's JavaScript sees it.

use std::collections::HashMap;
use std::ops::Range;

use jsonc_parser::ast::{ObjectPropName, Value};
use jsonc_parser::common::Ranged;
use kineo::Vec3;

/// The keys of a vector.
pub(super) const AXES: [&str; 3] = ["x", "y", "z"];

/// A value that may be absent, with the key that it was written under.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Json<'a> {
    value: Option<&'a Value<'a>>,
    key: Option<&'a ObjectPropName<'a>>,
}

impl<'a> From<&'a Value<'a>> for Json<'a> {
    fn from(value: &'a Value<'a>) -> Self {
        Self { value: Some(value), key: None }
    }
}

impl<'a> Json<'a> {
    pub(super) fn value(self) -> Option<&'a Value<'a>> {
        self.value
    }

    /// The key that it was written under; empty for an item of a list.
    pub(super) fn key(self) -> &'a str {
        self.key.map_or("", ObjectPropName::as_str)
    }

    /// Whether it is there and not `null`.
    pub(super) fn is_given(self) -> bool {
        !matches!(self.value, None | Some(Value::NullKeyword(_)))
    }

    pub(super) fn is_list(self) -> bool {
        matches!(self.value, Some(Value::Array(_)))
    }

    pub(super) fn is_object(self) -> bool {
        matches!(self.value, Some(Value::Object(_)))
    }

    /// This value if it is given, else `other`.
    pub(super) fn or(self, other: Self) -> Self {
        if self.is_given() { self } else { other }
    }

    /// Anything but absent, `null`, `false`, 0 and the empty string.
    pub(super) fn truthy(self) -> bool {
        match self.value {
            None | Some(Value::NullKeyword(_)) => false,
            Some(Value::BooleanLit(flag)) => flag.value,
            Some(Value::NumberLit(number)) => number.value.parse() != Ok(0.0),
            Some(Value::StringLit(text)) => !text.value.is_empty(),
            Some(Value::Array(_) | Value::Object(_)) => true,
        }
    }

    /// The content of a string.
    pub(super) fn text(self) -> Option<&'a str> {
        Some(&self.value?.as_string_lit()?.value)
    }

    /// A string or a number as it reads when it is used as a name.
    pub(super) fn name(self) -> Option<&'a str> {
        self.text().or_else(|| Some(self.value?.as_number_lit()?.value))
    }

    /// A number, or a string that spells one.
    pub(super) fn number(self) -> Option<f64> {
        parse_number(self.name()?)
    }

    /// Its number, or 0 if it has none.
    pub(super) fn or_zero(self) -> f64 {
        self.number().unwrap_or(0.0)
    }

    /// What `text + number` and its like give: digits are joined if either side is a string.
    pub(super) fn plus(self, other: Self) -> Option<f64> {
        if self.text().is_none() && other.text().is_none() {
            return Some(self.number()? + other.number()?);
        }
        parse_number(&[self.name()?, other.name()?].concat())
    }

    /// Like [`Self::plus`], for a number that was computed.
    pub(super) fn plus_number(self, number: f64) -> f64 {
        let joined = self.text().and_then(|text| parse_number(&format!("{text}{number}")));
        joined.unwrap_or(self.or_zero() + number)
    }

    /// The member called `key`. Of several, the last counts.
    pub(super) fn get(self, key: &str) -> Self {
        self.written_members().rfind(|member| member.key() == key).unwrap_or_default()
    }

    /// The members of an object as they were written, repeated keys included.
    pub(super) fn written_members(self) -> impl DoubleEndedIterator<Item = Self> + Clone {
        let properties = self.value.and_then(Value::as_object).map(|object| &object.properties[..]);
        (properties.unwrap_or_default().iter())
            .map(|property| Self { value: Some(&property.value), key: Some(&property.name) })
    }

    /// The members of an object as the game walks them.
    pub(super) fn members(self) -> Vec<Self> {
        let (mut members, mut slots) = (Vec::new(), HashMap::new());
        for member in self.written_members() {
            let slot = *slots.entry(member.key()).or_insert(members.len());
            match members.get_mut(slot) {
                Some(earlier) => *earlier = member,
                None => members.push(member),
            }
        }
        members.sort_by_key(|member| key_order(member.key()));
        members
    }

    /// The items of a list.
    pub(super) fn items(self) -> impl ExactSizeIterator<Item = Self> + Clone {
        self.elements().iter().map(Self::from)
    }

    /// The number of items in a list.
    pub(super) fn len(self) -> usize {
        self.elements().len()
    }

    /// One item of a list.
    pub(super) fn at(self, index: usize) -> Self {
        Self { value: self.elements().get(index), key: None }
    }

    /// The members `x`, `y` and `z`, each 0 if it is missing.
    pub(super) fn vector(self) -> Vec3 {
        let [x, y, z] = AXES.map(|axis| self.get(axis).or_zero());
        Vec3::new(x, y, z)
    }

    /// The three numbers of a flat list that belong to `frame`, each 0 if it is missing.
    pub(super) fn triple(self, frame: usize) -> Vec3 {
        let [x, y, z] = [0, 1, 2].map(|axis| self.at(frame * 3 + axis).or_zero());
        Vec3::new(x, y, z)
    }

    /// What a string means in a table of keywords.
    pub(super) fn keyword<T: Copy>(self, table: &[(&str, T)]) -> Option<T> {
        let written = self.text()?;
        table.iter().find(|(name, _)| *name == written).map(|&(_, meaning)| meaning)
    }

    /// The bytes to underline. An object is long, so its key or its brace stands for it.
    pub(super) fn range(self) -> Range<usize> {
        match self.value {
            Some(Value::Object(_)) | None => self.key_range(),
            Some(value) => value.start()..value.end(),
        }
    }

    /// The bytes of its key, or else its first character.
    pub(super) fn key_range(self) -> Range<usize> {
        let start = self.value.map_or(0, Ranged::start);
        self.key.map_or(start..start + 1, |key| key.start()..key.end())
    }

    fn elements(self) -> &'a [Value<'a>] {
        self.value.and_then(Value::as_array).map_or(&[], |array| &array.elements)
    }
}

/// JavaScript walks keys that are whole numbers first, ascending, and then the rest as they came.
pub(super) fn key_order(key: &str) -> u32 {
    key.parse().ok().filter(|number: &u32| number.to_string() == key).unwrap_or(u32::MAX)
}

fn parse_number(text: &str) -> Option<f64> {
    /// Far beyond any sheet, and small enough that sums and products stay finite.
    const LARGEST: f64 = 1e9;
    text.trim().parse().ok().filter(|number: &f64| number.abs() <= LARGEST)
}
