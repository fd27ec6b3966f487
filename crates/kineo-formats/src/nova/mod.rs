//! EV Nova and Kestrel.
//!
//! Plug-ins ([`container`]) and KDL source ([`kdl`]) both become one list of resources. Sprites,
//! checks and writing start from that list, and do not know which of the two it came from.

mod codec;
mod container;
mod cursor;
mod kdl;
mod library;
mod load;
mod record;
mod resource;
mod rules;
mod sprites;
mod write;

use library::Library;
use load::Contents;

use crate::options::Setting;
use crate::registry::{Format, Target};
use crate::rules::REMARK;
use crate::{Document, Options};

pub(crate) static FORMAT: Format = Format {
    name: "EV Nova and Kestrel",
    recognises: load::recognises,
    read_file: |file, options, document| {
        Contents::of(file, options).map(|own| add(own, options, document))
    },
    read_folder: |folder, options, document| {
        add(Contents::of_folder(&folder.root, &folder.files, options), options, document);
    },
    targets: &[Target {
        name: "nova",
        endings: &[".rez", ".ndat", ".rsrc", ".npif", ".kdat", ".kdl"],
        makes_folder: false,
        write: write::write,
    }],
    rules: rules::ALL,
};

/// Adds the sprites of `own`, which is loaded after everything in [`Options::with`].
fn add(own: Contents, options: &Options, document: &mut Document) {
    document.diagnostics.extend(own.diagnostics);
    if !own.skipped.is_empty() {
        let message = format!("skipped what is not a sprite: {}", load::tally(&own.skipped));
        document.diagnostics.push(REMARK.at(&document.input, message));
    }
    if own.resources.is_empty() {
        return;
    }
    document.heeded.insert(Setting::FrameTime);
    let mut library = Library::default();
    for path in &options.with {
        match document
            .input
            .elsewhere(path)
            .unzipped()
            .and_then(|other| Contents::of(&other, options))
        {
            Ok(other) => library.load(other.resources, false),
            Err(unreadable) => document.diagnostics.push(unreadable),
        }
    }
    if options.check {
        document.diagnostics.extend(sprites::damage(&own.resources));
    }
    library.load(own.resources, true);
    sprites::add(&library, options, document);
}
