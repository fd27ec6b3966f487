//! Aseprite's tags: ranges of frames with a direction and a number of passes.

use kineo::{Repeat, ping_pong};

use super::Run;
use crate::limits::FrameBudget;
use crate::{Diagnostic, Place};

/// A named range of frames, and how it plays.
pub(crate) struct Tag {
    pub(crate) name: String,
    /// The first frame and the last, which may not be less than the first.
    pub(crate) range: (usize, usize),
    /// Whether it starts from the last frame.
    pub(crate) reverse: bool,
    /// Whether every other pass goes the opposite way.
    pub(crate) ping_pong: bool,
    /// How often it crosses the range before it stops; 0 for ever.
    pub(crate) passes: usize,
}

impl Tag {
    /// The frames in the order of play, which are charged to `budget` before they are listed.
    pub(crate) fn run(self, budget: &mut FrameBudget, place: &Place) -> Result<Run, Diagnostic> {
        let (from, to) = self.range;
        let length = to - from + 1;
        // The frame at which a ping-pong turns is shown once, and belongs to both passes.
        let turns = self.ping_pong && length > 1;
        let count = match self.passes {
            0 if turns => 2 * (length - 1),
            0 => length,
            passes if turns => passes.saturating_mul(length - 1).saturating_add(1),
            passes => passes.saturating_mul(length),
        };
        budget.charge(count, place)?;

        let mut period: Vec<_> = (from..=to).collect();
        if self.reverse {
            period.reverse();
        }
        if turns {
            period = ping_pong(period);
        }
        let frames = period.into_iter().cycle().take(count).collect();
        Ok(Run { name: self.name, frames, repeat: Repeat::when(self.passes == 0) })
    }
}
