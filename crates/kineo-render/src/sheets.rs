//! Where pixels come from.

use std::ops::ControlFlow;

use image::RgbaImage;
use kineo::ImageId;

/// Why an image could not be had, in the terms of whoever supplies it.
pub type SheetError = Box<dyn std::error::Error + Send + Sync>;

/// Receives an image from the top, some whole rows of straight RGBA at a time, and says whether it
/// wants more.
pub type Rows<'a> = &'a mut dyn FnMut(&[u8]) -> ControlFlow<()>;

/// The images that the pictures of a sprite refer to.
pub trait Sheets: Sync {
    /// The width and height of `image`.
    fn size(&self, image: ImageId) -> Result<(u32, u32), SheetError>;

    /// Passes the pixels of `image` to `rows` as they are decoded, so that work on the first cells
    /// can start early and the whole need never be held as RGBA.
    fn decode(&self, image: ImageId, rows: Rows<'_>) -> Result<(), SheetError>;
}

/// Images that are already in memory, numbered by their place in the list.
impl Sheets for Vec<RgbaImage> {
    fn size(&self, image: ImageId) -> Result<(u32, u32), SheetError> {
        Ok(listed(self, image)?.dimensions())
    }

    fn decode(&self, image: ImageId, rows: Rows<'_>) -> Result<(), SheetError> {
        let _ = rows(listed(self, image)?);
        Ok(())
    }
}

fn listed(images: &[RgbaImage], ImageId(number): ImageId) -> Result<&RgbaImage, SheetError> {
    images.get(number as usize).ok_or_else(|| format!("there is no image {number}").into())
}
