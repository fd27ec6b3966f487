//! Images that KDL makes from files. They are previewed by assembling them, as the game gets them.

use std::sync::Arc;

use super::{Shape, encode};
use crate::images::{ImageFile, Pixels};
use crate::nova::resource::Code;
use crate::{Diagnostic, Location, Place, rules};

/// A file for each frame of an image that has yet to be assembled.
#[derive(Clone)]
pub(crate) struct Art {
    /// Each file, with the text that names it.
    files: Arc<[(Location, Place)]>,
    shape: Shape,
    /// The header that the resource will have.
    pub(crate) header: Vec<u8>,
}

impl Art {
    /// Reads the header of the first file, which gives the size of all.
    pub(crate) fn new(
        code: Code,
        files: Vec<(Location, Place)>,
        place: &Place,
    ) -> Result<Self, Diagnostic> {
        if let (Code::PICT, Some((_, second))) = (code, files.get(1)) {
            let message = format!("a picture takes one file, not {}", files.len());
            return Err(rules::INVALID_VALUE.at(second, message));
        }
        let first = files.first().map(|(file, _)| ImageFile(file.clone()).size());
        let (width, height) = first.unwrap_or(Ok((1, 1)))?;
        let shape = Shape { width, height, frames: files.len() as u32 }.storable(code, place)?;
        Ok(Self { files: files.into(), shape, header: shape.header(code) })
    }

    /// Reads the header of every file, to see that all have one size.
    pub(super) fn verify(&self) -> Result<(), Diagnostic> {
        let Shape { width, height, .. } = self.shape;
        self.files.iter().try_for_each(|(file, place)| match ImageFile(file.clone()).size()? {
            size if size == (width, height) => Ok(()),
            (other_width, other_height) => {
                let message = format!(
                    "`{}` is {other_width}x{other_height}, but the first frame is {width}x{height}",
                    file.name()
                );
                let hint = "give every frame the same size";
                Err(rules::INVALID_VALUE.at(place, message).with_hint(hint))
            }
        })
    }

    pub(crate) fn encode(&self, code: Code, place: &Place) -> Result<Vec<u8>, Diagnostic> {
        self.verify()?;
        let frames = self.files.iter().map(|(file, _)| ImageFile(file.clone()).image());
        encode(code, self.shape, place, frames)
    }
}
