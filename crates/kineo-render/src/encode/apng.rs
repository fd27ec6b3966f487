//! PNG and APNG, with 8-bit indices or 8-bit RGBA.

use std::io;
use std::iter::zip;

use libdeflater::{CompressionLvl, Compressor};

use super::Effort;
use super::container::{Container, Frame, Outline};
use super::difference::{Abilities, Disposal};
use crate::raster::{Raster, Rgba, alpha};

pub(super) struct Apng;

impl Container for Apng {
    fn abilities(&self, effort: Effort) -> Abilities {
        // Pillow, which many scripts use, draws the frame after a restore wrongly.
        let disposals: &[_] = match effort {
            Effort::Fast => &[Disposal::Keep, Disposal::Clear],
            Effort::Max => &[Disposal::Keep, Disposal::Clear, Disposal::Restore],
        };
        Abilities { disposals, erases: true, blends: true, splits: true, alignment: 1 }
    }

    fn head(&self, outline: &Outline, palette: &[Rgba]) -> Vec<u8> {
        let mut head = b"\x89PNG\r\n\x1a\n".to_vec();
        let colour_type = if palette.is_empty() { 6 } else { 3 };
        let size = words(&[outline.size.width, outline.size.height]);
        chunk(&mut head, b"IHDR", &[&size, &[8, colour_type, 0, 0, 0]]);
        if !outline.still {
            chunk(&mut head, b"acTL", &[&words(&[outline.frames, outline.plays])]);
        }
        if !palette.is_empty() {
            let rgb = palette.iter().flat_map(|colour| colour.to_le_bytes().into_iter().take(3));
            chunk(&mut head, b"PLTE", &[&Vec::from_iter(rgb)]);
        }
        if let Some(last) = palette.iter().rposition(|&colour| alpha(colour) < u8::MAX) {
            let alphas = palette[..=last].iter().map(|&colour| alpha(colour));
            chunk(&mut head, b"tRNS", &[&Vec::from_iter(alphas)]);
        }
        head
    }

    fn frame(&self, outline: &Outline, frame: &Frame) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(frame.data.len() + 64);
        // Controls and data share one sequence, in which the first frame's data has no number.
        let (area, sequence) = (frame.area, (2 * outline.frames).saturating_sub(1));
        if !outline.still {
            let (x, y, delay) = (area.x as u32, area.y as u32, frame.delay << 16);
            let fields = [sequence, area.width, area.height, x, y, delay | outline.rate as u32];
            let modes = [frame.disposal as u8, frame.blends.into()];
            chunk(&mut bytes, b"fcTL", &[&words(&fields), &modes]);
        }
        match outline.frames {
            0 => chunk(&mut bytes, b"IDAT", &[&frame.data]),
            _ => chunk(&mut bytes, b"fdAT", &[&words(&[sequence + 1]), &frame.data]),
        }
        bytes
    }

    fn tail(&self) -> Vec<u8> {
        let mut tail = Vec::new();
        chunk(&mut tail, b"IEND", &[]);
        tail
    }
}

fn words(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_be_bytes()).collect()
}

fn chunk(out: &mut Vec<u8>, kind: &[u8; 4], parts: &[&[u8]]) {
    out.extend((parts.iter().map(|part| part.len()).sum::<usize>() as u32).to_be_bytes());
    let start = out.len();
    out.extend(kind);
    parts.iter().for_each(|part| out.extend_from_slice(part));
    out.extend(libdeflater::crc32(&out[start..]).to_be_bytes());
}

/// How the bytes of a row are predicted from those to the left and above.
#[derive(Clone, Copy)]
enum Filter {
    None,
    Sub,
    Up,
    Average,
    Paeth,
}

impl Filter {
    const ALL: [Self; 5] = [Self::None, Self::Sub, Self::Up, Self::Average, Self::Paeth];

    /// Appends an RGBA `row`. It and the row `above` start with an extra pixel of zeros.
    fn apply(self, above: &[u8], row: &[u8], out: &mut Vec<u8>) {
        let bytes = zip(zip(&row[4..], row), zip(&above[4..], above));
        let bytes = bytes.map(|((&byte, &left), (&up, &corner))| (byte, left, up, corner));
        out.push(self as u8);
        match self {
            Self::None => out.extend_from_slice(&row[4..]),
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

/// The rows of `picture`, each with whichever of `filters` leaves the least varied bytes.
fn filtered(picture: &Raster<Rgba>, filters: &[Filter]) -> Vec<u8> {
    let length = 4 * picture.width + 1;
    let mut out = Vec::with_capacity(length * (picture.height() + filters.len()));
    let (mut above, mut row) = (vec![0; length + 3], vec![0; length + 3]);
    for colours in picture.pixels.chunks_exact(picture.width) {
        zip(row[4..].as_chunks_mut().0, colours).for_each(|(to, from)| *to = from.to_le_bytes());
        let start = out.len();
        filters.iter().for_each(|filter| filter.apply(&above, &row, &mut out));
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

/// Compressors by level, which are costly to make.
#[derive(Default)]
pub(super) struct Deflate([Option<Compressor>; 13]);

impl Deflate {
    /// The image data of a frame of indices, which no filter helps.
    pub(super) fn indexed(&mut self, picture: &Raster<u8>, effort: Effort) -> io::Result<Vec<u8>> {
        let mut rows = Vec::with_capacity(picture.pixels.len() + picture.height());
        for row in picture.pixels.chunks_exact(picture.width) {
            rows.push(Filter::None as u8);
            rows.extend_from_slice(row);
        }
        self.zlib(&rows, if effort == Effort::Max { 12 } else { 5 })
    }

    /// The image data of a frame of colours.
    pub(super) fn rgba(&mut self, picture: &Raster<Rgba>, effort: Effort) -> io::Result<Vec<u8>> {
        if effort == Effort::Fast {
            return match super::codecs::is_shaded(picture) {
                true => self.zlib(&filtered(picture, &[Filter::Paeth]), 1),
                false => self.zlib(&filtered(picture, &[Filter::None]), 4),
            };
        }
        let mut tries = Vec::new();
        for filters in Filter::ALL.chunks(1).chain([&Filter::ALL[..]]) {
            let rows = filtered(picture, filters);
            tries.push((self.zlib(&rows, 6)?.len(), filters));
        }
        tries.sort_by_key(|(length, _)| *length);
        let [first, second] = [0, 1].map(|rank| self.zlib(&filtered(picture, tries[rank].1), 12));
        Ok(std::cmp::min_by_key(first?, second?, Vec::len))
    }

    fn zlib(&mut self, bytes: &[u8], level: usize) -> io::Result<Vec<u8>> {
        let make = || Compressor::new(CompressionLvl::new(level as i32).unwrap_or_default());
        let compressor = self.0[level].get_or_insert_with(make);
        let mut out = vec![0; compressor.zlib_compress_bound(bytes.len())];
        let length = compressor.zlib_compress(bytes, &mut out).map_err(io::Error::other)?;
        out.truncate(length);
        Ok(out)
    }
}
