//! The table of formats, and opening an input with it.

use std::path::Path;

use crate::write::{Job, Output};
use crate::{Diagnostic, Document, Location, Options, Rule, files, packed, rules};
use crate::{animated, aseprite, atlas, balatro, crosscode, native, nova, sheet};

/// The formats, in the order in which they are asked to recognise a file.
pub(crate) static FORMATS: &[&Format] = &[
    &aseprite::FORMAT,
    &animated::FORMAT,
    &native::FORMAT,
    &atlas::FORMAT,
    &crosscode::FORMAT,
    &balatro::FORMAT,
    &nova::FORMAT,
    &sheet::FORMAT,
];

/// The formats of artists' own files. Mods often ship those beside their sprites, so a folder is
/// searched for them only if it defines no sprite in any other way.
static ARTWORK: &[&Format] = &[&aseprite::FORMAT, &atlas::FORMAT, &sheet::FORMAT];

/// What kineo can do with one family of files.
pub(crate) struct Format {
    /// Its name for people.
    pub(crate) name: &'static str,
    /// Whether a file that the user named is one of its own.
    pub(crate) recognises: fn(&Probe<'_>) -> bool,
    /// Adds the sprites of a file that it recognised.
    pub(crate) read_file: fn(&Location, &Options, &mut Document) -> Result<(), Diagnostic>,
    /// Adds the sprites of whatever is its own in a folder, at any depth. Every format is asked.
    /// A file that cannot be read is one of the document's diagnostics, and hides no other.
    pub(crate) read_folder: fn(&Folder, &Options, &mut Document),
    pub(crate) targets: &'static [Target],
    pub(crate) rules: &'static [&'static Rule],
}

/// The start of a file, by which its format is told.
pub(crate) struct Probe<'a> {
    pub(crate) file: &'a Location,
    pub(crate) bytes: &'a [u8],
    /// The same bytes read as text, as far as they can be one.
    pub(crate) text: &'a str,
}

impl Probe<'_> {
    const BYTES: u64 = 16 << 10;

    /// Reads the start of `file` and asks `question` about it.
    pub(crate) fn ask<T>(
        file: &Location,
        question: impl FnOnce(&Probe<'_>) -> T,
    ) -> Result<T, Diagnostic> {
        let bytes = file.head(Self::BYTES)?;
        // No text has three zero bytes in a row, and decoding noise costs more than a small image.
        let text = bytes.windows(3).position(|three| three == [0; 3]).unwrap_or(bytes.len());
        Ok(question(&Probe { file, bytes: &bytes, text: &files::decode(&bytes[..text]) }))
    }
}

/// A folder or an archive, with all the files below it in sorted order.
pub(crate) struct Folder {
    pub(crate) root: Location,
    pub(crate) files: Vec<Location>,
}

impl Folder {
    pub(crate) fn of(root: Location) -> Result<Self, Diagnostic> {
        Ok(Self { files: root.files()?, root })
    }
}

/// A form in which sprites can be written.
pub struct Target {
    /// Its name after `--to`.
    pub name: &'static str,
    /// The endings of output names that imply it, in lower case with their dot.
    pub endings: &'static [&'static str],
    /// Whether it makes a folder, which is packed if the output is named like an archive.
    pub(crate) makes_folder: bool,
    pub(crate) write: fn(&Job<'_>, &mut Output) -> Result<(), Diagnostic>,
}

impl Target {
    /// Every target.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        FORMATS.iter().flat_map(|format| format.targets)
    }

    /// The target that the name of an output implies.
    pub fn implied_by(path: &Path) -> Option<&'static Self> {
        let name = path.file_name()?.to_string_lossy().to_lowercase();
        Self::all().find(|target| target.endings.iter().any(|ending| name.ends_with(ending)))
    }

    /// Makes the files for `job` in memory. [`Output::save`] puts them on disk.
    pub fn write(&self, job: &Job<'_>) -> Result<Output, Diagnostic> {
        let mut output = Output::default();
        if self.makes_folder && packed::is_named_so(job.out) {
            let folder = job.out.with_extension("");
            (self.write)(&Job { out: &folder, ..job.clone() }, &mut output)?;
            output.pack(&folder, job.out)?;
        } else {
            (self.write)(job, &mut output)?;
        }
        Ok(output)
    }
}

/// Every rule, under the name of the formats that it concerns.
pub fn all_rules() -> impl Iterator<Item = (&'static str, &'static [&'static Rule])> {
    let particular = FORMATS.iter().map(|format| (format.name, format.rules));
    std::iter::once(("All formats", rules::ALL))
        .chain(particular.filter(|(_, rules)| !rules.is_empty()))
}

/// Reads a file, a mod folder or an archive. Its content decides the format.
pub fn open(path: impl AsRef<Path>, options: &Options) -> Result<Document, Diagnostic> {
    read(Location::on_disk(path.as_ref()), options)
}

/// Like [`open`], for an input that need not be on disk.
pub fn read(input: Location, options: &Options) -> Result<Document, Diagnostic> {
    options.check_paths(&input)?;
    let input = input.unzipped()?;
    let mut document = Document::new(input.clone());
    match input.is_folder() {
        true => read_folder(&Folder::of(input)?, options, &mut document),
        false => read_file(&input, options, &mut document)?,
    }
    if !document.entries.is_empty() {
        document.diagnostics.extend(options.unused(&document));
    }
    options.note_images(&document.input);
    Ok(document)
}

fn read_folder(folder: &Folder, options: &Options, document: &mut Document) {
    read_mods(folder, options, document);
    let about_archives = packed::read(folder, options, document);
    if document.entries.is_empty() {
        ARTWORK.iter().for_each(|format| (format.read_folder)(folder, options, document));
    }
    document.diagnostics.extend(about_archives);
}

/// Adds the sprites that `folder` defines in any format but those of [`ARTWORK`].
pub(crate) fn read_mods(folder: &Folder, options: &Options, document: &mut Document) {
    for format in FORMATS.iter().filter(|format| ARTWORK.iter().all(|art| art.name != format.name))
    {
        (format.read_folder)(folder, options, document);
    }
}

fn read_file(
    input: &Location,
    options: &Options,
    document: &mut Document,
) -> Result<(), Diagnostic> {
    let format =
        Probe::ask(input, |probe| FORMATS.iter().find(|format| (format.recognises)(probe)))?;
    let format = format.ok_or_else(|| {
        let names: Vec<_> = FORMATS.iter().map(|format| format.name).collect();
        rules::UNKNOWN_FORMAT
            .at(input, format!("`{}` is in no format that kineo reads", input.name()))
            .with_hint(format!("it reads: {}", names.join("; ")))
    })?;
    (format.read_file)(input, options, document)
}
