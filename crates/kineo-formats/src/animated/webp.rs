//! Animated WebP: a RIFF file with one `ANMF` chunk for each frame, which wraps a still image.
//!
//! <https://developers.google.com/speed/webp/docs/riff_container>

use std::io::Read;

use image::ImageFormat;
use kineo::Time;

use super::canvas::{Disposal, Patch};
use super::{Codec, Failure, Outline, Patches};
use crate::files::Stream;
use crate::limits;

pub(super) static CODEC: Codec = Codec { name: "WebP", recognises, outline, patches };

/// Flags of the `VP8X` chunk.
const ANIMATED: u8 = 0x02;
const HAS_ALPHA: u8 = 0x10;
/// Flags of an `ANMF` chunk.
const CLEARS: u8 = 0x01;
const REPLACES: u8 = 0x02;

/// The bytes of `RIFF`, the file's length and `WEBP`.
const FILE_HEADER: usize = 12;
/// The bytes of a frame's corner, size, delay and flags.
const FRAME_HEADER: usize = 16;

fn recognises(bytes: &[u8]) -> bool {
    bytes.starts_with(b"RIFF")
        && bytes.get(8..16) == Some(b"WEBPVP8X")
        && bytes.get(20).is_some_and(|flags| flags & ANIMATED != 0)
}

/// A tag and its content.
type Chunk = ([u8; 4], Vec<u8>);

/// The chunks of a file that are still to be read.
struct Chunks(std::io::Take<Box<dyn Stream>>);

impl Chunks {
    fn open(mut stream: Box<dyn Stream>) -> Result<Self, Failure> {
        let mut header = [0; FILE_HEADER];
        stream.read_exact(&mut header)?;
        let length = u64::from(number(&header[4..8])).min(limits::FILE_BYTES);
        Ok(Self(stream.take(length.saturating_sub(b"WEBP".len() as u64))))
    }

    fn next(&mut self) -> Result<Option<Chunk>, Failure> {
        if self.0.limit() == 0 {
            return Ok(None);
        }
        let (mut tag, mut length, mut content) = ([0; 4], [0; 4], Vec::new());
        self.0.read_exact(&mut tag)?;
        self.0.read_exact(&mut length)?;
        let length = u64::from(number(&length));
        self.0.by_ref().take(length.next_multiple_of(2)).read_to_end(&mut content)?;
        if (content.len() as u64) < length {
            return Err("the file is cut short".into());
        }
        Ok(Some((tag, content)))
    }
}

/// A little-endian number of up to four bytes.
fn number(bytes: &[u8]) -> u32 {
    bytes.iter().rev().fold(0, |high, &byte| high << 8 | u32::from(byte))
}

/// A width and a height, each stored less one in three bytes.
fn size(bytes: &[u8]) -> (u32, u32) {
    (number(&bytes[..3]) + 1, number(&bytes[3..6]) + 1)
}

fn outline(stream: Box<dyn Stream>) -> Result<Option<Outline>, Failure> {
    let (mut chunks, mut outline) = (Chunks::open(stream)?, Outline::default());
    while outline.delays.len() < Outline::MOST_FRAMES
        && let Some((tag, content)) = chunks.next()?
    {
        match (&tag, content.len()) {
            (b"VP8X", 10..) if outline.delays.is_empty() => outline.size = size(&content[4..]),
            (b"ANIM", 6..) => outline.plays = number(&content[4..6]),
            (b"ANMF", FRAME_HEADER..) => {
                let (width, height) = size(&content[6..]);
                if width > outline.size.0 || height > outline.size.1 {
                    return Err("a frame is larger than the canvas".into());
                }
                outline.delays.push(Time::from_millis(number(&content[12..15]).into()));
            }
            _ => {}
        }
    }
    if outline.delays.is_empty() { Err("it has no frames".into()) } else { Ok(Some(outline)) }
}

fn patches(stream: Box<dyn Stream>) -> Result<Patches, Failure> {
    let mut chunks = Chunks::open(stream)?;
    Ok(Box::new(move || {
        loop {
            let (tag, content) = chunks.next()?.ok_or("a frame is missing")?;
            if let (b"ANMF", Some((header, image))) = (&tag, content.split_first_chunk()) {
                return patch(header, image);
            }
        }
    }))
}

/// Decodes a frame by wrapping its chunks as a still image. The decoder could play the whole file,
/// but it clears too much when a frame that fills the canvas follows one that does not.
fn patch(header: &[u8; FRAME_HEADER], image: &[u8]) -> Result<Patch, Failure> {
    let alpha = if image.starts_with(b"VP8 ") { 0 } else { HAS_ALPHA };
    let body =
        [b"WEBPVP8X", &10u32.to_le_bytes()[..], &[alpha, 0, 0, 0], &header[6..12], image].concat();
    let still = [b"RIFF", &(body.len() as u32).to_le_bytes()[..], &body].concat();
    let flags = header[15];
    Ok(Patch {
        corner: (number(&header[..3]) * 2, number(&header[3..6]) * 2),
        pixels: image::load_from_memory_with_format(&still, ImageFormat::WebP)?.into_rgba8(),
        replaces: flags & REPLACES != 0,
        disposal: if flags & CLEARS != 0 { Disposal::Clear } else { Disposal::Keep },
    })
}
