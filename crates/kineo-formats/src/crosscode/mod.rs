//! CrossCode's animation sheets: single-direction, multi-direction and multi-entity.
//!
//! Reading follows the game, oddities included. It expands templates, walks the tree of nodes with
//! what each inherits, and resolves every frame to a picture on a box.

mod assets;
mod check;
mod compass;
mod direction;
mod entity;
mod keywords;
mod layer;
mod reader;
mod rules;
mod schema;
mod settings;
mod shape;
mod sheet;
mod template;
mod tiles;
mod tree;
mod value;
mod write;

use std::collections::HashMap;

use assets::{Assets, Home, MANIFESTS};

use crate::diagnostic::listed;
use crate::registry::{Folder, Format, Probe, Target};
use crate::{Diagnostic, Document, Location, Options, Place, Severity};

pub(crate) static FORMAT: Format = Format {
    name: "CrossCode",
    recognises,
    read_file,
    read_folder,
    targets: &[Target {
        name: "crosscode",
        endings: &[".ccmod"],
        makes_folder: true,
        write: write::write,
    }],
    rules: rules::ALL,
};

fn recognises(probe: &Probe<'_>) -> bool {
    let has = |key: &str| probe.text.contains(&format!("\"{key}\""));
    let marked =
        ["namedSheets", "partAnims", "baseSize", "jsonTEMPLATES", "SUB"].into_iter().any(has)
            || (has("sheet") && has("frames"))
            || names_doctype(probe);
    let in_place = || probe.file.has_extension("json") && home_of(probe.file).prefix.is_some();
    is_patch(probe.file)
        || (marked && probe.text.trim_start().starts_with(['{', '/']))
        || in_place()
}

fn names_doctype(probe: &Probe<'_>) -> bool {
    let has = |word: &str| probe.text.contains(&format!("\"{word}\""));
    has("DOCTYPE") && keywords::words(keywords::DOCTYPES).into_iter().any(has)
}

fn is_patch(file: &Location) -> bool {
    file.name().to_lowercase().ends_with(".json.patch")
}

fn home_of(file: &Location) -> Home {
    Home::of(&file.parent().unwrap_or_else(|| file.clone()))
}

fn read_file(
    file: &Location,
    options: &Options,
    document: &mut Document,
) -> Result<(), Diagnostic> {
    if is_patch(file) {
        let message = format!("`{}` is a patch and not a sheet; it is not applied", file.name());
        return Err((rules::PATCH_NOT_APPLIED.at(file, message).with_severity(Severity::Error))
            .with_hint("open the sheet that it edits, or a copy with the edits made"));
    }
    let mut assets = Assets::new(file, options)?;
    add_sheet(file, &home_of(file), &mut assets, options, document)
        .map_err(|empty| empty.with_severity(Severity::Error))
}

fn read_folder(folder: &Folder, options: &Options, document: &mut Document) {
    if options.check {
        document.diagnostics.extend(wrapping(folder));
    }
    let (mut homes, mut sheets, mut patches) = (HashMap::new(), Vec::new(), Vec::new());
    for file in folder.files.iter().filter(|file| file.has_extension("json") || is_patch(file)) {
        let home = homes.entry(file.path().parent()).or_insert_with(|| home_of(file));
        // Enemies and characters can hold a sheet within them, but they are not sheets.
        let in_data = || file.relative_to(&folder.root).split('/').any(|name| name == "data");
        let stray = || !in_data() && Probe::ask(file, names_doctype).unwrap_or(false);
        match (is_patch(file), home.prefix.is_some()) {
            (true, true) if !beside(file, &file.stem()).is_file() => {
                patches.push(file.relative_to(&folder.root));
            }
            (false, in_place) if in_place || stray() => sheets.push((file, home.clone())),
            _ => {}
        }
    }
    if !patches.is_empty() {
        let message = format!("patches to other sheets are not applied: {}", listed(patches));
        document.diagnostics.push(rules::PATCH_NOT_APPLIED.at(Place::Nowhere, message));
    }
    if sheets.is_empty() {
        return;
    }
    let mut assets = Assets::new(&folder.root, options).unwrap_or_else(|problem| {
        document.diagnostics.push(problem);
        Assets::default()
    });
    for (file, home) in sheets {
        if let Err(empty) = add_sheet(file, &home, &mut assets, options, document) {
            document.diagnostics.push(empty);
        }
    }
}

/// A warning if `folder` is a `.ccmod` whose manifest is not at its top.
fn wrapping(Folder { root, files }: &Folder) -> Option<Diagnostic> {
    if !root.is_archived() || !root.has_extension("ccmod") {
        return None;
    }
    let manifests = files.iter().filter(|file| MANIFESTS.contains(&&*file.name()));
    let path = manifests.min_by_key(|file| file.path().iter().count())?.relative_to(root);
    let (wrapper, name) = path.rsplit_once('/')?;
    let message =
        format!("`{name}` is in `{wrapper}` and not at the top, so CCLoader 2 rejects the mod");
    let hint = format!("zip the contents of `{wrapper}`, and not the folder itself");
    Some(rules::WRAPPED_MOD.at(root, message).with_hint(hint))
}

/// Adds the sprite of `file`, unless it is an empty sheet.
fn add_sheet(
    file: &Location,
    home: &Home,
    assets: &mut Assets,
    options: &Options,
    document: &mut Document,
) -> Result<(), Diagnostic> {
    let patch = beside(file, &format!("{}.patch", file.name()));
    let unapplied = patch.is_file().then(|| format!("`{}` is not applied", patch.name()));
    match (sheet::read(file, home, assets, options, document), unapplied) {
        (Ok(mut entry), unapplied) => {
            entry
                .diagnostics
                .extend(unapplied.map(|text| rules::PATCH_NOT_APPLIED.at(&patch, text)));
            document.add(entry);
            Ok(())
        }
        (Err(_), Some(unapplied)) => {
            let message =
                format!("`{}` is empty until it is patched, and {unapplied}", file.name());
            Err(rules::PATCH_NOT_APPLIED.at(file, message))
        }
        (Err(empty), None) => Err(empty),
    }
}

fn beside(file: &Location, name: &str) -> Location {
    file.parent().unwrap_or_else(|| file.clone()).join(name)
}
