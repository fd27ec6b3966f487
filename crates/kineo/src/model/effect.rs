//! Changes that happen gradually, whatever the frames do.

use crate::round_half_up;
use crate::{Easing, Picture, Solid, Time, Vec3};

/// An edge of a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The top edge.
    Top,
    /// The right edge.
    Right,
    /// The bottom edge.
    Bottom,
    /// The left edge.
    Left,
}

/// What an effect does to a picture at an amount of 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    /// Moves it this far.
    Move(Vec3),
    /// Slides it wholly out through one side of its rectangle, cutting off what has left.
    Slide(Side),
}

/// A change that runs once, from the start of its layer's clock, and then stays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effect {
    /// What changes.
    pub change: Change,
    /// The amount of the change at the start.
    pub from: f64,
    /// The amount of the change at the end.
    pub to: f64,
    /// How long the effect does nothing at all.
    pub delay: Time,
    /// How long it takes after the delay.
    pub duration: Time,
    /// Its pace.
    pub easing: Easing,
}

impl Effect {
    /// When it stops changing.
    pub fn end(&self) -> Time {
        self.delay + self.duration
    }

    pub(crate) fn apply(&self, clock: Time, picture: &mut Picture, solid: &mut Solid) {
        if clock < self.delay {
            return;
        }
        let progress = (clock - self.delay).seconds() / self.duration.seconds();
        let amount = self.from + (self.to - self.from) * self.easing.at(progress.min(1.0));
        match self.change {
            Change::Move(distance) => {
                picture.position = picture.position + (distance * amount).project();
                solid.position = solid.position + distance * amount;
            }
            Change::Slide(side) => slide(side, amount, picture, solid),
        }
    }
}

fn slide(side: Side, amount: f64, picture: &mut Picture, solid: &mut Solid) {
    let source = &mut picture.source;
    let extent = match side {
        Side::Left | Side::Right => &mut source.width,
        Side::Top | Side::Bottom => &mut source.height,
    };
    let cut = round_half_up(amount * f64::from(*extent));
    *extent = (f64::from(*extent) - cut) as u32;

    // A vertical slide uses up the top face before the front one.
    let depth = cut.min(solid.size.y);
    let height = cut - depth;
    let (shrink, shift) = match side {
        Side::Left => (Vec3::new(cut, 0.0, 0.0), Vec3::ZERO),
        Side::Right => (Vec3::new(cut, 0.0, 0.0), Vec3::new(cut, 0.0, 0.0)),
        Side::Top => (Vec3::new(0.0, depth, height), Vec3::new(0.0, 0.0, height)),
        Side::Bottom => {
            let forward = if height > 0.0 { -depth } else { depth };
            (Vec3::new(0.0, depth, height), Vec3::new(0.0, forward, 0.0))
        }
    };
    match side {
        Side::Left => source.x = source.x.saturating_add(cut as i32),
        Side::Top => source.y = source.y.saturating_add(cut as i32),
        Side::Right | Side::Bottom => {}
    }
    solid.size = solid.size - shrink;
    solid.position = solid.position + shift;
    picture.position = picture.position + (shift - Vec3::new(0.0, 0.0, shrink.z)).project();
}
