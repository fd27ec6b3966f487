//! The ways in which a mod lists and loads its own files. No other file can be named.

use super::{Machine, Results, Standing, Steamodded};
use crate::balatro::cardanim::is_module;
use crate::balatro::files::{ModFiles, tidy};
use crate::balatro::rules;
use crate::diagnostic::nearest;
use crate::lua::{Call, Data, Native, Span, TableId, Value};

/// Where the mod is told that it lies.
pub(super) const MOD_PATH: &str = "/Mods/this mod/";

pub(super) fn add<'m>(machine: &mut Machine<'_, 'm>, steamodded: TableId) {
    let file_system: [(&str, Native<Steamodded<'m>>); 5] = [
        ("load", load),
        // A file's text is only ever passed on to `load`, so the loaded file can stand for it.
        ("read", |machine, call| {
            call[0].text().is_none_or(|path| path.ends_with(".lua")).then(|| load(machine, call))?
        }),
        ("getInfo", info),
        ("getDirectoryItems", |machine, call| list(machine, call, false)),
        ("getDirectoryItemsInfo", |machine, call| list(machine, call, true)),
    ];
    let globals = machine.globals;
    let love = machine.module(globals, "love", &[]);
    let package = machine.module(globals, "package", &[]);
    machine.module(package, "loaded", &[]);
    let homes =
        [(globals, "NFS"), (globals, "nativefs"), (steamodded, "NFS"), (love, "filesystem")];
    for (parent, name) in homes {
        machine.module(parent, name, &file_system);
    }
    machine.define_all(steamodded, &[("load_file", load_file)]);
    machine.define_all(
        globals,
        &[
            ("load", load_text),
            ("loadstring", load_text),
            ("loadfile", load),
            ("dofile", |machine, call| {
                let script = load(machine, call)?.into_iter().next()?;
                Some(machine.call(&script, Vec::new(), call.span))
            }),
            ("require", require),
        ],
    );
}

/// The path within the mod that `written` names.
pub(super) fn within_mod(written: &str) -> Option<String> {
    let installed = written.split_once("Mods/").and_then(|(_, rest)| rest.split_once('/'));
    tidy(installed.map_or(written, |(_, path)| path))
}

/// The real path of the file or folder that `written` names.
pub(super) fn find<'m>(files: &'m ModFiles, written: &str) -> Option<&'m str> {
    files.spelling(&within_mod(written)?)
}

/// The file of this number as a function.
pub(super) fn request(machine: &mut Machine<'_, '_>, file: u32) -> Option<Data> {
    let script = machine.load(file).ok();
    machine.host.broken.extend(script.is_none().then_some(file));
    script
}

fn load_file(machine: &mut Machine<'_, '_>, call: &Call) -> Results {
    let is_own = call[1].is_false() || call[1].text() == Some(&machine.host.manifest.id);
    (is_own || call[1].text().is_none()).then(|| load_from(machine, call, is_own))?
}

fn load(machine: &mut Machine<'_, '_>, call: &Call) -> Results {
    load_from(machine, call, call[0].text().is_some_and(|path| path.starts_with(MOD_PATH)))
}

/// `is_own` is whether the path is sure to mean a file of this mod.
fn load_from(machine: &mut Machine<'_, '_>, call: &Call, is_own: bool) -> Results {
    let files = machine.host.files;
    // Cardanim loads macros by the names that cards give, and those files hold no cards.
    if call[0].text().is_none() && !machine.host.lost {
        let code = files.sources[call.span.file as usize].text();
        machine.charge(code.len() / 256)?;
        machine.host.lost = !is_module(code);
    }
    let written = within_mod(call[0].text()?)?;
    let Some(path) = files.spelling(&written) else {
        return is_own.then(|| vec![absent(machine, &call[0]), Data::Unknown.at(call.span)]);
    };
    if path != written && machine.host.manifest.accepts_legacy() {
        machine.charge(1000)?;
        let place = files.place(call[0].span);
        machine.host.findings.push(rules::wrong_case(place, &written, path));
    }
    let script = request(machine, files.script(path)?)?;
    Some(vec![script.at(call.span), Data::Nil.at(call.span)])
}

/// What loading the missing file `path` gives. It may or may not be there, which puts code that
/// tests it in doubt, and it tells of the file when it is called.
fn absent(machine: &mut Machine<'_, '_>, path: &Value) -> Value {
    let table = machine.new_table(path.span, 2);
    machine.heap[table].metatable = Some(table);
    machine.define(table, "path", path.clone());
    machine.define_all(table, &[("__call", run_absent)]);
    Value { maybe: true, ..Data::Table(table).at(path.span) }
}

fn run_absent(machine: &mut Machine<'_, '_>, call: &Call) -> Results {
    if machine.host.standing != Standing::Certain || machine.in_doubt() || machine.is_protected() {
        return None;
    }
    let (files, path) = (machine.host.files, machine.heap.field(&call[0], "path").clone());
    let written = within_mod(path.text()?)?;
    machine.charge(1000 + 20 * files.scripts.len())?;
    // Hidden files, linked folders and mods within this one are not among its listed files.
    if machine.host.manifest.root.find(&written).is_some() {
        return None;
    }
    let meant = nearest(&written, &files.scripts);
    let hint = meant
        .map_or("paths start from the mod's folder".into(), |it| format!("did you mean `{it}`?"));
    let message = format!("there is no `{written}` to load, so the game crashes at start-up");
    machine
        .host
        .findings
        .push(rules::MISSING_SCRIPT.at(files.place(path.span), message).with_hint(hint));

    // Going on with the file that was meant spares the findings that would only follow from this.
    let file = files.script(meant?).filter(|&file| !machine.has_run(file))?;
    let script = request(machine, file)?.at(call.span);
    Some(machine.call(&script, call.arguments[1..].to_vec(), call.span))
}

fn load_text(_: &mut Machine<'_, '_>, call: &Call) -> Results {
    matches!(call[0].data, Data::Function(_)).then(|| vec![call[0].clone()])
}

fn require(machine: &mut Machine<'_, '_>, call: &Call) -> Results {
    let (files, name) = (machine.host.files, call[0].text()?);
    if name.ends_with("nativefs") {
        return Some(vec![machine.heap[machine.globals].get("nativefs").clone()]);
    }
    let file = files.script(find(files, &(name.replace('.', "/") + ".lua"))?)?;
    let loaded =
        machine.heap.field(machine.heap[machine.globals].get("package"), "loaded").table()?;
    if machine.heap[loaded].get(name).is_nil() {
        let script = request(machine, file)?.at(call.span);
        let result = machine.call(&script, Vec::new(), call.span).into_iter().next();
        machine.define(loaded, name, result.unwrap_or(Data::Bool(true).at(call.span)));
    }
    Some(vec![machine.heap[loaded].get(name).clone()])
}

fn info(machine: &mut Machine<'_, '_>, call: &Call) -> Results {
    let files = machine.host.files;
    let Some(path) = find(files, call[0].text()?) else {
        return call
            .gives(Data::Nil)
            .filter(|_| call[0].text().is_some_and(|it| it.contains(MOD_PATH)));
    };
    let is_folder = files.file(path).is_none();
    call.gives(match fits(&call[1], is_folder) {
        true => describe(machine, path, is_folder, call.span),
        false => Data::Nil,
    })
}

fn list(machine: &mut Machine<'_, '_>, call: &Call, described: bool) -> Results {
    let files = machine.host.files;
    let folder = find(files, call[0].text()?)?;
    machine.charge(files.below(folder).count())?;
    let list = machine.new_table(call.span, 0);
    let children = files.children(folder).into_iter().filter(|child| fits(&call[1], child.1));
    for (at, (name, is_folder)) in (1..).zip(children) {
        let item =
            if described { describe(machine, name, is_folder, call.span) } else { name.into() };
        machine.define(list, at, item.at(call.span));
    }
    call.gives(Data::Table(list))
}

fn kind(is_folder: bool) -> &'static str {
    if is_folder { "directory" } else { "file" }
}

fn fits(filter: &Value, is_folder: bool) -> bool {
    filter.text().is_none_or(|wanted| wanted == kind(is_folder))
}

fn describe(machine: &mut Machine<'_, '_>, name: &str, is_folder: bool, span: Span) -> Data {
    let table = machine.new_table(span, 2);
    machine.heap[table].open = true;
    machine.define(table, "name", Data::from(name).at(span));
    machine.define(table, "type", Data::from(kind(is_folder)).at(span));
    Data::Table(table)
}
