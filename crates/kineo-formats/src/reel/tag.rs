//! Aseprite's tags: ranges of frames with a direction and a number of passes.

use std::ops::RangeInclusive;

use kineo::{Repeat, ping_pong};

use super::{Reel, Run, rules};
use crate::limits::FrameBudget;
use crate::{Diagnostic, Place};

/// A named range of frames, and how it plays.
pub(crate) struct Tag {
    pub(crate) name: String,
    pub(crate) from: i64,
    pub(crate) to: i64,
    /// An index into [`Self::DIRECTIONS`]. Any other plays forward.
    pub(crate) direction: usize,
    /// How often it crosses the range before it stops; 0 for ever.
    pub(crate) passes: usize,
    pub(crate) place: Place,
}

impl Tag {
    /// The names that JSON gives the directions, in the order of their numbers in a binary file.
    pub(crate) const DIRECTIONS: [&str; 4] = ["forward", "reverse", "pingpong", "pingpong_reverse"];

    /// The frames in the order of play, which are charged to `budget` before they are listed.
    fn run(
        self,
        range: RangeInclusive<usize>,
        budget: &mut FrameBudget,
    ) -> Result<Run, Diagnostic> {
        let length = range.end() - range.start() + 1;
        // The frame at which a ping-pong turns is shown once, and belongs to both passes.
        let turns = matches!(self.direction, 2 | 3) && length > 1;
        let count = match self.passes {
            0 if turns => 2 * (length - 1),
            0 => length,
            passes if turns => passes.saturating_mul(length - 1).saturating_add(1),
            passes => passes.saturating_mul(length),
        };
        budget.charge(count, &self.place)?;

        let mut period: Vec<_> = range.collect();
        if matches!(self.direction, 1 | 3) {
            period.reverse();
        }
        if turns {
            period = ping_pong(period);
        }
        let frames = period.into_iter().cycle().take(count).collect();
        Ok(Run { name: self.name, frames, repeat: Repeat::when(self.passes == 0) })
    }
}

impl Reel {
    /// Adds a run for each tag that lies within the first `frames` frames, and reports the others.
    pub(crate) fn add_tags(&mut self, tags: Vec<Tag>, frames: usize) -> Result<(), Diagnostic> {
        // The document's budget is charged for the layers that are made from these runs.
        let mut budget = FrameBudget::default();
        for tag in tags {
            let Tag { name, from, to, place, .. } = &tag;
            if 0 <= *from && from <= to && *to < frames as i64 {
                let range = *from as usize..=*to as usize;
                self.runs.push(tag.run(range, &mut budget)?);
                continue;
            }
            let message = format!(
                "tag `{name}` runs from frame {from} to {to}, but the frames are 0 to {}, so it is left out",
                frames.saturating_sub(1)
            );
            let hint = "export every frame once: without --ignore-empty, --tag or a --split option";
            self.diagnostics.push(rules::TAG_OUTSIDE_FRAMES.at(place, message).with_hint(hint));
        }
        Ok(())
    }
}
