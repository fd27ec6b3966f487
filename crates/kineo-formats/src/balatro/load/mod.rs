//! Evaluates a mod against a stand-in for Steamodded, to learn what it registers.

mod classes;
mod disk;
mod helpers;
mod strays;

use std::collections::{HashMap, HashSet};

pub(super) use classes::{Class, prefixed};

use super::files::{ModFiles, tidy};
use super::manifest::Manifest;
use super::rules;
use crate::lua::{self, Data, Heap, Span, TableId, Value};
use crate::{Diagnostic, Severity};

type Machine<'a, 'm> = lua::Machine<'a, Steamodded<'m>>;
type Results = Option<Vec<Value>>;

/// How sure it is that the game registers an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Standing {
    Certain,
    /// It depends on a setting or on another mod.
    Conditional,
    /// It was left to a loader that could not be followed.
    Presumed,
    /// Nothing was seen to get to it, but not everything could be followed.
    Possible,
    /// Every loader was followed, and none of them got to it.
    Unloaded,
    /// It is a table that nothing refers to.
    Unused,
}

impl Standing {
    /// A fault in what the game never loads breaks nothing.
    pub(super) fn weigh(self, finding: Diagnostic) -> Diagnostic {
        match (self, finding.severity) {
            (Self::Possible | Self::Unloaded, Severity::Error) => {
                finding.with_severity(Severity::Warning)
            }
            (Self::Unloaded | Self::Unused, _) => finding.with_severity(Severity::Note),
            _ => finding,
        }
    }
}

/// An atlas, a card or anything else that a mod registers.
pub(super) struct Object {
    /// Its table, in which the key and the atlas have their prefixes.
    pub(super) table: Value,
    /// `None` if its class belongs to another mod.
    pub(super) class: Option<&'static Class>,
    pub(super) standing: Standing,
    /// Whether it changes an object of the game's, from which it inherits what it leaves out.
    taken_over: bool,
}

impl Object {
    pub(super) fn is(&self, class: &str) -> bool {
        self.class.is_some_and(|own| own.name == class)
    }

    /// Whether it is of a known class and the mod's own, so that its table tells all about it.
    pub(super) fn is_plain(&self) -> bool {
        self.class.is_some() && !self.is("GameObject") && !self.taken_over
    }
}

/// What evaluating a mod left behind.
pub(super) struct Loaded {
    pub(super) heap: Heap,
    /// In the order of registration, with those that were only found last.
    pub(super) objects: Vec<Object>,
    /// How sure it is that each Lua file is loaded.
    pub(super) scripts: Vec<Standing>,
    /// What was handed to code that is not at hand.
    pub(super) escaped: Vec<Value>,
    /// Whether there may be an atlas of which nothing is known.
    pub(super) hidden_atlas: bool,
    pub(super) findings: Vec<Diagnostic>,
}

/// The state of the stand-in.
struct Steamodded<'m> {
    manifest: &'m Manifest,
    files: &'m ModFiles,
    /// `SMODS.current_mod`.
    current: Value,
    classes: HashMap<TableId, &'static Class>,
    /// The table of each class, by its name.
    tables: HashMap<&'static str, TableId>,
    objects: Vec<Object>,
    keys: HashMap<String, TableId>,
    /// The best standing that the code in hand can give.
    standing: Standing,
    /// The Lua files that were asked for but do not parse.
    broken: HashSet<u32>,
    /// Whether a file may have been loaded that could not be named.
    lost: bool,
    hidden_atlas: bool,
    findings: Vec<Diagnostic>,
}

/// Call this within [`lua::with_deep_stack`].
pub(super) fn load(manifest: &Manifest, files: &ModFiles) -> Loaded {
    let parsed = lua::parse_all(&files.sources);
    let host = Steamodded {
        manifest,
        files,
        current: Value::default(),
        classes: HashMap::new(),
        tables: HashMap::new(),
        objects: Vec::new(),
        keys: HashMap::new(),
        standing: Standing::Certain,
        broken: HashSet::new(),
        lost: false,
        hidden_atlas: false,
        findings: Vec::new(),
    };
    let mut machine = Machine::new(&parsed, host);
    let steamodded = classes::add(&mut machine);
    disk::add(&mut machine, steamodded);
    helpers::add(&mut machine, steamodded);

    let main =
        manifest.main.as_deref().and_then(|main| files.script(files.spelling(&tidy(main)?)?));
    match (main, &manifest.main) {
        (Some(main), _) => run(&mut machine, main),
        (None, Some(name)) => machine.host.findings.push(
            rules::MISSING_MAIN_FILE
                .at(&manifest.place, format!("there is no `{name}`, so the mod cannot be loaded"))
                .suggesting(name, &files.scripts),
        ),
        (None, None) => {}
    }
    let scripts = strays::gather(&mut machine);

    let Steamodded { objects, hidden_atlas, broken, mut findings, .. } = machine.host;
    let hidden_atlas = hidden_atlas || !broken.is_empty() || !machine.abandoned.is_empty();
    for (script, standing) in parsed.iter().zip(&scripts) {
        findings.extend(script.as_ref().err().map(|error| standing.weigh(error.clone())));
    }
    findings.extend(machine.abandoned.iter().map(|&span| rules::cut_short(files.place(span))));
    Loaded {
        heap: machine.heap,
        objects,
        scripts,
        escaped: machine.escaped,
        hidden_atlas,
        findings,
    }
}

fn run(machine: &mut Machine<'_, '_>, file: u32) {
    let span = Span { file, ..Span::default() };
    let script = disk::request(machine, file).unwrap_or(Data::Unknown).at(span);
    machine.call(&script, Vec::new(), span);
}
