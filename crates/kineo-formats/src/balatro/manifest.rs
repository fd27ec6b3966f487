//! What makes a folder a mod: a JSON file, or a header in its main Lua file.

use jsonc_parser::ast::Value;
use rayon::prelude::*;

use crate::registry::Probe;
use crate::{Diagnostic, Location, Place, json};

/// The last Steamodded build that has neither `sprite_args` nor a fallback between scales.
pub(super) const LAST_LEGACY_BUILD: u32 = 1814;

pub(super) struct Manifest {
    pub(super) root: Location,
    pub(super) id: String,
    /// What its keys start with; empty if that is not known.
    pub(super) prefix: String,
    pub(super) main: Option<String>,
    /// The mods that it needs, with their versions, as in `Steamodded (>=1.0.0~BETA-1221a)`.
    pub(super) dependencies: Vec<String>,
    pub(super) place: Place,
}

impl Manifest {
    /// For Lua files that nothing declares to be a mod.
    pub(super) fn none(root: Location) -> Self {
        let (id, prefix, dependencies) = Default::default();
        Self { place: (&root).into(), root, id, prefix, main: None, dependencies }
    }

    pub(super) fn is_json(file: &Location, text: &str) -> bool {
        file.has_extension("json") && text.contains("\"main_file\"")
    }

    /// The mod that `file` declares, if it declares one.
    pub(super) fn read(file: &Location) -> Option<Result<Self, Diagnostic>> {
        let declares = |probe: &Probe<'_>| {
            Self::is_json(file, probe.text) || probe.text.starts_with("--- STEAMODDED HEADER")
        };
        let is_json = file.has_extension("json");
        if !(is_json || file.has_extension("lua")) || !Probe::ask(file, declares).ok()? {
            return None;
        }
        let blank = Self { place: file.into(), ..Self::none(file.parent()?) };
        let manifest = if is_json { blank.with_json(file) } else { blank.with_header(file) };
        Some(manifest.map(|mut manifest| {
            if manifest.prefix.is_empty() {
                manifest.prefix = manifest.id.to_lowercase().chars().take(4).collect();
            }
            manifest
        }))
    }

    /// The mods that `files` declare, one to a folder.
    pub(super) fn all(files: &[Location], failures: &mut Vec<Diagnostic>) -> Vec<Self> {
        let mut found: Vec<Self> = Vec::new();
        for extension in ["json", "lua"] {
            // The files of a mod that has JSON metadata need not be searched for a header.
            let is_free = |file: &&Location| {
                let owned = |it: &Self| file.path().starts_with(it.root.path());
                file.has_extension(extension) && !found.iter().any(owned)
            };
            let read: Vec<_> = files.par_iter().filter(is_free).filter_map(Self::read).collect();
            found.extend(
                read.into_iter().filter_map(|it| it.map_err(|bad| failures.push(bad)).ok()),
            );
        }
        found.sort_by(|a, b| a.root.path().cmp(b.root.path()));
        found.dedup_by(|a, b| a.root.path() == b.root.path());
        found
    }

    /// The mod that `folder` lies in, and the path from there to it, which is empty or ends in `/`.
    pub(super) fn enclosing(folder: &Location) -> Option<(Self, String)> {
        /// No mod nests its code more deeply.
        const LEVELS: usize = 6;
        let mut path = String::new();
        for folder in std::iter::successors(Some(folder.clone()), Location::parent).take(LEVELS) {
            if let Some(manifest) = Self::all(&folder.children(), &mut Vec::new()).pop() {
                return Some((manifest, path));
            }
            path = format!("{}/{path}", folder.name());
        }
        None
    }

    fn with_json(mut self, file: &Location) -> Result<Self, Diagnostic> {
        let source = file.text()?;
        if let Value::Object(object) = json::parse(&source, &mut Vec::new())? {
            let text = |name| object.get_string(name).map(|text| text.value.to_string());
            self.id = text("id").unwrap_or_default();
            self.prefix = text("prefix").unwrap_or_default();
            self.main = text("main_file");
            let needed = object.get_array("dependencies").into_iter().flat_map(|it| &it.elements);
            let needed = needed.filter_map(|item| Some(item.as_string_lit()?.value.to_string()));
            self.dependencies = needed.collect();
        }
        Ok(self)
    }

    fn with_header(mut self, file: &Location) -> Result<Self, Diagnostic> {
        let source = file.text()?;
        let lines = source.text().lines().map_while(|line| line.strip_prefix("--"));
        for (name, value) in lines.filter_map(|line| line.split_once(':')) {
            match name.trim_matches(['-', ' ']) {
                "MOD_ID" => self.id = value.trim().to_owned(),
                "PREFIX" => self.prefix = value.trim().to_owned(),
                "DEPENDENCIES" | "DEPENDS" | "DEPS" => {
                    let names = value.split(['[', ',', ']']).map(str::trim);
                    self.dependencies.extend(names.filter(|it| !it.is_empty()).map(Into::into));
                }
                _ => {}
            }
        }
        Ok(Self { main: Some(file.name()), ..self })
    }

    /// The oldest Steamodded build that it says it works with.
    pub(super) fn oldest_build(&self) -> Option<u32> {
        let needed = self.dependencies.iter().find(|name| name.starts_with("Steamodded"))?;
        match needed.split_once("BETA-") {
            Some((sign, build)) => {
                Some(build.get(..4)?.parse::<u32>().ok()? + u32::from(sign.contains(">>")))
            }
            None => needed.contains("ALPHA-").then_some(0),
        }
    }

    /// Whether players may run it on [`LAST_LEGACY_BUILD`] or older.
    pub(super) fn accepts_legacy(&self) -> bool {
        self.oldest_build().is_none_or(|build| build <= LAST_LEGACY_BUILD)
    }
}
