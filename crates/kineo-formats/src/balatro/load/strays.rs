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
    machine.host.standing = Standing::Possible;
    call_the_uncalled(machine, &mut next_function);

    let (scripts, rest) = standings(machine);
    // Helpers go before the cards that may use them, and the likelier of two copies first.
    let is_stray = |&file: &usize| (Standing::Presumed..Standing::Unused).contains(&scripts[file]);
    let mut strays: Vec<_> = (0..scripts.len()).filter(is_stray).collect();
    strays.sort_by_cached_key(|&file| (defines_objects(files.sources[file].text()), scripts[file]));
    let steamodded = machine.heap[machine.globals].get("SMODS").clone();
    for file in strays {
        if !machine.has_run(file as u32) {
            machine.host.standing = scripts[file];
            run(machine, file as u32);
            // A mod's own tests replace it with a mock.
            machine.define(machine.globals, "SMODS", steamodded.clone());
        }
    }
    machine.host.standing = rest.max(Standing::Possible);
    call_the_uncalled(machine, &mut next_function);
    adopt_definitions(machine, &scripts, rest);
    scripts
}

/// How sure it is that each file is loaded, and the same for one of which nothing more is known.
fn standings(machine: &Machine<'_, '_>) -> (Vec<Standing>, Standing) {
    let (host, files) = (&machine.host, machine.host.files);
    let handed_over = handed_over(machine);
    let own = |file: usize| {
        let (path, number) = (&files.scripts[file], file as u32);
        let folders = path.match_indices('/').map(|(at, _)| &path[..at]);
        // Steamodded loads these itself.
        let is_data = path.starts_with("localization/") || path == "config.lua";
        if machine.has_run(number) || host.broken.contains(&number) || is_data {
            Some(Standing::Certain)
        } else if path.starts_with("lovely/") || files.sources[file].text().starts_with("---@meta")
        {
            // Pieces for Lovely to patch into the game, and type hints for editors, are not scripts.
            Some(Standing::Unused)
        } else {
            folders
                .chain([path.as_str(), ""])
                .any(|it| handed_over.contains(it))
                .then_some(Standing::Presumed)
        }
    };
    let known: Vec<_> = (0..files.scripts.len()).map(own).collect();
    let defining = |wanted: fn(&Option<Standing>) -> bool| {
        let scripts = known.iter().zip(&files.sources);
        scripts.filter(move |(standing, source)| wanted(standing) && defines_objects(source.text()))
    };
    let missed = defining(Option::is_none).count();
    let lost = host.lost
        || !(handed_over.is_empty() && host.broken.is_empty() && machine.abandoned.is_empty());
    // If most definitions were not reached, that says more about the loader than about them.
    let rest = match defining(Option::is_some).take(missed).count() < missed {
        true => Standing::Presumed,
        false if lost => Standing::Possible,
        false => Standing::Unloaded,
    };
    (known.iter().map(|standing| standing.unwrap_or(rest)).collect(), rest)
}

/// The Lua files and folders whose paths were passed to code that is not at hand.
fn handed_over<'m>(machine: &Machine<'_, 'm>) -> HashSet<&'m str> {
    let files = machine.host.files;
    let texts = machine.escaped.iter().filter_map(Value::text);
    // A short text such as `.` or `/` is punctuation more often than a path.
    let texts = texts.filter(|text| text.len() > 2);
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
fn adopt_definitions(machine: &mut Machine<'_, '_>, scripts: &[Standing], rest: Standing) {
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
        let standing = match scripts[table.span.file as usize] {
            Standing::Certain if among(&escaped) => Standing::Presumed,
            Standing::Certain if rest < Standing::Unloaded => Standing::Possible,
            Standing::Certain if among(&kept) => Standing::Unloaded,
            Standing::Certain => Standing::Unused,
            of_its_file => of_its_file,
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
