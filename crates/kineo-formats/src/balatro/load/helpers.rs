//! The rest of what definitions are built from: the mod's own record, and ways to copy tables.

use super::disk::MOD_PATH;
use super::{Machine, Results};
use crate::lua::{Call, Data, Span, TableId, Value};

pub(super) fn add(machine: &mut Machine<'_, '_>, steamodded: TableId) {
    /// Deeper than any definition, and an end to copying a table that holds itself.
    const DEPTH: usize = 16;
    let (manifest, nowhere) = (machine.host.manifest, Span::default());
    let current = machine.module(steamodded, "current_mod", &[]);
    for (name, text) in [("id", &*manifest.id), ("prefix", &manifest.prefix), ("path", MOD_PATH)] {
        machine.define(current, name, Data::from(text).at(nowhere));
    }
    // Players change the settings, so the defaults in `config.lua` decide nothing.
    machine.define(current, "config", Data::Unknown.at(nowhere));
    machine.host.current = Data::Table(current).at(nowhere);
    let mods = machine.module(steamodded, "Mods", &[]);
    machine.define(mods, &*manifest.id, machine.host.current.clone());

    machine.define_all(
        machine.globals,
        &[("copy_table", |machine, call| copy(machine, &call[0], DEPTH))],
    );
    machine.define_all(
        steamodded,
        &[
            ("shallow_copy", |machine, call| copy(machine, &call[0], 1)),
            ("merge_defaults", merge_defaults),
        ],
    );
}

fn copy(machine: &mut Machine<'_, '_>, value: &Value, depth: usize) -> Results {
    let Some(original) = value.table().filter(|_| depth > 0 && machine.heap.doubt(value).is_none())
    else {
        return Some(vec![value.clone()]);
    };
    let pairs: Vec<_> = machine.heap.pairs(value).cloned().collect();
    machine.charge(pairs.len())?;
    let table = machine.new_table(value.span, pairs.len());
    machine.heap[table].metatable = machine.heap[original].metatable;
    for (key, value) in pairs {
        let value = copy(machine, &value, depth - 1)?.pop()?;
        machine.set(table, key, value);
    }
    Some(vec![Data::Table(table).at(value.span)])
}

fn merge_defaults(machine: &mut Machine<'_, '_>, call: &Call) -> Results {
    let table = call[0].table().filter(|_| !call[1].is_unknown())?;
    let defaults: Vec<_> = machine.heap.pairs(&call[1]).cloned().collect();
    machine.charge(defaults.len())?;
    for (key, value) in defaults {
        if machine.heap[table].get(key.data.clone()).is_nil() {
            machine.set(table, key, value);
        }
    }
    Some(vec![call[0].clone()])
}
