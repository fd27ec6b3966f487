//! The keys that the game reads from each kind of object, and what it expects of their values.

use super::keywords::{COLLISIONS, FLIP_DIRS, RAMPS, SHAPES, SLIDE_DIRS, SPLINES, words};

pub(super) type Schema = &'static [(&'static str, Expect)];

#[derive(Clone, Copy)]
pub(super) enum Expect {
    /// Whatever is checked where it is used.
    Anything,
    Flag,
    /// A number, for which a string that spells one does as well.
    Number,
    /// A number that the game adds to another, so that a string is joined to it.
    Addend,
    /// An object with some of `x`, `y` and `z`.
    Vector,
    List(&'static Expect),
    /// A value, or a list with one for each direction.
    OneOrList(&'static Expect),
    Object,
    /// One of some words, and what the game does with any other.
    Keyword(fn() -> Vec<&'static str>, &'static str),
}

use Expect::{Addend, Anything, Flag, Keyword, List, Number, Object, OneOrList, Vector};

pub(super) const TILE_SHEET: Schema = &[
    ("src", Anything),
    ("width", Anything),
    ("height", Anything),
    ("offX", Addend),
    ("offY", Addend),
    ("xCount", Number),
];

pub(super) const NODE: Schema = &[
    ("name", Anything),
    ("sheet", Anything),
    ("frames", List(&Number)),
    ("time", Number),
    ("repeat", Flag),
    ("shapeType", Keyword(|| words(SHAPES), "uses `NO_EXPAND`, which can cut rows off")),
    ("wallY", Number),
    ("flipX", OneOrList(&Flag)),
    ("flipY", Flag),
    ("framesSpriteOffset", List(&Addend)),
    ("framesAngle", List(&Addend)),
    ("framesGfxOffset", List(&Addend)),
    ("framesFlipX", List(&Flag)),
    ("framesAlpha", List(&Number)),
    ("SUB", List(&Object)),
    ("tileOffset", Addend),
    ("size", Vector),
    ("aboveZ", Number),
    ("offset", Vector),
    ("gfxOffset", Vector),
    ("angle", Addend),
    ("faceRotate", Flag),
    ("pivot", Vector),
    ("centerPivot", Flag),
    ("renderMode", Keyword(render_modes, "paints the layer normally")),
    ("globalTiming", Flag),
    ("guiSprites", Flag),
    ("fx", List(&Object)),
    ("dirs", Number),
    ("dirFrames", List(&List(&Number))),
    ("tileOffsets", List(&Addend)),
    ("dirOffsets", List(&List(&Addend))),
    ("dirAngles", List(&Addend)),
    ("allDirFlipX", Flag),
    ("anchorOffsetX", OneOrList(&Addend)),
    ("anchorOffsetY", OneOrList(&Addend)),
    ("anchorOffsetZ", OneOrList(&Addend)),
    ("DOCTYPE", Anything),
    ("namedSheets", Object),
];

pub(super) const EFFECT: Schema = &[
    ("type", Anything),
    ("start", Addend),
    ("end", Number),
    ("delay", Number),
    ("duration", Number),
    ("keySpline", Keyword(|| words(SPLINES), "uses `EASE_IN_OUT`")),
    ("offset", Vector),
    ("dir", Keyword(|| words(SLIDE_DIRS), "slides `EAST`")),
];

pub(super) const ENTITY: Schema = &[
    ("DOCTYPE", Anything),
    ("namedSheets", Object),
    ("baseSize", Vector),
    ("parts", Object),
    ("anims", Object),
];

pub(super) const PART: Schema = &[
    ("size", Vector),
    ("pos", Vector),
    ("anims", Object),
    ("collType", Keyword(|| COLLISIONS.to_vec(), "does not give the part that kind of collision")),
    ("heightShape", Keyword(|| [&["NONE"], RAMPS].concat(), "leaves the top level")),
    ("padding", Vector),
    ("group", Anything),
    ("persistAnim", Flag),
];

pub(super) const ANIMATION: Schema = &[
    ("time", Anything),
    ("frameCount", Anything),
    ("repeat", Flag),
    ("flipDir", Keyword(|| words(FLIP_DIRS), "never mirrors the animation")),
    ("anchor", Vector),
    ("partAnims", Object),
];

pub(super) const TRACK: Schema = &[
    ("anim", Anything),
    ("posFrames", List(&Addend)),
    ("reset", Flag),
    ("collType", Keyword(|| COLLISIONS.to_vec(), "keeps the part's own kind of collision")),
    ("customAnim", Anything),
];

/// The composite operations of an HTML canvas.
fn render_modes() -> Vec<&'static str> {
    "lighter source-over source-in source-out source-atop destination-over destination-in \
     destination-out destination-atop copy xor multiply screen overlay darken lighten color-dodge \
     color-burn hard-light soft-light difference exclusion hue saturation color luminosity"
        .split(' ')
        .collect()
}
