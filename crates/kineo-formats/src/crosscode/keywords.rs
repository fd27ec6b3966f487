//! The words that the game knows, and what they mean in the model.

use kineo::{Blend, Easing, Side};

use super::shape::Shape;

/// The three kinds of sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Doctype {
    Single,
    Directional,
    Entity,
}

pub(super) const DOCTYPES: &[(&str, Doctype)] = &[
    ("SIMPLE_ANIMATION", Doctype::Single),
    ("MULTI_DIR_ANIMATION", Doctype::Directional),
    ("MULTI_ENTITY_ANIMATION", Doctype::Entity),
];

/// The one that crops comes last, so that the writer prefers the others.
pub(super) const SHAPES: &[(&str, Shape)] = &[
    ("Y_FLAT", Shape::Upright),
    ("Z_EXPAND", Shape::Taller),
    ("Y_EXPAND", Shape::Deeper),
    ("YZ_EXPAND", Shape::DeeperAndTaller),
    ("Z_FLAT", Shape::Lying),
    ("NO_EXPAND", Shape::Cropped),
];

/// The index of the facing that is mirrored: east is 0 and west is 1.
pub(super) const FLIP_DIRS: &[(&str, Option<usize>)] =
    &[("NONE", None), ("RIGHT", Some(0)), ("LEFT", Some(1))];

pub(super) const SLIDE_DIRS: &[(&str, Side)] =
    &[("NORTH", Side::Top), ("EAST", Side::Right), ("SOUTH", Side::Bottom), ("WEST", Side::Left)];

/// The curves of the last two are not known, so the nearest known ones stand in for them.
pub(super) const SPLINES: &[(&str, Easing)] = &[
    ("LINEAR", Easing::LINEAR),
    ("EASE_IN_OUT", Easing::IN_OUT),
    ("EASE_IN", Easing::IN),
    ("EASE_OUT", Easing::OUT),
    ("EASE", Easing::EASE),
    ("JUMPY", Easing::bezier(0.31, 1.51, 0.53, 0.94)),
    ("EASE_OUT_STRONG", Easing::bezier(0.0, 0.5, 0.58, 1.0)),
    ("EASE_IN_STRONG", Easing::IN),
    ("EASE_SOUND", Easing::IN_OUT),
];

pub(super) const BLENDS: &[(&str, Blend)] =
    &[("source-over", Blend::Normal), ("lighter", Blend::Add)];

pub(super) const COLLISIONS: &[&str] = &[
    "NONE",
    "IGNORE",
    "PROJECTILE",
    "VIRTUAL",
    "PBLOCK",
    "NPBLOCK",
    "BLOCK",
    "TRIGGER",
    "PASSIVE",
    "SEMI_IGNORE",
    "FENCE",
    "NPFENCE",
];

/// The slopes that the top of a part can have. `NONE` is level.
pub(super) const RAMPS: &[&str] = &["NORTH_UP", "EAST_UP", "WEST_UP", "SOUTH_UP"];

/// The first word in `table` that means `meaning`.
pub(super) fn word_for<T: PartialEq>(
    table: &[(&'static str, T)],
    meaning: &T,
) -> Option<&'static str> {
    table.iter().find(|(_, known)| known == meaning).map(|&(word, _)| word)
}

/// All the words of a table.
pub(super) fn words<T>(table: &[(&'static str, T)]) -> Vec<&'static str> {
    table.iter().map(|&(word, _)| word).collect()
}
