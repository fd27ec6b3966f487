//! Finding the image that a record names, and cutting it into frames.

use std::sync::Arc;

use kineo::{Grid, ImageId, Picture};

use super::masks::{self, Inverse};
use super::{Builder, Notes};
use crate::images::{FrameSheet, ImageFile, Masked, Pixels};
use crate::nova::codec::Image;
use crate::nova::record::{Record, Reference};
use crate::nova::resource::{Code, Key, Resource};
use crate::nova::rules::{GRID_MISMATCH, LONE_RLE8, MISSING_MASK, OUT_OF_RANGE};
use crate::options::Setting;
use crate::{Diagnostic, Severity, rules};

/// The frames of an image.
#[derive(Clone)]
pub(super) struct Sheet {
    pub(super) image: ImageId,
    pub(super) layout: FrameSheet,
    pub(super) kind: Kind,
    /// What to call the image in a message.
    pub(super) label: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// An image whose own header gives its frames.
    Frames,
    /// A picture that is cut by the size in the record.
    Picture,
    /// An image that is not loaded, whose frames are taken on trust from the record.
    Elsewhere,
}

impl Sheet {
    /// The frame at `index`, counting on from the first after the last.
    pub(super) fn picture(&self, index: u32) -> Picture {
        Picture::new(self.image, self.layout.rect(index % self.layout.frames))
    }
}

/// A record's request for an image.
pub(super) struct Request<'a> {
    pub(super) record: &'a Record<'a>,
    pub(super) reference: Reference,
    /// The columns and rows that the record expects.
    pub(super) tiles: (u32, u32),
    /// Whether the game does without a mask.
    pub(super) opaque: bool,
}

impl Request<'_> {
    /// Says that the image is not loaded.
    pub(super) fn elsewhere(&self) -> Diagnostic {
        let (key, image) = (&self.record.resource.key, self.reference.image);
        let message = format!("image {} of {key} is not in the given files", image.value);
        let hint = "add the game's files or another plug-in with --with, or a sheet with --image";
        rules::IMAGE_ELSEWHERE.at(self.record.place(image.offset), message).with_hint(hint)
    }

    /// Cuts a picture as the game does, which is by its size and not by the tiles.
    fn cut(
        &self,
        label: &str,
        (sheet_width, sheet_height): (u32, u32),
        notes: &mut Notes,
    ) -> Result<FrameSheet, Diagnostic> {
        let Reference { width, height, .. } = self.reference;
        let size = format!("{}x{}", width.value, height.value);
        let (across, down) = self.tiles;
        let hint = match (sheet_width % across, sheet_height % down) {
            (0, 0) => {
                let (width, height) = (sheet_width / across, sheet_height / down);
                format!("{across} x {down} frames would be {width}x{height} each")
            }
            _ => "make the picture a whole number of frames wide and high".to_owned(),
        };
        if let Some(word) = [width, height].into_iter().find(|word| word.value <= 0) {
            let message = format!("{label} cannot be cut into frames of {size}, so the game stops");
            return Err(OUT_OF_RANGE.at(self.record.place(word.offset), message).with_hint(hint));
        }
        let grid = Grid::new(width.at_least_one(), height.at_least_one());
        let (columns, rows) = grid.tiles(sheet_width, sheet_height);
        let sides = [(width, sheet_width), (height, sheet_height)];
        if let Some((word, _)) = sides.iter().find(|(word, side)| side % word.at_least_one() != 0) {
            let message = format!(
                "{label} is {sheet_width}x{sheet_height}, which is not a whole number of {size} frames, so the game stops"
            );
            let finding = GRID_MISMATCH.at(self.record.place(word.offset), message);
            let finding = finding.with_hint(hint).with_severity(Severity::Error);
            if columns == 0 || rows == 0 {
                return Err(finding);
            }
            notes.diagnostics.push(finding);
        }
        Ok(FrameSheet { grid, columns, frames: columns * rows })
    }
}

impl Builder<'_> {
    /// The image that `request` names, if it is loaded.
    pub(super) fn loaded_sheet(
        &mut self,
        request: &Request<'_>,
        notes: &mut Notes,
    ) -> Result<Option<Sheet>, Diagnostic> {
        let (Request { record, reference, .. }, library) = (request, self.library);
        let mut candidates = library.images(reference.image.value, &record.resource.key);
        let Some(found) = candidates.next().map(|found| &found.resource) else { return Ok(None) };
        let twins = candidates.map(|twin| &twin.resource.key).filter(|key| key.code != Code::PICT);
        notes.used.extend(twins.chain([&found.key]).cloned());
        if found.key.code == Code::PICT {
            return self.picture_sheet(Image::new(found)?, request, notes).map(Some);
        }
        if found.key.code == Code::RLE8 {
            let message = format!(
                "image {} is only an rlë8, which the game loads in 256 colours alone",
                found.key.id
            );
            let finding = LONE_RLE8.at(record.place(reference.image.offset), message);
            notes.diagnostics.push(finding.with_hint("add an rlëD with the same id"));
        }
        self.whole_sheet(found).map(Some)
    }

    /// An image with the frames that its own header gives.
    pub(super) fn whole_sheet(&mut self, resource: &Arc<Resource>) -> Result<Sheet, Diagnostic> {
        let (image, key) = (Image::new(resource)?, &resource.key);
        let layout = image.layout();
        let image = self.add_image(key, None, image);
        Ok(Sheet { image, layout, kind: Kind::Frames, label: key.to_string() })
    }

    /// What stands in for an image that is not loaded: the user's sheet, or else nothing.
    pub(super) fn substitute(
        &mut self,
        request: &Request<'_>,
        notes: &mut Notes,
    ) -> Result<Sheet, Diagnostic> {
        let Request { record, reference, tiles: (columns, rows), .. } = *request;
        let Some(path) = &self.options.image else {
            let grid = Grid::new(reference.width.at_least_one(), reference.height.at_least_one());
            let id = reference.image.value;
            return Ok(Sheet {
                image: self.document.images.add(format!("image-{id}"), request.elsewhere()),
                layout: FrameSheet { grid, columns, frames: columns * rows },
                kind: Kind::Elsewhere,
                label: format!("image {id}"),
            });
        };
        let file = self.document.input.elsewhere(path);
        let (name, picture) = (file.name(), ImageFile(file.clone()));
        let label = format!("`{name}`");
        let layout = request.cut(&label, picture.size()?, notes)?;
        self.document.heeded.insert(Setting::Mask);
        let image = match &self.options.cut.mask {
            Some(mask) => {
                let (mask, place) =
                    (ImageFile(file.elsewhere(mask)), record.place(reference.mask.offset));
                self.document.images.add(name, Masked { picture, mask, place })
            }
            None => self.document.images.add_file(&name, file),
        };
        Ok(Sheet { image, layout, kind: Kind::Picture, label })
    }

    fn picture_sheet(
        &mut self,
        picture: Image,
        request: &Request<'_>,
        notes: &mut Notes,
    ) -> Result<Sheet, Diagnostic> {
        let Request { record, reference, opaque, .. } = *request;
        let (key, place) = (picture.resource.key.clone(), record.place(reference.mask.offset));
        let mask = self.library.find(Code::PICT, reference.mask.value.into(), &record.resource.key);
        let mask = mask.filter(|_| !opaque).map(|mask| &mask.resource);
        notes.used.extend(mask.map(|mask| mask.key.clone()));
        let label = key.to_string();
        let layout = request.cut(&label, picture.size()?, notes)?;
        let image = match mask {
            None => {
                let message = format!(
                    "{key} needs a mask, but there is no PICT {}, so its background shows",
                    reference.mask.value
                );
                let hint = "name a PICT that is white where the sprite shows";
                notes
                    .diagnostics
                    .extend((!opaque).then(|| MISSING_MASK.at(place, message).with_hint(hint)));
                self.add_image(&key, None, picture)
            }
            Some(mask) if mask.key == key => {
                let mask = Inverse(picture.clone());
                self.add_image(&key, Some(&key), Masked { picture, mask, place })
            }
            Some(resource) => {
                let masked = Masked { picture, mask: Image::new(resource)?, place };
                let is_new = !self.images.contains_key(&(key.clone(), Some(resource.key.clone())));
                if self.options.check && is_new {
                    notes.diagnostics.extend(masks::judge(&masked, layout));
                }
                self.add_image(&key, Some(&resource.key), masked)
            }
        };
        Ok(Sheet { image, layout, kind: Kind::Picture, label })
    }

    fn add_image(
        &mut self,
        key: &Key,
        mask: Option<&Key>,
        pixels: impl Pixels + 'static,
    ) -> ImageId {
        let known = self.images.entry((key.clone(), mask.cloned()));
        *known.or_insert_with(|| self.document.images.add(key.sprite_id(), pixels))
    }
}
