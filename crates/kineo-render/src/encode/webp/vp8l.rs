//! A quick writer of VP8L, the lossless picture of WebP.
//!
//! It makes one choice of transform and one set of prefix codes for each picture. The format is
//! specified in RFC 9649.

use std::iter::zip;

use super::huffman::Code;
use super::matches::{Match, find, runs};
use crate::encode::bits::Bits;
use crate::encode::palette::Palette;
use crate::raster::{Raster, Rgba};

/// Each is the bit that announces a transform, then its kind.
const PREDICTOR: u32 = 0b001;
const SUBTRACT_GREEN: u32 = 0b101;
const COLOUR_INDEXING: u32 = 0b111;

/// The predictor that adds the pixels to the left and above and takes away the one between them.
const GRADIENT: u8 = 12;

/// A predictor serves a square of `1 << BLOCK_BITS` pixels a side, at the most.
const BLOCK_BITS: u32 = 9;

/// With fewer colours, several indices would have to share a pixel.
const LEAST_COLOURS: usize = 17;

/// A picture of indices into `palette`.
pub(crate) fn indexed(picture: &Raster<u8>, palette: &Palette) -> Vec<u8> {
    let matches = find::<1>(&picture.pixels, picture.width);
    let mut counts = Counts::new(&matches);
    let mut uses = [0; 256];
    for (literals, _) in pieces(&picture.pixels, &matches) {
        literals.iter().for_each(|&index| uses[usize::from(index)] += 1);
    }
    // Every frame stores its own palette as differences, so it gets only its colours, dark first.
    let mut used: Vec<_> = (0..=u8::MAX).filter(|&index| uses[usize::from(index)] > 0).collect();
    let brightness = |[r, g, b, a]: [u32; 4]| (a, 3 * r + 6 * g + b);
    used.sort_by_key(|&index| brightness(palette.colour(index).to_le_bytes().map(u32::from)));
    let (mut ranks, mut steps, mut previous) = ([0; 256], Vec::new(), [0; 4]);
    for (rank, index) in used.into_iter().enumerate() {
        ranks[usize::from(index)] = rank;
        counts.channels[GREEN][rank] = uses[usize::from(index)];
        let colour = palette.colour(index).to_le_bytes();
        steps.push(std::array::from_fn(|at| colour[at].wrapping_sub(previous[at])));
        previous = colour;
    }
    steps.resize(steps.len().max(LEAST_COLOURS), [0; 4]);

    let mut bits = header(picture);
    bits.put(COLOUR_INDEXING, 3);
    bits.put(steps.len() as u32 - 1, 8);
    colours(&steps, &[], Role::Helper, &mut bits);
    let codes = counts.write(Role::Main, &mut bits);
    for (literals, copy) in pieces(&picture.pixels, &matches) {
        for &index in literals {
            codes.channels[GREEN].put(ranks[usize::from(index)], &mut bits);
        }
        codes.put_match(copy, &mut bits);
    }
    bits.into_bytes()
}

/// A picture of colours. Prediction suits one that is `shaded`, and spoils the repeats of any other.
pub(crate) fn true_colour(picture: &Raster<Rgba>, shaded: bool) -> Vec<u8> {
    let mut bits = header(picture);
    bits.put(SUBTRACT_GREEN, 3);
    let without_green = |&colour: &Rgba| {
        let green = (colour >> 8 & 0xff) * 0x01_0001;
        (colour & 0xff00_ff00 | ((colour | 0xff00_ff00) - green) & 0x00ff_00ff).to_le_bytes()
    };
    let mut pixels: Vec<_> = picture.pixels.iter().map(without_green).collect();
    if shaded {
        bits.put(PREDICTOR, 3);
        bits.put(BLOCK_BITS - 2, 3);
        let [across, down] = [picture.width, picture.height()].map(|n| n.div_ceil(1 << BLOCK_BITS));
        colours(&vec![[0, GRADIENT, 0, 0]; across * down], &[], Role::Helper, &mut bits);
        predict(pixels.as_flattened_mut(), 4 * picture.width);
    }
    let matches =
        if shaded { runs(&pixels) } else { find::<4>(pixels.as_flattened(), picture.width) };
    colours(&pixels, &matches, Role::Main, &mut bits);
    bits.into_bytes()
}

/// Replaces each byte with its difference from the prediction.
fn predict(bytes: &mut [u8], stride: usize) {
    let (mut above, mut original) = (Vec::new(), Vec::new());
    for row in bytes.chunks_exact_mut(stride) {
        original.clear();
        original.extend_from_slice(row);
        let (first, rest) = row.split_at_mut(4);
        let start = above.get(..4).unwrap_or(&[0, 0, 0, u8::MAX][..]);
        zip(first, start).for_each(|(byte, guess)| *byte = byte.wrapping_sub(*guess));
        // The top row is predicted from the left, which is the gradient below a flat row.
        above.resize(stride, 0);
        for ((byte, &left), (&up, &corner)) in zip(zip(rest, &original), zip(&above[4..], &above)) {
            let guess = (i16::from(left) + i16::from(up) - i16::from(corner)).clamp(0, 255);
            *byte = byte.wrapping_sub(guess as u8);
        }
        std::mem::swap(&mut above, &mut original);
    }
}

fn header<P: Copy>(picture: &Raster<P>) -> Bits {
    let (mut bits, area) = (Bits::default(), picture.area());
    bits.put(0x2f, 8);
    // The size is followed by a bit that says that alpha is used.
    bits.put((area.width - 1) | (area.height - 1) << 14 | 1 << 28, 32);
    bits
}

/// Writes prefix codes, then `pixels`.
fn colours(pixels: &[[u8; 4]], matches: &[Match], role: Role, bits: &mut Bits) {
    let mut counts = Counts::new(matches);
    for pixel in pieces(pixels, matches).flat_map(|(literals, _)| literals) {
        for channel in CHANNELS {
            counts.channels[channel][usize::from(pixel[channel])] += 1;
        }
    }
    let codes = counts.write(role, bits);
    for (literals, copy) in pieces(pixels, matches) {
        for pixel in literals {
            let [green, red, blue, alpha] =
                CHANNELS.map(|at| codes.channels[at].of(pixel[at].into()));
            for (first, second) in [(green, red), (blue, alpha)] {
                bits.put(first.0 | second.0 << first.1, first.1 + second.1);
            }
        }
        codes.put_match(copy, bits);
    }
}

/// Each match with the pixels before it that are not copied, and then those after the last.
fn pieces<'a, P>(
    pixels: &'a [P],
    matches: &'a [Match],
) -> impl Iterator<Item = (&'a [P], Option<&'a Match>)> {
    let mut at = 0;
    matches.iter().map(Some).chain([None]).map(move |copy| {
        let literals = &pixels[at..copy.map_or(pixels.len(), |copy| copy.start as usize)];
        at += literals.len() + copy.map_or(0, |copy| copy.length as usize);
        (literals, copy)
    })
}

/// Green holds the indices of a picture with a palette, and the lengths of matches after them.
const GREEN: usize = 1;

/// The bytes of an RGBA pixel in the order in which they are stored.
const CHANNELS: [usize; 4] = [GREEN, 0, 2, 3];

#[derive(PartialEq)]
enum Role {
    /// The picture itself.
    Main,
    /// The data of a transform.
    Helper,
}

/// How often each symbol occurs.
struct Counts {
    channels: [[u32; 256 + 24]; 4],
    places: [u32; 40],
}

struct Codes {
    channels: [Code; 4],
    places: Code,
}

impl Counts {
    fn new(matches: &[Match]) -> Self {
        let mut counts = Self { channels: [[0; _]; _], places: [0; _] };
        for copy in matches {
            counts.channels[GREEN][256 + split(copy.length).0] += 1;
            counts.places[split(copy.place).0] += 1;
        }
        counts
    }

    fn write(&self, role: Role, bits: &mut Bits) -> Codes {
        // There is no colour cache. Before that bit, the picture itself has one that ends the
        // transforms, and after it one that says that all its pixels share their codes.
        bits.put(0, if role == Role::Main { 3 } else { 1 });
        let [green, red, blue, alpha] = CHANNELS.map(|channel| {
            let counts = &self.channels[channel];
            Code::write(if channel == GREEN { counts } else { &counts[..256] }, bits)
        });
        Codes { channels: [red, green, blue, alpha], places: Code::write(&self.places, bits) }
    }
}

impl Codes {
    #[inline(always)]
    fn put_match(&self, copy: Option<&Match>, bits: &mut Bits) {
        let Some(copy) = copy else { return };
        let parts = [(&self.channels[GREEN], 256, copy.length), (&self.places, 0, copy.place)];
        for (code, first, value) in parts {
            let (symbol, extra) = split(value);
            code.put(first + symbol, bits);
            bits.put((value - 1) & ((1 << extra) - 1), extra);
        }
    }
}

/// The symbol for a length or a place, and how many of its low bits follow the symbol.
fn split(value: u32) -> (usize, u32) {
    let extra = ((value - 1) | 2).ilog2() - 1;
    ((2 * extra + ((value - 1) >> extra)) as usize, extra)
}
