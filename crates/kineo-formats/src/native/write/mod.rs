//! Writing sprites as `*.kineo.toml`, with their images beside them.
//!
//! The format can hold the whole model. What a reader resolved stays resolved: a skim comes out as
//! a list of frames, and eased motion as a keyframe for each step.

mod layers;
mod motion;
mod sprite;
mod text;

use std::collections::HashMap;
use std::path::Path;

use kineo::{Grid, ImageId, Vec3};
use toml::Table;

use super::{ENDING, VERSION, without_ending};
use crate::diagnostic::listed;
use crate::rules::CANNOT_WRITE;
use crate::write::png;
use crate::{Diagnostic, Entry, Job, Location, Names, Options, Output, Place, file_name};
use layers::Sheets;
use sprite::{Writer, seen_from};
use text::{Fill, numbers, vector};

/// The images that were written so far, which the sprites of one job share.
#[derive(Default)]
struct Files {
    names: Names,
    images: HashMap<ImageId, String>,
}

/// Writes one sprite to a file that is named as TOML, or any number to a folder.
pub(super) fn write(job: &Job<'_>, output: &mut Output) -> Result<(), Diagnostic> {
    let (entries, mut files) = (job.entries()?, Files::default());
    if job.out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
        let [entry] = entries[..] else {
            let ids = listed(entries.iter().map(|entry| &entry.id));
            let message = format!("a file holds one sprite, but there are {}", entries.len());
            let hint = format!("write to a folder with --to kineo, or choose with --sprite: {ids}");
            return Err(CANNOT_WRITE.at(Place::Nowhere, message).with_hint(hint));
        };
        return write_sprite(job, entry, job.out, &mut files, output);
    }
    let mut names = Names::default();
    for entry in entries {
        let path = job.out.join(names.unique(&file_name(&entry.id)) + ENDING);
        write_sprite(job, entry, &path, &mut files, output)?;
    }
    Ok(())
}

fn write_sprite(
    job: &Job<'_>,
    entry: &Entry,
    path: &Path,
    files: &mut Files,
    output: &mut Output,
) -> Result<(), Diagnostic> {
    let sprite = entry.sprite.clone()?;
    let chosen = job.animations(entry)?.into_iter().map(|index| {
        let animation = &sprite.animations()[index];
        job.facing.map_or_else(|| animation.clone(), |direction| seen_from(direction, animation))
    });
    let chosen: Vec<_> = chosen.collect();
    let mut writer = Writer::new(&sprite, &chosen, Sheets::new(entry, &job.document.images));
    let (parts, animations) = (writer.parts(), writer.animations());
    for (old, new) in &writer.renamed {
        output.lose(entry, format!("`{old}` is there twice, so the second is called `{new}`"));
    }

    let mut sheets = Table::new();
    for (name, image, grid) in &writer.sheets.list {
        sheets.set(name, sheet(files.add(job, *image, name, path, output)?, *grid));
    }
    let mut root = Table::new();
    root.set("version", VERSION);
    root.set_if(sprite.size() != Vec3::ZERO, "size", vector(sprite.size()));
    root.set_if(!sheets.is_empty(), "sheets", sheets);
    root.set_if(!parts.is_empty(), "parts", parts);
    root.set("animations", animations);
    let text = text::document(&root);
    confirm_readable(&text, entry)?;
    output.add(path, text);
    Ok(())
}

impl Files {
    /// The name of the PNG of `image`, which is added beside `owner` unless it is there.
    fn add(
        &mut self,
        job: &Job<'_>,
        image: ImageId,
        sheet: &str,
        owner: &Path,
        output: &mut Output,
    ) -> Result<&str, Diagnostic> {
        if !self.images.contains_key(&image) {
            let owner_name = owner.file_name().unwrap_or_default().to_string_lossy();
            let stem = without_ending(&owner_name).unwrap_or(&owner_name);
            // Never the bare stem, which is likely to be the name of the input.
            let detail = if sheet == stem { "sheet" } else { sheet };
            let name = self.names.unique(&file_name(&format!("{stem}.{detail}"))) + ".png";
            output.add(owner.with_file_name(&name), png(&job.document.images.decode(image)?)?);
            self.images.insert(image, name);
        }
        Ok(&self.images[&image])
    }
}

fn sheet(image: &str, grid: Option<Grid>) -> Table {
    let mut table = Table::new();
    table.set("image", image);
    if let Some(Grid { first, spacing }) = grid {
        table.set("size", numbers([first.width, first.height]));
        table.set_if((first.x, first.y) != (0, 0), "margin", numbers([first.x, first.y]));
        table.set_if(spacing > 0, "spacing", spacing);
    }
    table
}

/// Other formats let through a few values that this one refuses, such as vast coordinates.
fn confirm_readable(text: &str, entry: &Entry) -> Result<(), Diagnostic> {
    let name = format!("sprite{ENDING}");
    let file = Location::in_memory([(&name, text)]).join(&name);
    let read = crate::read(file, &Options::default())?.choose(None)?.sprite.clone();
    read.map(drop).map_err(|fault| {
        let message = format!("the format cannot hold `{}`: {}", entry.id, fault.message);
        CANNOT_WRITE.at(&entry.place, message)
    })
}
