//! Reads, checks and writes sprite animations: EV Nova and Kestrel plug-ins, CrossCode sheets,
//! Balatro mods, Aseprite files, atlases, animated images, plain sheets and kineo's own format.
//!
//! Every reader gives the model of the [`kineo`] crate, and every finding is a [`Diagnostic`].
//! Nothing here prints, and no code in a mod is ever run.
#![allow(dead_code, unused_imports)]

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
mod native;
mod nova;
mod options;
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
