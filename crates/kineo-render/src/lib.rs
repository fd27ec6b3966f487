//! Turns kineo poses into pixels and animated images.
//!
//! A [`Film`] is a list of poses with their durations, recorded from a [`kineo::Player`].
//! [`Film::draw`] paints it with pixels from any [`Sheets`]. With the `encode` feature,
//! `Film::encode` stores it as a GIF, an APNG or a lossless WebP.
//!
//! ```
//! use image::{Rgba, RgbaImage};
//! use kineo_render::{Film, Look};
//!
//! let film = Film::of_image(2, 1);
//! let sheets = vec![RgbaImage::from_pixel(2, 1, Rgba([255, 0, 0, 255]))];
//! let look = Look { scale: 3, ..Look::default() };
//! let sizes = film.draw(&sheets, &look, |_, picture| picture.dimensions())?;
//! assert_eq!(sizes, [(6, 3)]);
//! # Ok::<(), kineo_render::Error>(())
//! ```

// Drawing and encoding share their machinery, of which drawing alone leaves a little unused.
#![cfg_attr(not(feature = "encode"), allow(dead_code))]

mod conveyor;
#[cfg(feature = "encode")]
mod encode;
mod error;
mod film;
mod overlay;
mod paint;
mod raster;
mod reel;
mod sheets;
mod stage;

#[cfg(feature = "encode")]
pub use encode::{Effort, Encoded, Encoding, Format, Notice, Spooled};
pub use error::Error;
pub use film::{Film, LONGEST_PERIOD, MAX_DRAWS, MAX_SHOTS, Script, Shot, Switch};
pub use overlay::collision_colour;
pub use reel::MAX_SHEET_PIXELS;
pub use sheets::{Rows, SheetError, Sheets};
pub use stage::{Look, MAX_CANVAS_PIXELS, MAX_FILM_PIXELS};
