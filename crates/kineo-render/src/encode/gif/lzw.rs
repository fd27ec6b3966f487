//! The LZW compression of GIF, made quick on the long clear runs that sprites and differences have.

use crate::encode::bits::{Bits, common_prefix};
use crate::encode::palette::hash;

/// Codes have at most 12 bits.
pub(super) const CODES: usize = 1 << 12;

/// Enough that strings seldom want the same slot, and few enough to stay in the cache.
const SLOTS: usize = 1 << 14;

/// The dictionary, whose memory is kept from frame to frame.
#[derive(Default)]
pub(crate) struct Lzw {
    /// A hash table of strings, in which 0 is free. From the top, an entry has the string's own
    /// code, the code of all but its last pixel, and that pixel.
    strings: Vec<u32>,
    /// The codes of one, two, three and more pixels of index 0.
    runs: Vec<u32>,
}

impl Lzw {
    /// The image data of a frame: the size of the first codes, then blocks of at most 255 bytes.
    /// Each of `pixels` may be stored as the one in its place in `substitutes`, if there are any.
    ///
    /// The dictionary starts afresh when `lifetime` codes have been counted. Past [`CODES`] it is
    /// full, and is used as it is.
    pub(super) fn compress(
        &mut self,
        pixels: &[u8],
        substitutes: &[u8],
        lifetime: usize,
    ) -> Vec<u8> {
        let all = pixels.iter().chain(substitutes).fold(0b11, |all, pixel| all | pixel);
        let depth = u8::BITS - all.leading_zeros();
        let (clear, mut bits) = (1 << depth, Bits::default());
        let (mut at, mut width) = (0, depth + 1);
        while at < pixels.len() {
            bits.put(clear, width);
            self.reset();
            width = depth + 1;
            for next in clear as usize + 2..lifetime {
                let code;
                (code, at) = match substitutes {
                    [] => self.longest(pixels, at),
                    _ => self.longest_of_either(pixels, substitutes, at),
                };
                bits.put(code, width);
                width += u32::from(next == 1 << width && next < CODES);
                let Some(&pixel) = pixels.get(at) else { break };
                if next < CODES {
                    self.add(code, pixel, next as u32);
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

    fn reset(&mut self) {
        self.strings.clear();
        self.strings.resize(SLOTS, 0);
        self.runs.clear();
        self.runs.push(0);
    }

    /// The code of the longest known string that starts at `start`, and where it ends.
    #[inline(always)]
    fn longest(&self, pixels: &[u8], start: usize) -> (u32, usize) {
        static ZEROS: [u8; CODES] = [0; CODES];
        let (mut code, mut end) = (u32::from(pixels[start]), start + 1);
        if code == 0 {
            let more = common_prefix(&pixels[end..], &ZEROS[..self.runs.len() - 1]);
            (code, end) = (self.runs[more], end + more);
        }
        while let Some(longer) = pixels.get(end).and_then(|&pixel| self.find(code, pixel).ok()) {
            (code, end) = (longer, end + 1);
        }
        (code, end)
    }

    /// The same, trying both values of every pixel but the first, which the last entry relies on.
    #[inline(never)]
    fn longest_of_either(&self, pixels: &[u8], substitutes: &[u8], start: usize) -> (u32, usize) {
        let mut best = (u32::from(pixels[start]), start + 1);
        let mut open = vec![best];
        while let Some((code, end)) = open.pop() {
            best = if end > best.1 { (code, end) } else { best };
            let Some((&pixel, &other)) = pixels.get(end).zip(substitutes.get(end)) else { break };
            for choice in (other != pixel).then_some(other).into_iter().chain([pixel]) {
                open.extend(self.find(code, choice).map(|longer| (longer, end + 1)));
            }
        }
        best
    }

    /// The code of the string `code` with `pixel` after it, or else the free slot for that.
    #[inline(always)]
    fn find(&self, code: u32, pixel: u8) -> Result<u32, usize> {
        // Each look-up waits for the one before, so the code is only lightly mixed in.
        let mut slot = (code as usize) << 2 ^ hash(pixel.into(), SLOTS.ilog2());
        loop {
            match self.strings[slot] {
                0 => return Err(slot),
                entry if entry & 0xf_ffff == code << 8 | u32::from(pixel) => return Ok(entry >> 20),
                _ => slot = (slot + 1) % SLOTS,
            }
        }
    }

    #[inline(always)]
    fn add(&mut self, code: u32, pixel: u8, new: u32) {
        if let Err(slot) = self.find(code, pixel) {
            self.strings[slot] = new << 20 | code << 8 | u32::from(pixel);
        }
        if (pixel == 0) & (self.runs.last() == Some(&code)) {
            self.runs.push(new);
        }
    }
}
