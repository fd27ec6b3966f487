//! Values, each with the place where it was written.

use super::heap::TableId;
use super::literal;

/// A string that is cheap to copy, and needs no allocation when it is short.
pub(super) type Text = smol_str::SmolStr;

/// Some bytes of one of the files that were parsed together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Span {
    pub(crate) file: u32,
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Span {
    pub(crate) fn bytes(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// What a value is.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Data {
    #[default]
    Nil,
    Bool(bool),
    Number(f64),
    Text(Text),
    Table(TableId),
    Function(u32),
    /// Anything at all.
    Unknown,
    /// A name that the code has not set, though something outside it may have. It is unknown,
    /// except that `name or default` is the default.
    Unset,
}

impl Data {
    pub(crate) fn at(self, span: Span) -> Value {
        Value { data: self, span, maybe: false }
    }
}

impl From<&str> for Data {
    fn from(text: &str) -> Self {
        Self::Text(Text::new(text))
    }
}

impl From<usize> for Data {
    fn from(number: usize) -> Self {
        Self::Number(number as f64)
    }
}

/// A value, and the literal or the expression that made it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Value {
    pub(crate) data: Data,
    pub(crate) span: Span,
    /// Whether it is there only under a condition that is unknown, and is otherwise nil or false.
    pub(crate) maybe: bool,
}

pub(super) static NIL: Value =
    Value { data: Data::Nil, span: Span { file: 0, start: 0, end: 0 }, maybe: false };

impl Value {
    pub(crate) fn is_nil(&self) -> bool {
        self.data == Data::Nil
    }

    pub(crate) fn is_unknown(&self) -> bool {
        matches!(self.data, Data::Unknown | Data::Unset)
    }

    /// Whether it is certain to be `nil` or `false`.
    pub(crate) fn is_false(&self) -> bool {
        matches!(self.data, Data::Nil | Data::Bool(false))
    }

    /// The value itself, unless it is `nil` or `false`.
    pub(crate) fn given(&self) -> Option<&Self> {
        (!self.is_false()).then_some(self)
    }

    /// How a condition takes it, if that is known.
    pub(super) fn truth(&self) -> Option<bool> {
        (self.is_false() || !(self.maybe || self.is_unknown())).then(|| !self.is_false())
    }

    pub(crate) fn table(&self) -> Option<TableId> {
        if let Data::Table(table) = self.data { Some(table) } else { None }
    }

    pub(crate) fn text(&self) -> Option<&str> {
        if let Data::Text(text) = &self.data { Some(text) } else { None }
    }

    /// The number that arithmetic takes it for, which a string of digits has too.
    pub(crate) fn number(&self) -> Option<f64> {
        match &self.data {
            Data::Number(number) => Some(*number),
            Data::Text(text) => literal::number(text),
            _ => None,
        }
    }

    /// The string that `..` takes it for, which a number has too.
    pub(crate) fn string(&self) -> Option<Text> {
        match &self.data {
            Data::Text(text) => Some(text.clone()),
            Data::Number(number) => Some(literal::spell(*number).into()),
            _ => None,
        }
    }

    /// What Lua's `type` says.
    pub(crate) fn kind(&self) -> &'static str {
        match self.data {
            Data::Nil => "nil",
            Data::Bool(_) => "boolean",
            Data::Number(_) => "number",
            Data::Text(_) => "string",
            Data::Table(_) => "table",
            Data::Function(_) => "function",
            Data::Unknown | Data::Unset => "unknown",
        }
    }

    /// The steps that it takes to hash or compare.
    pub(super) fn weight(&self) -> usize {
        self.text().map_or(0, |text| text.len() / 32)
    }
}

/// The value as a message shows it.
impl std::fmt::Display for Value {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.data {
            Data::Nil => write!(f, "`nil`"),
            Data::Bool(value) => write!(f, "`{value}`"),
            Data::Number(number) => write!(f, "{}", literal::spell(*number)),
            Data::Text(text) => write!(f, "`{}`", literal::quoted(text)),
            Data::Table(_) | Data::Function(_) => write!(f, "a {}", self.kind()),
            Data::Unknown | Data::Unset => write!(f, "unknown"),
        }
    }
}
