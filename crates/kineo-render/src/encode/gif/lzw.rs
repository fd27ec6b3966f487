//! The LZW compression of GIF, made quick on the long clear runs that sprites and differences have.

use crate::encode::bits::{Bits, common_prefix};

/// Codes have at most 12 bits.
pub(super) const CODES: usize = 1 << 12;

/// The dictionary, which is kept from frame to frame because it is large and mostly empty.
#[derive(Default)]
pub(crate) struct Lzw {
    /// At `pixel * CODES + code`, the code of that string and one more pixel, or 0. In this order
    /// a small palette touches few pages of memory.
    longer: Vec<u16>,
    /// The places of `longer` that are not 0.
    used: Vec<u32>,
    /// The codes of one, two, three and more pixels of index 0.
    runs: Vec<u16>,
}

impl Lzw {
    /// The image data of a frame: the size of the first codes, then blocks of at most 255 bytes.
    ///
    /// The dictionary starts afresh when `lifetime` codes have been counted. Past [`CODES`] it is
    /// full, and is used as it is.
    pub(super) fn compress(&mut self, pixels: &[u8], lifetime: usize) -> Vec<u8> {
        let all = pixels.iter().fold(0b11, |all, pixel| all | pixel);
        let depth = u8::BITS - all.leading_zeros();
        if self.longer.len() < CODES << depth {
            self.longer = vec![0; CODES << depth];
        }
        let clear = 1 << depth;
        let mut bits = Bits::with_capacity(pixels.len() / 4);
        let (mut rest, mut width) = (pixels, depth + 1);
        while !rest.is_empty() {
            bits.put(clear, width);
            (rest, width) = self.stretch(rest, depth, lifetime, &mut bits);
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

    /// Codes pixels with one dictionary. Returns those that are left, and the next code's width.
    fn stretch<'a>(
        &mut self,
        pixels: &'a [u8],
        depth: u32,
        lifetime: usize,
        bits: &mut Bits,
    ) -> (&'a [u8], u32) {
        static ZEROS: [u8; CODES] = [0; CODES];
        let Self { longer, used, runs } = self;
        used.drain(..).for_each(|place| longer[place as usize] = 0);
        runs.clear();
        runs.push(0);

        let (mut at, mut next, mut width) = (0, (1 << depth) + 2, depth + 1);
        while at < pixels.len() && next < lifetime {
            let mut code = u16::from(pixels[at]);
            at += 1;
            if code == 0 {
                let more = common_prefix(&pixels[at..], &ZEROS[..runs.len() - 1]);
                code = runs[more];
                at += more;
            }
            while let Some(&pixel) = pixels.get(at) {
                let place = usize::from(pixel) * CODES + usize::from(code);
                if longer[place] != 0 {
                    code = longer[place];
                    at += 1;
                    continue;
                }
                if next < CODES {
                    longer[place] = next as u16;
                    used.push(place as u32);
                    if place == usize::from(runs[runs.len() - 1]) {
                        runs.push(next as u16);
                    }
                }
                break;
            }
            bits.put(code.into(), width);
            width += u32::from(next == 1 << width && next < CODES);
            next += 1;
        }
        (&pixels[at..], width)
    }
}
