//! `spïn`: the frames of anything but a ship. Its id says what it is for.
//!
//! ```text
//! @0 image  @2 mask  @4 frame width, height  @8 frames across, down
//! ```

use super::{Layout, Record, Reference, Word};
use crate::Diagnostic;
use crate::nova::resource::{Code, Resource};

pub(crate) struct Spin<'a> {
    pub(crate) record: Record<'a>,
    pub(crate) reference: Reference,
    pub(crate) across: Word,
    pub(crate) down: Word,
}

impl<'a> Spin<'a> {
    pub(crate) const LAYOUT: &'static Layout = &Layout {
        code: Code::SPIN,
        name: "SpriteAnimation",
        fields: &[("sprites", 1), ("masks", 1), ("size", 2), ("tiles", 2)],
    };

    pub(crate) fn read(resource: &'a Resource) -> Result<Self, Diagnostic> {
        let record = Record::new(resource, Self::LAYOUT)?;
        let [image, mask, width, height, across, down] =
            [0, 2, 4, 6, 8, 10].map(|at| record.word(at));
        Ok(Self { record, reference: Reference { image, mask, width, height }, across, down })
    }

    /// Whether it is one of the pictures of the main menu that the game draws without a mask.
    pub(crate) fn is_opaque(&self) -> bool {
        matches!(self.record.resource.key.id, 606 | 608..=610)
    }
}
