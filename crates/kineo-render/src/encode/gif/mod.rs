//! GIF89a with one palette for all frames.

mod dictionary;
mod lzw;
mod search;

pub(super) use dictionary::Dictionary;

use super::Effort;
use super::container::{Container, Frame, Outline};
use super::difference::{Abilities, Disposal};
use crate::raster::Rgba;

pub(super) struct Gif {
    /// Whether index 0 is clear. Without that, all 256 are colours.
    pub(super) transparent: bool,
}

impl Container for Gif {
    fn abilities(&self, effort: Effort) -> Abilities {
        let disposals = &[Disposal::Keep, Disposal::Clear, Disposal::Restore];
        // Some thumbnailers take the first frame for the whole picture.
        let crops_first = effort == Effort::Max;
        Abilities {
            disposals,
            erases: false,
            blends: true,
            blends_before_wipe: true,
            splits: false,
            crops_first,
            alignment: 1,
        }
    }

    fn head(&self, outline: &Outline, palette: &[Rgba]) -> Vec<u8> {
        let entries = palette.len().next_power_of_two().max(4);
        let mut head = b"GIF89a".to_vec();
        head.extend(words([outline.size.width, outline.size.height]));
        // There is a global palette, of 8 bits a channel.
        head.extend([0xf0 | (entries.ilog2() as u8 - 1), 0, 0]);
        for entry in 0..entries {
            head.extend(&palette.get(entry).unwrap_or(&0).to_le_bytes()[..3]);
        }
        // The block counts repeats, not plays, and without it a GIF plays once.
        if outline.plays != 1 && !outline.still {
            head.extend(b"\x21\xff\x0bNETSCAPE2.0\x03\x01");
            head.extend(words([outline.plays.saturating_sub(1)]).chain([0]));
        }
        head
    }

    fn frame(&self, _: &Outline, frame: &Frame) -> Vec<u8> {
        let disposal = match frame.disposal {
            Disposal::Keep => 1,
            Disposal::Clear => 2,
            Disposal::Restore => 3,
        };
        let area = frame.area;
        let mut bytes = vec![0x21, 0xf9, 4, disposal << 2 | u8::from(self.transparent)];
        bytes.extend(words([frame.delay]).chain([0, 0, 0x2c]));
        bytes.extend(words([area.x as u32, area.y as u32, area.width, area.height]).chain([0]));
        bytes.extend_from_slice(&frame.data);
        bytes
    }

    fn tail(&self) -> Vec<u8> {
        vec![0x3b]
    }
}

fn words<const N: usize>(values: [u32; N]) -> impl Iterator<Item = u8> {
    values.into_iter().flat_map(|value| (value as u16).to_le_bytes())
}

/// The image data of a frame. At full effort, each of `pixels` may be stored as the one in its place
/// in `substitutes`, if there are any.
pub(super) fn compress(
    dictionary: &mut Dictionary,
    pixels: &[u8],
    substitutes: &[u8],
    effort: Effort,
) -> Vec<u8> {
    match effort {
        Effort::Fast => lzw::greedy(dictionary, pixels),
        Effort::Max => search::smallest(dictionary, pixels, substitutes),
    }
}
