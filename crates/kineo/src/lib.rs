//! Exact, engine-independent playback of sprite-sheet animations.
//!
//! Describe a [`Sprite`], give it to a [`Player`], tell the player how much time has passed, and
//! paint its [`Pose`]. The crate does no I/O, reads no clock and has no dependencies.
//!
//! ```
//! use kineo::{Cell, Event, Frame, Grid, ImageId, Layer, Picture, Player, Repeat, Sprite, Time, Timeline};
//!
//! // Two animations of four frames, from two rows of a sheet of 32 x 32 cells.
//! let grid = Grid::new(32, 32);
//! let row = |y, repeat| {
//!     let cells = (0..4).map(|x| Frame::from(Picture::new(ImageId(0), grid.rect(Cell::new(x, y)))));
//!     Timeline::even(cells, Time::from_millis(100), repeat).map(|frames| vec![Layer::new("", frames)])
//! };
//! let sprite = Sprite::plain([("walk", row(0, Repeat::LOOP)?), ("jump", row(1, Repeat::Once)?)])?;
//!
//! let mut player = Player::new(sprite);
//! player.switch("jump")?;
//! player.queue("walk")?;
//!
//! // On each tick of the game. However long the step, every event fires once and in order.
//! let mut landed = false;
//! player.advance_with(std::time::Duration::from_millis(650), |_, event| landed |= event == Event::End);
//! assert!(landed);
//!
//! // What was left of the step after the jump has gone to the walk.
//! let pose = player.pose();
//! assert_eq!(pose.draws[0].picture.source, grid.rect(Cell::new(2, 0)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | load a `*.kineo.toml`, an Aseprite file or a mod | the `kineo-formats` crate, or `bevy_kineo` |
//! | pause, change speed, jump or turn | [`Player::pause`], [`Player::set_speed`], [`Player::seek`], [`Player::face`] |
//! | draw without allocating | [`Player::pose_into`] |
//! | test for hits | [`Pose::hits`], [`PartBox::touches`], [`Player::collision`] |
//! | choose cells, or go there and back | [`Skim`], [`ping_pong`] |
//! | play a hundred thousand at once | [`Crowd`] |

mod compass;
mod crowd;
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
pub use crowd::Crowd;
pub use easing::Easing;
pub use error::Error;
pub use geometry::{Rect, Vec2, Vec3, round_half_up};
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
