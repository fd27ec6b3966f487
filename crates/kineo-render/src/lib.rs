//! Turns kineo poses into pixels and animated images.
//!
//! A [`Film`] is a list of poses with their durations, recorded from a [`kineo::Player`].
//! [`Film::draw`] paints it with pixels from any [`Sheets`].

#[cfg(feature = "encode")]
mod encode;
mod error;
mod film;
mod overlay;
mod paint;
mod sheets;

#[cfg(feature = "encode")]
pub use encode::{Effort, Encoded, Encoding, Format, Notice};
pub use error::Error;
pub use film::{Film, LONGEST_PERIOD, MAX_SHOTS, Script, Shot, Switch};
pub use overlay::collision_colour;
pub use paint::{Look, MAX_CANVAS_PIXELS};
pub use sheets::{Rows, SheetError, Sheets};
