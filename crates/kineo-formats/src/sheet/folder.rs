//! Folders that hold one image for each frame.

use std::collections::BTreeMap;

use kineo::{Picture, Rect};

use crate::options::Setting;
use crate::reel::{Reel, ReelFrame, natural_key, runs_by_name};
use crate::registry::Folder;
use crate::{Diagnostic, Document, Entry, Location, Options, Severity};

const EXTENSIONS: [&str; 7] = ["png", "jpg", "jpeg", "bmp", "tga", "gif", "webp"];
const FORMAT: &str = "frames";

/// Adds a sprite for each folder with numbered images. Mods are full of such images, so this
/// acts only where no other format found anything, whether sound or broken.
pub(super) fn read(folder: &Folder, options: &Options, document: &mut Document) {
    let failed = document.diagnostics.iter().any(|found| found.severity == Severity::Error);
    if failed || !document.entries.is_empty() {
        return;
    }
    let mut sequences: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for file in folder.files.iter().filter(|file| is_frame(file)) {
        sequences.entry(file.path().parent()).or_default().push(file);
    }
    for mut files in sequences.into_values() {
        files.sort_by_cached_key(|file| natural_key(&file.stem()));
        let home = files[0].parent().unwrap_or_else(|| folder.root.clone());
        let id = match home.relative_to(&folder.root) {
            below if !below.is_empty() => below,
            _ if home.name().is_empty() => FORMAT.into(),
            _ => home.stem(),
        };
        let entry = match frames(&files, &folder.root, options, document) {
            Ok(frames) => {
                let runs = runs_by_name(&files.iter().map(|file| file.stem()).collect::<Vec<_>>());
                let reel = Reel { place: (&home).into(), frames, runs, ..Reel::default() };
                reel.entry(id, FORMAT, document)
            }
            Err(problem) => Entry::new(id, FORMAT, &home, Err(problem)),
        };
        document.add(entry);
    }
}

fn is_frame(file: &Location) -> bool {
    EXTENSIONS.iter().any(|extension| file.has_extension(extension))
        && file.stem().contains(|c: char| c.is_ascii_digit())
}

fn frames(
    files: &[&Location],
    root: &Location,
    options: &Options,
    document: &mut Document,
) -> Result<Vec<ReelFrame>, Diagnostic> {
    document.heeded.insert(Setting::FrameTime);
    let duration = options.frame_time.unwrap_or(Options::DEFAULT_FRAME_TIME);
    let frame = |&file: &&Location| {
        let image = document.images.add_file(&file.relative_to(root), file.clone());
        let (width, height) = document.images.size(image)?;
        Ok(ReelFrame::whole(Picture::new(image, Rect::new(0, 0, width, height)), duration))
    };
    files.iter().map(frame).collect()
}
