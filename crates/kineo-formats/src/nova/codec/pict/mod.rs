//! `PICT`: a list of QuickDraw operations, of which sprites need those that copy pixels.
//!
//! ```text
//! u16 size (useless), rect frame, version
//! version 1  `11 01`; operations of one byte
//! version 2  `0011 02FF`, `0C00` and 24 bytes; operations of two bytes, at even offsets
//! rect       i16 top, left, bottom, right
//! region     u16 length that includes itself, rect, the rest
//! ```

mod packbits;
mod pixmap;
mod quicktime;
mod write;

use image::{RgbaImage, imageops};
use kineo::Rect;
use pixmap::Transfer;
pub(crate) use write::{WIDEST_PICTURE, encode, header};

use super::{Shape, white};
use crate::nova::cursor::{Cursor, Fault};
use crate::nova::rules::UNSUPPORTED;
use crate::{Place, limits};

const CLIP: u16 = 0x01;
const ORIGIN: u16 = 0x0C;
const PACKED_BITS: u16 = 0x98;
const DIRECT_BITS: u16 = 0x9A;
const LONG_COMMENT: u16 = 0xA1;
const END: u16 = 0xFF;
const HEADER: u16 = 0x0C00;
const QUICKTIME: u16 = 0x8200;
const QUICKTIME_UNCOMPRESSED: u16 = 0x8201;
/// Marks a header that gives the picture's size at its own resolution.
const EXTENDED: i16 = -2;

/// Reads up to the first operation, and gives the frame and whether this is version 2.
fn read_header(data: &mut Cursor<'_>) -> Result<(Rect, bool), Fault> {
    data.take(2, "size")?;
    let start = *data;
    let mut frame = rect(data, "frame")?;
    let second_version = match data.u16("version")? {
        0x1101 => false,
        0x0011 if data.u16("version")? == 0x02FF => true,
        _ => return Err(start.ahead(8).fault("it does not begin like a picture")),
    };
    if second_version && data.rest().starts_with(&HEADER.to_be_bytes()) {
        let mut header = data.section(26, "end of the header")?.ahead(2);
        if header.i16("kind of header")? == EXTENDED {
            let own = rect(&mut header.ahead(10), "frame")?;
            frame = if own.is_empty() { frame } else { own };
        }
    }
    if frame.is_empty() {
        return Err(start.fault(format!("its frame is {}x{}", frame.width, frame.height)));
    }
    Ok((frame, second_version))
}

pub(super) fn shape(mut head: Cursor<'_>) -> Result<Shape, Fault> {
    let (Rect { width, height, .. }, _) = read_header(&mut head)?;
    Ok(Shape { width, height, frames: 1 })
}

/// What the operations of a picture come to.
enum Drawing<'a> {
    Transfers(Vec<Transfer<'a>>),
    /// It is the whole picture. What follows it only tells of the need for QuickTime.
    QuickTime(RgbaImage),
}

pub(super) fn decode(data: Cursor<'_>) -> Result<RgbaImage, Fault> {
    let (frame, drawing) = read(data)?;
    let mut picture = white(frame.width, frame.height)?;
    match drawing {
        Drawing::Transfers(all) => all.iter().try_for_each(|one| one.paint(&mut picture))?,
        Drawing::QuickTime(image) => imageops::replace(&mut picture, &image, 0, 0),
    }
    Ok(picture)
}

/// Finds what would stop [`decode`], without a canvas.
pub(super) fn verify(data: Cursor<'_>) -> Result<(), Fault> {
    match read(data)?.1 {
        Drawing::Transfers(all) => all.iter().try_for_each(Transfer::verify),
        Drawing::QuickTime(_) => Ok(()),
    }
}

/// The frame of a picture, and what is drawn in it.
fn read(mut data: Cursor<'_>) -> Result<(Rect, Drawing<'_>), Fault> {
    let (frame, second_version) = read_header(&mut data)?;
    let canvas = Rect { x: 0, y: 0, ..frame };
    let (mut origin, mut clip) = ((frame.x, frame.y), canvas);
    let (mut transfers, mut work) = (Vec::new(), 0);
    loop {
        let operation = if second_version {
            data = data.ahead(data.offset() % 2);
            data.u16("end of the picture")?
        } else {
            data.u8("end of the picture")?.into()
        };
        let on_canvas = move |rect: Rect| Rect {
            x: rect.x.saturating_sub(origin.0),
            y: rect.y.saturating_sub(origin.1),
            ..rect
        };
        match operation {
            END => return Ok((frame, Drawing::Transfers(transfers))),
            QUICKTIME => return Ok((frame, Drawing::QuickTime(quicktime::decode(data)?))),
            CLIP => clip = on_canvas(region(&mut data)?).intersection(canvas),
            ORIGIN => {
                origin.0 = origin.0.saturating_add(data.i16("origin")?.into());
                origin.1 = origin.1.saturating_add(data.i16("origin")?.into());
            }
            0x90 | 0x91 | PACKED_BITS..=0x9B => {
                let transfer = Transfer::read(&mut data, operation, on_canvas, clip)?;
                work += transfer.work();
                limits::within(work, limits::PIXELS, "pixels", Place::Nowhere)?;
                transfers.push(transfer);
            }
            _ => skip(&mut data, operation)?,
        }
    }
}

/// Passes an operation that draws nothing.
fn skip(data: &mut Cursor<'_>, operation: u16) -> Result<(), Fault> {
    let length = match operation {
        0x00 | 0x1C | 0x1E => 0,
        0x04 => 1,
        0x03 | 0x05 | 0x08 | 0x0D | 0x15 | 0x16 | 0xA0 => 2,
        0x06 | 0x07 | 0x0B | 0x0E | 0x0F => 4,
        0x1A | 0x1B | 0x1D | 0x1F => 6,
        0x02 | 0x09 | 0x0A | 0x10 => 8,
        LONG_COMMENT => 4 + usize::from(data.ahead(2).u16("length of a comment")?),
        QUICKTIME_UNCOMPRESSED => data.u32("length of an operation")? as usize,
        0x11..=0x9F => {
            let drawn = match operation {
                0x12..=0x14 => "a pattern",
                0x20..=0x27 => "a line",
                0x28..=0x2F => "text",
                0x30..=0x4F => "a rectangle",
                _ => "a shape",
            };
            return Err(unsupported(format!("draws {drawn} (operation {operation:#06X})")));
        }
        _ => return Err(data.fault(format!("there is no operation {operation:#06X}"))),
    };
    data.take(length, "end of an operation").map(drop)
}

/// Refuses a picture that does something which QuickDraw can and kineo cannot.
fn unsupported(deed: String) -> Fault {
    let message = format!("the picture {deed}, which kineo does not support");
    UNSUPPORTED.at(Place::Nowhere, message).with_hint("save it again as plain pixels").into()
}

fn rect(data: &mut Cursor<'_>, field: &str) -> Result<Rect, Fault> {
    let mut edge = || data.i16(field).map(i32::from);
    let (top, left, bottom, right) = (edge()?, edge()?, edge()?, edge()?);
    Ok(Rect::new(left, top, (right - left).max(0) as u32, (bottom - top).max(0) as u32))
}

/// The bounds of a region.
fn region(data: &mut Cursor<'_>) -> Result<Rect, Fault> {
    let length = usize::from(data.u16("length of a region")?);
    rect(&mut data.section(length.saturating_sub(2), "end of a region")?, "bounds of a region")
}
