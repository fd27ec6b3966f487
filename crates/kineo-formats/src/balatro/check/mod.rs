//! The rules that reading a card does not meet on its way.

mod atlases;
mod blanks;
mod cards;

pub(super) use atlases::atlases;
pub(super) use blanks::BLANK_ON_PURPOSE;
pub(super) use cards::cards;

use super::load::{Object, Standing};
use super::reader::Reader;
use super::rules;
use crate::Diagnostic;

/// Reports `later` if the game is sure to drop it in favour of `first`.
pub(super) fn duplicate(reader: &Reader<'_>, first: &Object, later: &Object) -> Option<Diagnostic> {
    let is_sure = |object: &Object| object.standing == Standing::Certain && object.is_plain();
    let key = reader.get(&later.table, "key")?;
    (is_sure(first) && is_sure(later) && first.table.span != later.table.span).then(|| {
        let message = format!("the key {key} is registered already, so this definition is dropped");
        let hint = format!("the one that counts is at {}", reader.place(&first.table));
        reader.fault(&rules::KEY_REGISTERED_TWICE, key, message).with_hint(hint)
    })
}
