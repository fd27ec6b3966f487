//! The rules that only `check` applies. What stops the game or costs a layer is reported while
//! reading; these find what the game accepts in silence.

mod crop;
mod entity;
mod nodes;
mod values;

use super::reader::Reader;
use super::schema::TILE_SHEET;

impl Reader<'_, '_> {
    /// The game loads every named tile sheet, whether or not a layer uses it.
    pub(super) fn check_named_sheets(&mut self) {
        for definition in self.named_sheets.0.members() {
            self.findings.check_object(definition, TILE_SHEET);
            self.tile_sheet(definition);
        }
    }
}
