//! Every key of the format. Files are checked against this, and the JSON Schema is made from it.

use kineo::{Blend, Easing, Side};

use super::shape::Shape::{self, Either, Flag, List, Named, Number, Text, Tuple, Whole, Word};
use super::shape::{Key, Table};

/// Stands for a frame without a picture, a part without a box, or a picture without depth.
pub(super) const NONE: &str = "none";
/// The `ease` that stays put and then jumps.
pub(super) const HOLD: &str = "hold";

pub(super) const BLENDS: [(&str, Blend); 2] = [("normal", Blend::Normal), ("add", Blend::Add)];
pub(super) const SIDES: [(&str, Side); 4] =
    [("top", Side::Top), ("right", Side::Right), ("bottom", Side::Bottom), ("left", Side::Left)];
pub(super) const EASINGS: [(&str, Easing); 5] = [
    ("linear", Easing::LINEAR),
    ("ease", Easing::EASE),
    ("in", Easing::IN),
    ("out", Easing::OUT),
    ("in-out", Easing::IN_OUT),
];

/// Far beyond any real size or count, yet small enough that sums of a few fit in 32 bits.
const LARGE: i64 = 500_000_000;

const COUNT: Shape = Whole(0, LARGE);
const INTEGER: Shape = Whole(-LARGE, LARGE);
const NUMBER: Shape = Number(-LARGE as f64, LARGE as f64);
const SECONDS: Shape = Number(0.0, 100_000_000.0);
const RATE: Shape = Number(0.000_001, 1_000_000.0);
const PAIR: Shape = Tuple(&INTEGER, 2, 2);
const RECT: Shape = Tuple(&INTEGER, 4, 4);
const POINT: Shape = Tuple(&NUMBER, 2, 2);
const VECTOR: Shape = Tuple(&NUMBER, 2, 3);
const BOX: Shape = Either(&[VECTOR, Word(&[NONE])]);
const BEZIER: Shape = Tuple(&NUMBER, 4, 4);
const EASE: Shape = Either(&[Word(&["linear", "ease", "in", "out", "in-out", HOLD]), BEZIER]);
const AREAS: Shape = List(&Either(&[PAIR, Shape::Table(&AREA)]));

/// A list of keys, each explained by its doc comment.
macro_rules! keys {
    ($($(#[doc = $line:literal])+ $name:literal: $shape:expr,)+) => {
        &[$(Key { name: $name, shape: $shape, help: concat!($($line),+) }),+]
    };
}

pub(super) const FILE: Table = Table {
    name: "file",
    required: &["version", "animations"],
    groups: &[keys! {
        /// The version of the format.
        "version": Whole(1, super::VERSION),
        /// The sprite's own box: width and depth, and height if it has one.
        "size": VECTOR,
        /// Images and how they are cut into cells, by name.
        "sheets": Named(&Shape::Table(&SHEET)),
        /// Keys for every animation and clip that does not have its own.
        "defaults": Shape::Table(&DEFAULTS),
        /// Pieces with their own clock, position and box, by name.
        "parts": Named(&Shape::Table(&PART)),
        /// The animations, by name. The first is the default.
        "animations": Named(&Shape::Table(&ANIMATION)),
    }],
};

const SHEET: Table = Table {
    name: "sheet",
    required: &["image"],
    groups: &[keys! {
        /// The path of the image, from this file.
        "image": Text,
        /// The width and height of a cell. Without it, the whole image is one cell.
        "size": Tuple(&Whole(1, LARGE), 2, 2),
        /// The pixels before the first cell: one number, or x and y.
        "margin": Either(&[INTEGER, PAIR]),
        /// The pixels between cells.
        "spacing": COUNT,
        /// The cells in a row, for frames given by number. By default, as many as fit.
        "columns": Whole(1, LARGE),
        /// The pivot of frames that have no other.
        "pivot": POINT,
    }],
};

const DEFAULTS: Table =
    Table { name: "`defaults` table", required: &[], groups: &[PACE, LOOK, FACINGS] };

const CELLS: &[Key] = keys! {
    /// The frames in order: each a cell's number, its column and row, "none", or a table.
    "frames": List(&Either(&[COUNT, PAIR, Word(&[NONE]), Shape::Table(&FRAME)])),
    /// The cells to skim. Without this or `frames`, the whole sheet is skimmed.
    "include": AREAS,
    /// The cells to leave out of the skim.
    "exclude": AREAS,
    /// The order of the skim: rows or columns, their order, and the order within each.
    "direction": Tuple(&Word(&["row", "col", "forward", "backward", "r", "c", "f", "b"]), 3, 3),
};

const AREA: Table = Table {
    name: "area",
    required: &["x1", "x2", "y1", "y2"],
    groups: &[keys! {
        /// The first column.
        "x1": COUNT,
        /// The last column.
        "x2": COUNT,
        /// The first row.
        "y1": COUNT,
        /// The last row.
        "y2": COUNT,
    }],
};

const FRAME: Table = Table {
    name: "frame",
    required: &[],
    groups: &[
        keys! {
            /// The cell's number, or its column and row. Without this or `rect`, nothing is shown.
            "cell": Either(&[COUNT, PAIR]),
            /// Pixels of the sheet's image in place of a cell: x, y, width and height.
            "rect": RECT,
            /// How many times longer than usual the frame lasts.
            "hold": RATE,
            /// How long the frame lasts.
            "seconds": SECONDS,
        },
        LOOK,
    ],
};

const PACE: &[Key] = keys! {
    /// Frames a second. The default is 10.
    "fps": RATE,
    /// The length of a frame, in place of `fps`.
    "seconds": SECONDS,
    /// How many times longer each frame lasts: a list, or a table by frame counted from 1.
    "timing": Either(&[List(&RATE), Named(&RATE)]),
    /// Whether `timing` starts again when it runs out.
    "periodic": Flag,
    /// What follows the last frame. The default is "loop".
    "repeat": Word(&["loop", "once", "ping-pong"]),
    /// How many frames at the start play only once.
    "intro": COUNT,
};

const LOOK: &[Key] = keys! {
    /// The sheet to take cells from. It may be left out if there is only one.
    "sheet": Text,
    /// Columns and rows that are added to every cell.
    "shift": PAIR,
    /// The point of the cell that lies on the origin. The default is the top left corner.
    "pivot": POINT,
    /// How far the picture is moved.
    "offset": VECTOR,
    /// Whether left and right change places within the cell.
    "flip_x": Flag,
    /// Whether top and bottom change places within the cell.
    "flip_y": Flag,
    /// Opacity.
    "alpha": Number(0.0, 1.0),
    /// Degrees clockwise.
    "angle": NUMBER,
    /// The point of the cell that it turns about. The default is the pivot, else the middle.
    "hinge": POINT,
    /// Whether the picture covers what lies beneath it or adds its light.
    "blend": Word(&["normal", "add"]),
    /// How the picture stands in its part's box, which decides the order of painting.
    "depth": Either(&[Word(&["box", "upright", "flat", NONE]), Shape::Table(&SOLID)]),
};

const SOLID: Table = Table {
    name: "`depth` table",
    required: &["size"],
    groups: &[keys! {
        /// The back, left, bottom corner of the space that the picture fills, from its part.
        "position": VECTOR,
        /// The width, depth and height of that space.
        "size": VECTOR,
        /// How much of the depth is painted with the front face.
        "wall": NUMBER,
        /// Whether the whole picture is front face.
        "upright": Flag,
        /// The share of its height that is added to its base when asking what it stands on.
        "lift": NUMBER,
        /// Whether it is painted over everything else.
        "overlay": Flag,
    }],
};

const PLAY: &[Key] = keys! {
    /// Gradual changes that run once, whatever the frames do.
    "effects": List(&Shape::Table(&EFFECT)),
    /// Whether the layer runs on when the animation changes.
    "world_clock": Flag,
    /// Whether the picture, drawn facing north, turns with the sprite's direction.
    "turns": Flag,
};

const EFFECT: Table = Table {
    name: "effect",
    required: &["seconds"],
    groups: &[keys! {
        /// How far the picture moves.
        "move": VECTOR,
        /// The side through which the picture slides out of its cell.
        "slide": Word(&["top", "right", "bottom", "left"]),
        /// The share of the change at the start. The default is 0.
        "from": NUMBER,
        /// The share of the change at the end. The default is 1.
        "to": NUMBER,
        /// The seconds before it starts.
        "delay": SECONDS,
        /// How long it takes.
        "seconds": SECONDS,
        /// Its pace: a name, or the control points of a cubic Bézier curve.
        "ease": Either(&[Word(&["linear", "ease", "in", "out", "in-out"]), BEZIER]),
    }],
};

const LAYERS: &[Key] = keys! {
    /// Layers that stack, the bottom one first. They inherit the keys beside this one.
    "layers": List(&Shape::Table(&LAYER)),
};

const LAYER: Table = Table {
    name: "layer",
    required: &[],
    groups: &[
        keys! {
            /// A name for people.
            "name": Text,
        },
        CELLS,
        PACE,
        LOOK,
        PLAY,
    ],
};

const VIEWS: &[Key] = keys! {
    /// Keys that differ for a facing, by the name of the facing or of its `view`.
    "views": Named(&Shape::Table(&VIEW)),
};

const VIEW: Table =
    Table { name: "view", required: &[], groups: &[CELLS, PACE, LAYERS, LOOK, PLAY] };

const CLIP: Table =
    Table { name: "clip", required: &[], groups: &[CELLS, PACE, LAYERS, VIEWS, LOOK, PLAY] };

const PART: Table = Table {
    name: "part",
    required: &[],
    groups: &[
        keys! {
            /// Where the part rests: the back, left, bottom corner of its box.
            "position": VECTOR,
            /// Its box: width and depth, and height if it has one.
            "size": BOX,
            /// What the part can play, by name. They inherit the part's keys.
            "clips": Named(&Shape::Table(&CLIP)),
            /// What its box means to a game, such as "hurt".
            "collision": Text,
            /// A name shared by parts that belong together.
            "group": Text,
            /// The shape of its top face, if that is not level.
            "height_shape": Text,
            /// How much wider and deeper the box is on each side in hit tests.
            "padding": POINT,
            /// Whether it keeps its clip and its clock when the animation changes.
            "persistent": Flag,
            /// Whether it shows only in animations that list it.
            "hidden": Flag,
        },
        CELLS,
        PACE,
        LAYERS,
        VIEWS,
        LOOK,
        PLAY,
    ],
};

const FACINGS: &[Key] = keys! {
    /// The directions that look different, by compass point or degrees clockwise from north.
    "facings": Named(&Shape::Table(&FACING)),
};

const SEEN: &[Key] = keys! {
    /// A point of interest, from the middle of the bottom front edge of the sprite's box.
    "anchor": Either(&[VECTOR, Shape::Table(&ANCHOR)]),
    /// Which of their `views` the parts show. The default is the facing's name.
    "view": Text,
};

const ANIMATION: Table = Table {
    name: "animation",
    required: &[],
    groups: &[
        CELLS,
        PACE,
        keys! {
            /// The names of events, by the frame, counted from 0, with which they fire.
            "events": Named(&Either(&[Text, List(&Text)])),
            /// What the parts play and how they move, by name.
            "parts": Named(&Shape::Table(&TRACK)),
            /// The number of frames. The default is that of the animation's longest layer.
            "length": Whole(1, LARGE),
            /// An area that belongs to the picture even where it is empty: x, y, width and height.
            "canvas": RECT,
        },
        FACINGS,
        LAYERS,
        SEEN,
        LOOK,
        PLAY,
    ],
};

const FACING: Table = Table {
    name: "facing",
    required: &[],
    groups: &[
        keys! {
            /// The facing that this one is the mirror image of.
            "mirror": Text,
            /// The first bearing at which it shows. The default is half way to its neighbour.
            "from": Number(-360.0, 360.0),
            /// The last bearing at which its neighbour shows, in place of `from`.
            "after": Number(-360.0, 360.0),
            /// Whether it shows when there is no direction. The default is the one for south.
            "at_rest": Flag,
            /// How parts move in this facing, by name.
            "parts": Named(&Shape::Table(&PATH)),
        },
        CELLS,
        PACE,
        LAYERS,
        SEEN,
        LOOK,
        PLAY,
    ],
};

const MOTION: &[Key] = keys! {
    /// How far it is from its position, where no keyframe says.
    "offset": VECTOR,
    /// Keyframes, in order.
    "keys": List(&Shape::Table(&KEYFRAME)),
    /// The `ease` of keyframes that have none. The default is "linear".
    "ease": EASE,
};

const RESIZE: &[Key] = keys! {
    /// The size of the box from here on, or "none" for no box.
    "size": BOX,
};

const ANCHOR: Table = Table { name: "anchor", required: &[], groups: &[MOTION] };

const PATH: Table = Table { name: "facing's part", required: &[], groups: &[MOTION, RESIZE] };

const TRACK: Table = Table {
    name: "animation's part",
    required: &[],
    groups: &[
        keys! {
            /// The clip to play. The default is the one named as the animation, else the first.
            "play": Text,
            /// Whether the part keeps the clip that it was playing.
            "keep_clip": Flag,
            /// Whether the part's clock starts from zero. It does unless the part is persistent.
            "reset": Flag,
            /// What its box means to a game during this animation.
            "collision": Text,
            /// Whether the part has no picture and no box during this animation.
            "hidden": Flag,
        },
        MOTION,
        RESIZE,
    ],
};

const KEYFRAME: Table = Table {
    name: "keyframe",
    required: &["frame"],
    groups: &[
        keys! {
            /// The frame of the animation, counted from 0.
            "frame": COUNT,
            /// How far it is from its position at that frame.
            "offset": VECTOR,
            /// How it gets there: a name, or the control points of a cubic Bézier curve.
            "ease": EASE,
        },
        RESIZE,
    ],
};
