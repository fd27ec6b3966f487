//! One module for each command.

pub(crate) mod check;
pub(crate) mod convert;
pub(crate) mod frames;
pub(crate) mod info;
pub(crate) mod pose;
pub(crate) mod render;
pub(crate) mod shell;
pub(crate) mod view;
