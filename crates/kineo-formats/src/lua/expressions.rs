//! Operators, constructors, indexing and calls.

use std::cmp::Ordering;

use super::machine::{Machine, first};
use super::tree::{Binary, Expression, Form, Suffix, Unary};
use super::value::{Data, Span, Value};

impl<'a, H> Machine<'a, H> {
    /// The first value of `expression`.
    pub(super) fn evaluate(&mut self, expression: &'a Expression) -> Value {
        let value = self.deeper(|machine| {
            machine.here = expression.span;
            machine.value_of(expression)
        });
        value.unwrap_or(Data::Unknown.at(expression.span))
    }

    /// A value for each expression, and all values of the last.
    pub(super) fn evaluate_all(&mut self, expressions: &'a [Expression]) -> Vec<Value> {
        let Some((last, others)) = expressions.split_last() else { return Vec::new() };
        let mut values: Vec<_> = others.iter().map(|other| self.evaluate(other)).collect();
        match &last.form {
            Form::Varargs => {
                self.charge(self.frame.varargs.len());
                values.extend_from_slice(&self.frame.varargs);
            }
            Form::Chain(start, suffixes) => {
                let results = self.deeper(|machine| {
                    let (suffix, path) = suffixes.split_last()?;
                    let object = machine.follow(start, path);
                    Some(machine.apply(object, &suffix.0, last.span))
                });
                values.extend(results.flatten().unwrap_or(vec![Data::Unknown.at(last.span)]));
            }
            _ => values.push(self.evaluate(last)),
        }
        values
    }

    fn value_of(&mut self, expression: &'a Expression) -> Value {
        let span = expression.span;
        match &expression.form {
            Form::Constant(data) => data.clone().at(span),
            Form::Varargs => self.frame.varargs.first().cloned().unwrap_or(Data::Nil.at(span)),
            Form::Name(name) => match self.local(name) {
                Some(variable) => self.variables[variable as usize].value.clone(),
                None => {
                    let globals = Data::Table(self.globals).at(span);
                    self.index(&globals, &Data::Text(name.clone()).at(span), span)
                }
            },
            Form::Function(function) => self.closure(function).at(span),
            Form::Table(fields) => self.construct(fields, span),
            Form::Single(inner) => self.evaluate(inner),
            Form::Chain(start, suffixes) => self.follow(start, suffixes),
            Form::Unary(operator, operand) => {
                let operand = self.evaluate(operand);
                self.unary(*operator, &operand).unwrap_or(Data::Unknown).at(span)
            }
            Form::Binary(operator @ (Binary::And | Binary::Or), operands) => {
                self.choose(matches!(operator, Binary::Or), operands)
            }
            Form::Binary(operator, operands) => {
                let [a, b] = operands.each_ref().map(|operand| self.evaluate(operand));
                self.binary(*operator, &a, &b).unwrap_or(Data::Unknown).at(span)
            }
        }
    }

    pub(super) fn follow(&mut self, start: &'a Expression, suffixes: &'a [(Suffix, u32)]) -> Value {
        let mut value = self.evaluate(start);
        for (suffix, end) in suffixes {
            let span = Span { end: *end, ..start.span };
            value = match suffix {
                Suffix::Index(key) => self.subscript(&value, key, span),
                _ => first(self.apply(value, suffix, span), span),
            };
        }
        value
    }

    fn subscript(&mut self, object: &Value, key: &'a Expression, span: Span) -> Value {
        let key = self.evaluate(key);
        self.index(object, &key, span)
    }

    fn apply(&mut self, object: Value, suffix: &'a Suffix, span: Span) -> Vec<Value> {
        match suffix {
            Suffix::Index(key) => vec![self.subscript(&object, key, span)],
            Suffix::Call(arguments) => {
                let arguments = self.evaluate_all(arguments);
                self.call(&object, arguments, span)
            }
            Suffix::Method(name, arguments) => {
                let method = self.index(&object, &Data::Text(name.clone()).at(span), span);
                let mut arguments = self.evaluate_all(arguments);
                arguments.insert(0, object);
                self.call(&method, arguments, span)
            }
        }
    }

    fn construct(&mut self, fields: &'a [(Option<Expression>, Expression)], span: Span) -> Value {
        // Paid in advance, since the room is taken in advance.
        if self.charge(fields.len()).is_none() {
            return Data::Unknown.at(span);
        }
        let (table, mut length) = (self.new_table(span, fields.len()), 0);
        for (at, (key, value)) in fields.iter().enumerate() {
            if let Some(key) = key {
                let (key, value) = (self.evaluate(key), self.evaluate(value));
                if let Some(earlier) = self.heap[table].position(&key.data) {
                    let earlier = self.heap[table].slots()[earlier].0.clone();
                    self.heap.replaced.push((table, earlier));
                }
                self.set(table, key, value);
                continue;
            }
            let values = match at + 1 == fields.len() {
                true => self.evaluate_all(std::slice::from_ref(value)),
                false => vec![self.evaluate(value)],
            };
            for value in values {
                length += 1;
                self.define(table, length, value);
            }
        }
        Data::Table(table).at(span)
    }

    /// `a or b` if `or` is set, else `a and b`.
    fn choose(&mut self, or: bool, [a, b]: &'a [Expression; 2]) -> Value {
        let a = self.evaluate(a);
        if or && a.data == Data::Unset {
            // In `Shared = Shared or {}`, the table may as well be one that someone else made.
            let b = self.evaluate(b);
            if let Some(table) = b.table().filter(|&table| self.heap[table].slots().is_empty()) {
                self.heap[table].open = true;
            }
            return b;
        }
        match a.truth() {
            Some(truth) if truth == or => a,
            Some(_) => self.evaluate(b),
            None => {
                let b = self.doubtfully(|machine| machine.evaluate(b));
                match or {
                    true => Value { maybe: b.truth() != Some(true), ..self.merge(a, b) },
                    false => Value { maybe: true, ..b },
                }
            }
        }
    }

    fn unary(&mut self, operator: Unary, operand: &Value) -> Option<Data> {
        self.charge(operand.weight())?;
        Some(match (operator, operand.table()) {
            (Unary::Not, _) => Data::Bool(!operand.truth()?),
            (Unary::Negate, _) => Data::Number(-operand.number()?),
            (Unary::Length, Some(table)) => self.length(table).into(),
            (Unary::Length, None) => operand.text()?.len().into(),
        })
    }

    fn binary(&mut self, operator: Binary, a: &Value, b: &Value) -> Option<Data> {
        self.charge(a.weight() + b.weight())?;
        let is_known = |value: &Value| value.truth().is_some();
        Some(match operator {
            Binary::Arithmetic(apply) => Data::Number(apply(a.number()?, b.number()?)),
            Binary::Order(holds) => Data::Bool(holds(order(a, b)?)),
            Binary::Concatenate => Data::Text([&*a.string()?, &*b.string()?].concat().into()),
            Binary::Equal(wanted) if is_known(a) && is_known(b) => {
                Data::Bool((a.data == b.data) == wanted)
            }
            _ => return None,
        })
    }
}

/// How two numbers or two strings compare.
pub(super) fn order(a: &Value, b: &Value) -> Option<Ordering> {
    match (&a.data, &b.data) {
        (Data::Number(a), Data::Number(b)) => a.partial_cmp(b),
        (Data::Text(a), Data::Text(b)) => Some(a.cmp(b)),
        _ => None,
    }
}
