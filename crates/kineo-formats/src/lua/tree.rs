//! The syntax tree: what evaluation needs, at a fraction of the size of the parser's.

use std::sync::{Arc, OnceLock};

use super::value::{Data, Span, Text};
use crate::Source;

pub(super) type Block = Box<[Statement]>;
pub(super) type Expressions = Box<[Expression]>;

/// A function, or a whole file.
pub(crate) struct Function {
    pub(super) parameters: Box<[Text]>,
    pub(super) body: Body,
    pub(super) span: Span,
}

pub(super) enum Body {
    Ready(Block),
    /// Most of a mod is callbacks in tables, which are never called here. Parsing the few others
    /// again costs less than building and freeing trees for all.
    Deferred(Arc<Source>, OnceLock<Block>),
}

pub(super) enum Statement {
    Local(Box<[Text]>, Expressions),
    LocalFunction(Text, Box<Function>),
    Assign(Expressions, Expressions),
    Call(Expression),
    Do(Block),
    /// Conditions with their blocks. An `else` is a condition that is true.
    If(Box<[(Expression, Block)]>),
    While(Box<Expression>, Block),
    /// The `until` is the last statement of the block, as an `if` that breaks.
    Repeat(Block),
    /// The variable, then its first value, last value and step.
    Count(Text, Box<[Expression; 3]>, Block),
    Iterate(Box<[Text]>, Expressions, Block),
    Return(Expressions),
    Break,
    Goto(Text),
    Label(Text),
}

pub(super) struct Expression {
    pub(super) form: Form,
    pub(super) span: Span,
}

pub(super) enum Form {
    Constant(Data),
    Varargs,
    Name(Text),
    Function(Box<Function>),
    /// Values with their keys, where they have any.
    Table(Box<[(Option<Expression>, Expression)]>),
    /// Brackets, which cut several values down to one.
    Single(Box<Expression>),
    Unary(Unary, Box<Expression>),
    Binary(Binary, Box<[Expression; 2]>),
    /// A value that is indexed and called in turn, with the byte at which each step ends.
    Chain(Box<Expression>, Box<[(Suffix, u32)]>),
}

pub(super) enum Suffix {
    Index(Expression),
    Call(Expressions),
    Method(Text, Expressions),
}

#[derive(Clone, Copy)]
pub(super) enum Unary {
    Negate,
    Not,
    Length,
}

#[derive(Clone, Copy)]
pub(super) enum Binary {
    And,
    Or,
    Concatenate,
    Equal(bool),
    Arithmetic(fn(f64, f64) -> f64),
    Order(fn(std::cmp::Ordering) -> bool),
}
