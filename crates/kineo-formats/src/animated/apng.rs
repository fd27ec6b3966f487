//! APNG: delays as fractions of a second, and perhaps a first image that is no frame.

use image::{Rgba, RgbaImage};
use kineo::Time;
use png::{BlendOp, DisposeOp, FrameControl, Reader, Transformations};

use super::canvas::{Disposal, Patch};
use super::{Codec, Failure, Outline, Patches};
use crate::files::Stream;

pub(super) static CODEC: Codec =
    Codec { name: "APNG", recognises: |bytes| bytes.starts_with(b"\x89PNG"), outline, patches };

/// Reads the chunks before the first image, which tell whether there are more.
fn open(stream: Box<dyn Stream>) -> Result<Reader<Box<dyn Stream>>, Failure> {
    let mut decoder = png::Decoder::new(stream);
    decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    Ok(decoder.read_info()?)
}

/// Moves on to the first frame, past an image that is there for programs that cannot animate.
fn first_frame(reader: &mut Reader<Box<dyn Stream>>) -> Result<FrameControl, Failure> {
    match reader.info().frame_control {
        Some(control) => Ok(control),
        None => Ok(*reader.next_frame_info()?),
    }
}

fn outline(stream: Box<dyn Stream>) -> Result<Option<Outline>, Failure> {
    let mut reader = open(stream)?;
    let Some(animation) = reader.info().animation_control else { return Ok(None) };
    let delay = |control: &FrameControl| {
        let per_second = if control.delay_den == 0 { 100 } else { control.delay_den.into() };
        Time::from_ticks(u64::from(control.delay_num) * Time::TICKS_PER_SECOND / per_second)
    };
    let mut delays = vec![delay(&first_frame(&mut reader)?)];
    while delays.len() < Outline::MOST_FRAMES.min(animation.num_frames as usize) {
        delays.push(delay(reader.next_frame_info()?));
    }
    let size = reader.info().size();
    Ok(Some(Outline { size, delays, plays: animation.num_plays, cut_short: None }))
}

fn patches(stream: Box<dyn Stream>) -> Result<Patches, Failure> {
    let mut reader = open(stream)?;
    let mut first = Some(first_frame(&mut reader)?);
    let mut samples = vec![0; reader.output_buffer_size().ok_or("it is too large")?];
    Ok(Box::new(move || {
        let control = first.take().map_or_else(|| reader.next_frame_info().copied(), Ok)?;
        let layout = reader.next_frame(&mut samples)?;
        let depth = layout.color_type.samples();
        // The decoder spreads an interlaced patch over rows as long as the canvas's.
        let pitch = if reader.info().interlaced { reader.info().width } else { layout.width };
        let pixel = |x: u32, y: u32| {
            let at = (y as usize * pitch as usize + x as usize) * depth;
            match samples[at..at + depth] {
                [red, green, blue, alpha] => Rgba([red, green, blue, alpha]),
                [grey, alpha] => Rgba([grey, grey, grey, alpha]),
                _ => unreachable!("the decoder was asked for an alpha channel"),
            }
        };
        Ok(Patch {
            corner: (control.x_offset, control.y_offset),
            pixels: RgbaImage::from_fn(layout.width, layout.height, pixel),
            replaces: control.blend_op == BlendOp::Source,
            disposal: match control.dispose_op {
                DisposeOp::None => Disposal::Keep,
                DisposeOp::Background => Disposal::Clear,
                DisposeOp::Previous => Disposal::Restore,
            },
        })
    }))
}
