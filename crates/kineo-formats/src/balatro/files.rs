//! The files of one mod, found as Steamodded finds them.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use rayon::prelude::*;

use crate::lua::Span;
use crate::{Diagnostic, Location, Place, Source, limits};

pub(super) struct ModFiles {
    /// All files, by their paths within the mod.
    files: BTreeMap<String, Location>,
    /// The real spelling of each file and folder, by its path in lower case.
    spellings: HashMap<String, String>,
    /// The paths of the Lua files, sorted. A file's position here is its number in spans.
    pub(super) scripts: Vec<String>,
    pub(super) sources: Vec<Arc<Source>>,
}

impl ModFiles {
    /// Lists `files`, and reads those that are Lua.
    pub(super) fn read(
        root: &Location,
        files: Vec<Location>,
        failures: &mut Vec<Diagnostic>,
    ) -> Self {
        let files: BTreeMap<_, _> =
            files.into_iter().map(|it| (it.relative_to(root), it)).collect();
        let mut spellings = HashMap::new();
        for path in files.keys() {
            let folders = path.match_indices('/').map(|(at, _)| &path[..at]);
            for path in folders.chain([path.as_str(), ""]) {
                spellings.entry(path.to_lowercase()).or_insert_with(|| path.to_owned());
            }
        }
        let (mut wanted, mut total) = (Vec::new(), 0);
        for (path, file) in files.iter().filter(|(_, file)| file.has_extension("lua")) {
            let bytes = total + file.length().unwrap_or(0);
            match limits::within(bytes, limits::LUA_BYTES, "bytes of Lua in all", file) {
                Ok(()) => (total, _) = (bytes, wanted.push((path, file))),
                Err(over) => failures.push(over),
            }
        }
        let texts: Vec<_> = wanted.par_iter().map(|(_, file)| file.text()).collect();
        let texts = texts.into_iter().map(|text| text.map_err(|bad| failures.push(bad)).ok());
        let read =
            wanted.iter().zip(texts).filter_map(|(&(path, _), text)| Some((path.clone(), text?)));
        let (scripts, sources) = read.unzip();
        Self { files, spellings, scripts, sources }
    }

    /// A single Lua file that belongs to no mod.
    pub(super) fn of_one(source: Arc<Source>) -> Self {
        let (files, spellings) = Default::default();
        Self { files, spellings, scripts: vec![String::new()], sources: vec![source] }
    }

    /// How the file or folder at `path`, in any letter case, is really spelt.
    pub(super) fn spelling(&self, path: &str) -> Option<&str> {
        let exact = self.files.get_key_value(path).map(|(path, _)| path);
        exact.or_else(|| self.spellings.get(&path.to_lowercase())).map(String::as_str)
    }

    /// The file whose path is spelt exactly so.
    pub(super) fn file(&self, path: &str) -> Option<&Location> {
        self.files.get(path)
    }

    /// The number of the Lua file whose path is spelt exactly so.
    pub(super) fn script(&self, path: &str) -> Option<u32> {
        self.scripts.binary_search_by(|own| own.as_str().cmp(path)).ok().map(|at| at as u32)
    }

    /// The paths from `folder` of all files below it.
    pub(super) fn below(&self, folder: &str) -> impl Iterator<Item = &str> + use<'_> {
        let folder = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        self.files.range(folder.clone()..).map_while(move |(path, _)| path.strip_prefix(&folder))
    }

    /// The names directly in `folder`, each with whether it is a folder too.
    pub(super) fn children(&self, folder: &str) -> BTreeSet<(&str, bool)> {
        let child =
            |path| str::split_once(path, '/').map_or((path, false), |(name, _)| (name, true));
        self.below(folder).map(child).collect()
    }

    /// Whether any of the Lua files contains `text`.
    pub(super) fn mention(&self, text: &str) -> bool {
        self.sources.iter().any(|source| source.text().contains(text))
    }

    pub(super) fn place(&self, span: Span) -> Place {
        self.sources.get(span.file as usize).map_or(Place::Nowhere, |it| it.place(span.bytes()))
    }
}

/// `path` with single forward slashes and no `.` or `..`; `None` if it leads out of the mod.
pub(super) fn tidy(path: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}
