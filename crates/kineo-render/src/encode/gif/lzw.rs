//! The LZW compression of GIF.

use super::dictionary::{CODES, Dictionary};
use crate::encode::bits::Bits;

/// One string of a frame.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) code: u32,
    /// Where the next string starts.
    pub(super) end: usize,
    /// The first pixel of the next string, if there is one.
    pub(super) next: Option<u8>,
}

/// How many bits the highest of `pixels` has, and at least the two that GIF asks for.
pub(super) fn depth(pixels: &[u8]) -> u32 {
    pixels.iter().fold(0b11, |all, pixel| all | pixel).ilog2() + 1
}

/// The image data of a frame, with the longest known string taken each time.
pub(super) fn greedy(dictionary: &mut Dictionary, pixels: &[u8]) -> Vec<u8> {
    compress(dictionary, pixels, CODES, |dictionary, start, _| {
        let (code, end) = dictionary.longest(pixels, start);
        Step { code, end, next: pixels.get(end).copied() }
    })
}

/// The image data of a frame: the size of the first codes, then blocks of at most 255 bytes.
/// `choose` picks each string, given where it starts and the value that its first pixel must have.
///
/// The dictionary starts afresh when `lifetime` codes have been counted. Past [`CODES`] it is full,
/// and is used as it is.
#[inline(always)]
pub(super) fn compress(
    dictionary: &mut Dictionary,
    pixels: &[u8],
    lifetime: usize,
    mut choose: impl FnMut(&Dictionary, usize, u8) -> Step,
) -> Vec<u8> {
    let depth = depth(pixels);
    let (clear, mut bits, mut width) = (1 << depth, Bits::default(), depth + 1);
    let (mut at, mut first) = (0, pixels[0]);
    'frame: loop {
        bits.put(clear, width);
        dictionary.reset();
        width = depth + 1;
        for new in clear as usize + 2..lifetime {
            let Step { code, end, next } = choose(dictionary, at, first);
            bits.put(code, width);
            width += u32::from(new == 1 << width && new < CODES);
            let Some(next) = next else { break 'frame };
            (at, first) = (end, next);
            if new < CODES {
                dictionary.add(code, next, new as u32);
            }
        }
    }
    bits.put(clear + 1, width);

    let stream = bits.into_bytes();
    let mut data = Vec::with_capacity(stream.len() + stream.len() / 255 + 3);
    data.push(depth as u8);
    for block in stream.chunks(255) {
        data.push(block.len() as u8);
        data.extend_from_slice(block);
    }
    data.push(0);
    data
}
