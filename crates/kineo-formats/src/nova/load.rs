//! Gathering the resources of a file or a folder, in the order in which the game loads them.

use std::collections::{BTreeMap, HashSet};

use super::container::{self, Kind, SIGNATURE_BYTES};
use super::kdl;
use super::resource::Resource;
use super::rules::{PACKED_PLUG_IN, REPEATED_ID};
use crate::registry::Probe;
use crate::{Diagnostic, Location, Options};

const PLUG_IN_EXTENSIONS: [&str; 5] = ["rez", "ndat", "rsrc", "kdat", "npif"];

/// A plug-in may have any name, but opening these would slow down every other kind of mod.
const OTHER_EXTENSIONS: [&str; 24] = [
    "apng", "ase", "aseprite", "bmp", "css", "fs", "gif", "html", "jpeg", "jpg", "js", "json",
    "lua", "md", "mp3", "ogg", "patch", "png", "tga", "toml", "ts", "txt", "wav", "webp",
];

/// What was found in plug-ins and KDL files.
#[derive(Default)]
pub(super) struct Contents {
    /// In the order of loading, with those that a later one replaces.
    pub(super) resources: Vec<Resource>,
    pub(super) diagnostics: Vec<Diagnostic>,
    /// How many KDL resources were passed over, by the name of their type.
    pub(super) skipped: BTreeMap<String, usize>,
}

fn named_like(file: &Location, extensions: &[&str]) -> bool {
    extensions.iter().any(|extension| file.has_extension(extension))
}

/// Whether a file that the user named is a plug-in or KDL, or is meant to be one.
pub(super) fn recognises(probe: &Probe<'_>) -> bool {
    let length = probe.file.length().unwrap_or(0);
    Kind::of(probe.bytes, length).is_some()
        || kdl::recognises(probe)
        || named_like(probe.file, &PLUG_IN_EXTENSIONS)
        || (length == 0 && !named_like(probe.file, &OTHER_EXTENSIONS))
}

impl Contents {
    /// Reads a file or a folder.
    pub(super) fn of(input: &Location, options: &Options) -> Result<Self, Diagnostic> {
        if input.is_folder() {
            return Ok(Self::of_folder(input, &input.files()?, options));
        }
        let is_source = |probe: &Probe<'_>| {
            Kind::of(probe.bytes, input.length().unwrap_or(0)).is_none() && kdl::recognises(probe)
        };
        if Probe::ask(input, is_source)? {
            return kdl::read(input, &options.with);
        }
        if input.length()? > 0 {
            return Self::of_plug_in(input);
        }
        Self::of_plug_in(&container::fork_beside(input).ok_or_else(|| {
            let name = input.name();
            let hint = format!("a Mac plug-in needs its resource fork, or `._{name}` beside it");
            PACKED_PLUG_IN.at(input, format!("`{name}` is empty")).with_hint(hint)
        })?)
    }

    /// Reads the plug-ins and KDL projects among the `files` of `root`: the game's own first, then
    /// by name.
    pub(super) fn of_folder(root: &Location, files: &[Location], options: &Options) -> Self {
        let mut files: Vec<_> =
            files.iter().filter(|file| !named_like(file, &OTHER_EXTENSIONS)).collect();
        files.sort_by_cached_key(|file| {
            let parts = file.path().iter().map(|part| part.to_string_lossy().to_lowercase());
            let parts: Vec<_> = parts.collect();
            (!parts.iter().any(|part| part == "nova files"), parts)
        });
        let (sources, others): (Vec<_>, Vec<_>) =
            files.into_iter().partition(|file| file.has_extension("kdl"));
        let plug_ins = others.into_iter().filter_map(plug_in).map(|file| Self::of_plug_in(&file));
        let given = [&options.with[..], &[root.path().to_owned()]].concat();

        // Sources come last, since a plug-in beside them is likely an older build of them.
        let mut all = Self::default();
        for contents in plug_ins.chain(kdl::read_projects(&sources, &given)) {
            match contents {
                Ok(contents) => all.append(contents),
                Err(unreadable) => all.diagnostics.push(unreadable),
            }
        }
        all
    }

    fn of_plug_in(file: &Location) -> Result<Self, Diagnostic> {
        let resources = container::read(file)?;
        let mut seen = HashSet::new();
        let repeated = resources.iter().filter(|resource| !seen.insert(&resource.key));
        let diagnostics = repeated.map(repeated_id).collect();
        Ok(Self { resources, diagnostics, ..Self::default() })
    }

    fn append(&mut self, later: Self) {
        self.resources.extend(later.resources);
        self.diagnostics.extend(later.diagnostics);
        for (name, count) in later.skipped {
            *self.skipped.entry(name).or_default() += count;
        }
    }
}

/// The file that holds the resources of `file`, if that is a plug-in.
fn plug_in(file: &Location) -> Option<Location> {
    let length = file.length().ok()?;
    if length == 0 {
        return container::fork_beside(file);
    }
    let kind = file.head(SIGNATURE_BYTES).ok().and_then(|start| Kind::of(&start, length));
    let holds_resources = matches!(kind, Some(Kind::Bare(_) | Kind::Wrapped(_)));
    (holds_resources || named_like(file, &PLUG_IN_EXTENSIONS)).then(|| file.clone())
}

/// Reports that `second` has the key of an earlier resource.
pub(super) fn repeated_id(second: &Resource) -> Diagnostic {
    let message = format!("there is a second {}, and the game sees only one", second.key);
    REPEATED_ID.at(second.place(), message).with_hint("give one of them another id")
}

/// Counts by name, as in ``3 `Ship`, 1 `Mission` ``.
pub(super) fn tally(counts: &BTreeMap<String, usize>) -> String {
    counts.iter().map(|(name, count)| format!("{count} `{name}`")).collect::<Vec<_>>().join(", ")
}
