//! The second half of the pipeline: from painted pictures to patches, and on to frames.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use super::apng::Apng;
use super::codecs::{Codecs, Storable};
use super::container::{Container, Frame, Outline, Spool};
use super::difference::Differ;
use super::gif::Gif;
use super::order::{Tally, uses};
use super::palette::{Palette, is_soft};
use super::patch::Patch;
use super::pipeline::Pipeline;
use super::webp::WebP;
use super::{Effort, Format};
use crate::Error;
use crate::conveyor::{Turn, lock};
use crate::raster::{Colours, Raster};
use crate::reel::{Reel, Take};

/// Makes the picture of a take, and says what its pixels stand for.
pub(super) trait Painter<C: Colours, S: Storable>:
    Fn(&Take<C>) -> (Raster<S::Pixel>, Arc<S>) + Sync
{
}

impl<C: Colours, S: Storable, F> Painter<C, S> for F where
    F: Fn(&Take<C>) -> (Raster<S::Pixel>, Arc<S>) + Sync
{
}

impl<'a> Pipeline<'a> {
    /// The frames of the pictures that `paint` makes, whose pixels are of the same kind as
    /// `colours`. They are incomplete if the reel overflows.
    pub(super) fn store<C: Colours, S: Storable>(
        &self,
        reel: &mut Reel<'a, C>,
        colours: &S,
        paint: impl Painter<C, S>,
    ) -> Result<Spool, Error> {
        let Self { stage, encoding, timing, progress, .. } = *self;
        let (size, plays, rate) = (stage.size, encoding.plays, timing.rate);
        let outline = Outline { size, still: false, plays, rate, frames: 0, length: 0 };
        let (mut spool, mut failure) = (Spool::new(self.container(colours), outline), None);
        let compress = |codecs: &mut Codecs, place: Place, patches: &[_], colours: &S| {
            let frames = patches.iter().map(|patch| colours.frame(patch, encoding, codecs));
            (place, frames.collect::<Result<Vec<Frame>, _>>())
        };
        self.patches(reel, colours, paint, compress, |(place, frames)| {
            spool.outline.still = place.index == 0 && place.last;
            progress(timing.cues[place.index].shot + 1);
            let add = |frames: Vec<_>| frames.iter().try_for_each(|frame| spool.add(frame));
            failure = frames.map_err(Error::from).and_then(add).err();
            if failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        failure.map_or(Ok(spool), Err)
    }

    /// The indices that each frame of [`Self::store`] would draw, without compressing any.
    pub(super) fn rehearse<C: Colours>(
        &self,
        reel: &mut Reel<'a, C>,
        palette: &Palette,
        paint: impl Painter<C, Palette>,
    ) -> Result<Tally, Error> {
        let survey = |(): &mut (), _: Place, patches: &[Patch<u8>], _: &Palette| {
            Vec::from_iter(patches.iter().map(|patch| uses(&patch.masked().pixels)))
        };
        let mut tally = Tally::default();
        self.patches(reel, palette, paint, survey, |uses| {
            uses.into_iter().for_each(|frame| tally.add(frame));
            ControlFlow::Continue(())
        })?;
        Ok(tally)
    }

    /// Plays `reel`, with `work` done on the patches that each take settles.
    fn patches<C: Colours, S: Storable, Scratch: Default, T: Send>(
        &self,
        reel: &mut Reel<'a, C>,
        colours: &S,
        paint: impl Painter<C, S>,
        work: impl Fn(&mut Scratch, Place, &[Patch<S::Pixel>], &S) -> T + Sync,
        sink: impl FnMut(T) -> ControlFlow<()> + Send,
    ) -> Result<(), Error> {
        let Self { stage, encoding, timing, .. } = *self;
        let abilities = self.container(colours).abilities(encoding.effort);
        let abilities =
            if colours.has_clear() { abilities } else { abilities.without_transparency() };
        let step = if encoding.effort == Effort::Max { 1 } else { (stage.size.height / 64) | 1 };
        let differ = Mutex::new(Differ::new(abilities, timing.delays.clone(), step as usize));

        let settle = |scratch: &mut Scratch, take: Take<C>, turn: Turn| {
            let ((picture, colours), Take { index, last, .. }) = (paint(&take), take);
            let soft = |pixel| is_soft(colours.colour(pixel));
            let soft = colours.may_be_soft().then_some(&soft);
            let patches = turn.take(|| {
                let mut differ = lock(&differ);
                let mut settled = differ.push(picture, timing.cues[index].delay, soft);
                settled.extend(last.then(|| differ.finish()).flatten());
                settled
            });
            work(scratch, Place { index, last }, &patches, &colours)
        };
        reel.play(stage.crew(), settle, sink)
    }

    fn container(&self, colours: &impl Storable) -> Box<dyn Container> {
        match self.encoding.format {
            Format::Gif => Box::new(Gif { transparent: colours.has_clear() }),
            Format::Apng => Box::new(Apng { key: colours.key() }),
            Format::WebP => Box::new(WebP),
        }
    }
}

/// Where a take is on its reel.
#[derive(Clone, Copy)]
struct Place {
    index: usize,
    last: bool,
}
