//! Lossless WebP, still and animated, as specified in RFC 9649.
//!
//! The quick writer of its pictures, which are called VP8L, makes one choice of transforms and one
//! set of prefix codes for each.

mod direct;
mod entropy;
mod huffman;
mod indexed;
mod matches;

use std::io;

use webpx::{EncoderConfig, Unstoppable};

use super::Effort;
use super::bits::Bits;
use super::container::{Container, Frame, Outline};
use super::difference::{Abilities, Disposal};
use super::palette::Palette;
use crate::raster::{Raster, Rgba};

pub(super) struct WebP;

impl Container for WebP {
    fn abilities(&self, _: Effort) -> Abilities {
        let disposals = &[Disposal::Keep, Disposal::Clear];
        Abilities {
            disposals,
            erases: true,
            blends: true,
            blends_before_wipe: true,
            splits: true,
            crops_first: true,
            alignment: 2,
        }
    }

    fn head(&self, outline: &Outline, _: &[Rgba]) -> Vec<u8> {
        const ANIMATION_WITH_ALPHA: u8 = 0x12;
        let mut chunks = b"WEBP".to_vec();
        if !outline.still {
            let size = triples(&[outline.size.width - 1, outline.size.height - 1]);
            chunks.extend(chunk(b"VP8X", &[&[ANIMATION_WITH_ALPHA, 0, 0, 0], &size]));
            chunks.extend(chunk(b"ANIM", &[&[0; 4], &(outline.plays as u16).to_le_bytes()]));
        }
        let length = chunks.len() as u32 + outline.length as u32;
        [b"RIFF", &length.to_le_bytes(), &chunks[..]].concat()
    }

    fn frame(&self, outline: &Outline, frame: &Frame) -> Vec<u8> {
        let (area, picture) = (frame.area, chunk(b"VP8L", &[&frame.data]));
        if outline.still {
            return picture;
        }
        let (x, y) = (area.x as u32 / 2, area.y as u32 / 2);
        let fields = triples(&[x, y, area.width - 1, area.height - 1, frame.delay]);
        let flags = u8::from(!frame.blends) << 1 | u8::from(frame.disposal == Disposal::Clear);
        chunk(b"ANMF", &[&fields, &[flags], &picture])
    }

    fn tail(&self) -> Vec<u8> {
        Vec::new()
    }
}

fn triples(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes().into_iter().take(3)).collect()
}

fn chunk(kind: &[u8; 4], parts: &[&[u8]]) -> Vec<u8> {
    let length: usize = parts.iter().map(|part| part.len()).sum();
    let (size, padding) = ((length as u32).to_le_bytes(), &[0][..length % 2]);
    [&[&kind[..], &size], parts, &[padding]].concat().concat()
}

/// A quick VP8L stream of indices into `palette`.
pub(super) fn indexed(picture: &Raster<u8>, palette: &Palette) -> Vec<u8> {
    stream(picture, |bits| indexed::write(picture, palette, bits))
}

/// A quick VP8L stream of colours, which are predicted if they are `shaded`.
pub(super) fn direct(picture: &Raster<Rgba>, shaded: bool) -> Vec<u8> {
    stream(picture, |bits| direct::write(picture, shaded, bits))
}

fn stream<P: Copy>(picture: &Raster<P>, body: impl FnOnce(&mut Bits)) -> Vec<u8> {
    let (mut bits, area) = (Bits::default(), picture.area());
    bits.put(0x2f, 8);
    // The size is followed by a bit that says that alpha is used.
    bits.put((area.width - 1) | (area.height - 1) << 14 | 1 << 28, 32);
    body(&mut bits);
    bits.into_bytes()
}

/// The VP8L stream that libwebp makes of `picture` when it takes its time.
pub(super) fn thorough(picture: &Raster<Rgba>) -> io::Result<Vec<u8>> {
    let (bytes, area) = (picture.bytes(), picture.area());
    let attempt = |method, quality| {
        let config = EncoderConfig::new_lossless().method(method).quality(quality);
        let file = config.encode_rgba(&bytes, area.width, area.height, Unstoppable);
        let file = file.map_err(|error| io::Error::other(error.to_string()))?;
        match file.get(12..).and_then(|chunk| chunk.strip_prefix(b"VP8L")) {
            Some([_, _, _, _, stream @ ..]) => Ok(stream.to_vec()),
            _ => Err(io::Error::other("libwebp did not make a lossless picture")),
        }
    };
    // The higher setting is not always the smaller. Quality 100 would take many times as long.
    Ok(std::cmp::min_by_key(attempt(4, 75.0)?, attempt(6, 99.0)?, Vec::len))
}
