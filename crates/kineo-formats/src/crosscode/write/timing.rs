//! The game has one length for all the frames of a layer, so longer ones are repeated.

use kineo::{Repeat, Time, Timeline};

use super::Writer;

/// One frame of the game, which cannot show anything for less.
const GAME_FRAME: Time = Time::from_ticks(Time::TICKS_PER_SECOND / 60);
/// A pace that is used for the sake of being exact is no finer than this, the unit of a GIF.
const FINEST: Time = Time::from_millis(10);
/// Repeating makes no list longer than this.
const MOST_STEPS: u64 = 10_000;

/// A timeline at an even pace.
pub(super) struct Pace {
    pub(super) time: Time,
    pub(super) repeat: bool,
    /// For each step, the index of the item that it shows. There is at least one.
    pub(super) items: Vec<usize>,
}

impl Writer<'_> {
    /// Evens out `timeline`, which belongs to the animation or the clip `name`.
    pub(super) fn pace<T>(&mut self, timeline: &Timeline<T>, name: &str) -> Pace {
        let (pace, error) = even(timeline);
        if error > Time::ZERO {
            let time = pace.time;
            self.lose(format!(
                "the timing of `{name}` is rounded to steps of {time}, by up to {error}"
            ));
        }
        let dropped = timeline.items().len() - pace.items.chunk_by(usize::eq).count();
        if dropped > 0 {
            let frames = if dropped == 1 { "frame that is" } else { "frames that are" };
            self.lose(format!(
                "`{name}` drops {dropped} {frames} shorter than a step of {}",
                pace.time
            ));
        }
        if matches!(timeline.repeat(), Repeat::From(1..)) {
            self.lose(format!("the intro of `{name}` plays again on every loop"));
        }
        pace
    }
}

/// The timeline at an even pace, and how far that moves a change of frame at most.
fn even<T>(timeline: &Timeline<T>) -> (Pace, Time) {
    let (count, total) = (timeline.items().len(), timeline.duration().ticks());
    let exact = timeline.iter().fold(Time::ZERO, |common, (_, time)| common.gcd(time));
    let steps = total / exact.ticks();
    let time = match steps == count as u64 || (exact >= FINEST && steps <= MOST_STEPS) {
        true => exact,
        false => GAME_FRAME * total.div_ceil(GAME_FRAME.ticks() * MOST_STEPS),
    };
    let (mut items, mut error) = (Vec::new(), Time::ZERO);
    for index in 0..count {
        let end = timeline.start(index + 1);
        let steps = end.ticks().saturating_add(time.ticks() / 2) / time.ticks();
        items.resize(steps.max(1) as usize, index);
        let rounded = time * items.len() as u64;
        error = error.max(rounded - end).max(end - rounded);
    }
    (Pace { time, repeat: timeline.repeat().loops(), items }, error)
}
