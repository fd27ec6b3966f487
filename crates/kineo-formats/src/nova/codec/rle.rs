//! `rlëD` and `rlë8`: frames of opaque and clear runs.
//!
//! ```text
//! header  u16 width, height, depth, palette, number of frames; 6 zeros
//! frame   u32 tokens: an operation in the top byte, and below it a count of bytes
//!         0 end of the frame   1 next row   2 pixels follow, padded to 4 bytes
//!         3 skip pixels        4 repeat the pixel in the next 4 bytes
//! ```

use image::RgbaImage;

use super::{Canvas, Shape, colour, rows};
use crate::nova::cursor::{Cursor, Fault, put};
use crate::nova::resource::Code;

const END: u8 = 0;
const ROW: u8 = 1;
const PIXELS: u8 = 2;
const SKIP: u8 = 3;
const REPEAT: u8 = 4;

/// Reads the shape and the depth of a resource of `length` bytes. An `rlëX` has the same header,
/// but little-endian.
pub(super) fn read_header<'a>(
    data: &mut Cursor<'a>,
    code: Code,
    length: Option<u64>,
) -> Result<(Shape, u16), Fault> {
    let start = *data;
    let number = if code == Code::RLEX { Cursor::u16_le } else { Cursor::u16 };
    let (width, height) = (number(data, "width")?.into(), number(data, "height")?.into());
    let depth = number(data, "depth")?;
    data.take(2, "palette")?;
    let frames = number(data, "number of frames")?.into();
    data.take(6, "end of the header")?;

    if width == 0 || height == 0 || frames == 0 {
        return Err(
            start.fault(format!("its size is {width}x{height} and its frame count {frames}"))
        );
    }
    if ![8, 16, 32].contains(&depth) {
        return Err(start.ahead(4).fault(format!("its depth is {depth}, not 8, 16 or 32")));
    }
    if let Some(length) = length.filter(|&length| length < u64::from(frames)) {
        return Err(start.ahead(8).fault(format!("{length} bytes cannot hold {frames} frames")));
    }
    Ok((Shape { width, height, frames }, depth))
}

pub(super) fn header(shape: Shape, depth: u32, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    let numbers = [shape.width, shape.height, depth, 0, shape.frames, 0, 0, 0];
    numbers.map(|number| bytes(number as u16)).concat()
}

/// Reads the next frame and paints it onto `canvas`, which is clear. An empty canvas only verifies it.
pub(super) fn decode(
    data: &mut Cursor<'_>,
    shape: Shape,
    depth: u16,
    canvas: &mut Canvas,
) -> Result<(), Fault> {
    match depth {
        8 => paint(data, shape, canvas, colour::from_8_bits),
        16 => paint(data, shape, canvas, colour::from_16_bits),
        _ => paint(data, shape, canvas, colour::from_32_bits),
    }
}

fn paint<const PIXEL: usize>(
    data: &mut Cursor<'_>,
    Shape { width, height, .. }: Shape,
    canvas: &mut Canvas,
    colour: impl Fn([u8; PIXEL]) -> [u8; 4],
) -> Result<(), Fault> {
    let (width, height) = (width as usize, height as usize);
    let (mut position, mut row_end) = (0, 0);
    loop {
        let here = *data;
        let token = data.u32("end of the frame")?;
        let (operation, count) = ((token >> 24) as u8, token as usize & 0xFF_FFFF);
        let end = position + count / PIXEL;
        let problem = match operation {
            END => return Ok(()),
            ROW if row_end == width * height => format!("there are more than {height} rows"),
            ROW => {
                (position, row_end) = (row_end, row_end + width);
                continue;
            }
            _ if operation > REPEAT => format!("there is no operation {operation}"),
            _ if row_end == 0 => "a run comes before the first row".to_owned(),
            _ if count % PIXEL != 0 => {
                format!("a run's length in bytes, {count}, is not whole pixels")
            }
            _ if end > row_end => format!("a row is longer than {width} pixels"),
            _ => {
                let run = canvas.get_mut(position..end).unwrap_or_default();
                if operation == PIXELS {
                    let stored = data.take(count.next_multiple_of(4), "end of a run")?;
                    for (pixel, &stored) in run.iter_mut().zip(stored.as_chunks().0) {
                        *pixel = colour(stored);
                    }
                } else if operation == REPEAT {
                    run.fill(colour(data.section(4, "colour of a run")?.array("colour of a run")?));
                }
                position = end;
                continue;
            }
        };
        return Err(here.fault(problem));
    }
}

/// Appends one frame of 16-bit pixels. A pixel with any alpha is opaque.
pub(super) fn encode(frame: &RgbaImage, out: &mut Vec<u8>) {
    let token = |operation: u8, count: usize| u32::from(operation) << 24 | count as u32;
    let shows = |pixel: &[u8; 4]| pixel[3] > 0;
    let mut runs = Vec::new();
    for row in rows(frame) {
        let drawn = &row[..row.iter().rposition(shows).map_or(0, |last| last + 1)];
        for run in drawn.chunk_by(|a, b| shows(a) == shows(b)) {
            put!(runs, token(if shows(&run[0]) { PIXELS } else { SKIP }, run.len() * 2));
            if shows(&run[0]) {
                runs.extend(run.iter().flat_map(|&pixel| colour::to_16_bits(pixel)));
                runs.resize(runs.len().next_multiple_of(4), 0);
            }
        }
        put!(out, token(ROW, runs.len()));
        out.append(&mut runs);
    }
    put!(out, token(END, 0));
}
