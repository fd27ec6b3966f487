//! A picture whose outline is kept in a second picture.

use kineo_render::Rows;

use super::Pixels;
use crate::{Diagnostic, Place, rules};

/// An image that shows where its mask is white and is transparent elsewhere.
pub(crate) struct Masked<P, M> {
    pub(crate) picture: P,
    pub(crate) mask: M,
    /// Where to report a mask of the wrong size.
    pub(crate) place: Place,
}

/// Whether a pixel of a mask lets the picture show. Old games judge white at five bits a channel.
pub(crate) fn is_white(pixel: &[u8]) -> bool {
    pixel.iter().all(|&channel| channel >= 0xF8)
}

impl<P: Pixels, M: Pixels> Pixels for Masked<P, M> {
    fn size(&self) -> Result<(u32, u32), Diagnostic> {
        self.picture.size()
    }

    fn check_end(&self) -> Result<(), Diagnostic> {
        self.picture.check_end().and_then(|()| self.mask.check_end())
    }

    fn decode(&self, rows: Rows<'_>) -> Result<(), Diagnostic> {
        let ((width, height), (mask_width, mask_height)) = (self.size()?, self.mask.size()?);
        if (width, height) != (mask_width, mask_height) {
            let message = format!(
                "the mask is {mask_width}x{mask_height}, but its picture is {width}x{height}"
            );
            return Err(rules::INVALID_VALUE.at(&self.place, message));
        }
        let mut picture = self.picture.image()?;
        for (pixel, mask) in picture.pixels_mut().zip(self.mask.image()?.pixels()) {
            if !is_white(&mask.0) {
                pixel.0 = [0; 4];
            }
        }
        picture.decode(rows)
    }
}
