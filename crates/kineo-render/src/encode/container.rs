//! What the three formats have in common: a head, frames and a tail.

use std::io::{self, Seek, Write};

use kineo::Rect;
use tempfile::{SpooledData, SpooledTempFile};

use super::difference::{Abilities, Disposal};
use super::{Effort, Notice};
use crate::Error;
use crate::raster::Rgba;

/// How many bytes of frames wait in memory before they move to a temporary file.
const SPOOL_BYTES: usize = 16 << 20;

/// The most bytes in a file. WebP cannot count much further.
const MAX_FILE_BYTES: u64 = 1 << 31;

/// A compressed frame.
pub(super) struct Frame {
    pub(super) area: Rect,
    /// Whether its clear pixels leave what is on the screen.
    pub(super) blends: bool,
    pub(super) disposal: Disposal,
    pub(super) delay: u32,
    pub(super) data: Vec<u8>,
}

/// A file as a whole, as far as it has been written.
#[derive(Clone, Copy)]
pub(super) struct Outline {
    pub(super) size: Rect,
    /// Whether it is one picture and no animation.
    pub(super) still: bool,
    pub(super) plays: u32,
    /// How many units of delay make a second.
    pub(super) rate: u64,
    pub(super) frames: u32,
    /// The bytes of those frames.
    pub(super) length: u64,
}

/// The layout of one format.
pub(super) trait Container: Send {
    fn abilities(&self, effort: Effort) -> Abilities;

    /// All that comes before the frames. `palette` is empty if they hold colours.
    fn head(&self, outline: &Outline, palette: &[Rgba]) -> Vec<u8>;

    /// The frame that follows those in `outline`.
    fn frame(&self, outline: &Outline, frame: &Frame) -> Vec<u8>;

    fn tail(&self) -> Vec<u8>;
}

/// Frames that wait for the head, which needs their number, their length and their palette.
pub(super) struct Spool {
    container: Box<dyn Container>,
    pub(super) outline: Outline,
    body: SpooledTempFile,
}

impl Spool {
    pub(super) fn new(container: Box<dyn Container>, outline: Outline) -> Self {
        Self { container, outline, body: SpooledTempFile::new(SPOOL_BYTES) }
    }

    pub(super) fn add(&mut self, frame: &Frame) -> Result<(), Error> {
        let bytes = self.container.frame(&self.outline, frame);
        self.outline.frames += 1;
        self.outline.length += bytes.len() as u64;
        if self.outline.length > MAX_FILE_BYTES {
            return Err(Error::TooLarge(format!("the file would be over {MAX_FILE_BYTES} bytes")));
        }
        Ok(self.body.write_all(&bytes)?)
    }

    pub(super) fn finish(self, palette: &[Rgba]) -> Spooled {
        let (head, tail) = (self.container.head(&self.outline, palette), self.container.tail());
        Spooled { head, body: self.body.into_inner(), tail, notices: Vec::new() }
    }
}

/// A finished file that is yet to be written. If it is long, most of it is not in memory.
#[derive(Debug)]
pub struct Spooled {
    head: Vec<u8>,
    body: SpooledData,
    tail: Vec<u8>,
    /// What its format could not hold.
    pub notices: Vec<Notice>,
}

impl Spooled {
    /// Writes the whole file.
    pub fn write_to(&mut self, out: &mut impl Write) -> io::Result<()> {
        out.write_all(&self.head)?;
        match &mut self.body {
            SpooledData::InMemory(body) => out.write_all(body.get_ref())?,
            SpooledData::OnDisk(body) => {
                body.rewind()?;
                io::copy(body, out)?;
            }
        }
        out.write_all(&self.tail)
    }
}
