//! Reading pieces of a plug-in, so that listing one costs no more than its index.

use std::borrow::Cow;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::Arc;

use crate::files::Stream;
use crate::nova::cursor::Fault;
use crate::nova::resource::{Data, Key, Resource, from_mac_roman};
use crate::nova::rules::DAMAGED_PLUG_IN;
use crate::{Diagnostic, Location, Place, limits, rules};

/// Enough for the longest record that is read, and for the header of any image.
const HEAD_BYTES: u64 = 256;

/// A plug-in that can be opened again. No file is held open, so an editor may replace it.
struct PlugIn {
    file: Location,
    /// The member of an archive, which would otherwise be unpacked again for every image.
    unpacked: Option<Arc<[u8]>>,
}

impl PlugIn {
    fn open(&self) -> Result<Box<dyn Stream>, Diagnostic> {
        match &self.unpacked {
            Some(bytes) => Ok(Box::new(io::Cursor::new(Arc::clone(bytes)))),
            None => self.file.open(),
        }
    }

    fn unreadable(&self, error: io::Error) -> Diagnostic {
        rules::UNREADABLE.at(&self.file, format!("cannot read `{}`: {error}", self.file.name()))
    }
}

/// The bytes of a resource that lie in a plug-in.
#[derive(Clone)]
pub(crate) struct Stored {
    plug_in: Arc<PlugIn>,
    offset: u64,
    pub(crate) length: u64,
    pub(crate) head: Vec<u8>,
}

impl Stored {
    pub(crate) fn bytes(&self) -> Result<Cow<'_, [u8]>, Diagnostic> {
        if self.head.len() as u64 == self.length {
            return Ok(Cow::Borrowed(&self.head));
        }
        limits::within(self.length, limits::FILE_BYTES, "bytes", &self.plug_in.file)?;
        let (mut stream, mut bytes) = (self.plug_in.open()?, vec![0; self.length as usize]);
        let read =
            stream.seek(SeekFrom::Start(self.offset)).and_then(|_| stream.read_exact(&mut bytes));
        read.map(|()| bytes.into()).map_err(|error| self.plug_in.unreadable(error))
    }
}

/// The part of an open file that holds resources, and those that have been found in it.
pub(super) struct Fork {
    plug_in: Arc<PlugIn>,
    stream: Box<dyn Stream>,
    position: u64,
    window: Range<u64>,
    /// The sum of the resources' lengths, which exceeds the file's if they overlap.
    claimed: u64,
    pub(super) resources: Vec<Resource>,
}

impl Fork {
    pub(super) fn open(file: &Location) -> Result<Self, Diagnostic> {
        let unpacked = if file.is_archived() { Some(file.bytes()?.into()) } else { None };
        let plug_in = Arc::new(PlugIn { file: file.clone(), unpacked });
        let (stream, window) = (plug_in.open()?, 0..file.length()?);
        Ok(Self { plug_in, stream, position: 0, window, claimed: 0, resources: Vec::new() })
    }

    /// Makes offsets count from the start of `window`, and stop at its end.
    pub(super) fn narrow(&mut self, window: Range<u64>) {
        self.window = window.start.min(self.window.end)..window.end.min(self.window.end);
    }

    /// Where `offset` lies in the whole file.
    pub(super) fn absolute(&self, offset: u64) -> u64 {
        self.window.start.saturating_add(offset)
    }

    /// The `length` bytes at `offset`, or as many of them as there are.
    pub(super) fn read(&mut self, offset: u64, length: u64) -> Result<Vec<u8>, Fault> {
        let start = self.absolute(offset).min(self.window.end);
        let length = length.min(self.window.end - start);
        limits::within(length, limits::FILE_BYTES, "bytes of index", Place::Nowhere)?;
        let mut bytes = vec![0; length as usize];
        // A relative seek keeps the buffer, which often holds the next resource already.
        let sought = self.stream.seek_relative(start as i64 - self.position as i64);
        let read = sought.and_then(|()| self.stream.read_exact(&mut bytes));
        read.map_err(|error| self.plug_in.unreadable(error))?;
        self.position = start + length;
        Ok(bytes)
    }

    /// Finds the data that lies at `offset` after a length of `N` bytes.
    pub(super) fn counted<const N: usize>(&mut self, offset: u64) -> Result<(u64, u64), Fault> {
        let bytes = self.read(offset, N as u64)?;
        let length = bytes.iter().fold(0, |length, &byte| length << 8 | u64::from(byte));
        Ok((offset.saturating_add(N as u64), length))
    }

    /// Lists the resource whose data has this offset and length. If that is not in the file, the
    /// resource alone is broken.
    pub(super) fn add(
        &mut self,
        key: Key,
        name: &[u8],
        flags: u8,
        (offset, length): (u64, u64),
    ) -> Result<(), Fault> {
        limits::within(self.resources.len() + 1, limits::RESOURCES, "resources", Place::Nowhere)?;
        let (start, end) = (self.absolute(offset), self.window.end);
        let data = if start.saturating_add(length) > end {
            let place = Place::Resource(self.plug_in.file.path().into(), key.to_string());
            let message =
                format!("{key} has {length} bytes from byte {start}, but the file ends at {end}");
            Data::Broken(DAMAGED_PLUG_IN.at(place, message))
        } else {
            self.claimed += length;
            if self.claimed / 2 > end {
                return Err(Fault::Damaged(start, format!("{key} overlaps other resources")));
            }
            let head = self.read(offset, length.min(HEAD_BYTES))?;
            Data::Stored(Stored { plug_in: Arc::clone(&self.plug_in), offset: start, length, head })
        };
        let resource = Resource::new(key, from_mac_roman(name), data, (&self.plug_in.file).into());
        self.resources.push(Resource { flags, ..resource });
        Ok(())
    }
}
