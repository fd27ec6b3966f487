//! The strings that LZW knows, quick to search on the long clear runs of sprites and differences.

use crate::encode::bits::common_prefix;
use crate::encode::palette::hash;

/// Codes have at most 12 bits.
pub(super) const CODES: usize = 1 << 12;

/// Enough that strings seldom want the same slot, and few enough to stay in the cache.
const SLOTS: usize = 1 << 14;

/// Its memory is kept from frame to frame.
#[derive(Default)]
pub(crate) struct Dictionary {
    /// A hash table of strings, in which 0 is free. From the top, an entry has the string's own
    /// code, the code of all but its last pixel, and that pixel.
    strings: Vec<u32>,
    /// The codes of one, two, three and more pixels of index 0.
    runs: Vec<u32>,
}

impl Dictionary {
    /// Forgets every string of more than one pixel.
    pub(super) fn reset(&mut self) {
        self.strings.clear();
        self.strings.resize(SLOTS, 0);
        self.runs.clear();
        self.runs.push(0);
    }

    /// The code of the longest known string that starts at `start`, and where it ends.
    #[inline(always)]
    pub(super) fn longest(&self, pixels: &[u8], start: usize) -> (u32, usize) {
        static ZEROS: [u8; CODES] = [0; CODES];
        let (mut code, mut end) = (u32::from(pixels[start]), start + 1);
        if code == 0 {
            let more = common_prefix(&pixels[end..], &ZEROS[..self.runs.len() - 1]);
            (code, end) = (self.runs[more], end + more);
        }
        while let Some(longer) = pixels.get(end).and_then(|&pixel| self.extend(code, pixel)) {
            (code, end) = (longer, end + 1);
        }
        (code, end)
    }

    /// The code of the string `code` with `pixel` after it, if that is known.
    #[inline(always)]
    pub(super) fn extend(&self, code: u32, pixel: u8) -> Option<u32> {
        self.find(code, pixel).ok()
    }

    /// Gives the code `new` to the string `code` with `pixel` after it, unless that has one.
    #[inline(always)]
    pub(super) fn add(&mut self, code: u32, pixel: u8, new: u32) {
        if let Err(slot) = self.find(code, pixel) {
            self.strings[slot] = new << 20 | code << 8 | u32::from(pixel);
        }
        if (pixel == 0) & (self.runs.last() == Some(&code)) {
            self.runs.push(new);
        }
    }

    /// As [`Self::extend`], with the free slot for a string that is not known.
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
}
