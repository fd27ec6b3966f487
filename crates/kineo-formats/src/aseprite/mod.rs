//! Aseprite's own files.
//!
//! [`parse`] finds the layers and cels and leaves their pixels packed. [`compose`] flattens a frame
//! when it is needed.

mod blend;
mod compose;
mod cursor;
mod model;
mod parse;

use kineo::Time;

use crate::images::FrameSheet;
use crate::reel::{self, Reel};
use crate::registry::{Format, Probe};
use crate::{Diagnostic, Document, Location, Options, rules, sheet};

pub(crate) static FORMAT: Format = Format {
    name: "Aseprite files",
    recognises,
    read_file,
    read_folder: |folder, options, document| {
        let named = |file: &&Location| file.has_extension("aseprite") || file.has_extension("ase");
        // Adobe's colour swatches are called `.ase` too.
        for file in folder
            .files
            .iter()
            .filter(named)
            .filter(|file| Probe::ask(file, recognises) != Ok(false))
        {
            let problem = read_file(file, options, document).err();
            document.diagnostics.extend(problem);
        }
    },
    targets: &[],
    rules: reel::rules::ALL,
};

fn recognises(probe: &Probe<'_>) -> bool {
    probe.bytes.get(4..6) == Some(&parse::FILE_MAGIC.to_le_bytes())
}

fn read_file(
    file: &Location,
    options: &Options,
    document: &mut Document,
) -> Result<(), Diagnostic> {
    let parse::Parsed { art, tags, slices } = parse::parse(file)?;
    let mut reel = Reel { place: file.into(), slices, ..Reel::default() };
    reel.add_tags(tags, art.frames.len())?;
    if let (wide @ 1.., high @ 1..) = art.pixel_ratio
        && wide != high
    {
        let message = format!("its pixels have a ratio of {wide}:{high}, but are drawn square");
        reel.diagnostics.push(rules::REMARK.at(file, message));
    }
    let layout = FrameSheet::square(art.width, art.height, art.frames.len() as u32);
    let durations = art.frames.iter().map(|frame| match frame.millis {
        0 => Options::DEFAULT_FRAME_TIME,
        millis => Time::from_millis(millis.into()),
    });
    let stack = sheet::Stack { file, format: "Aseprite", layout, durations: durations.collect() };
    stack.add(compose::Flattened { art, layout }, reel, options, document)
}
