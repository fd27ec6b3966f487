//! Working out values: numbers, references, strings, variables, functions and expressions.

use std::collections::HashMap;
use std::rc::Rc;

use super::tokens::{Kind, Tokens};
use crate::{Diagnostic, limits, rules};

/// A reference is the number of its id.
#[derive(Clone)]
pub(super) enum Value {
    Number(i64),
    Text(Rc<str>),
}

/// The operators with two operands, those that bind least first.
const PRECEDENCE: [&[&str]; 6] = [&["|"], &["^"], &["&"], &["<<", ">>"], &["+", "-"], &["*", "/"]];

/// What a project has defined so far.
#[derive(Default)]
pub(super) struct Scope {
    /// A variable that cannot be worked out spoils only what uses it.
    pub(super) variables: HashMap<String, Result<Value, Diagnostic>>,
    pub(super) functions: HashMap<String, Tokens>,
    /// The arguments of the function that is being worked out: `$1`, `$2` and so on.
    arguments: Vec<Value>,
    steps: usize,
    depth: usize,
}

impl Scope {
    /// Pays for `steps` of work at `tokens`.
    pub(super) fn charge(&mut self, steps: usize, tokens: &Tokens) -> Result<(), Diagnostic> {
        self.steps += steps;
        limits::within(self.steps, limits::KDL_STEPS, "steps of evaluation", tokens.place())?;
        limits::within(self.depth, limits::NESTING, "levels of nesting", tokens.place())
    }

    /// The expression that is all of `tokens`.
    pub(super) fn whole(&mut self, mut tokens: Tokens) -> Result<Value, Diagnostic> {
        let value = self.expression(&mut tokens, 0)?;
        if tokens.is_empty() { Ok(value) } else { Err(tokens.expected("an operator")) }
    }

    /// One value that must be a number.
    pub(super) fn number(&mut self, tokens: &mut Tokens) -> Result<i64, Diagnostic> {
        let value = self.value(tokens)?;
        number(value, tokens)
    }

    /// One value that must be a string.
    pub(super) fn text(&mut self, tokens: &mut Tokens) -> Result<Rc<str>, Diagnostic> {
        let start = tokens.clone();
        match self.value(tokens)? {
            Value::Text(text) => Ok(text),
            Value::Number(_) => Err(start.expected("a string")),
        }
    }

    /// One value. Operators between values need `$( )` around them.
    pub(super) fn value(&mut self, tokens: &mut Tokens) -> Result<Value, Diagnostic> {
        self.charge(1, tokens)?;
        self.depth += 1;
        let value = self.operand(tokens);
        self.depth -= 1;
        value
    }

    fn expression(&mut self, tokens: &mut Tokens, least: usize) -> Result<Value, Diagnostic> {
        let start = tokens.clone();
        let mut value = self.value(tokens)?;
        while let Some((level, operator)) = operator(tokens).filter(|&(level, _)| level >= least) {
            let left = number(value, tokens)?;
            tokens.skip();
            let right = number(self.expression(tokens, level + 1)?, tokens)?;
            value = Value::Number(apply(left, operator, right).ok_or_else(|| {
                let message = format!("{left} {operator} {right} cannot be worked out");
                rules::INVALID_VALUE.at(tokens.since(&start), message)
            })?);
        }
        Ok(value)
    }

    fn operand(&mut self, tokens: &mut Tokens) -> Result<Value, Diagnostic> {
        let start = tokens.clone();
        tokens.eat("$");
        if let Some(inner) = tokens.group("(") {
            return self.whole(inner);
        }
        if let Some(sign) = ["-", "~", "!"].into_iter().find(|sign| tokens.eat(sign)) {
            let operand = self.number(tokens)?;
            return Ok(Value::Number(match sign {
                "-" => operand.saturating_neg(),
                "~" => !operand,
                _ => (operand == 0).into(),
            }));
        }
        let kind = tokens.kind().unwrap_or(Kind::Symbol);
        let text = tokens.take(kind).unwrap_or_default();
        match kind {
            Kind::Text => self.charge(text.len() / 64, &start).map(|()| Value::Text(text.into())),
            Kind::Integer | Kind::Reference => {
                let digits = text.rsplit('.').next().unwrap_or_default();
                integer(digits).map(Value::Number).ok_or_else(|| start.expected("a whole number"))
            }
            Kind::Name if tokens.peek() == "(" => self.call(&text, tokens, &start),
            Kind::Name | Kind::Variable => self.variable(&text, &start),
            _ => Err(start.expected("a value")),
        }
    }

    fn variable(&mut self, name: &str, at: &Tokens) -> Result<Value, Diagnostic> {
        let argument =
            name.parse().ok().and_then(|number: usize| self.arguments.get(number.checked_sub(1)?));
        if let Some(value) = argument.cloned().map(Ok).or_else(|| self.variables.get(name).cloned())
        {
            return value;
        }
        self.charge(self.variables.len(), at)?;
        Err(unknown("variable", name, at, self.variables.keys()))
    }

    fn call(&mut self, name: &str, tokens: &mut Tokens, at: &Tokens) -> Result<Value, Diagnostic> {
        let Some(body) = self.functions.get(name).cloned() else {
            self.charge(self.functions.len(), at)?;
            return Err(unknown("function", name, at, self.functions.keys()));
        };
        let (mut list, mut arguments) = (tokens.group("("), Vec::new());
        while let Some(argument) = list.as_mut().and_then(|list| list.item(",")) {
            arguments.push(self.whole(argument)?);
        }
        let outer = std::mem::replace(&mut self.arguments, arguments);
        let value = self.whole(body);
        self.arguments = outer;
        value
    }
}

/// Says that the next token of `at` is no known `what`.
pub(super) fn unknown<'a>(
    what: &str,
    name: &str,
    at: &Tokens,
    known: impl Iterator<Item = &'a String>,
) -> Diagnostic {
    let mut known: Vec<_> = known.collect();
    known.sort();
    rules::INVALID_VALUE
        .at(at.place(), format!("there is no {what} `{name}`"))
        .suggesting(name, known)
}

/// `value`, which `tokens` have just given, as a number.
fn number(value: Value, tokens: &Tokens) -> Result<i64, Diagnostic> {
    match value {
        Value::Number(number) => Ok(number),
        Value::Text(_) => {
            Err(rules::INVALID_VALUE.at(tokens.last_place(), "expected a number, found a string"))
        }
    }
}

fn integer(text: &str) -> Option<i64> {
    let text = text.trim_end_matches('%').to_lowercase();
    match text.split_once("0x") {
        Some((sign @ ("" | "-"), digits)) => {
            i64::from_str_radix(&format!("{sign}{digits}"), 16).ok()
        }
        _ => text.parse().ok(),
    }
}

fn operator(tokens: &Tokens) -> Option<(usize, &'static str)> {
    PRECEDENCE.iter().enumerate().find_map(|(level, operators)| {
        operators.iter().find(|&&operator| operator == tokens.peek()).map(|&found| (level, found))
    })
}

fn apply(left: i64, operator: &str, right: i64) -> Option<i64> {
    match operator {
        "|" => Some(left | right),
        "^" => Some(left ^ right),
        "&" => Some(left & right),
        "<<" => left.checked_mul(2i64.checked_pow(right.try_into().ok()?)?),
        ">>" => left.checked_shr(right.try_into().ok()?),
        "+" => left.checked_add(right),
        "-" => left.checked_sub(right),
        "*" => left.checked_mul(right),
        _ => left.checked_div(right),
    }
}
