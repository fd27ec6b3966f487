//! What a format could not hold.

use std::fmt;

use kineo::Time;

/// A way in which a file differs from the film that it was made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notice {
    /// Partly transparent pixels became opaque or clear.
    SoftAlpha,
    /// There were more colours than a GIF holds, so each became the nearest of one palette.
    Quantised,
    /// Some shots were left out, and their time was given to their neighbours.
    Dropped {
        /// How many.
        shots: usize,
        /// The shortest delay that browsers honour in this format.
        shortest: Time,
    },
}

impl Notice {
    /// How to avoid it on the command line.
    pub fn hint(&self) -> Option<&str> {
        Some(match self {
            Self::SoftAlpha => "write a .webp, or give a --background to blend the edges into",
            Self::Quantised => "a .webp or an .apng keeps every colour",
            Self::Dropped { .. } => "a lower --speed shows every frame",
        })
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SoftAlpha => f.write_str(
                "a GIF has no soft alpha, so partly transparent pixels became opaque or clear",
            ),
            Self::Quantised => {
                f.write_str("the colours were reduced to the 256 that a GIF can hold")
            }
            Self::Dropped { shots, shortest } => write!(
                f,
                "{shots} {} left out, because browsers slow down any shorter than {shortest}",
                if *shots == 1 { "frame was" } else { "frames were" }
            ),
        }
    }
}
