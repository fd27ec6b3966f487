//! The body of a VP8L picture: prefix codes, then literals, copies and look-ups in the colour cache.

use std::hint::select_unpredictable;
use std::iter::zip;

use super::huffman::Code;
use super::matches::{LEFT, Match};
use crate::encode::bits::Bits;

/// The bytes of a pixel. Green also holds the indices of a picture with a palette.
const RED: usize = 0;
const GREEN: usize = 1;
const BLUE: usize = 2;
const ALPHA: usize = 3;

/// The code for green goes on with the lengths of matches, and then with the slots of the cache.
const FIRST_LENGTH: usize = 256;
const FIRST_SLOT: usize = FIRST_LENGTH + 24;

const CACHE_BITS: u32 = 8;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// The picture itself.
    Main,
    /// The picture itself, with a cache of its recent colours.
    Cached,
    /// The data of a transform.
    Helper,
}

/// How often each value occurs among the `pixels` that are not copied.
pub(super) fn literals(pixels: &[u8], matches: &[Match]) -> [u32; 256] {
    let mut counts = [0; 256];
    for (literals, _) in pieces(pixels, matches) {
        literals.iter().for_each(|&pixel| counts[usize::from(pixel)] += 1);
    }
    counts
}

/// Writes a picture that has only a green channel, in which each of `pixels` is stored as its
/// entry in `ranks`. `uses` counts its [`literals`].
pub(super) fn indices(
    pixels: &[u8],
    matches: &[Match],
    uses: &[u32; 256],
    ranks: &[u8; 256],
    bits: &mut Bits,
) {
    let mut counts = Counts::new(matches);
    for (&rank, count) in zip(ranks, uses) {
        counts.channels[GREEN][usize::from(rank)] += count;
    }
    let codes = counts.write(Role::Main, bits);
    for (literals, copy) in pieces(pixels, matches) {
        for &pixel in literals {
            codes.channels[GREEN].put(ranks[usize::from(pixel)].into(), bits);
        }
        codes.put_match(copy, bits);
    }
}

/// Writes a picture of RGBA `pixels`.
pub(super) fn colours(pixels: &[[u8; 4]], matches: &[Match], role: Role, bits: &mut Bits) {
    // Whether a pixel is in the cache cannot be predicted, so nothing here branches on it.
    let greens = green_symbols(pixels, matches, role);
    let is_literal = |green: u16| u32::from(usize::from(green) < FIRST_LENGTH);
    let (mut counts, mut symbols) = (Counts::new(matches), greens.iter());
    for (literals, _) in pieces(pixels, matches) {
        for (pixel, &green) in zip(literals, &mut symbols) {
            counts.channels[GREEN][usize::from(green)] += 1;
            for channel in [RED, BLUE, ALPHA] {
                counts.channels[channel][usize::from(pixel[channel])] += is_literal(green);
            }
        }
    }
    let (codes, mut symbols) = (counts.write(role, bits), greens.iter());
    for (literals, copy) in pieces(pixels, matches) {
        for (pixel, &green) in zip(literals, &mut symbols) {
            let [red, blue, alpha] = [RED, BLUE, ALPHA].map(|channel| {
                let (code, length) = codes.channels[channel].of(pixel[channel].into());
                (code * is_literal(green), length * is_literal(green))
            });
            for (first, second) in [(codes.channels[GREEN].of(green.into()), red), (blue, alpha)] {
                bits.put(first.0 | second.0 << first.1, first.1 + second.1);
            }
        }
        codes.put_match(copy, bits);
    }
}

/// For each pixel that is not copied, its slot if it is in the cache, and otherwise its green.
fn green_symbols(pixels: &[[u8; 4]], matches: &[Match], role: Role) -> Vec<u16> {
    let (mut cache, mut symbols) = ([[0; 4]; 1 << CACHE_BITS], Vec::with_capacity(pixels.len()));
    let slot = |[red, green, blue, alpha]: [u8; 4]| {
        let argb = u32::from_be_bytes([alpha, red, green, blue]);
        (argb.wrapping_mul(0x1e35_a7bd) >> (32 - CACHE_BITS)) as usize
    };
    for (literals, copy) in pieces(pixels, matches) {
        symbols.extend(literals.iter().map(|&pixel| {
            let cached = std::mem::replace(&mut cache[slot(pixel)], pixel) == pixel;
            let (slot, green) = ((FIRST_SLOT + slot(pixel)) as u16, pixel[GREEN].into());
            select_unpredictable(cached & (role == Role::Cached), slot, green)
        }));
        // A run only repeats what has just been cached.
        if let Some(copy) = copy.filter(|copy| copy.place != LEFT) {
            let copied = &pixels[copy.start as usize..][..copy.length as usize];
            copied.iter().for_each(|&pixel| cache[slot(pixel)] = pixel);
        }
    }
    symbols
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

/// How often each symbol occurs.
struct Counts {
    channels: [[u32; FIRST_SLOT + (1 << CACHE_BITS)]; 4],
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
            counts.channels[GREEN][FIRST_LENGTH + split(copy.length).0] += 1;
            counts.places[split(copy.place).0] += 1;
        }
        counts
    }

    fn write(&self, role: Role, bits: &mut Bits) -> Codes {
        // The picture itself has a bit before the size of the cache that ends the transforms, and
        // one after it that says that all its pixels share their codes.
        let (head, length, slots) = match role {
            Role::Helper => (0, 1, 0),
            Role::Main => (0, 3, 0),
            Role::Cached => (0b10 | CACHE_BITS << 2, 7, 1 << CACHE_BITS),
        };
        bits.put(head, length);
        let [green, red, blue, alpha] = [GREEN, RED, BLUE, ALPHA].map(|channel| {
            Code::write(
                &self.channels[channel][..if channel == GREEN { FIRST_SLOT + slots } else { 256 }],
                bits,
            )
        });
        Codes { channels: [red, green, blue, alpha], places: Code::write(&self.places, bits) }
    }
}

impl Codes {
    #[inline(always)]
    fn put_match(&self, copy: Option<&Match>, bits: &mut Bits) {
        let Some(copy) = copy else { return };
        let parts =
            [(&self.channels[GREEN], FIRST_LENGTH, copy.length), (&self.places, 0, copy.place)];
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
