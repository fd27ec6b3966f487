//! Reading, checking and writing Balatro mods.

mod animations;
mod evaluation;
mod faults;
mod limits;
mod loaders;
mod support;
mod writing;
