//! Exact time.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul, Rem, Sub};
use std::time::Duration;

/// A moment or a span of time, as a whole number of ticks.
///
/// A tick is fine enough to hold a nanosecond and 1/24, 1/30, 1/60 and 1/144 of a second without
/// rounding, so sums never drift. Arithmetic saturates at zero and at about nine years.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(u64);

impl Time {
    /// The number of ticks in a second.
    pub const TICKS_PER_SECOND: u64 = 63_000_000_000;
    /// No time at all.
    pub const ZERO: Self = Self(0);
    /// One second.
    pub const SECOND: Self = Self(Self::TICKS_PER_SECOND);
    /// The longest time that can be held.
    pub const MAX: Self = Self(u64::MAX);

    /// Exactly `ticks` ticks.
    pub const fn from_ticks(ticks: u64) -> Self {
        Self(ticks)
    }

    /// Exactly `millis` milliseconds.
    pub const fn from_millis(millis: u64) -> Self {
        Self(millis.saturating_mul(Self::TICKS_PER_SECOND / 1000))
    }

    /// The nearest tick to `seconds`, or `None` if that is negative, too long or not a number.
    pub fn from_seconds(seconds: f64) -> Option<Self> {
        let ticks = (seconds * Self::TICKS_PER_SECOND as f64).round();
        (0.0..u64::MAX as f64).contains(&ticks).then_some(Self(ticks as u64))
    }

    /// The length of one frame at `fps` frames a second, or `None` if that is no positive time.
    pub fn per_frame(fps: f64) -> Option<Self> {
        Self::from_seconds(1.0 / fps).filter(|&time| time > Self::ZERO)
    }

    /// This time in ticks.
    pub const fn ticks(self) -> u64 {
        self.0
    }

    /// This time in seconds.
    pub fn seconds(self) -> f64 {
        self.0 as f64 / Self::TICKS_PER_SECOND as f64
    }

    /// The longest time of which both are whole multiples.
    pub fn gcd(self, other: Self) -> Self {
        if other == Self::ZERO { self } else { other.gcd(self % other) }
    }

    /// The shortest time that is a whole multiple of both.
    pub fn lcm(self, other: Self) -> Self {
        other * self.0.checked_div(self.gcd(other).0).unwrap_or(0)
    }
}

impl From<Duration> for Time {
    fn from(duration: Duration) -> Self {
        const TICKS_PER_NANOSECOND: u64 = Time::TICKS_PER_SECOND / 1_000_000_000;
        Self::SECOND * duration.as_secs()
            + Self(u64::from(duration.subsec_nanos()) * TICKS_PER_NANOSECOND)
    }
}

impl Add for Time {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Time {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Time {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Mul<u64> for Time {
    type Output = Self;
    fn mul(self, factor: u64) -> Self {
        Self(self.0.saturating_mul(factor))
    }
}

/// What is left after whole multiples of `other`; all of `self` if `other` is zero.
impl Rem for Time {
    type Output = Self;
    fn rem(self, other: Self) -> Self {
        Self(self.0.checked_rem(other.0).unwrap_or(self.0))
    }
}

impl Sum for Time {
    fn sum<I: Iterator<Item = Self>>(times: I) -> Self {
        times.fold(Self::ZERO, Add::add)
    }
}

/// Seconds to at most four places, as in `0.0333 s`.
impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} s", (self.seconds() * 1e4).round() / 1e4)
    }
}

/// A playback rate, in thousandths so that scaled time stays exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Speed(u32);

impl Speed {
    /// The rate at which an animation was made.
    pub const NORMAL: Self = Self(1000);

    /// The nearest thousandth to `factor`. A negative factor stands still.
    pub fn new(factor: f64) -> Self {
        Self((factor * f64::from(Self::NORMAL.0)).round() as u32)
    }

    /// The rate as a multiple of the normal one.
    pub fn factor(self) -> f64 {
        f64::from(self.0) / f64::from(Self::NORMAL.0)
    }

    /// The rate in thousandths of the normal one.
    pub const fn thousandths(self) -> u32 {
        self.0
    }

    /// The animation time that passes in `step`. `carry` keeps the part of a tick left over.
    pub(crate) fn scale(self, step: Time, carry: &mut u32) -> Time {
        if self == Self::NORMAL {
            return step;
        }
        let scaled = u128::from(step.0) * u128::from(self.0) + u128::from(*carry);
        let unit = u128::from(Self::NORMAL.0);
        *carry = (scaled % unit) as u32;
        Time(u64::try_from(scaled / unit).unwrap_or(u64::MAX))
    }
}

impl Default for Speed {
    fn default() -> Self {
        Self::NORMAL
    }
}
