//! How much kineo accepts from a stranger's file. Each limit is charged before memory is taken.

use crate::{Diagnostic, Place, Source, rules};

/// The most bytes of one file that are read into memory, unpacked size included.
pub const FILE_BYTES: u64 = 512 << 20;
/// The most bytes in a text file.
pub const TEXT_BYTES: u64 = 32 << 20;
/// The most bytes that all the members of an archive may unpack to.
pub const ARCHIVE_BYTES: u64 = 1 << 30;
/// The most files in a folder, with its subfolders, or in an archive.
pub const FILES: usize = 200_000;
/// The most resources in one Nova plug-in or KDL project.
pub const RESOURCES: usize = 200_000;
/// The most bytes in the attributes of one type of resource in a Kestrel file.
pub const ATTRIBUTE_BYTES: usize = 256;
/// The most tokens in one KDL file.
pub const KDL_TOKENS: usize = 2_000_000;
/// The most faults in one KDL project.
pub const KDL_FAULTS: usize = 10_000;
/// The most values that are worked out for one KDL project.
pub const KDL_STEPS: usize = 2_000_000;
/// The deepest nesting of imports, and of resources that are declared in fields, in KDL.
pub const KDL_DEPTH: usize = 64;
/// The most pixels in a Nova picture, or in one frame of an RLE image.
pub const NOVA_FRAME_PIXELS: u64 = 1 << 26;
/// The most pixels in one image, or in all the frames of an animated one.
pub const PIXELS: u64 = 1 << 28;
/// The most pixels that are painted to flatten the layers of all the frames of an Aseprite file.
pub const LAYER_PIXELS: u64 = 1 << 30;
/// The most pixels in all the frames of a sprite that is painted afresh for a target.
pub const FLAT_PIXELS: u64 = 1 << 27;
/// The most images that an atlas is spread over.
pub const ATLAS_PAGES: usize = 1000;
/// The most frames in one layer.
pub const LAYER_FRAMES: usize = 100_000;
/// The most frames in all the layers that one input describes.
pub const TOTAL_FRAMES: usize = 4_000_000;
/// The most keys and values in a JSON file, counted by their punctuation.
pub const JSON_VALUES: usize = 2_000_000;
/// The most bytes in a `*.kineo.toml`.
pub const TOML_BYTES: u64 = 4 << 20;
/// The most keys and values in a `*.kineo.toml`, counted by their punctuation. Once parsed, each
/// can take 500 bytes.
pub const TOML_VALUES: usize = 500_000;
/// The most bytes in one name, path or number of a `*.kineo.toml`, which any frame may inherit.
pub const TOML_WORD_BYTES: usize = 1024;
/// The most sheets in a `*.kineo.toml`.
pub const SHEETS: usize = 10_000;
/// The most facings of one animation in a `*.kineo.toml`.
pub const FACINGS: usize = 720;
/// The deepest nesting of brackets, blocks, operators, templates or imports in a text.
pub const NESTING: usize = 200;
/// The most values in a CrossCode sheet that uses templates, once they are expanded.
pub const TEMPLATE_VALUES: usize = 2_000_000;
/// The most layers in all the animations of a CrossCode sheet.
pub const SHEET_LAYERS: usize = 100_000;
/// The most layers that a CrossCode sheet shows at once, which must all be sorted by depth.
pub const STACKED_LAYERS: usize = 1_000;
/// The most operators that one Lua expression chains together.
pub const LUA_OPERATORS: usize = 1000;
/// The most bytes in all the Lua files of a mod.
pub const LUA_BYTES: u64 = 128 << 20;
/// The most tokens in one Lua file.
pub const LUA_FILE_TOKENS: usize = 500_000;
/// The most tokens in all the Lua files of a mod.
pub const LUA_TOKENS: usize = 8_000_000;
/// The most steps taken to evaluate one Lua file.
pub const LUA_FILE_STEPS: usize = 3_000_000;
/// The most steps taken to evaluate all the Lua files of a mod.
pub const LUA_STEPS: usize = 12_000_000;
/// The most states of one Balatro sprite.
pub const SPRITE_STATES: usize = 1000;
/// The most entries in the `include` or the `exclude` of a skim.
pub const SKIM_AREAS: usize = 2500;

/// Refuses an `amount` of `what` (a plural, such as "frames") that is over `limit`.
pub(crate) fn within(
    amount: impl TryInto<u64>,
    limit: impl TryInto<u64>,
    what: &str,
    place: impl Into<Place>,
) -> Result<(), Diagnostic> {
    let (amount, limit) = (amount.try_into().unwrap_or(u64::MAX), limit.try_into().unwrap_or(0));
    if amount <= limit {
        return Ok(());
    }
    Err(rules::TOO_LARGE.at(place, format!("{amount} {what} is over the limit of {limit}")))
}

/// Refuses a text that holds more than `limit` of `marks`, the punctuation that comes with each of
/// its keys and values. Parsers have no limit of their own, and build trees far larger than the text.
pub(crate) fn values_within(source: &Source, marks: &[u8], limit: usize) -> Result<(), Diagnostic> {
    if source.text().len() <= limit {
        return Ok(());
    }
    let count = |mark: &u8| source.text().bytes().filter(|byte| byte == mark).count();
    within(marks.iter().map(count).sum::<usize>(), limit, "keys and values", source.path())
}

/// What is left of [`TOTAL_FRAMES`].
#[derive(Debug, Default)]
pub(crate) struct FrameBudget {
    spent: usize,
}

impl FrameBudget {
    /// Pays for a layer of `frames` frames before it is built.
    pub(crate) fn charge(&mut self, frames: usize, place: &Place) -> Result<(), Diagnostic> {
        within(frames, LAYER_FRAMES, "frames in one layer", place)?;
        self.spent += frames;
        within(self.spent, TOTAL_FRAMES, "frames in all", place)
    }
}
