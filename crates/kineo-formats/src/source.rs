//! The text of a user's file.

use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use crate::Place;

/// A text that findings can point into. Two are equal if they have the same path.
pub struct Source {
    path: PathBuf,
    text: String,
    line_starts: OnceLock<Vec<usize>>,
    /// The number of characters before each block, so that a column is found as quickly in a
    /// minified file as in any other.
    block_starts: OnceLock<Vec<usize>>,
}

const BLOCK_BYTES: usize = 1024;

impl Source {
    /// `text`, known to users as `path`.
    pub fn new(path: impl Into<PathBuf>, text: impl Into<String>) -> Arc<Self> {
        let (line_starts, block_starts) = Default::default();
        Arc::new(Self { path: path.into(), text: text.into(), line_starts, block_starts })
    }

    /// The path by which users know the file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The text, without a byte order mark.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The place of these bytes, widened to whole characters within the text.
    pub fn place(self: &Arc<Self>, bytes: Range<usize>) -> Place {
        let start = self.text.floor_char_boundary(bytes.start);
        Place::Text(Arc::clone(self), start..self.text.ceil_char_boundary(bytes.end).max(start))
    }

    /// The line and the column, in characters, of the byte at `offset`. Both count from 1.
    pub fn line_column(&self, offset: usize) -> (usize, usize) {
        let starts = self.line_starts.get_or_init(|| {
            std::iter::once(0).chain(self.text.match_indices('\n').map(|(at, _)| at + 1)).collect()
        });
        let offset = self.text.floor_char_boundary(offset);
        let line = starts.partition_point(|&start| start <= offset);
        (line, self.characters_before(offset) - self.characters_before(starts[line - 1]) + 1)
    }

    fn characters_before(&self, offset: usize) -> usize {
        let boundary = |block: usize| self.text.floor_char_boundary(block * BLOCK_BYTES);
        let starts = self.block_starts.get_or_init(|| {
            let blocks = (0..=self.text.len() / BLOCK_BYTES).scan(0, |total, block| {
                let length = self.text[boundary(block)..boundary(block + 1)].chars().count();
                Some(std::mem::replace(total, *total + length))
            });
            blocks.collect()
        });
        let block = offset / BLOCK_BYTES;
        starts[block] + self.text[boundary(block)..offset].chars().count()
    }
}

impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        self.path == other.path
    }
}

impl Eq for Source {}

impl Hash for Source {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.path.hash(state);
    }
}

impl std::fmt::Debug for Source {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.path.fmt(f)
    }
}
