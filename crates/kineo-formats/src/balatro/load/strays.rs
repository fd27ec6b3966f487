//! Finds what following the main file missed: functions that something else calls, files that
//! something else loads, and definitions that something else registers.

use std::collections::HashSet;

use super::classes::{CLASSES, register};
use super::{Machine, Standing, disk, run};
use crate::balatro::cardanim::is_animation;
use crate::lua::{Data, TableId, Value};

/// Evaluates the rest of the mod, and says how sure it is that each of its files is loaded.
pub(super) fn gather(machine: &mut Machine<'_, '_>) -> Vec<Standing> {
    let files = machine.host.files;
    let mut next_function = 0;
    machine.host.standing = Standing::Presumed;
    call_the_uncalled(machine, &mut next_function);

    let handed_over = handed_over(machine);
    let lost = machine.host.lost
        || machine.host.objects.is_empty()
        || !machine.host.broken.is_empty()
        || !(handed_over.is_empty() && machine.abandoned.is_empty());
    let rest = if lost { Standing::Presumed } else { Standing::Unloaded };
    let standing = |file: usize| {
        let (path, text) = (&files.scripts[file], files.sources[file].text());
        // Pieces for Lovely to patch into the game, and type hints for editors, are not scripts.
        let is_script = !path.starts_with("lovely/") && !text.starts_with("---@meta");
        match machine.has_run(file as u32) {
            true => Standing::Certain,
            false if machine.host.broken.contains(&(file as u32)) => Standing::Certain,
            false if is_script => rest,
            false => Standing::Unused,
        }
    };
    let scripts: Vec<_> = (0..files.scripts.len()).map(standing).collect();

    // Helpers go before the cards that may use them, and the likelier of two copies first.
    let mut strays: Vec<_> = (0..scripts.len()).filter(|&file| scripts[file] == rest).collect();
    strays.sort_by_cached_key(|&file| {
        let path = &files.scripts[file];
        let mut homes = path.match_indices('/').map(|(at, _)| &path[..at]).chain([path.as_str()]);
        (defines_objects(files.sources[file].text()), !homes.any(|home| handed_over.contains(home)))
    });
    machine.host.standing = rest;
    let steamodded = machine.heap[machine.globals].get("SMODS").clone();
    for file in strays {
        if !machine.has_run(file as u32) {
            run(machine, file as u32);
            // A mod's own tests replace it with a mock.
            machine.define(machine.globals, "SMODS", steamodded.clone());
        }
    }
    call_the_uncalled(machine, &mut next_function);
    adopt_definitions(machine, &scripts, lost);
    scripts
}

/// The Lua files and folders whose paths were passed to code that is not at hand.
fn handed_over<'m>(machine: &Machine<'_, 'm>) -> HashSet<&'m str> {
    let files = machine.host.files;
    let texts = machine.escaped.iter().filter_map(Value::text).filter(|text| text.len() > 1);
    let mut paths: HashSet<_> = texts.filter_map(|text| disk::find(files, text)).collect();
    paths.retain(|path| files.below(path).chain([*path]).any(|path| path.ends_with(".lua")));
    paths
}

/// Whether Lua code, by the look of it, registers or describes objects.
fn defines_objects(code: &str) -> bool {
    let after =
        |word: &'static str| code.match_indices(word).map(move |(at, _)| (at, at + word.len()));
    let registers = after("SMODS.").any(|(_, end)| {
        let mut rests = CLASSES.iter().filter_map(|class| code[end..].strip_prefix(class.name));
        rests.any(|rest| rest.trim_start().starts_with(['{', '(', ':']))
    });
    let is_field = |(start, end): (usize, usize)| {
        let value = code[end..].trim_start().strip_prefix('=');
        code[..start].ends_with([' ', '\t', '\n', '{', ','])
            && value.is_some_and(|it| !it.starts_with('='))
    };
    registers || after("animation").any(is_field) || after("object_type").any(is_field)
}

/// Calls the functions that would register or load something, as a hook of the game's might.
fn call_the_uncalled(machine: &mut Machine<'_, '_>, next: &mut usize) {
    /// More than any such function has parameters.
    const ARGUMENTS: usize = 8;
    let files = machine.host.files;
    while let Some(function) = machine.next_uncalled(next) {
        let span = function.span;
        let code = files.sources[span.file as usize].text().get(span.bytes()).unwrap_or_default();
        if defines_objects(code) || code.contains("load_file") {
            let arguments = vec![Data::Unknown.at(span); ARGUMENTS];
            let results = machine.budgeted(|machine| {
                machine.doubtfully(|machine| machine.call(&function, arguments, span))
            });
            machine.results.extend(results);
        }
    }
}

/// Registers the tables that look like definitions but were not seen to be registered.
fn adopt_definitions(machine: &mut Machine<'_, '_>, scripts: &[Standing], lost: bool) {
    let heap = &machine.heap;
    // A loader may register a copy, which is known by where its fields were written.
    let marks = |table: &Value| {
        let fields = ["key", "animation"].map(|name| heap.field(table, name));
        fields.into_iter().filter(|field| !field.is_nil()).map(|field| field.span)
    };
    let objects = machine.host.objects.iter();
    let taken: HashSet<_> = objects.flat_map(|object| marks(&object.table)).collect();
    let tables = heap.ids().map(|table| Data::Table(table).at(heap[table].span));
    let found = tables.filter_map(|table| Some((class_of(machine, &table)?, table)));
    let found: Vec<_> =
        found.filter(|(_, table)| !marks(table).any(|it| taken.contains(&it))).collect();
    if found.is_empty() {
        return;
    }

    let escaped = heap.reachable(&machine.escaped);
    let globals = Data::Table(machine.globals).at(Default::default());
    let kept = heap.reachable(machine.results.iter().chain([&globals]));
    for (class, table) in found {
        let among = |tables: &HashSet<_>| table.table().is_some_and(|it| tables.contains(&it));
        let standing = match (lost || among(&escaped), among(&kept)) {
            (true, _) => Standing::Presumed.max(scripts[table.span.file as usize]),
            (false, true) => Standing::Unloaded,
            (false, false) => Standing::Unused,
        };
        machine.budgeted(|machine| register(machine, class, &table, standing));
    }
}

/// If `table` looks like a definition, its class, where that can be told.
fn class_of(machine: &Machine<'_, '_>, table: &Value) -> Option<Option<TableId>> {
    let own = &machine.heap[table.table()?];
    let has = |name| !own.get(name).is_nil();
    let named = |name| machine.host.tables.get(name).copied();
    let is_definition = is_animation(&machine.heap, own.get("animation"))
        || (has("key") && (has("atlas") || has("sprite_args") || (has("path") && has("px"))));
    if !is_definition || has("__index") {
        return None;
    }
    Some(own.get("object_type").text().or(has("px").then_some("Atlas")).and_then(named))
}
