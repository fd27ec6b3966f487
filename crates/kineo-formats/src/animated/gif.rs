//! GIF: delays in hundredths of a second, and a count of repeats that leaves out the first play.

use std::num::NonZeroU64;

use gif::{ColorOutput, DecodeOptions, Decoder, DisposalMethod, MemoryLimit, Repeat};
use image::RgbaImage;
use kineo::Time;

use super::canvas::{Disposal, Patch};
use super::{Codec, Failure, Outline, Patches};
use crate::files::Stream;
use crate::limits;

pub(super) static CODEC: Codec =
    Codec { name: "GIF", recognises: |bytes| bytes.starts_with(b"GIF8"), outline, patches };

fn open(stream: Box<dyn Stream>, pixels: bool) -> Result<Decoder<Box<dyn Stream>>, Failure> {
    const MOST_BYTES: NonZeroU64 = NonZeroU64::new(limits::PIXELS * 4).unwrap();
    let mut options = DecodeOptions::new();
    options.set_color_output(ColorOutput::RGBA);
    options.set_memory_limit(MemoryLimit::Bytes(MOST_BYTES));
    options.skip_frame_decoding(!pixels);
    Ok(options.read_info(stream)?)
}

fn outline(stream: Box<dyn Stream>) -> Result<Option<Outline>, Failure> {
    let mut decoder = open(stream, false)?;
    let size = (decoder.width().into(), decoder.height().into());
    let (mut outline, mut stored) = (Outline { size, ..Outline::default() }, 0);
    while outline.delays.len() < Outline::MOST_FRAMES {
        let frame = match decoder.read_next_frame() {
            Ok(Some(frame)) => frame,
            Ok(None) => break,
            Err(cause) if outline.delays.is_empty() => return Err(cause.into()),
            // Browsers play what there is of a file whose download broke off.
            Err(cause) => {
                outline.cut_short = Some(cause.into());
                break;
            }
        };
        outline.delays.push(Time::from_millis(u64::from(frame.delay) * 10));
        // Only here can a patch be larger than the canvas, whose size is limited later.
        stored += u64::from(frame.width) * u64::from(frame.height);
        if stored > limits::PIXELS {
            return Err(format!("its frames have more than {} pixels", limits::PIXELS).into());
        }
    }
    outline.plays = match decoder.repeat() {
        Repeat::Infinite => 0,
        Repeat::Finite(repeats) => u32::from(repeats) + 1,
    };
    Ok((outline.delays.len() > 1 || outline.cut_short.is_some()).then_some(outline))
}

fn patches(stream: Box<dyn Stream>) -> Result<Patches, Failure> {
    let mut frames = open(stream, true)?.into_iter();
    Ok(Box::new(move || {
        let frame = frames.next().ok_or("a frame is missing")??;
        let (width, height) = (frame.width.into(), frame.height.into());
        Ok(Patch {
            corner: (frame.left.into(), frame.top.into()),
            pixels: RgbaImage::from_raw(width, height, frame.buffer.into_owned())
                .unwrap_or_default(),
            replaces: false,
            disposal: match frame.dispose {
                DisposalMethod::Any | DisposalMethod::Keep => Disposal::Keep,
                DisposalMethod::Background => Disposal::Clear,
                DisposalMethod::Previous => Disposal::Restore,
            },
        })
    }))
}
