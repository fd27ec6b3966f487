//! Chooses how each frame is compressed.

use std::io;

use super::apng::Deflate;
use super::container::Frame;
use super::gif::{self, Lzw};
use super::palette::{Palette, hash, is_soft};
use super::patch::Patch;
use super::{Effort, Encoding, Format, webp};
use crate::raster::{Colours, Raster, Rgba, TrueColour};

/// What a thread keeps from frame to frame.
#[derive(Default)]
pub(super) struct Codecs {
    lzw: Lzw,
    deflate: Deflate,
}

/// Colours whose pixels can be stored.
pub(super) trait Storable: Colours {
    /// The colours that indices stand for; none if the pixels are colours.
    fn palette(&self) -> &[Rgba];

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
    fn may_be_soft(&self) -> bool {
        self.palette().is_empty() || self.palette().iter().any(|&colour| is_soft(colour))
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
    fn palette(&self) -> &[Rgba] {
        self.colours()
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

impl Storable for TrueColour {
    fn palette(&self) -> &[Rgba] {
        &[]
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
            (Format::Apng, effort) => codecs.deflate.rgba(picture, effort),
            (Format::WebP, Effort::Max) => webp::thorough(picture),
            (Format::WebP, Effort::Fast) => {
                // Each frame of a WebP has its own palette, so one may fit where the film does not.
                let mut palette = Palette::new(true);
                let indices = picture.pixels.iter().map(|&colour| palette.add(colour)).collect();
                Ok(match indices {
                    Some(pixels) => {
                        webp::indexed(&Raster { width: picture.width, pixels }, &palette)
                    }
                    None => webp::true_colour(picture, is_shaded(picture)),
                })
            }
        }
    }
}

/// Whether colours seldom come back, as in rendered or painted art and unlike in pixel art.
pub(super) fn is_shaded(picture: &Raster<Rgba>) -> bool {
    const RECENT_BITS: u32 = 10;
    let rows = picture.pixels.chunks_exact(picture.width).skip(picture.height() * 3 / 8);
    let changes = rows.flat_map(|row| row.windows(2)).filter(|pair| pair[0] != pair[1]);
    let (mut recent, mut seen, mut new) = ([0; 1 << RECENT_BITS], 0, 0);
    for colour in changes.map(|pair| pair[1]).take(1 << RECENT_BITS) {
        let slot = &mut recent[hash(colour, RECENT_BITS)];
        new += usize::from(std::mem::replace(slot, colour) != colour);
        seen += 1;
    }
    3 * new > seen
}
