//! Playing many copies of one sprite at once.
//!
//! Each member counts down to the end of its frame, in thousandths of a tick so that any [`Speed`]
//! is exact. A tick of the crowd is one pass over the countdowns, and only the members whose frame
//! has ended are looked at further.

use std::sync::Arc;

use crate::player::find;
use crate::{Animation, AnimationKey, Error, Event, Player, Speed, Sprite, Time, UnknownAnimation};

/// The parts of a tick that a countdown counts in.
const UNIT: i64 = Speed::NORMAL.thousandths() as i64;
/// The most that a countdown holds, or loses at once: some twenty hours, in whole ticks.
const LONGEST: i64 = i64::MAX / 2 / UNIT * UNIT;
/// The members that are counted down in one go: one for each bit of a word.
const BATCH: usize = u64::BITS as usize;

/// Many copies of one [`Sprite`], each with its own animation, time and speed, in 16 bytes each.
///
/// A member shows the same frames and raises the same events as a [`Player`] would. It has no queue
/// and no direction, and keeps no count of its loops. Members are numbered from 0, and a method that
/// is given a number which no member has panics.
///
/// ```
/// use kineo::{Crowd, Event, Frame, Layer, Repeat, Speed, Sprite, Time, Timeline};
///
/// let frames = Timeline::even(vec![Frame::default(); 4], Time::from_millis(100), Repeat::LOOP)?;
/// let mut crowd = Crowd::new(Sprite::plain([("walk", vec![Layer::new("", frames)])])?)?;
/// let (_stroller, runner) = (crowd.add("walk")?, crowd.add("walk")?);
/// crowd.set_speed(runner, Speed::new(2.0));
///
/// let mut shown = [0; 2];
/// crowd.advance_with(Time::from_millis(150), |member, _animation, event| {
///     if let Event::Frame(frame) = event {
///         shown[member] = frame;
///     }
/// });
/// assert_eq!(shown, [1, 3]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Crowd {
    sprite: Arc<Sprite>,
    /// For each animation its start, then its beats, then its rest.
    stages: Vec<Stage>,
    /// Where the stages of each animation begin.
    starts: Vec<u32>,
    /// For each member, what is left of its stage. It is over once this is not positive.
    countdowns: Vec<i64>,
    speeds: Vec<Speed>,
    /// For each member, its index into `stages`.
    places: Vec<u32>,
    /// No member has been faster than this.
    fastest: Speed,
}

/// A stretch of an animation: a beat, the instant before the first, or the rest after the last.
#[derive(Clone, Copy, Debug)]
struct Stage {
    animation: u32,
    /// The beat that it shows.
    beat: u32,
    exit: Exit,
}

/// All that a member needs to leave a stage, so that it takes one look-up.
#[derive(Clone, Copy, Debug)]
struct Exit {
    /// The stage that follows, with its length and its beat.
    place: u32,
    length: i64,
    beat: u32,
    loops: bool,
    arrival: Arrival,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Arrival {
    Beat,
    BeatWithEvents,
    End,
    MoreRest,
}

impl Crowd {
    /// A crowd with no members yet. It refuses a sprite with a frame of more than twenty hours.
    pub fn new(sprite: impl Into<Arc<Sprite>>) -> Result<Self, Error> {
        let sprite: Arc<Sprite> = sprite.into();
        let (mut stages, mut starts) = (Vec::new(), Vec::new());
        for (index, animation) in sprite.animations().iter().enumerate() {
            starts.push(stages.len() as u32);
            add_stages(&mut stages, index as u32, animation)?;
        }
        let (countdowns, speeds, places) = Default::default();
        Ok(Self { sprite, stages, starts, countdowns, speeds, places, fastest: Speed::NORMAL })
    }

    /// Adds a member at the start of `animation`, and returns its number.
    pub fn add(&mut self, animation: impl AnimationKey) -> Result<usize, UnknownAnimation> {
        self.places.push(self.starts[find(&self.sprite, animation)?]);
        self.countdowns.push(0);
        self.speeds.push(Speed::NORMAL);
        Ok(self.len() - 1)
    }

    /// Removes a member, and gives its number to the last one, as [`Vec::swap_remove`] does.
    pub fn swap_remove(&mut self, member: usize) {
        self.places.swap_remove(member);
        self.countdowns.swap_remove(member);
        self.speeds.swap_remove(member);
    }

    /// Makes room for `additional` more members, and no more.
    pub fn reserve(&mut self, additional: usize) {
        self.places.reserve_exact(additional);
        self.countdowns.reserve_exact(additional);
        self.speeds.reserve_exact(additional);
    }

    /// The number of members.
    pub fn len(&self) -> usize {
        self.places.len()
    }

    /// Whether there are no members.
    pub fn is_empty(&self) -> bool {
        self.places.is_empty()
    }

    /// Changes a member to `animation`, unless it is playing that already.
    pub fn switch(
        &mut self,
        member: usize,
        animation: impl AnimationKey,
    ) -> Result<(), UnknownAnimation> {
        let animation = find(&self.sprite, animation)?;
        if animation != self.animation(member) {
            self.put(member, animation, Time::ZERO);
        }
        Ok(())
    }

    /// Jumps to `time` from the start of a member's animation. No event fires for the jump.
    pub fn seek(&mut self, member: usize, time: Time) {
        self.put(member, self.animation(member), time);
    }

    /// Sets how fast time passes for a member. A speed of zero pauses it.
    pub fn set_speed(&mut self, member: usize, speed: Speed) {
        self.speeds[member] = speed;
        self.fastest = self.fastest.max(speed);
    }

    /// The index of the animation that a member plays.
    pub fn animation(&self, member: usize) -> usize {
        self.stage(member).animation as usize
    }

    /// The index of a member's beat, which for a plain sprite is its frame.
    pub fn frame(&self, member: usize) -> usize {
        self.stage(member).beat as usize
    }

    /// Whether a member's animation plays once and has ended.
    pub fn is_finished(&self, member: usize) -> bool {
        self.stage(member).exit.arrival == Arrival::MoreRest
    }

    /// The moment of the first pass of its animation at which a member is.
    pub fn time(&self, member: usize) -> Time {
        let left = u64::try_from(self.countdowns[member]).unwrap_or(0).div_ceil(UNIT as u64);
        let left = if self.is_finished(member) { Time::ZERO } else { Time::from_ticks(left) };
        self.end_of_stage(member) - left
    }

    /// Puts `player`, which plays the same sprite, where a member is, to get its pose and boxes.
    pub fn show(&self, member: usize, player: &mut Player) -> Result<(), UnknownAnimation> {
        player.restart(self.animation(member))?;
        player.seek(self.time(member));
        Ok(())
    }

    /// Lets `step` pass. Any split of a step gives the same result, and no frame is stepped through.
    pub fn advance(&mut self, step: impl Into<Time>) {
        self.run(step.into(), |crowd, member| {
            let exit = crowd.stage(member).exit;
            if crowd.countdowns[member] + exit.length > 0 {
                return crowd.leave(member, exit);
            }
            let late = Time::from_ticks((-crowd.countdowns[member] / UNIT) as u64);
            crowd.put(member, crowd.animation(member), crowd.end_of_stage(member) + late);
        });
    }

    /// Lets `step` pass, and tells `listener` of each event with the number of the member and the
    /// index of its animation. The events of each member come in order. Nothing is allocated.
    pub fn advance_with(
        &mut self,
        step: impl Into<Time>,
        mut listener: impl FnMut(usize, usize, Event<'_>),
    ) {
        self.run(step.into(), |crowd, member| {
            loop {
                let Stage { animation, exit, .. } = *crowd.stage(member);
                let (animation, beat) = (animation as usize, exit.beat as usize);
                let mut tell = |event| listener(member, animation, event);
                if exit.loops {
                    tell(Event::Loop);
                }
                match exit.arrival {
                    Arrival::Beat => tell(Event::Frame(beat)),
                    Arrival::BeatWithEvents => {
                        crowd.sprite.animations()[animation].announce(beat, tell)
                    }
                    Arrival::End => tell(Event::End),
                    Arrival::MoreRest => {}
                }
                crowd.leave(member, exit);
                if crowd.countdowns[member] > 0 {
                    break;
                }
            }
        });
    }

    /// Counts down, and has `catch_up` move on each member whose stage is over.
    fn run(&mut self, step: Time, mut catch_up: impl FnMut(&mut Self, usize)) {
        let (mut left, most) =
            (step.ticks(), LONGEST as u64 / u64::from(self.fastest.thousandths()));
        loop {
            let ticks = left.min(most);
            for first in (0..self.len()).step_by(BATCH) {
                let batch = first..self.len().min(first + BATCH);
                let mut due = count_down(
                    &mut self.countdowns[batch.clone()],
                    &self.speeds[batch],
                    ticks as i64,
                );
                while due != 0 {
                    catch_up(self, first + due.trailing_zeros() as usize);
                    due &= due - 1;
                }
            }
            left -= ticks;
            if left == 0 {
                return;
            }
        }
    }

    #[inline]
    fn leave(&mut self, member: usize, exit: Exit) {
        self.places[member] = exit.place;
        self.countdowns[member] += exit.length;
    }

    /// Puts a member at `time` in `animation`. Like a player, it keeps the part of a tick that its
    /// speed left over, and announces the first frame when it is put at the very start.
    fn put(&mut self, member: usize, animation: usize, time: Time) {
        let beats = &self.sprite.animations()[animation].beats;
        let (stage, left) = match beats.remaining(time) {
            _ if time == Time::ZERO => (0, 0),
            Some(left) => (1 + beats.index_at(time), left.ticks() as i64 * UNIT),
            None => (1 + beats.items().len(), LONGEST),
        };
        self.places[member] = self.starts[animation] + stage as u32;
        self.countdowns[member] = left - (-self.countdowns[member]).rem_euclid(UNIT);
    }

    #[inline]
    fn stage(&self, member: usize) -> &Stage {
        &self.stages[self.places[member] as usize]
    }

    fn end_of_stage(&self, member: usize) -> Time {
        let animation = self.animation(member);
        let beats = &self.sprite.animations()[animation].beats;
        beats
            .start(beats.items().len().min((self.places[member] - self.starts[animation]) as usize))
    }
}

/// Returns a bit for each countdown that `ticks` bring to an end. Which those are is as good as
/// random, so it takes no branch on that.
#[inline]
fn count_down(countdowns: &mut [i64], speeds: &[Speed], ticks: i64) -> u64 {
    let last_lowest = countdowns.iter_mut().zip(speeds).fold(0, |due: u64, (countdown, speed)| {
        *countdown -= ticks * i64::from(speed.thousandths());
        due << 1 | u64::from(*countdown <= 0)
    });
    last_lowest.reverse_bits() >> (BATCH - speeds.len())
}

fn add_stages(stages: &mut Vec<Stage>, index: u32, animation: &Animation) -> Result<(), Error> {
    let beats = &animation.beats;
    if beats.iter().any(|(_, time)| time.ticks() > (LONGEST / UNIT) as u64) {
        let problem = "has a frame of more than twenty hours, which is too long for a crowd";
        return Err(Error::Mismatch { animation: animation.name.clone(), problem });
    }
    let (first, count) = (stages.len() as u32 + 1, beats.items().len());
    let to_beat = |beat: usize, loops| Exit {
        place: first + beat as u32,
        length: (beats.start(beat + 1) - beats.start(beat)).ticks() as i64 * UNIT,
        beat: beat as u32,
        loops,
        arrival: if beats.items()[beat].events.is_empty() {
            Arrival::Beat
        } else {
            Arrival::BeatWithEvents
        },
    };
    let to_rest = |arrival| Exit {
        place: first + count as u32,
        length: LONGEST,
        beat: 0,
        loops: false,
        arrival,
    };
    let stage = |beat: usize, exit| Stage { animation: index, beat: beat as u32, exit };

    stages.push(stage(0, to_beat(0, false)));
    stages.extend((0..count).map(|beat| {
        stage(
            beat,
            beats.after(beat).map_or(to_rest(Arrival::End), |next| to_beat(next, next <= beat)),
        )
    }));
    stages.push(stage(count - 1, to_rest(Arrival::MoreRest)));
    Ok(())
}
