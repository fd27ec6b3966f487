//! kineo's own format, `*.kineo.toml`.
//!
//! [`keys`] declares every key once. A file is first checked against that, which finds all slips of
//! spelling and kind in one run and lets the rest of the reader take values for granted.

mod animations;
mod facings;
mod keys;
mod layers;
mod look;
mod motion;
mod node;
mod pace;
mod reader;
mod rules;
#[cfg(test)]
mod schema;
mod shape;
mod sheets;
mod write;

use kineo::Sprite;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::registry::{Folder, Format, Probe};
use crate::rules::SYNTAX;
use crate::{Diagnostic, Document, Entry, Location, Options, Origin, Target, limits};
use node::Node;

pub(crate) static FORMAT: Format = Format {
    name: "kineo",
    recognises,
    read_file,
    read_folder,
    targets: &[Target {
        name: "kineo",
        endings: &[ENDING],
        makes_folder: false,
        write: write::write,
    }],
    rules: rules::ALL,
};

const ENDING: &str = ".kineo.toml";

/// The newest version of the format, which is the one that is written.
const VERSION: i64 = 1;

/// After this many faults, more would tell the user nothing new.
const MOST_FAULTS: usize = 100;

/// What reading a file gives besides its sprite.
#[derive(Default)]
struct Notes {
    findings: Vec<Diagnostic>,
    origins: Vec<Origin>,
}

fn recognises(probe: &Probe<'_>) -> bool {
    let has = |start: &str| probe.text.lines().any(|line| line.starts_with(start));
    without_ending(&probe.file.name()).is_some() || (has("[sheets") && has("version"))
}

fn read_folder(folder: &Folder, options: &Options, document: &mut Document) {
    for file in folder.files.iter().filter(|file| without_ending(&file.name()).is_some()) {
        if let Err(unreadable) = read_file(file, options, document) {
            document.diagnostics.push(unreadable);
        }
    }
}

fn read_file(
    file: &Location,
    options: &Options,
    document: &mut Document,
) -> Result<(), Diagnostic> {
    limits::within(file.length()?, limits::TOML_BYTES, "bytes of TOML", file)?;
    let (source, mut notes) = (file.text()?, Notes::default());
    limits::values_within(&source, b",[{.=", limits::TOML_VALUES)?;
    let parsed = DeTable::parse(source.text()).map_err(|error| {
        let place = source.place(error.span().unwrap_or_default());
        SYNTAX.at(place, format!("invalid TOML: {}", error.message()))
    });
    let sprite = parsed.and_then(|table| {
        let root = Spanned::new(0..0, DeValue::Table(table.into_inner()));
        build(Node::root(&source, &root), file, options, document, &mut notes)
    });
    let id = without_ending(&file.name()).map_or_else(|| file.stem(), str::to_owned);
    document.add(Entry {
        diagnostics: notes.findings,
        origins: notes.origins,
        ..Entry::new(id, FORMAT.name, file, sprite)
    });
    Ok(())
}

fn build(
    root: Node<'_>,
    file: &Location,
    options: &Options,
    document: &mut Document,
    notes: &mut Notes,
) -> Result<Sprite, Diagnostic> {
    // A newer file may hold anything, so nothing else about it is worth saying.
    if let Some(version) = root.get("version").filter(|version| version.whole() > VERSION) {
        let message = format!(
            "this file is version {} of the format, but this kineo reads only up to version {VERSION}",
            version.whole()
        );
        return Err(rules::NEWER_VERSION.at(version, message).with_hint("update kineo"));
    }
    let mut errors = Vec::new();
    keys::FILE.check(root, &mut errors);
    notes.stop_at(errors)?;
    limits::within(root.members_of("sheets").count(), limits::SHEETS, "sheets", root)?;
    let sheets = sheets::Sheets::read(root, file, options, document, &mut notes.findings);
    reader::read(root, sheets, options, document, notes)
}

impl Notes {
    /// Fails with the first of `errors`, if there are any, and keeps the others as findings.
    fn stop_at(&mut self, errors: Vec<Diagnostic>) -> Result<(), Diagnostic> {
        let mut errors = errors.into_iter();
        let first = errors.next();
        self.findings.extend(errors);
        first.map_or(Ok(()), Err)
    }
}

/// What stands before [`ENDING`], in any letter case, in a name that has it.
fn without_ending(name: &str) -> Option<&str> {
    let (stem, ending) = name.split_at_checked(name.len().checked_sub(ENDING.len())?)?;
    ending.eq_ignore_ascii_case(ENDING).then_some(stem)
}
