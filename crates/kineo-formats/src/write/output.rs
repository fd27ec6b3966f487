//! Files that are made in memory and then saved all together, or not at all.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use tempfile::TempPath;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::{Diagnostic, Entry, Place, rules};

/// The result of a writer.
#[derive(Debug, Default)]
pub struct Output {
    /// The files to make.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// What the target could not hold, and what its user should know.
    pub diagnostics: Vec<Diagnostic>,
    reported: HashSet<Diagnostic>,
}

impl Output {
    /// Adds a file.
    pub fn add(&mut self, path: impl Into<PathBuf>, content: impl Into<Vec<u8>>) {
        self.files.push((path.into(), content.into()));
    }

    /// Adds a finding, unless it is there already.
    pub(crate) fn report(&mut self, diagnostic: Diagnostic) {
        if self.reported.insert(diagnostic.clone()) {
            self.diagnostics.push(diagnostic);
        }
    }

    /// Lists something about `entry` that the target cannot hold.
    pub(crate) fn lose(&mut self, entry: &Entry, what: impl std::fmt::Display) {
        self.report(
            rules::LOST_IN_CONVERSION.at(Place::Nowhere, format!("`{}`: {what}", entry.id)),
        );
    }

    /// Replaces the files, which lie below `folder`, with one zip archive of them.
    pub(crate) fn pack(&mut self, folder: &Path, archive: &Path) -> Result<(), Diagnostic> {
        let files = std::mem::take(&mut self.files);
        let packed = || -> zip::result::ZipResult<_> {
            let options = SimpleFileOptions::default().last_modified_time(zip::DateTime::default());
            let mut zip = ZipWriter::new(io::Cursor::new(Vec::new()));
            for (path, content) in files {
                zip.start_file_from_path(path.strip_prefix(folder).unwrap_or(&path), options)?;
                zip.write_all(&content)?;
            }
            Ok(zip.finish()?.into_inner())
        };
        self.add(archive, packed().map_err(|error| failed(archive, error))?);
        Ok(())
    }

    /// Saves the files, making folders as needed. It replaces an existing file only if `replace`
    /// is set, and never one of `inputs`.
    ///
    /// Every file is written in full under a hidden name before any takes its real one, so a full
    /// disk or a killed process leaves each old file whole.
    pub fn save(&self, replace: bool, inputs: &[PathBuf]) -> Result<(), Diagnostic> {
        let files = self.files.iter().map(|(path, content)| (path.as_path(), content)).collect();
        Self::save_with(files, |content, file| file.write_all(content), replace, inputs)
    }

    /// Like [`Self::save`], for `files` whose content is not in memory but is given by `write`.
    pub fn save_with<C: Send>(
        files: Vec<(&Path, C)>,
        write: impl Fn(C, &mut File) -> io::Result<()> + Sync,
        replace: bool,
        inputs: &[PathBuf],
    ) -> Result<(), Diagnostic> {
        let targets = targets(&files, replace, inputs)?;
        let mut made_folders = Vec::new();
        let saved = stage(files, write, &targets, &mut made_folders).and_then(|staged| {
            let rename = |(file, target): (TempPath, &PathBuf)| {
                file.persist(target).map_err(|error| failed(target, error.error))
            };
            staged.into_iter().zip(&targets).try_for_each(rename)
        });
        if saved.is_err() {
            made_folders.iter().rev().for_each(|folder| _ = fs::remove_dir(folder));
        }
        saved
    }
}

/// Where each file goes, with links followed, once it is certain that it may.
fn targets<C>(
    files: &[(&Path, C)],
    replace: bool,
    inputs: &[PathBuf],
) -> Result<Vec<PathBuf>, Diagnostic> {
    let inputs: HashSet<_> = inputs.iter().flat_map(fs::canonicalize).collect();
    let mut seen = HashSet::new();
    let target = |(path, _): &(&Path, C)| {
        if !seen.insert(path.to_string_lossy().to_lowercase()) {
            return Err(failed(path, "two files would have this name"));
        }
        match fs::canonicalize(path) {
            Err(_) => Ok(path.to_path_buf()),
            Ok(real) if inputs.contains(&real) => {
                Err(failed(path, "it is one of the input files").with_hint("choose another name"))
            }
            Ok(real) if !real.is_file() => Err(failed(path, "it is not an ordinary file")),
            Ok(_) if !replace => {
                Err(failed(path, "it exists").with_hint("add --force to replace it"))
            }
            Ok(real) => Ok(real),
        }
    };
    files.iter().map(target).collect()
}

fn stage<C: Send>(
    files: Vec<(&Path, C)>,
    write: impl Fn(C, &mut File) -> io::Result<()> + Sync,
    targets: &[PathBuf],
    made_folders: &mut Vec<PathBuf>,
) -> Result<Vec<TempPath>, Diagnostic> {
    for target in targets {
        let folders =
            target.ancestors().skip(1).take_while(|up| !up.as_os_str().is_empty() && !up.exists());
        for folder in folders.collect::<Vec<_>>().into_iter().rev() {
            fs::create_dir_all(folder).map_err(|error| failed(folder, error))?;
            made_folders.push(folder.to_owned());
        }
    }
    let stage = |((_, content), target): ((&Path, C), &PathBuf)| {
        write_beside(target, |file| write(content, file)).map_err(|error| failed(target, error))
    };
    match files.len() {
        // Starting threads would cost more than one small file does.
        1 => files.into_iter().zip(targets).map(stage).collect(),
        _ => files.into_par_iter().zip(targets).map(stage).collect(),
    }
}

/// Writes a hidden file in the folder of `target`. It is deleted again unless it is renamed.
fn write_beside(
    target: &Path,
    write: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<TempPath> {
    let folder = target.parent().unwrap_or(Path::new(""));
    // Made by hand because a temporary file would be readable by its owner alone.
    let create = |path: &Path| File::create_new(path);
    let mut file = tempfile::Builder::new().prefix(".kineo-").make_in(folder, create)?;
    write(file.as_file_mut())?;
    if let Ok(old) = target.metadata() {
        file.as_file().set_permissions(old.permissions())?;
    }
    Ok(file.into_temp_path())
}

fn failed(path: &Path, cause: impl std::fmt::Display) -> Diagnostic {
    rules::CANNOT_WRITE.at(Place::Nowhere, format!("cannot write `{}`: {cause}", path.display()))
}
