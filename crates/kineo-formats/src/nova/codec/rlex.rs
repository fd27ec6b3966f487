//! `rlëX`: Kestrel's frames with alpha, as runs of a current colour in YCbCr.
//!
//! ```text
//! header  as in `rlëD`, but little-endian and with a depth of 32
//! frame   one-byte operations: 0 end of the frame; 1 to 4 set Y, Cr, Cb or alpha to the next
//!         byte; 5 paints a little-endian u32 of pixels, 6 a u8. Runs go on across rows.
//! ```

use image::RgbaImage;

use super::{Canvas, Shape};
use crate::nova::cursor::{Cursor, Fault};

const END: u8 = 0;
const LONG_RUN: u8 = 5;
const SHORT_RUN: u8 = 6;

/// Y, Cr, Cb and alpha, in the order of the operations that set them.
type Colour = [u8; 4];

/// Reads the next frame and paints it onto `canvas`, which is clear. An empty canvas only verifies it.
pub(super) fn decode(
    data: &mut Cursor<'_>,
    shape: Shape,
    canvas: &mut Canvas,
) -> Result<(), Fault> {
    let (mut position, mut colour) = (0, [0, 128, 128, 255]);
    loop {
        let here = *data;
        let count = match data.u8("end of the frame")? {
            END => return Ok(()),
            LONG_RUN => data.u32_le("length of a run")? as usize,
            SHORT_RUN => data.u8("length of a run")?.into(),
            component @ 1..=4 => {
                colour[usize::from(component) - 1] = data.u8("colour")?;
                continue;
            }
            operation => return Err(here.fault(format!("there is no operation {operation}"))),
        };
        if count > shape.area() as usize - position {
            return Err(here.fault("a run passes the end of the frame"));
        }
        canvas.get_mut(position..position + count).unwrap_or_default().fill(to_rgba(colour));
        position += count;
    }
}

/// Appends one frame. Decoders differ on the colour that it starts with, so all of it is set.
pub(super) fn encode(frame: &RgbaImage, out: &mut Vec<u8>) {
    let mut current = [None; 4];
    for run in frame.as_chunks().0.chunk_by(|a, b| a == b) {
        for ((operation, value), known) in (1..).zip(from_rgba(run[0])).zip(&mut current) {
            if known.replace(value) != Some(value) {
                out.extend([operation, value]);
            }
        }
        match u8::try_from(run.len()) {
            Ok(count) => out.extend([SHORT_RUN, count]),
            Err(_) => out.extend([LONG_RUN].into_iter().chain((run.len() as u32).to_le_bytes())),
        }
    }
    out.push(END);
}

fn to_rgba([y, cr, cb, alpha]: Colour) -> [u8; 4] {
    let (y, cr, cb) = (f64::from(y), f64::from(cr) - 128.0, f64::from(cb) - 128.0);
    let (red, green, blue) = (y + 1.402 * cr, y - 0.344136 * cb - 0.714136 * cr, y + 1.772 * cb);
    if alpha == 0 { [0; 4] } else { [red as u8, green as u8, blue as u8, alpha] }
}

/// The colour that decodes closest to `pixel`. Decoding truncates, so the plain inverse would
/// darken a frame each time that it is taken apart and assembled.
fn from_rgba(pixel: [u8; 4]) -> Colour {
    let [red, green, blue, _] = pixel.map(f64::from);
    let y = 0.299 * red + 0.587 * green + 0.114 * blue;
    let cr = 128.0 + 0.5 * red - 0.418688 * green - 0.081312 * blue;
    let cb = 128.0 - 0.168736 * red - 0.331264 * green + 0.5 * blue;
    let near = |exact: f64| [0.5, 1.5, -0.5].map(|nudge| (exact + nudge) as u8);
    let neighbours =
        (0..27).map(|n| [near(y)[n % 3], near(cr)[n / 3 % 3], near(cb)[n / 9], pixel[3]]);
    let error = |&colour: &Colour| -> u32 {
        to_rgba(colour).into_iter().zip(pixel).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    };
    neighbours.min_by_key(error).unwrap_or_default()
}
