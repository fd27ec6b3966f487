//! `table`, and the global functions that work on tables.

use super::{Results, optional};
use crate::lua::expressions::order;
use crate::lua::machine::{Call, Machine, Native, first};
use crate::lua::{Data, TableId, Value};

pub(super) fn add<H>(machine: &mut Machine<'_, H>) {
    machine.define_all(
        machine.globals,
        &[
            ("next", next),
            ("pairs", |machine, call| iterator(machine, call, next, Data::Nil)),
            ("ipairs", |machine, call| iterator(machine, call, next_in_list, 0.into())),
            ("unpack", unpack),
            ("rawget", |machine, call| {
                let value = machine.heap[call[0].table()?].get(call[1].data.clone());
                Some(vec![value.clone()]).filter(|_| !call[1].is_unknown())
            }),
            ("rawset", |machine, call| {
                machine.set(call[0].table()?, call[1].clone(), call[2].clone());
                Some(vec![call[0].clone()])
            }),
        ],
    );
    machine.module(
        machine.globals,
        "table",
        &[
            ("concat", concat),
            ("insert", insert),
            ("remove", remove),
            ("sort", sort),
            ("unpack", unpack),
        ],
    );
}

fn iterator<H>(machine: &mut Machine<'_, H>, call: &Call, step: Native<H>, start: Data) -> Results {
    Some(vec![machine.native(step).at(call.span), call[0].clone(), start.at(call.span)])
}

fn next<H>(machine: &mut Machine<'_, H>, call: &Call) -> Results {
    let table = &machine.heap[call[0].table()?];
    let from = if call[1].is_nil() { 0 } else { table.position(&call[1].data)? + 1 };
    let rest = &table.slots()[from..];
    let removed = rest.iter().take_while(|(_, value)| value.is_nil()).count();
    let results = match rest.get(removed) {
        Some((key, value)) => Some(vec![key.clone(), value.clone()]),
        None => call.gives(Data::Nil).filter(|_| table.spoiled.is_none()),
    };
    machine.charge(removed).and(results)
}

fn next_in_list<H>(machine: &mut Machine<'_, H>, call: &Call) -> Results {
    let key = Data::Number(call[1].number()? + 1.0);
    let value = machine.heap[call[0].table()?].get(key.clone()).clone();
    Some(if value.is_nil() { Vec::new() } else { vec![key.at(value.span), value] })
}

/// The values of a table from the index in argument `from` to the index in the one after.
fn slice<H>(machine: &mut Machine<'_, H>, call: &Call, from: usize) -> Results {
    let table = call[0].table()?;
    let last = optional(&call[from + 1], machine.length(table) as f64)? as usize;
    let first = optional(&call[from], 1.0)? as usize;
    machine.charge(last.saturating_sub(first))?;
    Some((first..=last).map(|at| machine.heap[table].get(at).clone()).collect())
}

fn unpack<H>(machine: &mut Machine<'_, H>, call: &Call) -> Results {
    slice(machine, call, 1)
}

fn concat<H>(machine: &mut Machine<'_, H>, call: &Call) -> Results {
    let separator = if call[1].is_nil() { "".into() } else { call[1].string()? };
    let items = slice(machine, call, 2)?;
    machine.charge(items.iter().map(|item| 1 + item.weight() + call[1].weight()).sum())?;
    let items: Option<Vec<_>> = items.iter().map(|item| Some(item.string()?.to_string())).collect();
    call.gives(items?.join(&separator).as_str())
}

/// Replaces the values of `table` from index `from` on.
fn store<H>(machine: &mut Machine<'_, H>, table: TableId, from: usize, values: Vec<Value>) {
    for (at, value) in (from..).zip(values) {
        machine.set(table, Data::from(at).at(value.span), value);
    }
}

/// The values of the list in the first argument from `at` on, with the index that `at` is. If `at`
/// is not known, the list no longer is either.
fn tail<H>(machine: &mut Machine<'_, H>, call: &Call, at: &Value) -> Option<(usize, Vec<Value>)> {
    let table = call[0].table()?;
    let Some(from) = at.number() else {
        machine.heap[table].spoiled = Some(at.span);
        return None;
    };
    let (from, length) = (from as u32 as usize, machine.length(table));
    machine.charge(length.saturating_sub(from))?;
    Some((from, (from..=length).map(|at| machine.heap[table].get(at).clone()).collect()))
}

fn insert<H>(machine: &mut Machine<'_, H>, call: &Call) -> Results {
    let end = call[0].table().map_or(0, |table| machine.length(table)) + 1;
    let (at, value) = match &call.arguments[..] {
        [_, at, value] => (at.clone(), value.clone()),
        _ => (Data::from(end).at(call.span), call[1].clone()),
    };
    let Some((from, mut values)) = tail(machine, call, &at) else {
        machine.escape([value]);
        return None;
    };
    values.insert(0, value);
    store(machine, call[0].table()?, from, values);
    Some(Vec::new())
}

fn remove<H>(machine: &mut Machine<'_, H>, call: &Call) -> Results {
    let table = call[0].table()?;
    let last = Data::from(machine.length(table)).at(call.span);
    let (from, mut values) = tail(machine, call, call[1].given().unwrap_or(&last))?;
    values.push(Value::default());
    let removed = values.remove(0);
    store(machine, table, from, values);
    Some(vec![removed])
}

fn sort<H>(machine: &mut Machine<'_, H>, call: &Call) -> Results {
    let (from, values) = tail(machine, call, &Data::from(1).at(call.span))?;
    let sorted = merge_sort(values, &mut |a, b| {
        machine.charge(1 + a.weight())?;
        if call[1].is_nil() {
            return Some(order(a, b)?.is_lt());
        }
        first(machine.call(&call[1], vec![a.clone(), b.clone()], call.span), call.span).truth()
    });
    let table = call[0].table()?;
    match sorted {
        Some(sorted) => store(machine, table, from, sorted),
        None => machine.heap[table].spoiled = Some(call.span),
    }
    Some(Vec::new())
}

/// The standard sort may panic when a comparison contradicts itself, as one in a mod can.
fn merge_sort(
    mut values: Vec<Value>,
    less: &mut impl FnMut(&Value, &Value) -> Option<bool>,
) -> Option<Vec<Value>> {
    if values.len() < 2 {
        return Some(values);
    }
    let mut right = merge_sort(values.split_off(values.len() / 2), less)?.into_iter().peekable();
    let mut merged = Vec::new();
    for value in merge_sort(values, less)? {
        while let Some(other) = right.peek()
            && less(other, &value)?
        {
            merged.extend(right.next());
        }
        merged.push(value);
    }
    merged.extend(right);
    Some(merged)
}
