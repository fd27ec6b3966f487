//! Letting time pass, and the events that it raises.

use crate::{Animation, Player, Time};

/// Something that happened while time passed. Each fires once, in order, at any tick rate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event<'a> {
    /// The frame at this index began. For a sprite with parts it is a beat of the animation.
    Frame(usize),
    /// A frame that carries this name began. It follows that frame's [`Event::Frame`].
    Named(&'a str),
    /// The animation went back to the start of its loop. The frame's own events follow.
    Loop,
    /// The animation ended, or handed over to the next in the queue.
    End,
}

impl Animation {
    /// Tells `listener` of the events with which `beat` begins.
    pub(crate) fn announce<'a>(&'a self, beat: usize, mut listener: impl FnMut(Event<'a>)) {
        listener(Event::Frame(beat));
        self.beats.items()[beat].events.iter().for_each(|name| listener(Event::Named(name)));
    }
}

impl Player {
    /// Lets `step` pass. Any split of a step gives the same result, and a long one is no slower.
    pub fn advance(&mut self, step: impl Into<Time>) {
        self.run(step.into(), |_, _, _| {});
    }

    /// Lets `step` pass, and tells `listener` of each event with the animation that raised it.
    pub fn advance_with(
        &mut self,
        step: impl Into<Time>,
        mut listener: impl FnMut(&Animation, Event<'_>),
    ) {
        self.run(step.into(), |player, until, handing_over| {
            let animation = player.animation();
            player.report(until, handing_over, |event| listener(animation, event));
        });
    }

    /// Moves through the queue, showing `watch` each stretch of one animation before it passes:
    /// the time at which the stretch ends, and whether the next animation starts there.
    fn run(&mut self, step: Time, mut watch: impl FnMut(&Self, Time, bool)) {
        if self.paused {
            return;
        }
        let mut left = self.speed.scale(step, &mut self.carry);
        while let Some(&next) = self.queue.front() {
            let beats = &self.animation().beats;
            let rest_of_pass = beats.duration() - beats.wrap(self.clock);
            if left < rest_of_pass {
                break;
            }
            watch(self, self.clock + rest_of_pass, true);
            self.clock += rest_of_pass;
            left = left - rest_of_pass;
            self.queue.pop_front();
            self.start(next, false);
        }
        watch(self, self.clock + left, false);
        self.clock += left;
        self.unannounced = false;
    }

    /// Reports the events after the present moment, up to and including `until`.
    fn report(&self, until: Time, handing_over: bool, mut listener: impl FnMut(Event<'_>)) {
        let beats = &self.animation().beats;
        if self.unannounced {
            self.animation().announce(0, &mut listener);
        }
        let mut now = self.clock;
        while let Some(wait) = beats.remaining(now).filter(|&wait| wait <= until - now) {
            let beat = beats.index_at(now);
            now += wait;
            let Some(next) = beats.after(beat).filter(|_| !handing_over || now < until) else {
                return listener(Event::End);
            };
            if next <= beat {
                listener(Event::Loop);
            }
            self.animation().announce(next, &mut listener);
        }
    }
}
