//! What the writers of all formats share.

mod flatten;
mod names;
mod output;

use std::path::Path;

pub(crate) use flatten::{Flat, FlatAnimation, flatten};
use image::RgbaImage;
use kineo::Vec2;
pub(crate) use names::in_ascii;
pub use names::{Names, file_name};
pub use output::Output;

use crate::{Diagnostic, Document, Entry, Options, Place, rules};

/// What to write, and where.
#[derive(Clone)]
pub struct Job<'a> {
    /// What was read.
    pub document: &'a Document,
    /// How it was read.
    pub options: &'a Options,
    /// The one sprite to write; `None` for all that are listed.
    pub sprite: Option<&'a Entry>,
    /// The one animation of each sprite to write; `None` for all.
    pub animation: Option<&'a str>,
    /// The one direction to write; `None` for all, where the target has facings.
    pub facing: Option<Vec2>,
    /// The file or folder to make.
    pub out: &'a Path,
    /// Whether something that exists may be replaced.
    pub force: bool,
    /// Choices that only resource files have.
    pub resources: ResourceOptions,
}

/// How sprites are stored in a Nova or Kestrel resource file.
#[derive(Clone, Debug, Default)]
pub struct ResourceOptions {
    /// Whether [`Job::out`] is an existing plug-in to add to.
    pub merge: bool,
    /// The id of the first sprite record.
    pub id: Option<i64>,
    /// The id of the first image.
    pub image_id: Option<i64>,
    /// Whether to store a `PICT` and its mask in place of an `rlëD`.
    pub pict: bool,
}

impl<'a> Job<'a> {
    /// A job that writes all of `document` to `out` and replaces nothing.
    pub fn new(document: &'a Document, options: &'a Options, out: &'a Path) -> Self {
        let resources = ResourceOptions::default();
        Self {
            document,
            options,
            sprite: None,
            animation: None,
            facing: None,
            out,
            force: false,
            resources,
        }
    }

    /// The sprites to write, of which there is at least one.
    pub(crate) fn entries(&self) -> Result<Vec<&'a Entry>, Diagnostic> {
        let entries: Vec<_> =
            self.sprite.map_or_else(|| self.document.listed().collect(), |one| vec![one]);
        if entries.is_empty() { Err(self.document.emptiness()) } else { Ok(entries) }
    }

    /// The indices of the animations of `entry` to write.
    pub(crate) fn animations(&self, entry: &Entry) -> Result<Vec<usize>, Diagnostic> {
        match self.animation {
            Some(_) => Ok(vec![entry.animation(self.animation)?]),
            None => Ok((0..entry.sprite.clone()?.animations().len()).collect()),
        }
    }
}

/// `image` as a PNG file.
pub(crate) fn png(image: &RgbaImage) -> Result<Vec<u8>, Diagnostic> {
    use image::codecs::png::{CompressionType, FilterType, PngEncoder};
    let mut bytes = Vec::new();
    // Filters suit photographs; pixel art packs better without them.
    let encoder =
        PngEncoder::new_with_quality(&mut bytes, CompressionType::Level(4), FilterType::NoFilter);
    let written = image.write_with_encoder(encoder);
    written.map_err(|error| {
        rules::CANNOT_WRITE.at(Place::Nowhere, format!("cannot make a PNG: {error}"))
    })?;
    Ok(bytes)
}

/// A number as a JSON or TOML value, without a fraction where it has none.
pub(crate) fn number<V: From<i64> + From<f64>>(value: f64) -> V {
    if value as i64 as f64 == value { (value as i64).into() } else { value.into() }
}
