//! A changed area, and the ways in which its pixels can be stored.

use std::iter::zip;
use std::sync::Arc;

use kineo::Rect;

use super::difference::Disposal;
use crate::raster::{Pixel, Raster};

/// A frame before it is compressed.
pub(super) struct Patch<P> {
    pub(super) picture: Arc<Raster<P>>,
    /// The screen just before it is drawn.
    pub(super) screen: Arc<Raster<P>>,
    pub(super) area: Rect,
    /// Whether it may be laid over the screen, which needs every pixel that changes to be opaque.
    pub(super) can_blend: bool,
    /// Whether that promises to be the smaller way.
    pub(super) should_blend: bool,
    pub(super) disposal: Disposal,
    pub(super) delay: u32,
}

impl<P: Pixel> Patch<P> {
    /// A frame that replaces `area` of `screen` with that of `picture`, and is kept.
    pub(super) fn new(
        picture: &Arc<Raster<P>>,
        screen: Arc<Raster<P>>,
        area: Rect,
        delay: u32,
    ) -> Self {
        let (picture, disposal) = (Arc::clone(picture), Disposal::Keep);
        Self { picture, screen, area, can_blend: false, should_blend: false, disposal, delay }
    }

    /// Whether a pixel that changes passes `test`.
    pub(super) fn draws_any(&self, test: impl Fn(P) -> bool) -> bool {
        self.rows().flat_map(|(old, new)| zip(old, new)).any(|(&old, &new)| old != new && test(new))
    }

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
    pub(super) fn costs(&self, step: usize) -> [u64; 2] {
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
    pub(super) fn widen(&mut self, area: Rect) {
        self.should_blend |= self.can_blend && area != self.area;
        self.area = area;
    }
}

fn mask<P: Pixel>(old: &[P], new: &[P]) -> impl Iterator<Item = P> {
    zip(old, new).map(|(&old, &new)| if old == new { P::default() } else { new })
}
