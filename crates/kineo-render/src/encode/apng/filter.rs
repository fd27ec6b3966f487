//! The filters of PNG, which replace each byte with its difference from a prediction.

use std::iter::zip;

use crate::raster::{Raster, Rgba};

/// How the bytes of a row are predicted from those to the left and above.
#[derive(Clone, Copy)]
pub(super) enum Filter {
    None,
    Sub,
    Up,
    Average,
    Paeth,
}

impl Filter {
    pub(super) const ALL: [Self; 5] = [Self::None, Self::Sub, Self::Up, Self::Average, Self::Paeth];

    /// Appends a `row` of `SIZE` bytes a pixel. It and the row `above` start with an extra pixel of zeros.
    fn apply<const SIZE: usize>(self, above: &[u8], row: &[u8], out: &mut Vec<u8>) {
        let bytes = zip(zip(&row[SIZE..], row), zip(&above[SIZE..], above));
        let bytes = bytes.map(|((&byte, &left), (&up, &corner))| (byte, left, up, corner));
        out.push(self as u8);
        match self {
            Self::None => out.extend_from_slice(&row[SIZE..]),
            Self::Sub => out.extend(bytes.map(|(byte, left, ..)| byte.wrapping_sub(left))),
            Self::Up => out.extend(bytes.map(|(byte, _, up, _)| byte.wrapping_sub(up))),
            Self::Average => {
                out.extend(bytes.map(|(byte, left, up, _)| byte.wrapping_sub(left.midpoint(up))));
            }
            Self::Paeth => {
                out.extend(bytes.map(|(byte, a, b, c)| byte.wrapping_sub(paeth(a, b, c))))
            }
        }
    }
}

fn paeth(left: u8, up: u8, corner: u8) -> u8 {
    let [across, down] = [up, left].map(|byte| i16::from(byte) - i16::from(corner));
    let [to_left, to_up, to_corner] = [across, down, across + down].map(i16::abs);
    let other = if to_up <= to_corner { up } else { corner };
    if to_left <= to_up.min(to_corner) { left } else { other }
}

/// The rows of `picture`, each with whichever of `filters` leaves the least varied bytes. A pixel
/// is stored as its first `SIZE` bytes.
pub(super) fn filtered<const SIZE: usize>(picture: &Raster<Rgba>, filters: &[Filter]) -> Vec<u8> {
    let length = SIZE * picture.width + 1;
    let mut out = Vec::with_capacity(length * (picture.height() + filters.len()));
    let (mut above, mut row) = (vec![0; length + SIZE - 1], vec![0; length + SIZE - 1]);
    for colours in picture.pixels.chunks_exact(picture.width) {
        for (to, from) in zip(row[SIZE..].as_chunks_mut::<SIZE>().0, colours) {
            to.copy_from_slice(&from.to_le_bytes()[..SIZE]);
        }
        let start = out.len();
        filters.iter().for_each(|filter| filter.apply::<SIZE>(&above, &row, &mut out));
        if filters.len() > 1 {
            let starts = (start..out.len()).step_by(length);
            let best = starts.max_by_key(|&at| sameness(&out[at..][..length])).unwrap_or(start);
            out.copy_within(best..best + length, start);
            out.truncate(start + length);
        }
        std::mem::swap(&mut above, &mut row);
    }
    out
}

/// Grows as the entropy of `bytes` falls.
fn sameness(bytes: &[u8]) -> u64 {
    let mut counts = [0_u64; 256];
    bytes.iter().for_each(|&byte| counts[usize::from(byte)] += 1);
    // The whole part of the logarithm of a fourth power has two more bits of precision.
    let weight = |count: u64| count * u64::from(u128::from(count).pow(4).max(1).ilog2());
    counts.into_iter().map(weight).sum()
}
