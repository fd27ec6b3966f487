//! Chooses how each frame is compressed.

use std::io;

use super::apng::{Deflate, Key};
use super::container::Frame;
use super::gif::{self, Dictionary};
use super::palette::{Palette, Soft, is_soft};
use super::patch::Patch;
use super::shading::is_shaded;
use super::{Effort, Encoding, Format, webp};
use crate::raster::{Pixel, Raster, Rgba};

/// What a thread keeps from frame to frame.
#[derive(Default)]
pub(super) struct Codecs {
    lzw: Dictionary,
    deflate: Deflate,
}

/// What the pixels of a file stand for.
pub(super) trait Storable: Send + Sync {
    type Pixel: Pixel;

    fn colour(&self, pixel: Self::Pixel) -> Rgba;

    /// The data of a frame. `substitutes` is empty, or has for each pixel one that a GIF may store instead.
    fn compress(
        &self,
        picture: &Raster<Self::Pixel>,
        substitutes: &[Self::Pixel],
        encoding: &Encoding,
        codecs: &mut Codecs,
    ) -> io::Result<Vec<u8>>;

    /// Whether some pixel may be partly transparent.
    fn may_be_soft(&self) -> bool;

    /// Whether the default pixel is really clear.
    fn has_clear(&self) -> bool {
        self.colour(Self::Pixel::default()) == 0
    }

    /// The colour that is stored for clear pixels, if their alpha is not.
    fn key(&self) -> Option<Key> {
        None
    }

    /// Compresses `patch` in the way that promises most or, at full effort, in every way.
    fn frame(
        &self,
        patch: &Patch<Self::Pixel>,
        encoding: &Encoding,
        codecs: &mut Codecs,
    ) -> io::Result<Frame> {
        let Patch { area, disposal, delay, .. } = *patch;
        let mut attempt = |blends, picture: &_, substitutes: &_| {
            let data = self.compress(picture, substitutes, encoding, codecs)?;
            io::Result::Ok(Frame { area, blends, disposal, delay, data })
        };
        if encoding.effort == Effort::Fast && patch.should_blend {
            return attempt(true, &patch.masked(), &[]);
        }
        let plain = patch.plain();
        let mut best = attempt(false, &plain, &[])?;
        if encoding.effort == Effort::Max && patch.can_blend {
            let opaque = |pixel| !is_soft(self.colour(pixel));
            let mut masks =
                Vec::from([24, 8, 3, 1].map(|least| patch.loosely_masked(least, opaque)));
            masks.dedup();
            for masked in masks.iter().filter(|&masked| *masked != plain) {
                let frame = attempt(true, masked, &plain.pixels)?;
                best = std::cmp::min_by_key(best, frame, |frame| frame.data.len());
            }
        }
        Ok(best)
    }
}

impl Storable for Palette {
    type Pixel = u8;

    fn may_be_soft(&self) -> bool {
        self.colours().iter().any(|&colour| is_soft(colour))
    }

    fn colour(&self, index: u8) -> Rgba {
        self.colour(index)
    }

    fn compress(
        &self,
        picture: &Raster<u8>,
        substitutes: &[u8],
        encoding: &Encoding,
        codecs: &mut Codecs,
    ) -> io::Result<Vec<u8>> {
        match (encoding.format, encoding.effort) {
            (Format::Gif, effort) => {
                Ok(gif::compress(&mut codecs.lzw, &picture.pixels, substitutes, effort))
            }
            (Format::Apng, effort) => codecs.deflate.indexed(picture, effort),
            (Format::WebP, Effort::Fast) => Ok(webp::indexed(picture, self)),
            (Format::WebP, Effort::Max) => {
                let pixels = picture.pixels.iter().map(|&index| self.colour(index)).collect();
                let thorough = webp::thorough(&Raster { width: picture.width, pixels })?;
                Ok(std::cmp::min_by_key(thorough, webp::indexed(picture, self), Vec::len))
            }
        }
    }
}

/// Pixels that are stored as their colours.
pub(super) struct Direct {
    pub(super) key: Option<Key>,
}

impl Storable for Direct {
    type Pixel = Rgba;

    fn may_be_soft(&self) -> bool {
        self.key.is_none()
    }

    fn key(&self) -> Option<Key> {
        self.key
    }

    fn colour(&self, colour: Rgba) -> Rgba {
        colour
    }

    fn compress(
        &self,
        picture: &Raster<Rgba>,
        _: &[Rgba],
        encoding: &Encoding,
        codecs: &mut Codecs,
    ) -> io::Result<Vec<u8>> {
        match (encoding.format, encoding.effort) {
            (Format::Gif, _) => Err(io::Error::other("a GIF needs a palette")),
            (Format::Apng, effort) => codecs.deflate.direct(picture, self.key, effort),
            (Format::WebP, Effort::Fast) => Ok(quick_webp(picture)),
            (Format::WebP, Effort::Max) => {
                Ok(std::cmp::min_by_key(webp::thorough(picture)?, quick_webp(picture), Vec::len))
            }
        }
    }
}

/// Each frame of a WebP has its own palette, so one may fit where the film does not.
fn quick_webp(picture: &Raster<Rgba>) -> Vec<u8> {
    let mut palette = Palette::new(Soft::Kept);
    match picture.pixels.iter().map(|&colour| palette.add(colour)).collect() {
        Some(pixels) => webp::indexed(&Raster { width: picture.width, pixels }, &palette),
        None => webp::direct(picture, is_shaded(picture)),
    }
}
