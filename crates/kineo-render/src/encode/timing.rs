//! Fitting exact durations to the delays that a format can store and browsers will honour.

use std::ops::RangeInclusive;

use kineo::Time;

use super::{Format, Notice};
use crate::{Error, MAX_SHOTS, Shot};

/// The finest unit of an APNG's delays. A finer one would split frames of a few seconds.
const FINEST_RATE: u64 = 10_000;

/// A shot that is stored, and for how many units it is shown.
pub(super) struct Cue {
    pub(super) shot: usize,
    pub(super) delay: u32,
}

/// When each shot of a film is shown.
pub(super) struct Timing {
    /// How many units of delay make a second.
    pub(super) rate: u64,
    /// The delays that the format can store and browsers honour.
    pub(super) delays: RangeInclusive<u32>,
    pub(super) cues: Vec<Cue>,
    /// Whether some shot does not end at its own time, rounded.
    pub(super) adjusted: bool,
    pub(super) notice: Option<Notice>,
}

impl Timing {
    /// Rounds the running total, so that errors never add up.
    ///
    /// A shot that is too short is lengthened at the cost of those after it, and one whose time has
    /// been used up in that way is left out. The last always stays, since a film may rest on it.
    pub(super) fn new(shots: &[Shot], format: Format) -> Result<Self, Error> {
        let mut now = Time::ZERO;
        let mut ends = Vec::new();
        for shot in shots {
            now += shot.duration;
            ends.push(now);
        }
        let (rate, longest) = match format {
            Format::Gif => (100, 0xffff),
            Format::Apng => (exact_rate(&ends), 0xffff),
            Format::WebP => (1000, 0xff_ffff),
        };
        // Browsers show a delay of 10 ms or less for 100 ms.
        let shortest = (rate * 11).div_ceil(1000);
        let total = if shots.len() == 1 { units(now, rate).min(longest) } else { units(now, rate) };
        if total / longest > MAX_SHOTS as u64 {
            return Err(Error::TooLarge(format!(
                "{now} is more than this format's delays can fill"
            )));
        }

        let (mut cues, mut clock, mut dropped, mut adjusted) = (Vec::<Cue>::new(), 0, 0, false);
        for (shot, &end) in ends.iter().enumerate() {
            let due = units(end, rate);
            let end = match shot + 1 == shots.len() {
                true => total.max(clock + shortest),
                false => due.max(clock + shortest).min(total.saturating_sub(shortest)),
            };
            adjusted |= end != due || end < clock + shortest;
            if shot + 1 < shots.len() && (due <= clock || end < clock + shortest) {
                let shown = cues.last().map(|cue| &shots[cue.shot].pose);
                dropped += usize::from(shown != Some(&shots[shot].pose));
                continue;
            }
            for pieces in (1..=(end - clock).div_ceil(longest)).rev() {
                let delay = (end - clock) / pieces;
                cues.push(Cue { shot, delay: delay as u32 });
                clock += delay;
            }
        }
        let delays = shortest as u32..=longest as u32;
        let shortest = Time::from_millis(if format == Format::Gif { 20 } else { 11 });
        let notice = (dropped > 0).then_some(Notice::Dropped { shots: dropped, shortest });
        Ok(Self { adjusted, rate, delays, cues, notice })
    }
}

/// `time` in the nearest whole number of units.
fn units(time: Time, rate: u64) -> u64 {
    let second = u128::from(Time::TICKS_PER_SECOND);
    ((u128::from(time.ticks()) * u128::from(rate) + second / 2) / second) as u64
}

/// The lowest rate of at least 100 at which every moment is within a microsecond of a whole unit.
fn exact_rate(moments: &[Time]) -> u64 {
    let fits = |&rate: &u64| {
        let error = |moment: &Time| moment.seconds() - units(*moment, rate) as f64 / rate as f64;
        moments.iter().all(|moment| error(moment).abs() < 1e-6)
    };
    (100..FINEST_RATE).find(fits).unwrap_or(FINEST_RATE)
}
