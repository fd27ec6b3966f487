//! Packed sheets with the JSON that Aseprite and TexturePacker write.

mod frame;
mod node;
mod pack;
mod page;
mod read;
mod rules;
mod write;

use std::collections::HashSet;

use crate::registry::{Folder, Format, Probe};
use crate::{Document, Options, Target};

pub(crate) static FORMAT: Format = Format {
    name: "Aseprite and TexturePacker JSON",
    recognises,
    read_file: |file, options, document| read::add(file, &mut HashSet::new(), options, document),
    read_folder,
    targets: &[Target {
        name: "atlas",
        endings: &[".json"],
        makes_folder: false,
        write: write::write,
    }],
    rules: rules::ALL,
};

/// An atlas is the only JSON in which a `frame` is an object.
fn recognises(probe: &Probe<'_>) -> bool {
    let after_key = probe.text.split("\"frame\"").skip(1);
    let mut values = after_key.filter_map(|rest| rest.trim_start().strip_prefix(':'));
    probe.text.trim_start().starts_with(['{', '/'])
        && probe.text.contains("\"frames\"")
        && values.any(|value| value.trim_start().starts_with('{'))
}

fn read_folder(folder: &Folder, options: &Options, document: &mut Document) {
    // The pages of one atlas name each other, and together they are one sprite.
    let mut seen = HashSet::new();
    for file in folder.files.iter().filter(|file| file.has_extension("json")) {
        if !seen.contains(file.path()) && Probe::ask(file, recognises) == Ok(true) {
            let problem = read::add(file, &mut seen, options, document).err();
            document.diagnostics.extend(problem);
        }
    }
}
