//! Reduces each picture to what differs from the screen, for all three formats.
//!
//! What is on the screen depends on how the frame before is disposed of, so a frame is held back
//! until the next picture shows which disposal leaves the least to draw.

use std::iter::zip;
use std::sync::Arc;

use kineo::Rect;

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
    /// What the left and top of a frame must be a multiple of.
    pub(super) alignment: i32,
}

impl Abilities {
    /// What is left when no pixel is clear: each frame replaces its area.
    pub(super) fn without_transparency(self) -> Self {
        Self { disposals: &[Disposal::Keep], erases: true, blends: false, ..self }
    }
}

/// A frame before it is compressed.
pub(super) struct Patch<P> {
    picture: Arc<Raster<P>>,
    /// The screen just before it is drawn.
    screen: Arc<Raster<P>>,
    pub(super) area: Rect,
    /// Whether it may be laid over the screen, which needs every pixel that changes to be opaque.
    pub(super) can_blend: bool,
    /// Whether that promises to be the smaller way.
    pub(super) should_blend: bool,
    pub(super) disposal: Disposal,
    pub(super) delay: u32,
}

impl<P: Pixel> Patch<P> {
    /// The pixels of the area as they are.
    pub(super) fn plain(&self) -> Raster<P> {
        self.collect(|_, new, pixels| pixels.extend_from_slice(new))
    }

    /// The pixels of the area, with those that are on the screen already made clear.
    pub(super) fn masked(&self) -> Raster<P> {
        self.collect(|old, new, pixels| pixels.extend(mask(old, new)))
    }

    /// Like [`Self::masked`], but opaque stretches shorter than `least` stay: pixels that match
    /// by chance would break up the patterns of the art.
    pub(super) fn loosely_masked(&self, least: usize, opaque: impl Fn(P) -> bool) -> Raster<P> {
        self.collect(|old, new, pixels| {
            let start = pixels.len();
            pixels.extend(mask(old, new));
            let mut x = 0;
            let is_clear = |pixel: &P| *pixel == P::default();
            for run in pixels[start..].chunk_by_mut(|a, b| is_clear(a) == is_clear(b)) {
                let own = &new[x..][..run.len()];
                if run.len() < least && own.iter().all(|&pixel| opaque(pixel)) {
                    run.copy_from_slice(own);
                }
                x += run.len();
            }
        })
    }

    fn collect(&self, row: impl Fn(&[P], &[P], &mut Vec<P>)) -> Raster<P> {
        let mut pixels = Vec::with_capacity(self.area.area() as usize);
        self.rows().for_each(|(old, new)| row(old, new, &mut pixels));
        Raster { width: self.area.width as usize, pixels }
    }

    fn rows(&self) -> impl Iterator<Item = (&[P], &[P])> {
        let spans = self.picture.spans(self.area);
        spans.map(|span| (&self.screen.pixels[span.clone()], &self.picture.pixels[span]))
    }

    /// Guesses the compressed size of the plain and the masked pixels from how often their colour
    /// changes along every `step`th row of the canvas.
    fn costs(&self, step: usize) -> [u64; 2] {
        let edges = |row: &[P]| zip(row, &row[1..]).map(|(a, b)| u32::from(a != b)).sum::<u32>();
        let (mut costs, mut masked) = ([self.area.area() / 256; 2], Vec::new());
        for (old, new) in
            self.rows().skip((step - self.area.y as usize % step) % step).step_by(step)
        {
            masked.clear();
            masked.extend(mask(old, new));
            costs[0] += u64::from(edges(new)) * step as u64;
            costs[1] += u64::from(edges(&masked)) * step as u64;
        }
        costs
    }

    /// Widens the area, so that clearing it afterwards leaves nothing behind.
    fn widen(&mut self, area: Rect) {
        self.should_blend |= self.can_blend && area != self.area;
        self.area = area;
    }
}

fn mask<P: Pixel>(old: &[P], new: &[P]) -> impl Iterator<Item = P> {
    zip(old, new).map(|(&old, &new)| if old == new { P::default() } else { new })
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

/// Takes the pictures of a film in order and gives out its frames, one step behind.
pub(super) struct Differ<P> {
    abilities: Abilities,
    longest_delay: u32,
    /// How many rows to move on when guessing a cost.
    step: usize,
    first: Option<Arc<Raster<P>>>,
    held: Option<Patch<P>>,
}

impl<P: Pixel> Differ<P> {
    pub(super) fn new(abilities: Abilities, longest_delay: u32, step: usize) -> Self {
        Self { abilities, longest_delay, step, first: None, held: None }
    }

    /// Adds the next picture, and returns the frame before it if that is now settled. `is_soft`
    /// tells partly transparent pixels, if there may be any.
    pub(super) fn push<F: Fn(P) -> bool>(
        &mut self,
        picture: Raster<P>,
        delay: u32,
        is_soft: Option<&F>,
    ) -> Option<Patch<P>> {
        let (picture, disposal) = (Arc::new(picture), Disposal::Keep);
        let patch = |screen, area| {
            let picture = Arc::clone(&picture);
            Patch { picture, screen, area, can_blend: false, should_blend: false, disposal, delay }
        };
        let (Some(held), Some(first)) = (&self.held, &self.first) else {
            let blank = Raster::filled(picture.area(), P::default());
            self.held = Some(patch(Arc::new(blank), picture.area()));
            self.first = Some(picture);
            return None;
        };
        if held.picture == picture && held.delay + delay <= self.longest_delay {
            self.held.as_mut()?.delay += delay;
            return None;
        }

        let mut cleared = held.area;
        let mut best: Option<(u64, Disposal, Patch<P>)> = None;
        for &disposal in self.abilities.disposals {
            let screen = match disposal {
                Disposal::Keep => Arc::clone(&held.picture),
                Disposal::Clear => {
                    let mut screen = Raster::clone(&held.picture);
                    screen.fill(cleared, P::default());
                    Arc::new(screen)
                }
                // Decoders disagree about what lay before the first frame.
                Disposal::Restore if Arc::ptr_eq(&held.picture, first) => continue,
                Disposal::Restore => Arc::clone(&held.screen),
            };
            let Change { area, holes } = Change::between(&screen, &picture);
            if disposal == Disposal::Keep && held.can_blend {
                cleared = self.aligned(cleared.union(holes));
            }
            if !holes.is_empty() && !self.abilities.erases {
                continue;
            }
            let mut next = patch(screen, self.aligned(area));
            let mixes = |is_soft: &F| {
                let mut pixels = next.rows().flat_map(|(old, new)| zip(old, new));
                pixels.any(|(old, &new)| *old != new && is_soft(new))
            };
            let can_blend = self.abilities.blends && holes.is_empty();
            next.can_blend = can_blend && !is_soft.is_some_and(mixes);
            let [plain, masked] = next.costs(self.step);
            next.should_blend = next.can_blend && masked < plain;
            let cost = if next.should_blend { masked } else { plain };
            if best.as_ref().is_none_or(|(least, ..)| cost < *least) {
                best = Some((cost, disposal, next));
            }
        }
        let (_, disposal, next) = best?;
        let mut settled = self.held.replace(next)?;
        settled.disposal = disposal;
        if disposal == Disposal::Clear {
            settled.widen(cleared);
        }
        Some(settled)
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
