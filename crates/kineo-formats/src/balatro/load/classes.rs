//! `SMODS.Joker` and its kin: registering, subclassing, taking ownership, and prefixes.

use super::{Machine, Object, Results, Standing};
use crate::balatro::rules;
use crate::lua::{Call, Data, Span, TableId, Value};

/// One of Steamodded's classes.
#[derive(Debug, PartialEq, Eq)]
pub(in crate::balatro) struct Class {
    pub(in crate::balatro) name: &'static str,
    /// What its keys start with, before the mod's prefix.
    prefix: &'static str,
    /// Whether the game calls its objects centers, which are all that Cardanim animates.
    pub(in crate::balatro) is_center: bool,
}

const fn class(name: &'static str, prefix: &'static str, is_center: bool) -> Class {
    Class { name, prefix, is_center }
}

pub(super) static CLASSES: [Class; 18] = [
    class("GameObject", "", false),
    class("Atlas", "", false),
    class("Center", "", true),
    class("Joker", "j", true),
    class("Consumable", "c", true),
    class("Tarot", "c", true),
    class("Planet", "c", true),
    class("Spectral", "c", true),
    class("Voucher", "v", true),
    class("Back", "b", true),
    class("Booster", "p", true),
    class("Enhancement", "m", true),
    class("Edition", "e", true),
    class("Blind", "bl", false),
    class("Tag", "tag", false),
    class("Stake", "stake", false),
    class("Seal", "", false),
    class("Sticker", "", false),
];

const ATLAS_FIELDS: [&str; 6] =
    ["atlas", "lc_atlas", "hc_atlas", "soul_atlas", "lc_soul_atlas", "hc_soul_atlas"];

/// Makes the global `SMODS`, and returns the table that holds its fields.
pub(super) fn add(machine: &mut Machine<'_, '_>) -> TableId {
    let nowhere = Span::default();
    let base = machine.new_table(nowhere, 0);
    machine.heap[base].open = true;
    machine.define(base, "__index", Data::Table(base).at(nowhere));
    machine.define_all(
        base,
        &[
            ("__call", construct),
            ("extend", |machine, call| extend(machine, call[0].table()?, &call[1])),
            ("take_ownership", take_ownership),
            ("register", |_, _| Some(Vec::new())),
        ],
    );

    // `SMODS` itself stays empty, so that every assignment to it is seen.
    let handlers = machine.new_table(nowhere, 0);
    machine.define_all(handlers, &[("__newindex", assign)]);
    let fields = machine.module(handlers, "__index", &[]);
    let steamodded = machine.module(machine.globals, "SMODS", &[]);
    machine.heap[steamodded].metatable = Some(handlers);
    for class in &CLASSES {
        let table = machine.module(fields, class.name, &[]);
        if !class.prefix.is_empty() {
            machine.define(table, "class_prefix", Data::from(class.prefix).at(nowhere));
        }
        extend(machine, base, &Data::Table(table).at(nowhere));
        machine.host.classes.insert(table, class);
        machine.host.tables.insert(class.name, table);
    }
    fields
}

/// `SMODS[name] = value`.
fn assign(machine: &mut Machine<'_, '_>, call: &Call) -> Results {
    let has_key = !machine.heap.field(&call[2], "key").is_nil();
    if let Some(name) =
        call[1].text().filter(|name| has_key && machine.host.tables.contains_key(name))
    {
        let message = format!("this replaces `SMODS.{name}` itself, and registers nothing");
        let finding = rules::CLASS_ASSIGNED.at(machine.host.files.place(call[1].span), message);
        machine.host.findings.push(finding.with_hint("remove the `=`"));
        // It is no definition, so it must not be found and taken for one later.
        machine.define(call[2].table()?, "__index", call[2].clone());
        return None;
    }
    let fields = machine.heap[machine.heap[call[0].table()?].metatable?].get("__index").table()?;
    machine.set(fields, call[1].clone(), call[2].clone());
    None
}

fn extend(machine: &mut Machine<'_, '_>, parent: TableId, fields: &Value) -> Results {
    let table = fields.table()?;
    machine.heap[table].metatable = Some(parent);
    machine.define(table, "__index", fields.clone());
    machine.define(table, "super", Data::Table(parent).at(fields.span));
    machine.define(table, "__call", machine.heap.field(fields, "__call").clone());
    if let Some(&class) = machine.host.classes.get(&parent) {
        machine.host.classes.insert(table, class);
    }
    Some(vec![fields.clone()])
}

/// `SMODS.Joker { ... }`.
fn construct(machine: &mut Machine<'_, '_>, call: &Call) -> Results {
    let class = call[0].table()?;
    if call[1].table().is_none() {
        machine.host.hidden_atlas |= machine.host.classes.get(&class)?.name == "Atlas";
        return None;
    }
    let standing = standing(machine);
    register(machine, Some(class), &call[1], standing)
}

fn standing(machine: &Machine<'_, '_>) -> Standing {
    let now = if machine.in_doubt() { Standing::Conditional } else { Standing::Certain };
    now.max(machine.host.standing)
}

/// Registers the table `object`, as one of `class` if that is known.
pub(super) fn register(
    machine: &mut Machine<'_, '_>,
    class: Option<TableId>,
    object: &Value,
    standing: Standing,
) -> Results {
    machine.heap[object.table()?].metatable = class;
    let mod_prefix = machine.host.manifest.prefix.as_str();
    let class_prefix = machine.heap.field(object, "class_prefix").clone();
    if machine.heap.field(object, "raw_key").is_false() {
        add_prefix(machine, object, "key", mod_prefix, ["key", "mod"]);
        add_prefix(machine, object, "key", class_prefix.text().unwrap_or(""), ["key", "class"]);
    }
    record(machine, class, object, standing, false)
}

/// `SMODS.Joker:take_ownership(key, { ... })`.
fn take_ownership(machine: &mut Machine<'_, '_>, call: &Call) -> Results {
    let (object, class) = (&call[2], call[0].table()?);
    let class_prefix = machine.heap.field(&call[0], "class_prefix").text().unwrap_or("");
    let key = call[1].text().map(|key| prefixed(class_prefix, key));
    let own = key.as_ref().and_then(|key| machine.host.keys.get(key).copied());
    machine.heap[object.table()?].metatable = Some(class);
    let Some(own) = own else {
        let key = key.as_deref().map_or(Data::Unknown, Data::from).at(call[1].span);
        machine.define(object.table()?, "key", key);
        let standing = standing(machine);
        return record(machine, Some(class), object, standing, true);
    };
    prefix_atlases(machine, object);
    for (name, value) in machine.heap.pairs(object).cloned().collect::<Vec<_>>() {
        machine.set(own, name, value);
    }
    call.gives(Data::Table(own))
}

fn record(
    machine: &mut Machine<'_, '_>,
    class: Option<TableId>,
    object: &Value,
    standing: Standing,
    taken_over: bool,
) -> Results {
    /// In steps: making a sprite of it takes far more than making its table did.
    const COST: usize = 200;
    machine.charge(COST)?;
    prefix_atlases(machine, object);
    let host = &mut machine.host;
    if let Some(key) = machine.heap.field(object, "key").text() {
        host.keys.entry(key.to_owned()).or_insert(object.table()?);
    }
    let class = class.and_then(|class| host.classes.get(&class).copied());
    host.objects.push(Object { table: object.clone(), class, standing, taken_over });
    Some(vec![object.clone()])
}

fn prefix_atlases(machine: &mut Machine<'_, '_>, object: &Value) {
    for field in ATLAS_FIELDS {
        add_prefix(machine, object, field, &machine.host.manifest.prefix, ["atlas", field]);
    }
}

/// Puts `prefix` before the object's own `field`, unless a `prefix_config` is false along `switch`.
fn add_prefix(
    machine: &mut Machine<'_, '_>,
    object: &Value,
    field: &str,
    prefix: &str,
    switch: [&str; 2],
) -> Option<()> {
    let (heap, table) = (&machine.heap, object.table()?);
    let value = heap[table].get(field);
    let text = value.text()?;
    let class = heap[table].metatable.map_or(Data::Nil, Data::Table).at(object.span);
    let setting = [object, &class, &machine.host.current].into_iter().find_map(|owner| {
        let whole = heap.field(owner, "prefix_config");
        let part = heap.field(whole, switch[0]);
        let levels = [whole, part, heap.field(part, switch[1]), heap.field(part, "mod")];
        let levels = &levels[..if switch[0] == "atlas" { 4 } else { 3 }];
        levels.iter().copied().find(|level| !level.is_nil() && level.table().is_none())
    });
    let data = match setting {
        Some(setting) if setting.is_false() => return None,
        Some(setting) if setting.is_unknown() => Data::Unknown,
        _ => prefixed(prefix, text).as_str().into(),
    };
    let value = Value { data, ..value.clone() };
    machine.define(table, field, value);
    Some(())
}

/// `key` with `prefix` before it, unless it is there already.
pub(in crate::balatro) fn prefixed(prefix: &str, key: &str) -> String {
    let has_it = key.strip_prefix(prefix).is_some_and(|rest| rest.starts_with('_'));
    if has_it || prefix.is_empty() { key.to_owned() } else { format!("{prefix}_{key}") }
}
