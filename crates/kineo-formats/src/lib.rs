//! Reads, checks and writes sprite animations: EV Nova and Kestrel plug-ins, CrossCode sheets,
//! Balatro mods, Aseprite files, atlases, animated images, plain sheets and kineo's own format.
//!
//! Every reader gives the model of the [`kineo`] crate, and every finding is a [`Diagnostic`].
//! Nothing here prints, and no code in a mod is ever run.
//!
//! Loading any of them and drawing a pose:
//!
//! ```
//! # std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))?;
//! let document = kineo_formats::open("examples/kineo/tortoise.kineo.toml", &Default::default())?;
//! let mut player = document.choose(None)?.player(Some("walk"))?;
//! player.advance(kineo::Time::from_millis(250));
//!
//! // A game hands these to its engine, with textures from `document.images.decode(picture.image)`.
//! for kineo::Draw { picture, .. } in player.pose().draws {
//!     println!("{:?} of {} at {:?}", picture.source, document.images.name(picture.image), picture.position);
//! }
//!
//! // Or `kineo-render` paints them.
//! let still = kineo_render::Film::still(&player, &Default::default(), kineo::Time::ZERO)?;
//! let pictures = still.draw(&document.images, &Default::default(), |_, picture| picture)?;
//! assert!(pictures[0].pixels().any(|pixel| pixel[3] == 255));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod animated;
mod aseprite;
mod atlas;
mod balatro;
mod check;
mod crosscode;
mod diagnostic;
mod document;
mod facing;
mod files;
mod images;
mod json;
pub mod limits;
mod lua;
mod native;
mod nova;
mod options;
mod packed;
mod reel;
mod registry;
pub mod rules;
mod sheet;
mod source;
mod write;

pub use diagnostic::{Diagnostic, Finding, Place, Rule, Severity};
pub use document::{Document, Entry, Origin};
pub use facing::{bearing, facings};
pub use files::Location;
pub use images::Images;
pub use json::number as json_number;
pub use options::{Cut, Options};
pub use registry::{Target, all_rules, open, read};
pub use source::Source;
pub use write::{Job, Names, Output, ResourceOptions, file_name};
