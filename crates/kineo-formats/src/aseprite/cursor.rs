//! Reading the little-endian fields of an Aseprite file.

use std::ops::Range;

use crate::images::damaged;
use crate::{Diagnostic, Location};

/// The unread bytes of a file, or of one of its frames or chunks.
pub(super) struct Cursor<'a> {
    file: &'a Location,
    bytes: &'a [u8],
    unread: Range<usize>,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(file: &'a Location, bytes: &'a [u8]) -> Self {
        Self { file, bytes, unread: 0..bytes.len() }
    }

    /// Moves past the next `length` bytes, and returns a cursor over them alone.
    pub(super) fn part(&mut self, length: usize, what: &str) -> Result<Self, Diagnostic> {
        if length > self.unread.len() {
            return Err(self.damaged(format!("the {what} is cut short")));
        }
        let start = self.unread.start;
        self.unread.start += length;
        Ok(Self { unread: start..self.unread.start, ..*self })
    }

    /// Like [`Self::part`], for something that starts with its own length, those four bytes included.
    pub(super) fn block(&mut self, what: &str) -> Result<Self, Diagnostic> {
        let length = self.u32(what)? as usize;
        self.part(length.saturating_sub(size_of::<u32>()), what)
    }

    /// Where the unread bytes lie in the file.
    pub(super) fn rest(&self) -> Range<usize> {
        self.unread.clone()
    }

    pub(super) fn skip(&mut self, length: usize) -> Result<(), Diagnostic> {
        self.part(length, "header").map(drop)
    }

    pub(super) fn array<const N: usize>(&mut self, what: &str) -> Result<[u8; N], Diagnostic> {
        let start = self.part(N, what)?.unread.start;
        Ok(std::array::from_fn(|index| self.bytes[start + index]))
    }

    pub(super) fn u8(&mut self, what: &str) -> Result<u8, Diagnostic> {
        self.array(what).map(u8::from_le_bytes)
    }

    pub(super) fn u16(&mut self, what: &str) -> Result<u16, Diagnostic> {
        self.array(what).map(u16::from_le_bytes)
    }

    pub(super) fn i16(&mut self, what: &str) -> Result<i16, Diagnostic> {
        self.array(what).map(i16::from_le_bytes)
    }

    pub(super) fn u32(&mut self, what: &str) -> Result<u32, Diagnostic> {
        self.array(what).map(u32::from_le_bytes)
    }

    pub(super) fn i32(&mut self, what: &str) -> Result<i32, Diagnostic> {
        self.array(what).map(i32::from_le_bytes)
    }

    /// A width and a height.
    pub(super) fn size(&mut self, what: &str) -> Result<(u32, u32), Diagnostic> {
        Ok((self.u16(what)?.into(), self.u16(what)?.into()))
    }

    /// UTF-8 after its length.
    pub(super) fn text(&mut self, what: &str) -> Result<String, Diagnostic> {
        let length = self.u16(what)?;
        Ok(String::from_utf8_lossy(&self.bytes[self.part(length.into(), what)?.unread]).into())
    }

    /// Reports something wrong with the bytes that were just read.
    pub(super) fn damaged(&self, problem: impl std::fmt::Display) -> Diagnostic {
        damaged(self.file, format!("{problem}, at byte {}", self.unread.start))
    }
}
