//! The functions of Lua's library that compute and do nothing else. All others are unknown.

mod strings;
mod tables;

use super::machine::{Call, Machine};
use super::value::{Data, Span, Value};

type Results = Option<Vec<Value>>;

impl<H> Machine<'_, H> {
    pub(super) fn add_library(&mut self) {
        let globals = self.globals;
        self.define(globals, "_G", Data::Table(globals).at(Span::default()));
        self.define_all(
            globals,
            &[
                // Errors never end evaluation: one may follow from a value that is only unknown.
                ("assert", |_, call| Some(certain(call.rest(0)))),
                ("error", |_, _| None),
                ("print", |_, _| None),
                ("pcall", |machine, call| protected(machine, call, 1)),
                ("xpcall", |machine, call| protected(machine, call, 2)),
                ("type", |_, call| call[0].truth().and(call.gives(call[0].kind()))),
                ("tostring", |_, call| call.gives(Data::Text(strings::shown(&call[0])?))),
                ("tonumber", to_number),
                ("select", select),
                ("setmetatable", set_metatable),
                ("getmetatable", |machine, call| {
                    call.gives(
                        machine.heap[call[0].table()?].metatable.map_or(Data::Nil, Data::Table),
                    )
                }),
            ],
        );
        let math = self.module(
            globals,
            "math",
            &[
                ("abs", |_, call| numeric(call, f64::abs)),
                ("ceil", |_, call| numeric(call, f64::ceil)),
                ("floor", |_, call| numeric(call, f64::floor)),
                ("sqrt", |_, call| numeric(call, f64::sqrt)),
                ("fmod", |_, call| folded(call, |a, b| a % b)),
                ("max", |_, call| folded(call, f64::max)),
                ("min", |_, call| folded(call, f64::min)),
                ("pow", |_, call| folded(call, f64::powf)),
            ],
        );
        self.define(math, "huge", Data::Number(f64::INFINITY).at(Span::default()));
        strings::add(self);
        tables::add(self);
    }
}

fn certain(values: Vec<Value>) -> Vec<Value> {
    values.into_iter().map(|value| Value { maybe: false, ..value }).collect()
}

fn protected<H>(machine: &mut Machine<'_, H>, call: &Call, arguments: usize) -> Results {
    machine.protections += 1;
    let mut results = machine.call(&call[0], call.rest(arguments), call.span);
    machine.protections -= 1;
    let unknown = results.first().is_some_and(Value::is_unknown);
    results.insert(0, if unknown { Data::Unknown } else { Data::Bool(true) }.at(call.span));
    Some(results)
}

fn to_number<H>(_: &mut Machine<'_, H>, call: &Call) -> Results {
    let plain = !call[0].is_unknown() && call[1].is_nil();
    call.gives(call[0].number().map_or(Data::Nil, Data::Number)).filter(|_| plain)
}

fn select<H>(_: &mut Machine<'_, H>, call: &Call) -> Results {
    if call[0].text() == Some("#") {
        return call.gives(call.arguments.len() - 1);
    }
    let from = call[0].number()?;
    Some(call.rest(if from < 0.0 { call.arguments.len() as f64 + from } else { from } as usize))
}

fn set_metatable<H>(machine: &mut Machine<'_, H>, call: &Call) -> Results {
    machine.heap[call[0].table()?].metatable = call[1].table();
    Some(vec![call[0].clone()])
}

fn numeric(call: &Call, apply: fn(f64) -> f64) -> Results {
    call.gives(Data::Number(apply(call[0].number()?)))
}

fn folded(call: &Call, apply: fn(f64, f64) -> f64) -> Results {
    let numbers: Option<Vec<_>> = call.arguments.iter().map(Value::number).collect();
    call.gives(Data::Number(numbers?.into_iter().reduce(apply)?))
}

/// The number in `value`, or `default` if it is `nil`.
fn optional(value: &Value, default: f64) -> Option<f64> {
    if value.is_nil() { Some(default) } else { value.number() }
}
