//! Plain sheets, numbered frames, animated images, Aseprite files and atlases.

mod animated;
mod aseprite;
mod atlas_read;
mod atlas_write;
mod folders;
mod png_kinds;
mod sheets;
mod support;
