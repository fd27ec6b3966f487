//! What an Aseprite file says about its pixels, which stay packed in its bytes.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::Arc;

use crate::Location;

/// Straight RGBA.
pub(super) type Colour = [u8; 4];

/// The colours that a pixel of one byte can name.
pub(super) type Palette = [Colour; 256];

/// All that is needed to draw the frames of a file.
pub(super) struct Art {
    pub(super) file: Location,
    pub(super) bytes: Vec<u8>,
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) depth: Depth,
    pub(super) pixel_ratio: (u8, u8),
    /// Bottom first, with each group before its children.
    pub(super) layers: Vec<Layer>,
    pub(super) frames: Vec<Frame>,
    pub(super) tilesets: HashMap<u32, Tileset>,
}

/// How a pixel is stored.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Depth {
    Rgba,
    /// A value and an alpha.
    Grey,
    /// An index into the palette, of which one is see-through on all but the background layer.
    Indexed {
        transparent: u8,
    },
}

impl Depth {
    pub(super) fn bytes(self) -> usize {
        match self {
            Self::Rgba => 4,
            Self::Grey => 2,
            Self::Indexed { .. } => 1,
        }
    }
}

pub(super) struct Layer {
    /// Whether it is drawn: it and all its groups are visible, and it is no reference layer.
    pub(super) shown: bool,
    pub(super) background: bool,
    pub(super) opacity: u8,
    /// The number of its blend mode.
    pub(super) mode: u16,
    /// The group that it is flattened into, in files that blend each group as one image.
    pub(super) group: Option<usize>,
    /// The id of its tileset, if it is a tilemap.
    pub(super) tileset: Option<u32>,
}

pub(super) struct Frame {
    pub(super) millis: u16,
    pub(super) palette: Arc<Palette>,
    /// By the index of their layer. Only layers that are shown have any.
    pub(super) cels: BTreeMap<usize, Cel>,
}

/// What one layer shows in one frame.
#[derive(Clone)]
pub(super) struct Cel {
    pub(super) corner: (i32, i32),
    /// In pixels, or in tiles if it has `masks`.
    pub(super) size: (u32, u32),
    pub(super) opacity: u8,
    /// How many layers it moves up in this frame.
    pub(super) z_index: i16,
    pub(super) data: Packed,
    pub(super) masks: Option<TileMasks>,
}

/// Some bytes of the file.
#[derive(Clone)]
pub(super) enum Packed {
    Raw(Range<usize>),
    Zlib(Range<usize>),
}

/// The meaning of the bits in each entry of a tilemap.
#[derive(Clone, Copy)]
pub(super) struct TileMasks {
    pub(super) index: u32,
    pub(super) flip_x: u32,
    pub(super) flip_y: u32,
    pub(super) diagonal: u32,
}

/// Tiles of one size, stored as an image that is one tile wide.
pub(super) struct Tileset {
    pub(super) name: String,
    pub(super) tile_size: (u32, u32),
    pub(super) count: u32,
    /// `None` if the tiles are kept in another file.
    pub(super) data: Option<Packed>,
}
