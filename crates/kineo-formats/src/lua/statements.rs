//! Blocks, branches and loops.

use super::doubt::{Exit, Slot};
use super::machine::Machine;
use super::tree::{Block, Expression, Form, Statement, Suffix};
use super::value::{Data, Text, Value};

/// Where evaluation goes after a statement.
pub(super) enum Flow<'a> {
    Next,
    Break,
    Goto(&'a Text),
    Return(Vec<Value>),
    /// The steps have run out.
    Halt,
}

/// What a loop does next.
enum Round {
    /// It runs its body, with these values for its variables.
    Run(Vec<Value>),
    /// It may run its body any number of times.
    Unknown,
    Done,
}

impl<'a, H> Machine<'a, H> {
    pub(super) fn block(&mut self, block: &'a [Statement]) -> Flow<'a> {
        let scope = self.frame.scope;
        let mut next = 0;
        let flow = loop {
            let Some(statement) = block.get(next) else { break Flow::Next };
            next += 1;
            match self.deeper(|machine| machine.statement(statement)).unwrap_or(Flow::Halt) {
                Flow::Next => {}
                Flow::Goto(label) => {
                    self.charge(block.len() / 8);
                    let is_it =
                        |it: &Statement| matches!(it, Statement::Label(own) if own == label);
                    let Some(at) = block.iter().position(is_it) else { break Flow::Goto(label) };
                    // This closes a loop that only an unknown condition would leave.
                    if at >= next || self.frame.exit == Exit::None {
                        next = at;
                    }
                }
                flow => break flow,
            }
        };
        self.frame.scope = scope;
        flow
    }

    fn statement(&mut self, statement: &'a Statement) -> Flow<'a> {
        match statement {
            Statement::Local(names, values) => {
                let values = self.adjusted(values, names.len());
                names.iter().zip(values).for_each(|(name, value)| self.declare(name, value));
            }
            Statement::LocalFunction(name, function) => {
                let variable = self.variables.len();
                self.declare(name, Value::default());
                self.variables[variable].value = self.closure(function).at(function.span);
            }
            Statement::Assign(targets, values) => {
                let values = self.adjusted(values, targets.len());
                targets.iter().zip(values).for_each(|(target, value)| self.assign(target, value));
            }
            Statement::Call(call) => _ = self.evaluate(call),
            Statement::Do(block) => return self.block(block),
            Statement::If(arms) => return self.branch(arms),
            Statement::While(condition, body) => {
                return self.repeat(&[], body, |machine| {
                    match machine.evaluate(condition).truth() {
                        Some(true) => Round::Run(Vec::new()),
                        Some(false) => Round::Done,
                        None => Round::Unknown,
                    }
                });
            }
            Statement::Repeat(body) => return self.repeat(&[], body, |_| Round::Run(Vec::new())),
            Statement::Count(name, range, body) => return self.count(name, range, body),
            Statement::Iterate(names, source, body) => return self.iterate(names, source, body),
            Statement::Return(values) => return Flow::Return(self.evaluate_all(values)),
            Statement::Break => return Flow::Break,
            Statement::Goto(label) => return Flow::Goto(label),
            Statement::Label(_) => {}
        }
        Flow::Next
    }

    /// Exactly `count` values from a list of expressions.
    fn adjusted(&mut self, expressions: &'a [Expression], count: usize) -> Vec<Value> {
        let mut values = self.evaluate_all(expressions);
        // Of a call that is unknown, every result is.
        let filler = values.last().filter(|last| last.data == Data::Unknown).cloned();
        values.resize(count, filler.unwrap_or(Data::Nil.at(self.here)));
        values
    }

    fn assign(&mut self, target: &'a Expression, value: Value) {
        match &target.form {
            Form::Name(name) => match self.local(name) {
                Some(variable) => self.write(Slot::Variable(variable), value),
                None => self.set(self.globals, Data::Text(name.clone()).at(target.span), value),
            },
            Form::Chain(first, suffixes) => {
                if let Some(((Suffix::Index(key), _), path)) = suffixes.split_last() {
                    let object = self.follow(first, path);
                    let key = self.evaluate(key);
                    self.set_index(&object, key, value);
                }
            }
            _ => {}
        }
    }

    fn branch(&mut self, arms: &'a [(Expression, Block)]) -> Flow<'a> {
        let mut certain = true;
        for (condition, block) in arms {
            let truth = self.evaluate(condition).truth();
            match truth {
                Some(false) => continue,
                Some(true) if certain => return self.block(block),
                _ => certain = false,
            }
            let flow = self.perhaps(|machine| machine.block(block));
            if truth.is_some() || matches!(flow, Flow::Halt) {
                return flow;
            }
        }
        Flow::Next
    }

    fn count(&mut self, name: &'a Text, range: &'a [Expression; 3], body: &'a Block) -> Flow<'a> {
        let mut numbers = range.each_ref().map(|bound| self.evaluate(bound).number());
        let span = super::Span { end: range[1].span.end, ..range[0].span };
        self.repeat(std::slice::from_ref(name), body, |_| {
            let [Some(next), Some(last), Some(step)] = &mut numbers else { return Round::Unknown };
            let value = std::mem::replace(next, *next + *step);
            match if *step < 0.0 { value >= *last } else { value <= *last } {
                true => Round::Run(vec![Data::Number(value).at(span)]),
                false => Round::Done,
            }
        })
    }

    fn iterate(
        &mut self,
        names: &'a [Text],
        source: &'a [Expression],
        body: &'a Block,
    ) -> Flow<'a> {
        let mut state = self.adjusted(source, 3);
        let (step, span) = (state.remove(0), self.here);
        self.repeat(names, body, |machine| {
            let values = machine.call(&step, state.clone(), span);
            match values.first().filter(|key| !key.is_nil()) {
                None => Round::Done,
                Some(key) if key.is_unknown() => Round::Unknown,
                Some(key) => {
                    state[1] = key.clone();
                    Round::Run(values)
                }
            }
        })
    }

    fn repeat(
        &mut self,
        names: &'a [Text],
        body: &'a Block,
        mut next: impl FnMut(&mut Self) -> Round,
    ) -> Flow<'a> {
        let (level, outer_exit) = (self.doubt.level, std::mem::take(&mut self.frame.exit));
        let flow = loop {
            if self.charge(1).is_none() {
                break Flow::Halt;
            }
            let (values, last) = match next(self) {
                Round::Done => break Flow::Next,
                Round::Run(values) => (values, false),
                Round::Unknown => (vec![Data::Unknown.at(self.here); names.len()], true),
            };
            let flow = match last || values.iter().any(|value| value.maybe) {
                true => self.perhaps(|machine| machine.round(names, values, body)),
                false => self.round(names, values, body),
            };
            // A `goto` that may have been taken is a `continue`, which ends with its round.
            if self.frame.exit == Exit::Goto {
                (self.frame.exit, self.doubt.level) = (Exit::None, level);
            }
            // A loop without variables may have no other end than the jump that is in doubt.
            let endless = names.is_empty() && self.frame.exit > Exit::None;
            match flow {
                Flow::Next if !last && !endless => {}
                Flow::Next | Flow::Break => break Flow::Next,
                flow => break flow,
            }
        };
        if self.frame.exit < Exit::Return {
            (self.frame.exit, self.doubt.level) = (outer_exit, level);
        }
        flow
    }

    fn round(&mut self, names: &'a [Text], values: Vec<Value>, body: &'a Block) -> Flow<'a> {
        let (scope, mut values) = (self.frame.scope, values.into_iter());
        for name in names {
            let value = values.next().unwrap_or(Data::Nil.at(self.here));
            self.declare(name, Value { maybe: false, ..value });
        }
        let flow = self.block(body);
        self.frame.scope = scope;
        flow
    }
}
