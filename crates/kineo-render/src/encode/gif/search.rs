//! Looking for shorter LZW streams than the greedy one, at full effort.

use std::iter::zip;

use super::dictionary::{CODES, Dictionary};
use super::lzw::{self, Step};

/// A young dictionary has short codes and an old one has long strings; the art decides which is
/// worth more.
const LIFETIMES: [usize; 6] = [CODES, CODES / 4, CODES / 2, CODES * 3 / 2, CODES * 2, usize::MAX];

/// How many pixels a string may give up to the one after it.
const YIELD: usize = 3;

/// The smallest image data found for `pixels`. Each may be stored as the one in its place in
/// `substitutes`, if there are any.
pub(super) fn smallest(dictionary: &mut Dictionary, pixels: &[u8], substitutes: &[u8]) -> Vec<u8> {
    let (depth, mut others) = (lzw::depth(pixels), pixels.to_vec());
    for (other, &substitute) in zip(&mut others, substitutes) {
        *other = if u32::from(substitute) >> depth == 0 { substitute } else { *other };
    }
    let mut attempt = |lifetime, gain| {
        let mut search = Search { pixels, others: &others, gain, open: Vec::new() };
        lzw::compress(dictionary, pixels, lifetime, |known, at, first| {
            search.step(known, at, first)
        })
    };
    // A code has at least a byte's worth of bits once there are enough to end a lifetime.
    let first = attempt(CODES, None);
    let lifetimes = LIFETIMES[1..].iter().filter(|&&lifetime| lifetime.min(CODES) < first.len());
    let tries: Vec<_> = lifetimes.map(|&lifetime| (attempt(lifetime, None), lifetime)).collect();
    let shortest = |best: (Vec<u8>, _), other| std::cmp::min_by_key(best, other, |(d, _)| d.len());
    let (best, lifetime) = tries.into_iter().fold((first, CODES), shortest);
    let flexible = [1, 2, 3, 5].map(|gain| (attempt(lifetime, Some(gain)), lifetime));
    flexible.into_iter().fold((best, lifetime), shortest).0
}

/// Chooses strings where each pixel has two values that show the same.
struct Search<'a> {
    pixels: &'a [u8],
    others: &'a [u8],
    /// How much further two strings must reach for the first not to be the longest, which wastes
    /// an entry of the dictionary. `None` looks no further than one string.
    gain: Option<usize>,
    open: Vec<(u32, usize)>,
}

impl Search<'_> {
    fn step(&mut self, dictionary: &Dictionary, start: usize, first: u8) -> Step {
        let [longest, shorter @ ..] = self.longest(dictionary, start, first);
        let step = |(code, end): (u32, usize), values: &[u8]| Step {
            code,
            end,
            next: values.get(end).copied(),
        };
        let mut best = step(longest, self.pixels);
        let (Some(gain), Some(next)) = (self.gain, best.next) else { return best };
        let mut needed = self.longest(dictionary, best.end, next)[0].1 + gain;
        for string in [longest].into_iter().chain(shorter).filter(|&(_, end)| end > start) {
            for next in self.values(string.1) {
                let reach = self.longest(dictionary, string.1, next)[0].1;
                if reach >= needed {
                    (best, needed) = (Step { next: Some(next), ..step(string, &[]) }, reach + 1);
                }
            }
        }
        best
    }

    /// The code and the end of the longest known string that starts at `start` with `first`, then
    /// of some that are each a pixel shorter. Those that do not exist end at 0.
    fn longest(
        &mut self,
        known: &Dictionary,
        start: usize,
        first: u8,
    ) -> [(u32, usize); YIELD + 1] {
        let mut found = [(0, 0); YIELD + 1];
        self.open.push((first.into(), start + 1));
        while let Some((code, end)) = self.open.pop() {
            if end > found[0].1 {
                found.rotate_right(1);
                found[0] = (code, end);
            }
            for pixel in self.values(end) {
                self.open.extend(known.extend(code, pixel).map(|longer| (longer, end + 1)));
            }
        }
        found
    }

    /// What the pixel at `at` may be, with its own value last. Nothing past the end.
    fn values(&self, at: usize) -> impl Iterator<Item = u8> + use<> {
        let (own, other) = (self.pixels.get(at).copied(), self.others.get(at).copied());
        other.filter(|_| other != own).into_iter().chain(own)
    }
}
