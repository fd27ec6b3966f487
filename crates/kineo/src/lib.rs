//! Exact, engine-independent playback of sprite-sheet animations.
//!
//! Describe a [`Sprite`], give it to a [`Player`], tell the player how much time has passed, and
//! paint its [`Pose`]. The crate does no I/O, reads no clock and has no dependencies.
//!
//! ```
//! use kineo::{Cell, Frame, Grid, ImageId, Layer, Picture, Player, Repeat, Sprite, Time, Timeline};
//!
//! let grid = Grid::new(32, 32);
//! let cell = |x| Frame::from(Picture::new(ImageId(0), grid.rect(Cell::new(x, 0))));
//! let frames = Timeline::even((0..4).map(cell), Time::from_millis(100), Repeat::LOOP)?;
//! let sprite = Sprite::plain([("walk", vec![Layer::new("body", frames)])])?;
//!
//! let mut player = Player::new(sprite);
//! player.advance(Time::from_millis(250));
//! assert_eq!(player.pose().draws[0].picture.source, grid.rect(Cell::new(2, 0)));
//! # Ok::<(), kineo::Error>(())
//! ```

mod compass;
mod easing;
mod error;
mod geometry;
mod grid;
mod model;
mod player;
mod skim;
mod time;
mod timeline;

pub use compass::{Compass, Sector};
pub use easing::Easing;
pub use error::Error;
pub use geometry::{Rect, Vec2, Vec3};
pub use grid::{Cell, Grid};
pub use model::{
    Animation, Beat, Blend, Body, Change, Clip, Effect, Facing, Frame, ImageId, Layer, LayerId,
    Part, Picture, Placement, Side, Solid, Sprite, Track,
};
pub use player::{
    AnimationKey, Cycle, Draw, Event, PartBox, Player, Playing, Pose, UnknownAnimation,
};
pub use skim::{Area, Direction, Skim, Timing};
pub use time::{Speed, Time};
pub use timeline::{Repeat, Timeline, ping_pong};
