//! Looking for shorter LZW streams than the greedy one, at full effort.

use std::iter::zip;

use super::dictionary::{CODES, Dictionary};
use super::lzw::{self, Step};

/// A young dictionary has short codes and an old one has long strings; the art decides which is
/// worth more.
const OTHER_LIFETIMES: [usize; 5] = [CODES / 4, CODES / 2, CODES * 3 / 2, CODES * 2, usize::MAX];

/// The values of [`Search::gain`] that are tried. Looking ahead is slow and saves least on a frame
/// with much detail, so that gets only one.
const GAINS: &[usize] = &[1, 2, 3, 5];
const GAINS_IF_DETAILED: &[usize] = &[3];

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
    let (mut best, mut best_lifetime) = (attempt(CODES, None), CODES);
    // The stream has more bytes than codes, so one of fewer bytes never gets to the end of a life.
    let length = best.len();
    for lifetime in OTHER_LIFETIMES.into_iter().filter(|&lifetime| lifetime.min(CODES) < length) {
        let data = attempt(lifetime, None);
        if data.len() < best.len() {
            (best, best_lifetime) = (data, lifetime);
        }
    }
    let gains = if length < CODES { GAINS } else { GAINS_IF_DETAILED };
    let flexible = gains.iter().map(|&gain| attempt(best_lifetime, Some(gain)));
    flexible.fold(best, |best, data| std::cmp::min_by_key(best, data, Vec::len))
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
        let strings = self.longest(dictionary, start, first);
        let (code, end) = strings[0];
        let mut best = Step { code, end, next: self.pixels.get(end).copied() };
        let (Some(gain), Some(next)) = (self.gain, best.next) else { return best };
        let mut needed = self.longest(dictionary, end, next)[0].1 + gain;
        for (code, end) in strings.into_iter().filter(|&(_, end)| end > start) {
            for next in self.values(end) {
                let reach = self.longest(dictionary, end, next)[0].1;
                if reach >= needed {
                    (best, needed) = (Step { code, end, next: Some(next) }, reach + 1);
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
