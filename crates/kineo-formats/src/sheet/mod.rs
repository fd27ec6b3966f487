//! Still images that the user says how to cut, and folders of numbered frames.

mod cut;
mod folder;
mod guess;
mod rules;
mod stack;
mod survey;

use image::ImageFormat::{Bmp, Gif, Jpeg, Png, WebP};
pub(crate) use stack::Stack;

use crate::images::{ImageFile, Masked, Pixels};
use crate::options::Setting;
use crate::registry::{Format, Probe};
use crate::{Diagnostic, Document, Location, Options};

pub(crate) static FORMAT: Format = Format {
    name: "Plain sheets and numbered frames",
    recognises,
    read_file,
    read_folder: folder::read,
    targets: &[],
    rules: rules::ALL,
};

fn recognises(probe: &Probe<'_>) -> bool {
    matches!(image::guess_format(probe.bytes), Ok(Png | Jpeg | Bmp | Gif | WebP))
        || probe.file.has_extension("tga")
}

/// Adds the one sprite that `options` cut from a still image.
pub(crate) fn read_file(
    file: &Location,
    options: &Options,
    document: &mut Document,
) -> Result<(), Diagnostic> {
    add_sheet(file, ImageFile(file.clone()), options, document)
}

fn add_sheet(
    file: &Location,
    picture: impl Pixels + 'static,
    options: &Options,
    document: &mut Document,
) -> Result<(), Diagnostic> {
    document.heeded.extend([Setting::FrameTime, Setting::CellSize, Setting::Mask, Setting::Cut]);
    let entry = match &options.cut.mask {
        Some(path) => {
            let mask = ImageFile(file.elsewhere(path));
            let masked = Masked { picture, mask, place: path.as_path().into() };
            cut::entry(file, masked, options, document)
        }
        None => cut::entry(file, picture, options, document),
    };
    document.add(entry?);
    Ok(())
}
