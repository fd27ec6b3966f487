//! Mods that lie in a folder as zip archives.

use std::collections::HashSet;
use std::path::Path;

use crate::registry::{Folder, read_mods};
use crate::{Diagnostic, Document, Location, Options, Severity, limits, rules};

/// Whether `path` is named like a packed mod.
pub(crate) fn is_named_so(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    extension.eq_ignore_ascii_case("zip") || extension.eq_ignore_ascii_case("ccmod")
}

/// Adds the mods that are packed directly in `folder`, unless that is a mod or an archive itself.
/// Call it once the rest of the folder is read. It returns a finding for each archive left unread.
pub(crate) fn read(folder: &Folder, options: &Options, document: &mut Document) -> Vec<Diagnostic> {
    let (open, mut findings) = survey(folder, document);
    let mut spent = Spent { files: folder.files.len(), bytes: 0 };
    for file in open {
        match spent.unpack(file) {
            Ok(packed) => {
                // Readers keep within their input, which for this mod is its archive.
                let whole = std::mem::replace(&mut document.input, packed.root.clone());
                read_mods(&packed, options, document);
                document.input = whole;
                findings.extend(survey(&packed, document).1);
            }
            Err(failure) => findings.push(failure),
        }
    }
    findings
}

/// The archives of `folder` that are to be opened, and a finding for each of the others.
fn survey<'a>(folder: &'a Folder, document: &Document) -> (Vec<&'a Location>, Vec<Diagnostic>) {
    let (mut open, mut skipped) = (Vec::new(), Vec::new());
    let archives: Vec<_> = folder.files.iter().filter(|file| is_named_so(file.path())).collect();
    if archives.is_empty() {
        return (open, skipped);
    }
    let (root, mods) = (folder.root.path(), mod_folders(folder, document));
    for file in archives {
        let in_mod = file.path().ancestors().any(|up| mods.contains(up));
        if !in_mod && !file.is_archived() && file.path().parent() == Some(root) {
            open.push(file);
            continue;
        }
        let message = format!("the archive `{}` is not opened", file.relative_to(&folder.root));
        let hint = if file.is_archived() { "unpack what holds it" } else { "give its own path" };
        let severity = if in_mod { Severity::Note } else { Severity::Warning };
        let finding = rules::ARCHIVE_SKIPPED.at(file, message);
        skipped.push(finding.with_severity(severity).with_hint(hint));
    }
    (open, skipped)
}

/// The folders within `folder` that are mods: those with `assets`, or with a file that defines a sprite.
fn mod_folders<'a>(folder: &'a Folder, document: &'a Document) -> HashSet<&'a Path> {
    let assets = folder.files.iter().flat_map(|file| file.path().ancestors());
    let assets =
        assets.filter(|up| up.file_name().is_some_and(|it| it.eq_ignore_ascii_case("assets")));
    let definitions = document.entries.iter().filter_map(|entry| entry.place.path());
    let homes = assets.chain(definitions).filter_map(Path::parent);
    homes.filter(|home| home.starts_with(folder.root.path())).collect()
}

/// What a folder and its archives have used of the limits that they share.
struct Spent {
    files: usize,
    bytes: u64,
}

impl Spent {
    fn unpack(&mut self, file: &Location) -> Result<Folder, Diagnostic> {
        limits::within(self.files, limits::FILES, "files in all", file)?;
        let root = file.clone().unzipped()?;
        if !root.is_archived() {
            return Err(
                rules::UNREADABLE.at(file, format!("`{}` is not a zip archive", file.name()))
            );
        }
        let packed = Folder::of(root)?;
        self.files += packed.files.len();
        self.bytes += packed.files.iter().flat_map(Location::length).sum::<u64>();
        limits::within(self.files, limits::FILES, "files in all", file)?;
        limits::within(self.bytes, limits::ARCHIVE_BYTES, "unpacked bytes in all", file)?;
        Ok(packed)
    }
}
