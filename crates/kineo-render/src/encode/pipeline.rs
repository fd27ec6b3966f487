//! The way from shots to a file: paint, find the difference, compress, store.
//!
//! Every film goes this way. Only its pixels differ, and the cheapest kind that holds it is used:
//!
//! 1. Sheets are decoded straight to indices and painted as indices, if no draw mixes colours.
//! 2. Shots are painted in colour twice: to choose a palette, and to be mapped to it.
//! 3. Shots are painted and stored in colour.

use std::collections::BTreeSet;

use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use kineo::{Blend, Picture};

use super::apng::Apng;
use super::census::{Census, harden};
use super::codecs::{Codecs, Storable};
use super::container::{Container, Frame, Outline, Spool, Spooled};
use super::difference::Differ;
use super::gif::Gif;
use super::palette::{Palette, is_soft};
use super::timing::Timing;
use super::webp::WebP;
use super::{Effort, Encoding, Format, Notice};
use crate::conveyor::{Turn, lock};
use crate::paint::opacity;
use crate::raster::{Colours, Raster, Rgba, TrueColour, alpha, rgba};
use crate::reel::{Reel, Take};
use crate::stage::Stage;
use crate::{Error, Sheets, overlay};

/// The most pixels of sheets that stay in memory between two passes. More are decoded again.
const KEPT_PIXELS: usize = 1 << 26;

/// The making of one file.
pub(super) struct Pipeline<'a> {
    pub(super) stage: &'a Stage<'a>,
    pub(super) sheets: &'a dyn Sheets,
    pub(super) encoding: &'a Encoding,
    pub(super) timing: &'a Timing,
    /// Told how many shots are done. The count starts again if an attempt is given up.
    pub(super) progress: &'a (dyn Fn(usize) + Sync),
}

impl<'a> Pipeline<'a> {
    pub(super) fn run(&self) -> Result<Spooled, Error> {
        let is_gif = self.encoding.format == Format::Gif;
        let mut too_many_colours = false;
        if let Some(palette) = self.starting_palette() {
            let mut reel = self.reel(palette)?;
            let (spool, whole) = self.store_as_painted(&mut reel)?;
            if whole {
                return Ok(spool.finish(reel.colours.colours()));
            }
            too_many_colours = reel.colours.is_full();
        }

        let mut reel = self.reel(TrueColour)?;
        if is_gif || !too_many_colours {
            let census = self.census(&mut reel)?;
            if is_gif || !census.overflows() {
                return self.store_mapped(&mut reel, census);
            }
        }
        Ok(self.store_as_painted(&mut reel)?.0.finish(&[]))
    }

    fn reel<C: Colours>(&self, colours: C) -> Result<Reel<'a, C>, Error> {
        let shots = self.timing.cues.iter().map(|cue| cue.shot);
        Reel::new(self.stage.film, shots, self.sheets, colours)
    }

    /// The colours of the overlay.
    fn inks(&self) -> BTreeSet<Rgba> {
        let outlined = self.stage.film.shots.iter().filter(|_| self.stage.look.boxes);
        outlined.flat_map(overlay::colours).collect()
    }

    /// A palette with the colours that no sheet has, if the film can be painted as indices.
    fn starting_palette(&self) -> Option<Palette> {
        let (shots, background) = (&self.stage.film.shots, rgba(self.stage.look.background));
        let mixes = |picture: &Picture| match opacity(picture) {
            0 => false,
            opacity => opacity < u8::MAX || picture.blend != Blend::Normal,
        };
        if shots.iter().flat_map(|shot| &shot.pose.draws).any(|draw| mixes(&draw.picture)) {
            return None;
        }
        let layered = background != 0 || shots.iter().any(|shot| shot.pose.draws.len() > 1);
        let mut palette = Palette::new(!layered && self.encoding.format != Format::Gif);
        let mut colours = self.inks().into_iter().chain([background]);
        colours.all(|colour| palette.add(colour).is_some()).then_some(palette)
    }

    /// Counts the colours of the painted shots. Only a GIF needs more once there are too many.
    fn census(&self, reel: &mut Reel<'a, TrueColour>) -> Result<Census, Error> {
        let is_gif = self.encoding.format == Format::Gif;
        let samples = if self.encoding.effort == Effort::Max { 1 << 21 } else { 1 << 17 };
        let stride = (self.stage.area.area() * self.timing.cues.len() as u64).div_ceil(samples);
        let mut all = Census::of(&Vec::from_iter(self.inks()));
        let overflowed = AtomicBool::new(false);
        reel.keep = reel.pixels() <= KEPT_PIXELS;
        reel.play(
            self.stage.crew(),
            |(), take, _| {
                let mut picture = self.stage.compose(&take);
                if !is_gif {
                    return Census::of(&picture.pixels);
                }
                harden(&mut picture);
                let mut census =
                    Census::of(if overflowed.load(Relaxed) { &[] } else { &picture.pixels });
                census.sample(&picture.pixels, stride as usize, take.index);
                census
            },
            |census| {
                all.merge(census);
                overflowed.store(all.overflows(), Relaxed);
                let pointless = all.overflows() && !is_gif;
                if pointless { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            },
        )?;
        reel.keep = false;
        Ok(all)
    }

    fn store_mapped(
        &self,
        reel: &mut Reel<'a, TrueColour>,
        census: Census,
    ) -> Result<Spooled, Error> {
        let (mut pinned, background) = (self.inks(), rgba(self.stage.look.background));
        pinned.extend((alpha(background) == u8::MAX).then_some(background));
        let mapping = census.into_mapping(&Vec::from_iter(pinned), self.encoding.effort);
        let (palette, hardened) = (Arc::new(mapping.palette.clone()), AtomicBool::new(false));
        let (spool, _) = self.store(reel, palette.colour(0) == 0, |take| {
            let mut composed = self.stage.compose(take);
            if self.encoding.format == Format::Gif {
                hardened.fetch_or(harden(&mut composed), Relaxed);
            }
            (self.stage.present(mapping.apply(&composed), take.shot, &*palette), palette.clone())
        })?;
        let mut file = spool.finish(palette.colours());
        file.notices.extend(hardened.into_inner().then_some(Notice::SoftAlpha));
        file.notices.extend((!mapping.is_exact()).then_some(Notice::Quantised));
        Ok(file)
    }

    fn store_as_painted<C: Storable>(
        &self,
        reel: &mut Reel<'a, C>,
    ) -> Result<(Spool, bool), Error> {
        self.store(reel, true, |take| (self.stage.picture(take), Arc::clone(&take.colours)))
    }

    /// The frames of the pictures that `paint` makes, and whether the reel could hold every
    /// colour and so got to its end. `transparent` is whether their default pixel is really clear.
    fn store<C: Colours, S: Storable>(
        &self,
        reel: &mut Reel<'a, C>,
        transparent: bool,
        paint: impl Fn(&Take<C>) -> (Raster<S::Pixel>, Arc<S>) + Sync,
    ) -> Result<(Spool, bool), Error> {
        let Self { stage, encoding, timing, progress, .. } = *self;
        let container: &dyn Container = match (encoding.format, transparent) {
            (Format::Gif, true) => &Gif { transparent: true },
            (Format::Gif, false) => &Gif { transparent: false },
            (Format::Apng, _) => &Apng,
            (Format::WebP, _) => &WebP,
        };
        let abilities = container.abilities(encoding.effort);
        let abilities = if transparent { abilities } else { abilities.without_transparency() };
        let step = if encoding.effort == Effort::Max { 1 } else { (stage.size.height / 64) | 1 };
        let differ = Mutex::new(Differ::new(abilities, timing.delays.clone(), step as usize));

        let work = |codecs: &mut Codecs, take: Take<C>, turn: Turn| {
            let ((picture, colours), Take { index, last, .. }) = (paint(&take), take);

            let soft = |pixel| is_soft(colours.colour(pixel));
            let (cue, soft) = (&timing.cues[index], colours.may_be_soft().then_some(&soft));
            let patches = turn.take(|| {
                let mut differ = lock(&differ);
                let mut settled = differ.push(picture, cue.delay, soft);
                settled.extend(last.then(|| differ.finish()).flatten());
                settled
            });
            let frames = patches.iter().map(|patch| colours.frame(patch, encoding, codecs));
            (cue.shot, index == 0 && last, frames.collect::<Result<Vec<Frame>, _>>())
        };

        let (size, plays, rate) = (stage.size, encoding.plays, timing.rate);
        let outline = Outline { size, still: false, plays, rate, frames: 0, length: 0 };
        let (mut spool, mut failure) = (Spool::new(container, outline), None);
        let whole = reel.play(stage.crew(), work, |(shot, alone, frames)| {
            spool.outline.still = alone;
            progress(shot + 1);
            let add = |frames: Vec<_>| frames.iter().try_for_each(|frame| spool.add(frame));
            failure = frames.map_err(Error::from).and_then(add).err();
            if failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        failure.map_or(Ok((spool, whole)), Err)
    }
}
