//! The small resources that describe sprites. All their fields are `i16`.

mod pace;
mod shan;
mod spin;

pub(super) use pace::{Order, Pace, TICK};
pub(super) use shan::{Role, Sets, Shan, ShipLayer};
pub(super) use spin::Spin;

use super::resource::{Code, Resource};
use super::rules::RECORD_LENGTH;
use crate::{Diagnostic, Place, Severity};

/// The fields of a type of record.
pub(super) struct Layout {
    pub(super) code: Code,
    /// What KDL calls the type.
    pub(super) name: &'static str,
    /// The name of each field and the number of its words, in order.
    pub(super) fields: &'static [(&'static str, usize)],
}

impl Layout {
    /// The length of a record in bytes.
    pub(super) fn length(&self) -> usize {
        self.fields.iter().map(|(_, words)| words * 2).sum()
    }
}

/// A resource that is long enough for its layout.
#[derive(Clone, Copy)]
pub(super) struct Record<'a> {
    pub(super) resource: &'a Resource,
    layout: &'static Layout,
    bytes: &'a [u8],
}

impl<'a> Record<'a> {
    pub(super) fn new(resource: &'a Resource, layout: &'static Layout) -> Result<Self, Diagnostic> {
        let record = Self { resource, layout, bytes: resource.head()? };
        match record.bytes.len() < layout.length() {
            true => Err(record.wrong_length("so the game reads fields that are not there")),
            false => Ok(record),
        }
    }

    /// A warning if there are bytes after the last field.
    pub(super) fn surplus(&self) -> Option<Diagnostic> {
        (self.bytes.len() > self.layout.length()).then(|| {
            self.wrong_length("and the game ignores the rest").with_severity(Severity::Warning)
        })
    }

    fn wrong_length(&self, outcome: &str) -> Diagnostic {
        let Self { resource, layout, .. } = self;
        let (length, expected) = (resource.length().unwrap_or(0), layout.length());
        let message = format!("{} has {length} bytes, not {expected}, {outcome}", resource.key);
        let fields: Vec<_> = layout.fields.iter().map(|(name, _)| *name).collect();
        let hint = format!("its fields are {}", fields.join(", "));
        RECORD_LENGTH.at(resource.place(), message).with_hint(hint)
    }

    /// Each field with its words.
    pub(super) fn fields(&self) -> impl Iterator<Item = (&'static str, Vec<i16>)> {
        let mut words = self.bytes.as_chunks().0.iter().copied().map(i16::from_be_bytes);
        self.layout
            .fields
            .iter()
            .map(move |&(name, count)| (name, words.by_ref().take(count).collect()))
    }

    /// The place of the word at `offset`.
    pub(super) fn place(&self, offset: usize) -> Place {
        let mut end = 0;
        let field = self.layout.fields.iter().find(|(_, words)| {
            end += words * 2;
            end > offset
        });
        self.resource.field(field.map_or("", |(name, _)| name), offset)
    }

    fn word(&self, offset: usize) -> Word {
        Word { value: word_at(self.bytes, offset).unwrap_or(0), offset }
    }
}

/// One number of a record.
#[derive(Clone, Copy)]
pub(super) struct Word {
    pub(super) value: i16,
    pub(super) offset: usize,
}

impl Word {
    /// The value as a size or a count, where anything less means one.
    pub(super) fn at_least_one(self) -> u32 {
        self.value.max(1) as u32
    }
}

/// The words of a record that name an image and say how it is cut.
#[derive(Clone, Copy)]
pub(super) struct Reference {
    pub(super) image: Word,
    pub(super) mask: Word,
    pub(super) width: Word,
    pub(super) height: Word,
}

fn word_at(bytes: &[u8], offset: usize) -> Option<i16> {
    bytes.get(offset..)?.first_chunk().copied().map(i16::from_be_bytes)
}
