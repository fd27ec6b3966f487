//! Painting the patches of an animated image one after another.

use image::{Rgba, RgbaImage};

use crate::images::over;

/// The part of a frame that a file stores.
pub(super) struct Patch {
    /// Where its top left corner goes. Whatever overhangs the canvas is cut off.
    pub(super) corner: (u32, u32),
    pub(super) pixels: RgbaImage,
    /// Whether it replaces what lies beneath, and is not painted over it.
    pub(super) replaces: bool,
    pub(super) disposal: Disposal,
}

/// What becomes of a patch's area once its frame has been shown.
#[derive(Clone, Copy)]
pub(super) enum Disposal {
    Keep,
    /// It turns transparent. Browsers ignore the background colour that a file names.
    Clear,
    /// It is as it was before the patch.
    Restore,
}

/// What the next patch is painted on.
pub(super) struct Canvas(RgbaImage);

impl Canvas {
    pub(super) fn new(width: u32, height: u32) -> Self {
        Self(RgbaImage::new(width, height))
    }

    /// The frame that `patch` makes.
    pub(super) fn show(&mut self, patch: &Patch) -> RgbaImage {
        let mut frame = self.0.clone();
        patch.paint(&mut frame, |under, pixel| match patch.replaces {
            true => pixel,
            false => over(under.0, pixel.0, u8::MAX).into(),
        });
        match patch.disposal {
            Disposal::Keep => self.0.copy_from_slice(&frame),
            Disposal::Clear => patch.paint(&mut self.0, |_, _| Rgba([0; 4])),
            Disposal::Restore => {}
        }
        frame
    }
}

impl Patch {
    fn paint(&self, canvas: &mut RgbaImage, mix: impl Fn(Rgba<u8>, Rgba<u8>) -> Rgba<u8>) {
        let (left, top) = (self.corner.0 as usize, self.corner.1 as usize);
        for (row, line) in canvas.rows_mut().skip(top).zip(self.pixels.rows()) {
            for (under, &pixel) in row.skip(left).zip(line) {
                *under = mix(*under, pixel);
            }
        }
    }
}
