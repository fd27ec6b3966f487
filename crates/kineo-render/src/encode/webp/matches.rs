//! Finding stretches of a picture that repeat earlier ones.

use std::sync::LazyLock;

use crate::encode::bits::common_prefix;

const LONGEST: usize = 4096;
const FURTHEST: usize = (1 << 20) - 120;

/// The short codes of the 120 nearest places, by rows up and by columns left plus 7. The format
/// numbers them by distance.
static NEARBY: LazyLock<[[u8; 16]; 8]> = LazyLock::new(|| {
    let all = (0..8).flat_map(|up| (-7..=8).map(move |left: i32| (up, left)));
    let mut places: Vec<_> = all.filter(|&(up, left)| up > 0 || left > 0).collect();
    places.sort_by_key(|&(up, left)| (up * up + left * left, left.abs(), left < 0));
    let mut codes = [[0; 16]; 8];
    (1..).zip(places).for_each(|(code, (up, left))| codes[up as usize][(left + 7) as usize] = code);
    codes
});

/// The place of the pixel to the left.
pub(super) const LEFT: u32 = 2;

/// Pixels that are copied from earlier ones.
pub(super) struct Match {
    /// The number of the first pixel.
    pub(super) start: u32,
    pub(super) length: u32,
    /// How far back the source is, as the format numbers it.
    pub(super) place: u32,
}

/// Greedy matches in a picture `width` pixels wide, of `SIZE` bytes a pixel.
///
/// At each pixel it tries the one above, and the last places that began with the same four and
/// the same eight bytes.
pub(super) fn find<const SIZE: usize>(bytes: &[u8], width: usize) -> Vec<Match> {
    let count = bytes.len() / SIZE;
    let table_bits = (count / 4).clamp(1 << 6, 1 << 14).ilog2();
    let (mut short, mut long) = (vec![0_u32; 1 << table_bits], vec![0_u32; 1 << table_bits]);
    let word = |at: usize| bytes[at * SIZE..].first_chunk().map(|&word| u64::from_le_bytes(word));
    let slot = |key: u64| (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - table_bits)) as usize;
    let mut remember = |at: usize, key: u64| {
        let slots = [&mut long[slot(key)], &mut short[slot(key << 32)]];
        slots.map(|slot| std::mem::replace(slot, at as u32) as usize)
    };
    // Roughly what a pixel costs if it is not copied.
    let literal_bits = if SIZE == 1 { 5 } else { 14 };
    let nearby = &*NEARBY;

    let (mut matches, mut at) = (Vec::with_capacity(count / 16), 1);
    while let Some(key) = word(at.min(count)) {
        let [by_long, by_short] = remember(at, key);
        let ahead = &bytes[at * SIZE..count.min(at + LONGEST) * SIZE];
        let (mut saving, mut length, mut distance) = (0, 0, 0);
        for from in [at.saturating_sub(width), at - 1, by_long, by_short] {
            let mut same = (word(from).unwrap_or(0) ^ key).trailing_zeros() as usize / 8;
            if same == 8 {
                same = common_prefix(&bytes[from * SIZE..], ahead);
            }
            let (same, back) = (same / SIZE, at - from);
            let cost = if back == width || back == 1 {
                7
            } else {
                8 + (back | 1).ilog2() as usize * 3 / 4
            };
            let saved = (same * literal_bits).saturating_sub(cost);
            if saved > saving && back <= FURTHEST {
                (saving, length, distance) = (saved, same, back);
            }
        }
        if length == 0 {
            at += 1;
            continue;
        }
        let place = place(distance as u32, width as u32, nearby);
        matches.push(Match { start: at as u32, length: length as u32, place });
        // The middle of a long match is mostly a flat run, and is not worth remembering.
        for inside in at + 1.max(length.saturating_sub(32))..at + length {
            word(inside).map(|key| remember(inside, key));
        }
        at += length;
    }
    matches
}

/// Only the runs of one pixel, which is all that repeats in the noise that prediction leaves.
pub(super) fn runs(pixels: &[[u8; 4]]) -> Vec<Match> {
    let bytes = pixels.as_flattened();
    let (mut matches, mut at) = (Vec::new(), 1);
    while let Some(&[before, first, second]) = pixels[at - 1..].first_chunk() {
        if (before != first) | (first != second) {
            at += 1;
            continue;
        }
        let ahead = &bytes[4 * at..4 * pixels.len().min(at + LONGEST)];
        let length = common_prefix(&bytes[4 * (at - 1)..], ahead) / 4;
        matches.push(Match { start: at as u32, length: length as u32, place: LEFT });
        at += length;
    }
    matches
}

fn place(distance: u32, width: u32, nearby: &[[u8; 16]; 8]) -> u32 {
    let (up, column) = ((distance + 7) / width, (distance + 7) % width);
    match nearby.get(up as usize).and_then(|row| row.get(column as usize)) {
        Some(&code) if code > 0 => code.into(),
        _ => distance + 120,
    }
}
