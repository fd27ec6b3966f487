//! What every format is read into.
//!
//! The pieces are open structs that a reader fills in. [`Sprite::new`] checks that they fit
//! together, after which playing cannot fail.

mod animation;
mod effect;
mod layer;
mod part;
mod sprite;

pub use animation::{Animation, Beat, Facing, Placement, Track};
pub use effect::{Change, Effect, Side};
pub use layer::{Blend, Frame, ImageId, Layer, Picture, Solid};
pub use part::{Body, Clip, Part};
pub use sprite::{LayerId, Sprite};
