//! Taking typed values from JSON, with errors that point at the text.

use std::sync::Arc;

use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;
use kineo::{Rect, Vec2};

use crate::{Diagnostic, Place, Source, rules};

/// A value in a JSON text.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    source: &'a Arc<Source>,
    value: &'a Value<'a>,
    /// The key that it, or the list that it is in, has in its object.
    pub(super) key: &'a str,
}

impl<'a> Node<'a> {
    pub(super) fn root(source: &'a Arc<Source>, value: &'a Value<'a>) -> Self {
        Self { source, value, key: "atlas" }
    }

    pub(super) fn place(self) -> Place {
        self.source.place(self.value.start()..self.value.end())
    }

    /// The members of an object or the items of a list, in the order of the text.
    pub(super) fn children(self) -> Result<Vec<Self>, Diagnostic> {
        match self.value {
            Value::Array(list) => {
                Ok(list.elements.iter().map(|value| Self { value, ..self }).collect())
            }
            Value::Object(object) => {
                let members = object.properties.iter();
                Ok(members
                    .map(|member| Self { value: &member.value, key: member.name.as_str(), ..self })
                    .collect())
            }
            _ => Err(self.expected("a list or an object")),
        }
    }

    /// The children of the member `key`, of which there are none if it is missing.
    pub(super) fn list(self, key: &'a str) -> Result<Vec<Self>, Diagnostic> {
        self.get(key).map_or(Ok(Vec::new()), Self::children)
    }

    /// A member of an object. One that is `null` counts as missing.
    pub(super) fn get(self, key: &'a str) -> Option<Self> {
        let value = &self.value.as_object()?.get(key)?.value;
        value.as_null_keyword().is_none().then_some(Self { value, key, ..self })
    }

    pub(super) fn need(self, key: &'a str) -> Result<Self, Diagnostic> {
        self.get(key).ok_or_else(|| self.expected(&format!("an object with `{key}`")))
    }

    /// The member `key`, if it is `true` or `false`.
    pub(super) fn flag(self, key: &'a str) -> Option<bool> {
        Some(self.get(key)?.value.as_boolean_lit()?.value)
    }

    pub(super) fn text(self) -> Result<&'a str, Diagnostic> {
        self.text_if_any().ok_or_else(|| self.expected("a string"))
    }

    /// A number, which exporters sometimes put in quotes.
    pub(super) fn number(self) -> Result<f64, Diagnostic> {
        let digits = self.value.as_number_lit().map(|number| number.value).or(self.text_if_any());
        let number = digits.and_then(|digits| digits.parse::<f64>().ok());
        let number = number.ok_or_else(|| self.expected("a number"))?;
        let in_range = number.abs() <= i32::MAX.into();
        if in_range { Ok(number) } else { Err(self.expected("a smaller number")) }
    }

    /// The nearest whole number. Some packers write halves where they trim a scaled frame.
    pub(super) fn whole<T: TryFrom<i32>>(self) -> Result<T, Diagnostic> {
        T::try_from(self.number()?.round() as i32).map_err(|_| self.expected("0 or more"))
    }

    /// An object with `x` and `y`.
    pub(super) fn point(self) -> Result<Vec2, Diagnostic> {
        Ok(Vec2::new(self.need("x")?.number()?, self.need("y")?.number()?))
    }

    /// An object with `w` and `h`.
    pub(super) fn size(self) -> Result<(u32, u32), Diagnostic> {
        Ok((self.need("w")?.whole()?, self.need("h")?.whole()?))
    }

    /// An object with `x`, `y`, `w` and `h`.
    pub(super) fn rect(self) -> Result<Rect, Diagnostic> {
        let (width, height) = self.size()?;
        Ok(Rect::new(self.need("x")?.whole()?, self.need("y")?.whole()?, width, height))
    }

    pub(super) fn expected(self, what: &str) -> Diagnostic {
        rules::INVALID_VALUE.at(self.place(), format!("`{}` should be {what}", self.key))
    }

    fn text_if_any(self) -> Option<&'a str> {
        self.value.as_string_lit().map(|text| &*text.value)
    }
}
