//! When the picture changes, and when it starts to repeat.

use crate::{Effect, Player, Time, Timeline};

/// How often a running effect is sampled: the highest rate that every image format can play.
const EFFECT_STEP: Time = Time::from_millis(20);

/// How the picture of a player repeats, measured from the start of its animation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cycle {
    /// The longest intro before a loop.
    pub intro: Time,
    /// When all that happens only once is over.
    pub settled: Time,
    /// The shortest time after which all loops are in step again. Zero if nothing loops.
    pub period: Time,
    /// The longest first pass of a layer that moves, or of the animation itself.
    pub longest: Time,
}

impl Cycle {
    /// The shortest time that shows everything and then ends where the loops start again.
    pub fn seamless(&self) -> Time {
        if self.period == Time::ZERO {
            return self.settled.max(self.longest);
        }
        let passes = (self.settled - self.intro).ticks().div_ceil(self.period.ticks());
        self.intro + self.period * passes.max(1)
    }

    fn include<T>(&mut self, timeline: &Timeline<T>) {
        self.longest = self.longest.max(timeline.duration());
        match timeline.period() {
            _ if timeline.items().len() == 1 => {}
            None => self.settled = self.settled.max(timeline.duration()),
            Some(period) => {
                self.intro = self.intro.max(timeline.duration() - period);
                self.period =
                    if self.period == Time::ZERO { period } else { self.period.lcm(period) };
            }
        }
    }
}

impl Player {
    /// How the current animation repeats in the current facing.
    pub fn cycle(&self) -> Cycle {
        let mut cycle = Cycle::default();
        for playing in self.layers() {
            if playing.layer.frames.items().len() > 1 {
                cycle.include(&playing.layer.frames);
            }
            let ends = playing.layer.effects.iter().map(Effect::end);
            cycle.settled = ends.fold(cycle.settled, Time::max);
        }
        if self.moves() || cycle.longest == Time::ZERO {
            cycle.include(&self.animation().beats);
        }
        cycle
    }

    /// How much animation time must pass before a frame changes or a part moves; `None` if that
    /// never happens. The queue and the speed are not taken into account.
    pub fn until_change(&self) -> Option<Time> {
        let beat = self.moves().then(|| until_next(&self.animation().beats, self.clock));
        let layers = self.layers().flat_map(|playing| {
            let effects = playing.layer.effects.iter();
            let steps = effects.map(move |effect| until_step(effect, playing.clock));
            steps.chain([until_next(&playing.layer.frames, playing.clock)])
        });
        layers.chain(beat).flatten().min()
    }

    /// Whether the beats do anything that the layers do not.
    fn moves(&self) -> bool {
        let facing = self.facing();
        facing.anchors.len() > 1 || facing.paths.iter().any(|path| path.len() > 1)
    }
}

fn until_next<T>(timeline: &Timeline<T>, clock: Time) -> Option<Time> {
    timeline.after(timeline.index_at(clock)).filter(|_| timeline.items().len() > 1)?;
    timeline.remaining(clock)
}

fn until_step(effect: &Effect, clock: Time) -> Option<Time> {
    if clock < effect.delay {
        return Some(effect.delay - clock);
    }
    (clock < effect.end()).then(|| (EFFECT_STEP - clock % EFFECT_STEP).min(effect.end() - clock))
}
