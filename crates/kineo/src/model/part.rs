//! The pieces of a sprite.

use crate::{Layer, Vec2};

/// A piece of a sprite with its own clock, position and box. A plain sprite has one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Part {
    /// Its name, which is empty for the only part of a plain sprite.
    pub name: String,
    /// What it can play. It holds the first until an animation chooses another.
    /// A part that is only a box has none.
    pub clips: Vec<Clip>,
    /// Whether its clock runs on even through [`Player::restart`](crate::Player::restart).
    pub persistent: bool,
    /// What its box means to a game.
    pub body: Body,
}

/// Layers that a part plays on one clock.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Clip {
    /// Its name within the part.
    pub name: String,
    /// The layers, bottom first, for each way that the clip can be seen: by direction, or plain
    /// and mirrored. A [`Facing`](crate::Facing) picks one.
    pub views: Vec<Vec<Layer>>,
}

impl Clip {
    /// The layers of one view. A clip with a single view looks the same from every side, and a
    /// view that a clip with several lacks shows nothing.
    pub fn layers(&self, view: usize) -> &[Layer] {
        match self.views.as_slice() {
            [only] => only,
            views => views.get(view).map_or(&[], Vec::as_slice),
        }
    }
}

/// The properties of a part's box. The names mean whatever the game wants them to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Body {
    /// The kind of collision, such as `BLOCK` or `hurt`.
    pub collision: String,
    /// A name shared by parts that belong together.
    pub group: Option<String>,
    /// The shape of the top face, if it is not level.
    pub height_shape: Option<String>,
    /// How much wider and deeper the box is on each side in hit tests.
    pub padding: Vec2,
}
