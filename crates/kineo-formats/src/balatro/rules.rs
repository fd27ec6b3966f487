//! What can be wrong with a Balatro mod.

use crate::{Diagnostic, Place};

crate::diagnostic::rules! {
    /// The `direction` of a skim is not three known words, and the game crashes at start-up. The first
    /// is `row` or `col`, and the other two are `forward` or `backward`. All three are needed, in
    /// lower case, and the first letter of each will do: `{ "r", "f", "f" }`.
    pub(super) INVALID_DIRECTION = Error "invalid-direction";

    /// Part of a skim is of the wrong kind, and the game crashes at start-up. A layer, `include`,
    /// `exclude` and `timing` are tables, and so is each entry of the two lists. The usual cause is
    /// one pair of braces too few: write `include = { { x = 0, y = 0 } }`.
    pub(super) INVALID_SKIM = Error "invalid-skim";

    /// The `type` of a macro names no file in Cardanim's macro folder, and the game crashes at
    /// start-up. The name is `skim`, in lower case.
    pub(super) UNKNOWN_MACRO = Error "unknown-macro";

    /// An `animation` has neither `frames` nor a `macro` with a `type`, and the game crashes on
    /// Cardanim's first tick. Add the missing `type = "skim"` or the missing `macro = { ... }` level.
    pub(super) ANIMATION_WITHOUT_FRAMES = Error "animation-without-frames";

    /// A layer comes to no frames, and the game crashes on Cardanim's first tick. Its `include` is
    /// missing or malformed, or all of it is excluded. Give it a cell, or remove the layer.
    pub(super) LAYER_WITHOUT_FRAMES = Error "layer-without-frames";

    /// `animation.frames` is malformed or a hold is not a number, and the game crashes on reaching
    /// it. Each layer is a list without gaps, of tables with the numbers `x`, `y` and perhaps `t`.
    pub(super) INVALID_FRAME_LIST = Error "invalid-frame-list";

    /// `soul_pos_extra` is animated, but the sprite that it moves is added by Cryptid, which the mod
    /// does not ask for. Without it the game crashes on showing the card. Add the dependency. This
    /// is a warning if another mod may bring Cryptid along.
    pub(super) LAYER_NEEDS_CRYPTID = Error "layer-needs-cryptid";

    /// A card names an atlas that does not exist, and the game crashes on showing it. Steamodded puts
    /// the mod's prefix before the name, so to use an atlas of the game's or of another mod's, add
    /// `prefix_config = { atlas = false }`.
    pub(super) UNKNOWN_ATLAS = Error "unknown-atlas";

    /// An atlas lacks `key`, `path`, `px` or `py`, or its `atlas_table` is misspelt, and the game
    /// crashes at start-up. Add or correct the field.
    pub(super) INVALID_ATLAS = Error "invalid-atlas";

    /// An `ANIMATION_ATLAS` does not say how many `frames` to play. Steamodded up to 1814a crashes on
    /// showing an object from it, and later builds show one still cell. Add `frames`.
    pub(super) ATLAS_WITHOUT_FRAMES = Error "atlas-without-frames";

    /// A sprite on a `STATE_ATLAS` has no `states`, or its `default_state` is not one of them, and the
    /// game crashes on showing it. An `exit_to` that names no state is a warning: the state loops.
    pub(super) UNKNOWN_STATE = Error "unknown-state";

    /// `SMODS.Atlas = { ... }` replaces the class where a call was meant, so nothing is registered
    /// and the next use of the class crashes the game. Remove the `=`.
    pub(super) CLASS_ASSIGNED = Error "class-assigned";

    /// The `main_file` of the mod's metadata does not exist, so Steamodded cannot load the mod.
    /// Correct the path, which starts from the mod's folder.
    pub(super) MISSING_MAIN_FILE = Error "missing-main-file";

    /// The mod loads a Lua file that it does not have, and runs the result without testing it, so the
    /// game crashes at start-up. Correct the path, which starts from the mod's folder. A load that is
    /// tested, conditional or within `pcall` is not reported.
    pub(super) MISSING_SCRIPT = Error "missing-script";

    /// An atlas has its image in only one of `assets/1x` and `assets/2x`. Steamodded up to 1814a
    /// crashes at start-up for players who have chosen the other scale. Add the missing file.
    pub(super) MISSING_SCALE = Warning "missing-scale";

    /// A path differs from the file's name in letter case. That works on Windows, but on Linux
    /// Steamodded up to 1814a crashes at start-up. Spell the two alike.
    pub(super) PATH_IN_WRONG_CASE = Warning "path-in-wrong-case";

    /// The 2x image of an atlas is not twice the size of the 1x one, or an animation wraps on a sheet
    /// that is not a whole number of cells wide. The cells drift. Export the image at the right size.
    pub(super) SHEET_SIZE = Warning "atlas-size";

    /// A cell is fractional or negative, so the game draws the wrong pixels. Cells are whole numbers
    /// that count from 0.
    pub(super) CELL_OFF_GRID = Warning "cell-off-grid";

    /// A frame of a card's face is fully transparent, so the card blinks out. Usually the last row of
    /// the sheet is not full: `exclude` its empty cells, or lower `frames`. If it is meant, put the
    /// words "blank on purpose" in a comment in the same file.
    pub(super) CARD_BLINKS = Warning "card-blinks";

    /// A layer has frames, but the card has no cell for it, so Cardanim skips it. `soul_pos` needs a
    /// `soul_pos` on the card, and `soul_pos_extra` needs an `extra` inside that.
    pub(super) LAYER_WITHOUT_CELL = Warning "layer-without-cell";

    /// Something stands where a layer should, but is not among the `card_layers` of the mod's
    /// Cardanim, which ignores it. Correct the name, add the layer there, or move an option into a layer.
    pub(super) IGNORED_LAYER = Warning "ignored-layer";

    /// An option is misspelt, incomplete or in the wrong place, and the game ignores it without a
    /// word. Correct it or remove it.
    pub(super) IGNORED_OPTION = Warning "ignored-option";

    /// A skim's `include` is written as if its order mattered. A skim plays each cell once, sorted as
    /// `direction` says. Use `direction` to reverse it, and `animation.frames` for any other order.
    pub(super) ORDER_IGNORED = Warning "order-ignored";

    /// An entry of `exclude` removes nothing. That is harmless, but the cell that it was meant for may
    /// still be playing. Correct the entry or remove it.
    pub(super) NEEDLESS_EXCLUDE = Warning "needless-exclude";

    /// Part of `timing` is never read, or `timing = { n }` holds only the first frame. Frames count
    /// from 1, after exclusion. To slow all of them, add `is_periodic = true`.
    pub(super) IGNORED_TIMING = Warning "ignored-timing";

    /// A hold is not a positive whole number of Cardanim's ticks, and is rounded up. Raise the
    /// `granularity` for finer holds. With the early Cardanim it is an error: the layer freezes.
    pub(super) INEXACT_HOLD = Warning "inexact-hold";

    /// Cardanim ticks at most once for each update of the game, so above a `granularity` of 6 cards
    /// play slowly at 60 Hz. At 0 they never move, which is an error. Use 1 to 5.
    pub(super) BAD_GRANULARITY = Warning "bad-granularity";

    /// An animation is lost, because a macro replaces all of `frames`, or because a field is written
    /// twice in one table and the last counts. Put all layers in one of them.
    pub(super) ANIMATION_REPLACED = Warning "animation-replaced";

    /// Cardanim moves a card by changing the table that holds its cell, so whatever shares that table
    /// moves too. A card without `pos` shares its class's. Give each card a table of its own.
    pub(super) SHARED_CELL = Warning "shared-cell";

    /// An animation is declared, but nothing plays it. `animation` needs Cardanim to be loaded, and a
    /// joker, consumable, voucher, deck, booster or enhancement whose key has the mod's prefix.
    /// `frames`, `fps` and `sprite_args` need an atlas with an animated `atlas_table`.
    pub(super) NEVER_ANIMATED = Warning "never-animated";

    /// Cardanim moves a layer whose atlas is animated too, so the two take turns at choosing the cell.
    /// Use one of them.
    pub(super) TWO_PLAYERS = Warning "two-players";

    /// A row animation starts beyond column 0 or is longer than its row. Steamodded up to 1814a
    /// ignores the column and never changes row, so players see different cells. Keep each animation
    /// on one row from column 0, or ask for a later build in the mod's `dependencies`.
    pub(super) PLAYS_BY_VERSION = Warning "plays-by-version";

    /// An animation starts in the middle of a row and crosses the right edge. Steamodded comes back to
    /// column 0 of the same row, not of the next. Start it in column 0.
    pub(super) RUN_WRAPS = Warning "run-wraps";

    /// `frame_order` or `end_pos` does not fit the frames. The list is read for exactly `frames`
    /// steps, and its numbers count from 1. One that is too short is an error: the game crashes.
    pub(super) FRAME_ORDER = Warning "frame-order";

    /// A sprite has several states and no `default_state`, so the game may start in any of them.
    /// Name one.
    pub(super) NO_DEFAULT_STATE = Warning "no-default-state";

    /// The mod uses `sprite_args`, but its `dependencies` name a Steamodded build of 1814a or older,
    /// which does not know them. Ask for a later build.
    pub(super) NEEDS_NEWER_STEAMODDED = Warning "needs-newer-steamodded";

    /// Two atlases or two cards have the same key. The game keeps the first and drops the other.
    /// Rename one.
    pub(super) KEY_REGISTERED_TWICE = Warning "key-registered-twice";

    /// An animated card, or the atlas of a card, is defined in code that the mod never gets to. The
    /// card is then missing, or crashes the game. Load the file, and call what `SMODS.load_file` returns.
    pub(super) NEVER_LOADED = Warning "never-loaded";

    /// A Lua file loops or recurses for longer than kineo follows it, so cards further down that file
    /// may be missing. If the game does start, the code is only heavy: move it into a file of its own.
    pub(super) EVALUATION_CUT_SHORT = Warning "evaluation-cut-short";

    /// A value depends on the running game, on a setting or on another mod, and kineo does not guess.
    /// To see the animation, write the value out in the definition.
    pub(super) NOT_EVALUATED = Note "not-evaluated";
}

pub(super) fn wrong_case(place: Place, written: &str, real: &str) -> Diagnostic {
    let message =
        format!("`{written}` is really `{real}`, so on Linux Steamodded up to 1814a crashes");
    PATH_IN_WRONG_CASE.at(place, message).with_hint("use the same letter case in both")
}

pub(super) fn cut_short(place: Place) -> Diagnostic {
    let message = "this takes too many steps to evaluate, so the rest of the file is not read";
    EVALUATION_CUT_SHORT
        .at(place, message)
        .with_hint("look for a loop or a recursion without an end")
}
