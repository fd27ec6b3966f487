//! Why a piece of the model could not be built.

use std::fmt;

/// A rule of the model that a constructor found broken.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A timeline was given nothing to show.
    NoFrames,
    /// The frame at this index lasts no time.
    ZeroDuration(usize),
    /// A timeline lasts longer than [`Time::MAX`](crate::Time::MAX).
    TooLong,
    /// A loop starts after the last frame.
    LoopOutside {
        /// The frame at which the loop should start.
        from: usize,
        /// The number of frames.
        frames: usize,
    },
    /// A skim selects more cells than its caller allows.
    TooManyCells {
        /// The most that were allowed.
        limit: usize,
    },
    /// A sprite has no animation.
    NoAnimations,
    /// An animation does not fit the parts of its sprite.
    Mismatch {
        /// The animation's name.
        animation: String,
        /// What does not fit.
        problem: &'static str,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoFrames => write!(f, "there are no frames"),
            Self::ZeroDuration(frame) => write!(f, "frame {frame} lasts no time"),
            Self::TooLong => write!(f, "the frames last more than nine years"),
            Self::LoopOutside { from, frames } => {
                write!(f, "the loop starts at frame {from}, but there are only {frames} frames")
            }
            Self::TooManyCells { limit } => write!(f, "the skim selects more than {limit} cells"),
            Self::NoAnimations => write!(f, "there are no animations"),
            Self::Mismatch { animation, problem } => write!(f, "animation `{animation}` {problem}"),
        }
    }
}

impl std::error::Error for Error {}
