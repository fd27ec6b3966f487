//! The files that a path in KDL leads to.

use std::path::{Path, PathBuf};

use crate::nova::rules::OUTSIDE_PROJECT;
use crate::{Diagnostic, Location, Place};

/// The folders that paths count from.
pub(super) struct Folders {
    /// That of the project's top file: `@rpath`.
    root: Location,
    /// That of the file which is being read: `@spath`.
    pub(super) source: Location,
    /// The real paths of the folders that the project may read from.
    allowed: Vec<PathBuf>,
}

impl Folders {
    /// For a project that may read from `root`, the `given` folders and the working directory, unless
    /// that holds all of the user's files.
    pub(super) fn new(root: Location, given: &[PathBuf]) -> Self {
        let real = |folder: &Path| Path::new(".").join(folder).canonicalize().ok();
        let mut allowed: Vec<_> =
            given.iter().map(PathBuf::as_path).chain([root.path()]).filter_map(real).collect();
        // A shell starts in the home folder, so being there is no sign of trust.
        let home = std::env::home_dir().and_then(|home| real(&home)).unwrap_or_default();
        allowed.extend(real(Path::new("")).filter(|working| !home.starts_with(working)));
        Self { source: root.clone(), root, allowed }
    }

    /// The existing files that `written` names, in order. Its last part may hold `*`.
    ///
    /// The assembler counts a bare path from the working directory. That is most often the
    /// project's folder, so a project still opens from elsewhere if that is tried too.
    pub(super) fn files(&self, written: &str, place: &Place) -> Result<Vec<Location>, Diagnostic> {
        let written = written.replace('\\', "/");
        let working = (!self.root.is_archived()).then(|| self.root.elsewhere(Path::new("")));
        let (folders, path) = match written.split_once('/') {
            Some(("@spath", rest)) => (vec![&self.source], rest),
            Some(("@rpath" | "@opath", rest)) => (vec![&self.root], rest),
            _ => (working.iter().chain([&self.root, &self.source]).collect(), written.as_str()),
        };
        let mut found = folders.into_iter().map(|folder| matching(folder, path));
        let files = found.find(|files| !files.is_empty()).unwrap_or_default();
        let Some(outside) = files.iter().find_map(|file| self.outside(file)) else {
            return Ok(files);
        };
        let message = format!("`{written}` leads out of the project, so it is not read");
        let folder = outside.parent().unwrap_or(&outside).display();
        let hint = format!("if you trust the project with that folder, add `--with {folder}`");
        Err(OUTSIDE_PROJECT.at(place, message).with_hint(hint))
    }

    /// Where `file` really is, if the project may not read it. No path leads out of an archive.
    fn outside(&self, file: &Location) -> Option<PathBuf> {
        let real = (!file.is_archived()).then(|| identity(file));
        real.filter(|real| !self.allowed.iter().any(|folder| real.starts_with(folder)))
    }
}

fn matching(folder: &Location, path: &str) -> Vec<Location> {
    let (parent, pattern) = path.rsplit_once('/').unwrap_or(("", path));
    if !pattern.contains('*') {
        // Projects are made on systems that ignore letter case.
        let file = folder.find(path).unwrap_or_else(|| folder.join(path));
        return if file.is_file() { vec![file] } else { Vec::new() };
    }
    let mut files = folder.join(parent).children();
    files.retain(|file| {
        !file.name().starts_with('.') && fits(&file.name(), pattern) && file.is_file()
    });
    files
}

fn fits(name: &str, pattern: &str) -> bool {
    let mut pieces = pattern.split('*');
    let (first, last) = (pieces.next().unwrap_or_default(), pieces.next_back().unwrap_or_default());
    let middle = name.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
    middle
        .and_then(|middle| pieces.try_fold(middle, |rest, piece| Some(rest.split_once(piece)?.1)))
        .is_some()
}

/// What is the same for every path that leads to `file`.
pub(super) fn identity(file: &Location) -> PathBuf {
    let real = (!file.is_archived()).then(|| file.path().canonicalize().ok());
    real.flatten().unwrap_or_else(|| file.path().to_owned())
}
