//! Why a film could not be made.

use std::{fmt, io};

use crate::SheetError;

/// A failure to record, draw or encode a film.
#[derive(Debug)]
pub enum Error {
    /// An image could not be had. This is the error that [`Sheets`](crate::Sheets) gave.
    Sheet(SheetError),
    /// The job is past a limit, which the text names.
    TooLarge(String),
    /// A switch names an animation that the sprite does not have.
    UnknownAnimation(kineo::UnknownAnimation),
    /// The file could not be compressed or written.
    Output(io::Error),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sheet(error) => error.fmt(f),
            Self::TooLarge(problem) => f.write_str(problem),
            Self::UnknownAnimation(error) => error.fmt(f),
            Self::Output(error) => write!(f, "cannot write the image: {error}"),
        }
    }
}

impl std::error::Error for Error {}

impl From<kineo::UnknownAnimation> for Error {
    fn from(error: kineo::UnknownAnimation) -> Self {
        Self::UnknownAnimation(error)
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}
