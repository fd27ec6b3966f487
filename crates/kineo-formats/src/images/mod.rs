//! The images of a document, which are decoded only when their pixels are needed.

mod file;
mod frames;
mod masked;
mod over;
mod png_rows;

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::OnceLock;

pub(crate) use file::ImageFile;
pub(crate) use frames::FrameSheet;
use image::RgbaImage;
use kineo::ImageId;
use kineo_render::{Rows, SheetError, Sheets};
pub(crate) use masked::{Masked, is_white};
pub(crate) use over::{over, scale};

use crate::{Diagnostic, Location, Place, limits};

/// A map whose keys are whole pictures, for which the usual hash is too slow.
pub(crate) type ByPixels<K, V> = HashMap<K, V, foldhash::fast::RandomState>;

/// Something that can be decoded to an image.
pub(crate) trait Pixels: Send + Sync {
    /// The width and height, from a header alone. Refuses more than [`limits::PIXELS`].
    fn size(&self) -> Result<(u32, u32), Diagnostic>;

    /// Passes all rows to `rows` from the top, unless it asks to stop. The caller has asked for
    /// the size first, since that guards the limit.
    fn decode(&self, rows: Rows<'_>) -> Result<(), Diagnostic>;

    /// Reports a file that is cut short, where that can be told without decoding it.
    fn check_end(&self) -> Result<(), Diagnostic> {
        Ok(())
    }

    /// The whole image.
    fn image(&self) -> Result<RgbaImage, Diagnostic> {
        let (width, height) = self.size()?;
        let (length, mut pixels) = (width as usize * height as usize * 4, Vec::new());
        pixels.try_reserve_exact(length).map_err(|_| {
            let message = format!("there is not enough memory for an image of {width}x{height}");
            crate::rules::TOO_LARGE.at(Place::Nowhere, message)
        })?;
        self.decode(&mut |rows| {
            pixels.extend_from_slice(rows);
            ControlFlow::Continue(())
        })?;
        pixels.resize(length, 0);
        Ok(RgbaImage::from_raw(width, height, pixels).unwrap_or_default())
    }
}

impl Pixels for RgbaImage {
    fn size(&self) -> Result<(u32, u32), Diagnostic> {
        Ok(self.dimensions())
    }

    fn decode(&self, rows: Rows<'_>) -> Result<(), Diagnostic> {
        let _ = rows(self);
        Ok(())
    }
}

/// An image that cannot be had. Only what needs it fails, and for this reason.
impl Pixels for Diagnostic {
    fn size(&self) -> Result<(u32, u32), Diagnostic> {
        Err(self.clone())
    }

    fn decode(&self, _: Rows<'_>) -> Result<(), Diagnostic> {
        Err(self.clone())
    }
}

/// Refuses an image that is over [`limits::PIXELS`], and passes on the size of any other.
pub(crate) fn checked_size(
    (width, height): (u32, u32),
    place: impl Into<Place>,
) -> Result<(u32, u32), Diagnostic> {
    limits::within(u64::from(width) * u64::from(height), limits::PIXELS, "pixels", place)?;
    Ok((width, height))
}

/// Reports that the pixels of `file` cannot be decoded.
pub(crate) fn damaged(file: &Location, cause: impl std::fmt::Display) -> Diagnostic {
    crate::rules::DAMAGED_IMAGE.at(file, format!("cannot decode `{}`: {cause}", file.name()))
}

/// The images that the sprites of a document refer to by [`ImageId`].
///
/// The methods panic if given an id from another document.
#[derive(Default)]
pub struct Images {
    slots: Vec<Slot>,
    files: HashMap<(String, std::path::PathBuf), ImageId>,
}

struct Slot {
    name: String,
    pixels: Box<dyn Pixels>,
    size: OnceLock<Result<(u32, u32), Diagnostic>>,
}

impl Images {
    /// The ids of all images.
    pub fn ids(&self) -> impl Iterator<Item = ImageId> + use<> {
        (0..self.slots.len() as u32).map(ImageId)
    }

    /// What the image is called: its path from the mod's assets, or a resource's id.
    pub fn name(&self, image: ImageId) -> &str {
        &self.slot(image).name
    }

    /// The width and height, found without decoding.
    pub fn size(&self, image: ImageId) -> Result<(u32, u32), Diagnostic> {
        let slot = self.slot(image);
        slot.size.get_or_init(|| slot.pixels.size()).clone()
    }

    /// Decodes the image to straight RGBA.
    pub fn decode(&self, image: ImageId) -> Result<RgbaImage, Diagnostic> {
        self.slot(image).pixels.image()
    }

    /// Reports an image whose header is sound, but whose file is cut short.
    pub(crate) fn cut_short(&self, image: ImageId) -> Option<Diagnostic> {
        self.size(image).ok().and_then(|_| self.slot(image).pixels.check_end().err())
    }

    /// Adds an image. A [`Diagnostic`] will do for one that is missing.
    pub(crate) fn add(
        &mut self,
        name: impl Into<String>,
        pixels: impl Pixels + 'static,
    ) -> ImageId {
        let slot = Slot { name: name.into(), pixels: Box::new(pixels), size: OnceLock::new() };
        self.slots.push(slot);
        ImageId(self.slots.len() as u32 - 1)
    }

    /// Adds an image file, unless it is there already under that name.
    pub(crate) fn add_file(&mut self, name: &str, file: Location) -> ImageId {
        file.note_used();
        let key = (name.to_owned(), file.path().to_owned());
        if let Some(&known) = self.files.get(&key) {
            return known;
        }
        let image = self.add(name, ImageFile(file));
        self.files.insert(key, image);
        image
    }

    fn slot(&self, image: ImageId) -> &Slot {
        &self.slots[image.0 as usize]
    }
}

/// The errors are [`Diagnostic`]s; `Diagnostic::from` gets them back from a failed film.
impl Sheets for Images {
    fn size(&self, image: ImageId) -> Result<(u32, u32), SheetError> {
        Ok(Self::size(self, image)?)
    }

    fn decode(&self, image: ImageId, rows: Rows<'_>) -> Result<(), SheetError> {
        Self::size(self, image)?;
        Ok(self.slot(image).pixels.decode(rows)?)
    }
}

impl From<kineo_render::Error> for Diagnostic {
    fn from(error: kineo_render::Error) -> Self {
        use crate::rules;
        use kineo_render::Error;
        let rule = match &error {
            Error::Sheet(cause) => match cause.downcast_ref::<Self>() {
                Some(diagnostic) => return diagnostic.clone(),
                None => &rules::DAMAGED_IMAGE,
            },
            Error::TooLarge(_) => &rules::TOO_LARGE,
            Error::UnknownAnimation(_) => &rules::UNKNOWN_NAME,
            Error::Output(_) => &rules::CANNOT_WRITE,
        };
        rule.at(Place::Nowhere, error.to_string())
    }
}
