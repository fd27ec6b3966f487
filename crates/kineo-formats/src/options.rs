//! What a user can say about an input that the input does not say itself.

use std::path::PathBuf;

use kineo::{Skim, Time, Vec3};

/// How to read an input. The default suits every format that describes itself.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Further places to look for images: the game's folder, other mods, other plug-ins.
    pub with: Vec<PathBuf>,
    /// The image for a definition that names none that can be found.
    pub image: Option<PathBuf>,
    /// The length of a frame, for input that has no timing.
    pub frame_time: Option<Time>,
    /// The size at which a CrossCode sheet without parts is worn; 16 x 16 x 16 if not given.
    pub entity_size: Option<Vec3>,
    /// How to cut a plain sheet.
    pub cut: Cut,
    /// Whether a plain sheet may keep the empty cells at its end, which saves decoding it to find
    /// them. Set it only if the frames go on to be painted: see [`Entry::drop_blank_tail`].
    ///
    /// [`Entry::drop_blank_tail`]: crate::Entry::drop_blank_tail
    pub keep_empty_cells: bool,
    /// Whether to apply every rule, and not only those met while reading.
    pub check: bool,
}

impl Options {
    /// The length of a frame where neither the input, its game nor the user gives one.
    pub const DEFAULT_FRAME_TIME: Time = Time::from_millis(100);
}

/// How to cut a plain sheet into frames.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cut {
    /// The width and height of a cell.
    pub size: Option<(u32, u32)>,
    /// The number of columns and rows, from which the size follows if it is not given.
    pub tiles: Option<(u32, u32)>,
    /// The border before the first cell.
    pub margin: u32,
    /// The gap between cells.
    pub spacing: u32,
    /// An image that is white where the sheet shows.
    pub mask: Option<PathBuf>,
    /// The cells to play. With nothing included, all of them are.
    pub skim: Skim,
}
