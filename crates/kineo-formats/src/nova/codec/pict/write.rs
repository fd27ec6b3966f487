//! Writing a picture as one operation, at the least depth that keeps its colours.

use image::RgbaImage;

use super::pixmap::{LEAST_PACKED, PIXEL_MAP};
use super::{CLIP, DIRECT_BITS, END, EXTENDED, HEADER, PACKED_BITS, packbits};
use crate::nova::codec::{Shape, colour, rows};
use crate::nova::cursor::put;

/// Row bytes have 14 bits, and a pixel of colour takes two bytes or more.
pub(crate) const WIDEST_PICTURE: u32 = 0x3FFF / 2;
const DPI_72: u32 = 72 << 16;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Depth {
    One = 1,
    Sixteen = 16,
    ThirtyTwo = 32,
}

impl Depth {
    /// A picture too wide for 32 bits gets 16, which is all that the game shows.
    fn of(picture: &RgbaImage) -> Self {
        let colours = || picture.pixels().map(|pixel| [pixel[0], pixel[1], pixel[2], 0xFF]);
        if colours().all(|pixel| pixel == colour::WHITE || pixel == colour::BLACK) {
            Self::One
        } else if picture.width() > WIDEST_PICTURE / 2 || colours().all(|c| c == colour::reduced(c))
        {
            Self::Sixteen
        } else {
            Self::ThirtyTwo
        }
    }

    /// How many pixels of a row to store. ImageMagick 6 has other ideas than QuickDraw of which
    /// rows are packed and how their length is given, so the widths where they differ are padded.
    fn stored_width(self, width: u32) -> u32 {
        match (self, width) {
            (Self::Sixteen, 101..126) => 126,
            (Self::ThirtyTwo, ..3) => 3,
            (Self::ThirtyTwo, 63..84) => 84,
            _ => width,
        }
    }

    /// A row as it is before packing.
    fn row(self, pixels: &[[u8; 4]]) -> Vec<u8> {
        let bit = |(at, pixel): (usize, &[u8; 4])| u8::from(pixel[0] == 0) << (7 - at);
        let plane = |channel: usize| pixels.iter().map(move |pixel| pixel[channel]);
        match self {
            Self::One => {
                pixels.chunks(8).map(|eight| eight.iter().enumerate().map(bit).sum()).collect()
            }
            Self::Sixteen => {
                Vec::from_iter(pixels.iter().copied().map(colour::to_16_bits)).into_flattened()
            }
            Self::ThirtyTwo => [0, 1, 2].map(|channel| Vec::from_iter(plane(channel))).concat(),
        }
    }
}

/// A rect at the origin.
fn frame(width: u32, height: u32) -> u64 {
    u64::from(height << 16 | width)
}

pub(crate) fn header(shape: Shape) -> Vec<u8> {
    let (mut out, frame) = (Vec::new(), frame(shape.width, shape.height));
    put!(out, 0u16, frame, 0x0011_02FFu32, HEADER, EXTENDED, 0u16, DPI_72, DPI_72, frame, 0u32);
    out
}

/// Appends all that follows the header. A picture has no alpha, so that is ignored.
pub(crate) fn encode(picture: &RgbaImage, out: &mut Vec<u8>) {
    let depth = Depth::of(picture);
    let width = depth.stored_width(picture.width());
    let [frame, bounds] = [picture.width(), width].map(|width| frame(width, picture.height()));
    let row_bytes = (width as usize * depth as usize).div_ceil(16) * 2;
    put!(out, CLIP, 10u16, frame);
    if depth == Depth::One {
        put!(out, PACKED_BITS, row_bytes as u16, bounds);
    } else {
        let (pack_type, plane_bits) = if depth == Depth::Sixteen { (3u16, 5u16) } else { (4, 8) };
        put!(out, DIRECT_BITS, 0xFFu32, PIXEL_MAP | row_bytes as u16, bounds);
        put!(out, 0u16, pack_type, 0u32, DPI_72, DPI_72, 16u16, depth as u16, 3u16, plane_bits);
        out.extend([0; 12]);
    }
    put!(out, frame, frame, 0u16);

    for pixels in rows(picture) {
        let mut pixels = pixels.to_vec();
        pixels.resize(width as usize, colour::BLACK);
        let mut row = depth.row(&pixels);
        if depth != Depth::ThirtyTwo {
            row.resize(row_bytes, 0);
        }
        match depth {
            _ if row_bytes < LEAST_PACKED => out.extend(row),
            Depth::Sixteen => packbits::pack::<2>(&row, row_bytes, out),
            _ => packbits::pack::<1>(&row, row_bytes, out),
        }
    }
    out.resize(out.len().next_multiple_of(2), 0);
    put!(out, END);
}
