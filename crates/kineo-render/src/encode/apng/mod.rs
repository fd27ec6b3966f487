//! PNG and APNG, with 8-bit indices, RGB or RGBA.

mod deflate;
mod filter;

pub(super) use deflate::Deflate;

use super::Effort;
use super::container::{Container, Frame, Outline};
use super::difference::{Abilities, Disposal};
use super::palette::is_soft;
use crate::raster::{OPAQUE, Rgba, alpha};

/// The blue of a nearly black colour that stands for clear in a picture without alpha.
#[derive(Clone, Copy)]
pub(super) struct Key(u8);

impl Key {
    /// A bit for each key that could serve `pixels`: none of their colours, and none if one is soft.
    pub(super) fn free(pixels: &[Rgba]) -> u64 {
        let ruled_out = |&colour: &Rgba| match colour.to_le_bytes() {
            [0, 0, blue @ 0..64, u8::MAX] => 1 << blue,
            _ if is_soft(colour) => u64::MAX,
            _ => 0,
        };
        !pixels.iter().map(ruled_out).fold(0, |all, bits| all | bits)
    }

    /// The darkest of the `free` keys.
    pub(super) fn first(free: u64) -> Option<Self> {
        (free != 0).then(|| Self(free.trailing_zeros() as u8))
    }

    fn colour(self) -> Rgba {
        OPAQUE | u32::from(self.0) << 16
    }
}

pub(super) struct Apng {
    pub(super) key: Option<Key>,
}

impl Container for Apng {
    fn abilities(&self, effort: Effort) -> Abilities {
        // Pillow, which many scripts use, draws the frame after a restore wrongly.
        let disposals: &[_] = match effort {
            Effort::Fast => &[Disposal::Keep, Disposal::Clear],
            Effort::Max => &[Disposal::Keep, Disposal::Clear, Disposal::Restore],
        };
        Abilities {
            disposals,
            erases: true,
            blends: true,
            // ffmpeg takes such a frame for a key frame, and draws it on nothing.
            blends_before_wipe: false,
            splits: true,
            crops_first: false,
            alignment: 1,
        }
    }

    fn head(&self, outline: &Outline, palette: &[Rgba]) -> Vec<u8> {
        let mut head = b"\x89PNG\r\n\x1a\n".to_vec();
        let colour_type = match (palette, self.key) {
            ([], None) => 6,
            ([], Some(_)) => 2,
            _ => 3,
        };
        let size = words(&[outline.size.width, outline.size.height]);
        chunk(&mut head, b"IHDR", &[&size, &[8, colour_type, 0, 0, 0]]);
        if !outline.still {
            chunk(&mut head, b"acTL", &[&words(&[outline.frames, outline.plays])]);
        }
        if !palette.is_empty() {
            let rgb = palette.iter().flat_map(|colour| colour.to_le_bytes().into_iter().take(3));
            chunk(&mut head, b"PLTE", &[&Vec::from_iter(rgb)]);
        }
        if let Some(last) = palette.iter().rposition(|&colour| alpha(colour) < u8::MAX) {
            let alphas = palette[..=last].iter().map(|&colour| alpha(colour));
            chunk(&mut head, b"tRNS", &[&Vec::from_iter(alphas)]);
        }
        if let Some(Key(blue)) = self.key {
            chunk(&mut head, b"tRNS", &[&[0, 0, 0, 0, 0, blue]]);
        }
        head
    }

    fn frame(&self, outline: &Outline, frame: &Frame) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(frame.data.len() + 64);
        // Controls and data share one sequence, in which the first frame's data has no number.
        let (area, sequence) = (frame.area, (2 * outline.frames).saturating_sub(1));
        if !outline.still {
            let (x, y, delay) = (area.x as u32, area.y as u32, frame.delay << 16);
            let fields = [sequence, area.width, area.height, x, y, delay | outline.rate as u32];
            let modes = [frame.disposal as u8, frame.blends.into()];
            chunk(&mut bytes, b"fcTL", &[&words(&fields), &modes]);
        }
        match outline.frames {
            0 => chunk(&mut bytes, b"IDAT", &[&frame.data]),
            _ => chunk(&mut bytes, b"fdAT", &[&words(&[sequence + 1]), &frame.data]),
        }
        bytes
    }

    fn tail(&self) -> Vec<u8> {
        let mut tail = Vec::new();
        chunk(&mut tail, b"IEND", &[]);
        tail
    }
}

fn words(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_be_bytes()).collect()
}

fn chunk(out: &mut Vec<u8>, kind: &[u8; 4], parts: &[&[u8]]) {
    out.extend((parts.iter().map(|part| part.len()).sum::<usize>() as u32).to_be_bytes());
    let start = out.len();
    out.extend(kind);
    parts.iter().for_each(|part| out.extend_from_slice(part));
    out.extend(libdeflater::crc32(&out[start..]).to_be_bytes());
}
