//! Reading a PNG a row at a time, so that a sheet need never be whole in memory.

use std::io::{self, BufRead, Seek};

use kineo_render::Rows;
use png::{ColorType, Decoder, DecodingError, InterlaceInfo, Reader, Transformations};

/// The width and height, from the header alone.
pub(super) fn size(file: impl BufRead + Seek) -> Result<(u32, u32), DecodingError> {
    Ok(Decoder::new(file).read_header_info()?.size())
}

/// Steps from chunk to chunk, and fails unless that leads to the closing one. Looking at the last
/// bytes would not do, since some programs leave data of their own after it.
pub(super) fn find_end(mut file: impl BufRead + Seek) -> io::Result<()> {
    const SIGNATURE: i64 = 8;
    const CHECKSUM: i64 = 4;
    let (mut length, mut kind) = ([0; 4], [0; 4]);
    file.seek_relative(SIGNATURE)?;
    while kind != *b"IEND" {
        file.read_exact(&mut length)?;
        file.read_exact(&mut kind)?;
        file.seek_relative(i64::from(u32::from_be_bytes(length)) + CHECKSUM)?;
    }
    Ok(())
}

/// Passes the rows of a PNG to `rows` as 8-bit RGBA, with the values as they are stored.
pub(super) fn decode(file: impl BufRead + Seek, rows: Rows<'_>) -> Result<(), DecodingError> {
    let mut decoder = Decoder::new(file);
    decoder.set_transformations(Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let mut reader = decoder.read_info()?;

    let (colour, mut rgba) = (reader.output_color_type().0, Vec::new());
    let mut pass_on = |row: &[u8]| {
        const OPAQUE: u8 = u8::MAX;
        rgba.clear();
        match colour {
            ColorType::Rgba => return rows(row),
            ColorType::Rgb => {
                rgba.extend(row.as_chunks().0.iter().map(|&[r, g, b]| [r, g, b, OPAQUE]))
            }
            ColorType::GrayscaleAlpha => {
                rgba.extend(row.as_chunks().0.iter().map(|&[v, a]| [v, v, v, a]))
            }
            // The decoder has already looked up the indices of a palette.
            ColorType::Grayscale | ColorType::Indexed => {
                rgba.extend(row.iter().map(|&v| [v, v, v, OPAQUE]))
            }
        }
        rows(rgba.as_flattened())
    };
    if reader.info().interlaced {
        let stride = reader.info().width as usize * colour.samples();
        let _ = deinterlaced(&mut reader, stride)?.chunks_exact(stride).try_for_each(pass_on);
    } else {
        while reader.next_row()?.is_some_and(|row| pass_on(row.data()).is_continue()) {}
    }
    Ok(())
}

/// The whole of an interlaced image, which is given room only once its data has proved to be there.
fn deinterlaced(
    reader: &mut Reader<impl BufRead + Seek>,
    stride: usize,
) -> Result<Vec<u8>, DecodingError> {
    let mut passes = Vec::new();
    while let Some(row) = reader.next_interlaced_row()? {
        if let InterlaceInfo::Adam7(place) = *row.interlace() {
            passes.push((place, row.data().to_vec()));
        }
    }
    let bits = 8 * reader.output_color_type().0.samples() as u8;
    let mut image = vec![0; stride * reader.info().height as usize];
    for (place, row) in passes {
        png::expand_interlaced_row(&mut image, stride, &row, &place, bits);
    }
    Ok(image)
}
