//! Balatro mods: cards that Cardanim or Steamodded itself animates.
//!
//! [`load`] evaluates a mod's Lua against a stand-in for Steamodded, which leaves a list of
//! registered objects. [`card`] then makes a sprite of each, from its [`atlas`] and from the frames
//! that [`cardanim`] or [`native`] give its layers.

mod atlas;
mod card;
mod cardanim;
mod check;
mod files;
mod layer;
mod load;
mod macro_file;
mod manifest;
mod native;
mod reader;
mod rules;
mod skim;
mod write;

use std::collections::{BTreeMap, HashMap};

use self::files::ModFiles;
use self::manifest::Manifest;
use crate::registry::{Folder, Format, Probe};
use crate::{Diagnostic, Document, Location, Options, lua};

pub(crate) static FORMAT: Format = Format {
    name: "Balatro",
    recognises,
    read_file,
    read_folder,
    targets: &write::TARGETS,
    rules: rules::ALL,
};

/// The width and height of a card at 1x.
const CARD_SIZE: (u32, u32) = (71, 95);

fn recognises(probe: &Probe<'_>) -> bool {
    probe.file.has_extension("lua") || Manifest::is_json(probe.file, probe.text)
}

fn read_file(
    file: &Location,
    options: &Options,
    document: &mut Document,
) -> Result<(), Diagnostic> {
    let source = file.text()?;
    let folder = file.parent().unwrap_or_else(|| file.clone());
    let (manifest, part) = match Manifest::read(file) {
        Some(manifest) => (manifest?, None),
        None if lua::is_bare_table(source.text()) => {
            return macro_file::read(file, options, document);
        }
        None => match Manifest::enclosing(&folder) {
            Some((manifest, up)) => {
                let name = up + &file.name();
                let part = (manifest.main.as_ref() != Some(&name)).then_some(name);
                (manifest, part)
            }
            None if mentions_steamodded(file) => {
                // Only what lies beside it in the usual places can be taken for its own.
                let mut files = folder.join("assets").files().unwrap_or_default();
                files.push(file.clone());
                return read_mod(&Manifest::none(folder), files, None, options, document);
            }
            None => return macro_file::read(file, options, document),
        },
    };
    read_mod(&manifest, manifest.root.files()?, part.as_deref(), options, document)?;
    if document.entries.is_empty() && part.is_some() && source.text().contains("include") {
        // It defines no card, but it may return the table of a skim.
        _ = macro_file::read(file, options, document);
    }
    Ok(())
}

fn read_folder(folder: &Folder, options: &Options, document: &mut Document) {
    if let Err(failure) = read_mods(folder, options, document) {
        document.diagnostics.push(failure);
    }
}

fn read_mods(
    folder: &Folder,
    options: &Options,
    document: &mut Document,
) -> Result<(), Diagnostic> {
    let mut scripts = folder.files.iter().filter(|file| file.has_extension("lua")).peekable();
    if scripts.peek().is_none() {
        return Ok(());
    }
    let manifests = Manifest::all(&folder.files, &mut document.diagnostics);
    if manifests.is_empty() {
        return match Manifest::enclosing(&folder.root) {
            Some((whole, part)) => {
                read_mod(&whole, whole.root.files()?, Some(&part), options, document)
            }
            None if scripts.any(mentions_steamodded) => {
                let manifest = Manifest::none(folder.root.clone());
                read_mod(&manifest, folder.files.clone(), None, options, document)
            }
            None => Ok(()),
        };
    }
    // A file belongs to the nearest mod above it.
    let roots: HashMap<_, _> = manifests.iter().map(|it| it.root.path()).zip(0..).collect();
    let mut owned: BTreeMap<usize, Vec<_>> = BTreeMap::new();
    for file in &folder.files {
        if let Some(&owner) = file.path().ancestors().find_map(|up| roots.get(up)) {
            owned.entry(owner).or_default().push(file.clone());
        }
    }
    let mut mods = owned.into_iter();
    mods.try_for_each(|(owner, files)| read_mod(&manifests[owner], files, None, options, document))
}

fn mentions_steamodded(file: &Location) -> bool {
    file.text().is_ok_and(|source| source.text().contains("SMODS"))
}

/// Adds the cards of one mod, or only those defined in the file or folder `part` of it.
fn read_mod(
    manifest: &Manifest,
    files: Vec<Location>,
    part: Option<&str>,
    options: &Options,
    document: &mut Document,
) -> Result<(), Diagnostic> {
    let known = document.diagnostics.len();
    // The game may load any of these, at either scale, by a path that only running the mod gives.
    for file in &files {
        let path = file.relative_to(&manifest.root).to_lowercase();
        if atlas::SCALES.iter().any(|scale| std::path::Path::new(&path).starts_with(scale)) {
            file.note_used();
        }
    }
    let files = ModFiles::read(&manifest.root, files, &mut document.diagnostics);
    let loaded = lua::with_deep_stack(|| load::load(manifest, &files))?;
    document.diagnostics.extend(loaded.findings.iter().cloned());
    let mut entries = card::read_all(manifest, &files, &loaded, options, document);
    if let Some(part) = part.map(|part| manifest.root.join(part)) {
        let within =
            |place: &crate::Place| place.path().is_some_and(|at| at.starts_with(part.path()));
        entries.retain(|entry| within(&entry.place));
        let findings = document.diagnostics.split_off(known);
        document.diagnostics.extend(findings.into_iter().filter(|finding| within(&finding.place)));
    }
    entries.into_iter().for_each(|entry| document.add(entry));
    Ok(())
}
