//! Operation `8200` of a picture: an image that QuickTime compressed.
//!
//! ```text
//! operation    u32 length; 68 bytes: @38 u32 length of the matte, @64 of the mask; both of those
//! description  @0 u32 length, @4 codec, @32 u16 width, height, @44 u32 data length, @82 u16 depth
//! data         a whole image file, or a frame of the Animation codec
//! ```

use std::io;

use image::{ImageFormat, ImageReader, RgbaImage};

use super::unsupported;
use crate::nova::codec::{colour, pixels_mut, white};
use crate::nova::cursor::{Cursor, Fault};
use crate::nova::resource::Code;

pub(super) fn decode(mut data: Cursor<'_>) -> Result<RgbaImage, Fault> {
    let length = data.u32("length of the QuickTime image")?;
    let operation = data.section(length as usize, "end of the QuickTime image")?;
    let matte = operation.ahead(38).u32("length of the matte")?;
    let mask = operation.ahead(64).u32("length of the mask")?;
    let description = operation.ahead(68).ahead(matte).ahead(mask);
    let stored = description.ahead(description.ahead(0).u32("image description")?);
    let codec = Code(description.ahead(4).array("codec")?);
    let depth = description.ahead(82).u16("depth")?;
    let image = match &codec.0 {
        b"png " => file(stored, ImageFormat::Png)?,
        b"jpeg" => file(stored, ImageFormat::Jpeg)?,
        b"gif " => file(stored, ImageFormat::Gif)?,
        b"rle " if depth == 16 => {
            let mut size = description.ahead(32);
            let mut image = white(size.u16("width")?.into(), size.u16("height")?.into())?;
            animation_frame(stored, &mut image)?;
            image
        }
        _ => {
            return Err(unsupported(format!(
                "uses the QuickTime codec `{codec}` at depth {depth}"
            )));
        }
    };
    Ok(image)
}

fn file(stored: Cursor<'_>, format: ImageFormat) -> Result<RgbaImage, Fault> {
    let decoded = ImageReader::with_format(io::Cursor::new(stored.rest()), format).decode();
    let mut image = decoded.map_err(|error| stored.fault(error.to_string()))?.into_rgba8();
    pixels_mut(&mut image).iter_mut().for_each(|pixel| pixel[3] = 0xFF);
    Ok(image)
}

fn animation_frame(mut data: Cursor<'_>, image: &mut RgbaImage) -> Result<(), Fault> {
    const SOME_ROWS: u16 = 8;
    let (width, mut first, mut count) = (image.width() as usize, 0, image.height() as usize);
    data.take(4, "length of the frame")?;
    if data.u16("flags of the frame")? & SOME_ROWS != 0 {
        let rows = data.section(8, "range of rows")?;
        (first, count) =
            (rows.ahead(0).u16("first row")?.into(), rows.ahead(4).u16("rows")?.into());
    }
    for row in pixels_mut(image).chunks_exact_mut(width.max(1)).skip(first).take(count) {
        let mut x = usize::from(data.u8("start of a row")?).saturating_sub(1);
        loop {
            let code = data.u8("end of a row")?.cast_signed();
            if code == -1 {
                break;
            }
            if code == 0 {
                x += usize::from(data.u8("skip")?).saturating_sub(1);
                continue;
            }
            let run = row.get_mut(x..x + usize::from(code.unsigned_abs()));
            let run =
                run.ok_or_else(|| data.fault(format!("a row is longer than {width} pixels")))?;
            x += run.len();
            if code < 0 {
                run.fill(colour::from_16_bits(data.array("colour of a run")?));
                continue;
            }
            for pixel in run {
                *pixel = colour::from_16_bits(data.array("end of a run")?);
            }
        }
    }
    Ok(())
}
