//! Reduces each picture to what differs from the screen, for all three formats.
//!
//! What is on the screen depends on how the frame before is disposed of, so a frame is held back
//! until the next picture shows which disposal leaves the least to draw.

use std::iter::zip;
use std::ops::RangeInclusive;
use std::sync::Arc;

use kineo::Rect;

use super::patch::Patch;
use crate::raster::{Pixel, Raster};

/// What happens to the area of a frame after it has been shown. The numbers are APNG's.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Disposal {
    Keep,
    Clear,
    /// It goes back to what was there before the frame.
    Restore,
}

/// What the frames of a file can do.
#[derive(Clone, Copy)]
pub(super) struct Abilities {
    /// The first is `Keep`, and earlier ones win ties.
    pub(super) disposals: &'static [Disposal],
    /// Whether a frame's clear pixels can replace what is on the screen.
    pub(super) erases: bool,
    /// Whether a frame's clear pixels can leave what is on the screen.
    pub(super) blends: bool,
    /// Whether that holds also for a frame that fills the canvas and is cleared afterwards.
    pub(super) blends_before_wipe: bool,
    /// Whether a picture may be shown as two frames. A GIF is spared that, since it can restore and
    /// its short delays are the least portable.
    pub(super) splits: bool,
    /// Whether the first frame of several may be smaller than the canvas.
    pub(super) crops_first: bool,
    /// What the left and top of a frame must be a multiple of.
    pub(super) alignment: i32,
}

impl Abilities {
    /// What is left when no pixel is clear: each frame replaces its area.
    pub(super) fn without_transparency(self) -> Self {
        let disposals = &[Disposal::Keep];
        Self { disposals, erases: true, blends: false, splits: false, crops_first: false, ..self }
    }
}

/// Where two pictures differ.
struct Change {
    /// Around every pixel that differs.
    area: Rect,
    /// Around those that become clear.
    holes: Rect,
}

impl Change {
    fn between<P: Pixel>(old: &Raster<P>, new: &Raster<P>) -> Self {
        const DIFFERS: u8 = 1;
        const HOLE: u8 = 2;
        let (mut columns, mut rows) = (vec![0; new.width], vec![0; new.height()]);
        let pairs = zip(old.pixels.chunks_exact(old.width), new.pixels.chunks_exact(new.width));
        for (row, (old, new)) in zip(&mut rows, pairs).filter(|(_, (old, new))| old != new) {
            let mut all = 0;
            for (column, (&old, &new)) in zip(&mut columns, zip(old, new)) {
                let kind = if new == P::default() { DIFFERS | HOLE } else { DIFFERS };
                let flags = if old == new { 0 } else { kind };
                *column |= flags;
                all |= flags;
            }
            *row = all;
        }
        let around = |flag: u8| {
            let extent = |line: &[u8]| {
                let first = line.iter().position(|flags| flags & flag != 0)?;
                let last = line.iter().rposition(|flags| flags & flag != 0)?;
                Some((first as i32, (last - first + 1) as u32))
            };
            let found = extent(&columns).zip(extent(&rows));
            found
                .map_or(Rect::default(), |((x, width), (y, height))| Rect::new(x, y, width, height))
        };
        Self { area: around(DIFFERS), holes: around(HOLE) }
    }
}

/// What an extra frame must save, in the units of [`Patch::costs`], besides a quarter of the cost.
const WORTH_AN_ERASER: u64 = 2000;

/// Takes the pictures of a film in order and gives out its frames, one step behind.
pub(super) struct Differ<P> {
    abilities: Abilities,
    delays: RangeInclusive<u32>,
    /// How many rows to move on when guessing a cost.
    step: usize,
    first: Option<Arc<Raster<P>>>,
    held: Option<Patch<P>>,
}

/// One way to draw the next picture.
struct Plan<P> {
    patch: Patch<P>,
    cost: u64,
    holes: Rect,
}

impl<P: Pixel> Differ<P> {
    pub(super) fn new(abilities: Abilities, delays: RangeInclusive<u32>, step: usize) -> Self {
        Self { abilities, delays, step, first: None, held: None }
    }

    /// Adds the next picture, and returns the frames that are now settled. `is_soft` tells partly
    /// transparent pixels, if there may be any.
    pub(super) fn push(
        &mut self,
        picture: Raster<P>,
        delay: u32,
        is_soft: Option<&impl Fn(P) -> bool>,
    ) -> Vec<Patch<P>> {
        let picture = Arc::new(picture);
        let Some(mut held) = self.held.take() else {
            let blank = Arc::new(Raster::filled(picture.area(), P::default()));
            self.held = Some(Patch::new(&picture, blank, picture.area(), delay));
            self.first = Some(picture);
            return Vec::new();
        };
        if held.picture == picture && self.delays.contains(&(held.delay + delay)) {
            self.held = Some(Patch { delay: held.delay + delay, ..held });
            return Vec::new();
        }

        let is_first = self.first.as_ref().is_some_and(|first| Arc::ptr_eq(first, &held.picture));
        if is_first && self.abilities.crops_first {
            held.area = self.aligned(Change::between(&held.screen, &held.picture).area);
        }

        let plan = |screen| self.plan(&picture, screen, delay, is_soft);
        let shown = Arc::clone(&held.picture);
        let without = |area| {
            let mut screen = Raster::clone(&shown);
            screen.fill(area, P::default());
            Arc::new(screen)
        };
        let mut best = plan(Arc::clone(&shown));
        let holes = best.holes;
        let cleared = if held.can_blend { self.aligned(held.area.union(holes)) } else { held.area };
        for &disposal in self.abilities.disposals {
            let other = match disposal {
                Disposal::Keep => continue,
                Disposal::Clear => plan(without(cleared)),
                // Decoders disagree about what lay before the first frame.
                Disposal::Restore if is_first => continue,
                Disposal::Restore => plan(Arc::clone(&held.screen)),
            };
            if other.cost < best.cost {
                (best, held.disposal) = (other, disposal);
            }
        }

        // A few pixels that turn clear can force a whole scene to be drawn again. The
        // way out is a frame that draws nothing, takes half the delay and then clears only them.
        let (half, mut eraser) = (held.delay / 2, None);
        if self.abilities.splits
            && !holes.is_empty()
            && self.delays.contains(&half)
            && holes.area() < cleared.area() / 2
        {
            let area = self.aligned(holes);
            let other = plan(without(area));
            if other.cost + WORTH_AN_ERASER < best.cost * 3 / 4 {
                (best, held.disposal, held.delay) = (other, Disposal::Keep, held.delay - half);
                let nothing = Patch::new(&shown, Arc::clone(&shown), area, half);
                eraser = Some(Patch {
                    can_blend: true,
                    should_blend: true,
                    disposal: Disposal::Clear,
                    ..nothing
                });
            }
        }
        if held.disposal == Disposal::Clear {
            held.widen(cleared);
            if cleared == picture.area() && !self.abilities.blends_before_wipe {
                (held.can_blend, held.should_blend) = (false, false);
            }
        }
        self.held = Some(best.patch);
        [held].into_iter().chain(eraser).collect()
    }

    /// How to turn `screen` into `picture`. The cost is the highest there is if it cannot be done.
    fn plan(
        &self,
        picture: &Arc<Raster<P>>,
        screen: Arc<Raster<P>>,
        delay: u32,
        is_soft: Option<&impl Fn(P) -> bool>,
    ) -> Plan<P> {
        let Change { area, holes } = Change::between(&screen, picture);
        let mut patch = Patch::new(picture, screen, self.aligned(area), delay);
        if !holes.is_empty() && !self.abilities.erases {
            return Plan { patch, cost: u64::MAX, holes };
        }
        patch.can_blend = self.abilities.blends
            && holes.is_empty()
            && !is_soft.is_some_and(|is_soft| patch.draws_any(is_soft));
        let [plain, masked] = patch.costs(self.step);
        patch.should_blend = patch.can_blend && masked < plain;
        Plan { cost: if patch.should_blend { masked } else { plain }, patch, holes }
    }

    /// The last frame.
    pub(super) fn finish(&mut self) -> Option<Patch<P>> {
        let (mut last, first) = (self.held.take()?, self.first.take()?);
        // Some viewers start the next loop on what this one left, and a GIF cannot erase that.
        if !self.abilities.erases {
            let holes = Change::between(&last.picture, &first).holes;
            if !holes.is_empty() {
                last.disposal = Disposal::Clear;
                last.widen(last.area.union(holes));
            }
        }
        Some(last)
    }

    /// The least area that a frame can have and that holds `area`.
    fn aligned(&self, area: Rect) -> Rect {
        let [x, y] = [area.x, area.y].map(|start| start - start % self.abilities.alignment);
        area.union(Rect::new(x, y, 1, 1))
    }
}
