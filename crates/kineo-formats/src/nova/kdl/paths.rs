//! The files that a path in KDL leads to.

use std::path::{Path, PathBuf};

use crate::Location;

/// The folders that paths count from.
pub(super) struct Folders {
    /// That of the project's top file: `@rpath`.
    pub(super) root: Location,
    /// That of the file which is being read: `@spath`.
    pub(super) source: Location,
}

impl Folders {
    /// The existing files that `written` names, in order. Its last part may hold `*`.
    ///
    /// The assembler counts a bare path from the working directory. That is most often the
    /// project's folder, so a project still opens from elsewhere if that is tried too.
    pub(super) fn files(&self, written: &str) -> Vec<Location> {
        let written = written.replace('\\', "/");
        let working = (!self.root.is_archived()).then(|| self.root.elsewhere(Path::new("")));
        let (folders, path) = match written.split_once('/') {
            Some(("@spath", rest)) => (vec![&self.source], rest),
            Some(("@rpath" | "@opath", rest)) => (vec![&self.root], rest),
            _ => (working.iter().chain([&self.root, &self.source]).collect(), written.as_str()),
        };
        let mut found = folders.into_iter().map(|folder| matching(folder, path));
        found.find(|files| !files.is_empty()).unwrap_or_default()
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
