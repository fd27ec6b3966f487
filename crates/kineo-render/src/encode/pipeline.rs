//! The way from shots to a file: paint, find the difference, compress, store.
//!
//! Every film goes this way. Only its pixels differ, and the cheapest kind that holds it is used:
//!
//! 1. Sheets are decoded straight to indices and painted as indices, if no draw mixes colours.
//! 2. Shots are painted in colour twice: to choose a palette, and to be mapped to it.
//! 3. Shots are painted and stored in colour.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use kineo::{Blend, Picture};

use super::apng::Key;
use super::census::{Census, Mapping, harden};
use super::codecs::Direct;
use super::container::Spooled;
use super::palette::{Palette, Soft};
use super::store::Painter;
use super::timing::Timing;
use super::{Effort, Encoding, Format, Notice};
use crate::paint::opacity;
use crate::raster::{Colours, Rgba, TrueColour, alpha, rgba};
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
            if let Some(file) = self.store_learnt(&mut reel)? {
                return Ok(file);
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
        let colours = Arc::new(Direct { key: self.key(&mut reel)? });
        let paint = |take: &Take<_>| (self.stage.picture(take), Arc::clone(&colours));
        Ok(self.store(&mut reel, &*colours, paint)?.finish(&[]))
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
        let mut palette = Palette::new(match (layered, self.encoding.format) {
            (true, _) => Soft::Refused,
            (false, Format::Gif) => Soft::Hardened,
            (false, _) => Soft::Kept,
        });
        let mut colours = self.inks().into_iter().chain([background]);
        colours.all(|colour| palette.add(colour).is_some()).then_some(palette)
    }

    /// Stores the film as indices into a palette that learns the colours of the sheets as they are
    /// decoded. `None` if it overflows.
    fn store_learnt(&self, reel: &mut Reel<'a, Palette>) -> Result<Option<Spooled>, Error> {
        let paint = |take: &Take<_>| (self.stage.picture(take), Arc::clone(&take.colours));
        let palette = Palette::clone(&reel.colours);
        if self.orders_palette() {
            let tally = self.rehearse(reel, &palette, paint)?;
            if reel.overflowed {
                return Ok(None);
            }
            *reel = self.reel(palette.reordered(&tally.order(reel.colours.colours())))?;
        }
        let spool = self.store(reel, &palette, paint)?;
        if reel.overflowed {
            return Ok(None);
        }
        let mut file = spool.finish(reel.colours.colours());
        file.notices.extend(reel.colours.has_hardened().then_some(Notice::SoftAlpha));
        Ok(Some(file))
    }

    /// Whether the order of a palette is worth a rehearsal. Each frame of a WebP has its own.
    fn orders_palette(&self) -> bool {
        self.encoding.effort == Effort::Max && self.encoding.format != Format::WebP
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
        let mut mapping = census.into_mapping(Vec::from_iter(pinned), self.encoding.effort);
        let hardened = AtomicBool::new(false);
        if self.orders_palette() {
            let tally = self.rehearse(reel, &mapping.palette, self.mapper(&mapping, &hardened))?;
            mapping = mapping.reordered(&tally.order(mapping.palette.colours()));
        }
        let spool = self.store(reel, &*mapping.palette, self.mapper(&mapping, &hardened))?;
        let mut file = spool.finish(mapping.palette.colours());
        file.notices.extend(hardened.into_inner().then_some(Notice::SoftAlpha));
        file.notices.extend((!mapping.is_exact()).then_some(Notice::Quantised));
        Ok(file)
    }

    /// Paints in colour and maps that to indices, noting whether a pixel was `hardened`.
    fn mapper(
        &self,
        mapping: &Mapping,
        hardened: &AtomicBool,
    ) -> impl Painter<TrueColour, Palette> {
        |take: &Take<TrueColour>| {
            let (mut composed, palette) = (self.stage.compose(take), Arc::clone(&mapping.palette));
            if self.encoding.format == Format::Gif {
                hardened.fetch_or(harden(&mut composed), Relaxed);
            }
            (self.stage.present(mapping.apply(&composed), take.shot, &*palette), palette)
        }
    }

    /// At full effort, a colour with which an APNG can do without its alpha channel.
    fn key(&self, reel: &mut Reel<'a, TrueColour>) -> Result<Option<Key>, Error> {
        if (self.encoding.format, self.encoding.effort) != (Format::Apng, Effort::Max) {
            return Ok(None);
        }
        let mut free = u64::MAX;
        let survey = |(): &mut (), take, _| Key::free(&self.stage.picture(&take).pixels);
        reel.play(self.stage.crew(), survey, |in_picture| {
            free &= in_picture;
            if free == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        Ok(Key::first(free))
    }
}
