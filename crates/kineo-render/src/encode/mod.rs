//! Films as GIF, APNG and WebP files.

mod apng;
mod bits;
mod census;
mod codecs;
mod container;
mod difference;
mod gif;
mod notice;
mod order;
mod palette;
mod patch;
mod pipeline;
mod shading;
mod store;
mod timing;
mod webp;

use std::sync::atomic::{AtomicUsize, Ordering};

pub use container::Spooled;
use image::RgbaImage;
pub use notice::Notice;
use pipeline::Pipeline;
use timing::Timing;

use crate::stage::Stage;
use crate::{Error, Film, Look, Sheets};

/// A kind of animated image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Plays everywhere, but has 256 colours, no soft alpha and at most 50 frames a second.
    Gif,
    /// Exact in colour and in time. A film of one shot becomes a plain still PNG.
    Apng,
    /// Lossless, with delays in whole milliseconds.
    WebP,
}

/// How hard to work for a small file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Effort {
    /// Quick, and nearly as small.
    #[default]
    Fast,
    /// As small as kineo can make it, in many times the time.
    Max,
}

/// How a film is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding {
    /// The kind of file.
    pub format: Format,
    /// How hard to work for a small file.
    pub effort: Effort,
    /// How many times it plays; 0 for ever.
    pub plays: u32,
}

/// A finished file.
#[derive(Clone, Debug)]
pub struct Encoded {
    /// Its content.
    pub bytes: Vec<u8>,
    /// What its format could not hold.
    pub notices: Vec<Notice>,
}

impl Encoding {
    /// `picture` as a still file. Call it from [`Film::draw`] to get a file for every shot.
    pub fn still(&self, picture: RgbaImage) -> Result<Spooled, Error> {
        let film = Film::of_image(picture.width(), picture.height());
        film.spool(&vec![picture], &Look::default(), self, &|| ())
    }

    /// Refuses what the fields of the format cannot hold.
    fn admit(&self, stage: &Stage) -> Result<(), Error> {
        let (name, side, plays) = match self.format {
            Format::Gif => ("a GIF", 0xffff, 0xffff),
            Format::Apng => ("a PNG", 0x7fff_ffff, 0x7fff_ffff),
            Format::WebP => ("a WebP", 0x3fff, 0xffff),
        };
        let (width, height) = (stage.size.width, stage.size.height);
        let problem = if width.max(height) > side {
            format!("{name} has at most {side} pixels a side, and this is {width}x{height}")
        } else if self.plays > plays {
            format!("{name} plays at most {plays} times, not {}", self.plays)
        } else if stage.film.shots.is_empty() {
            format!("{name} needs at least one frame")
        } else {
            return Ok(());
        };
        Err(Error::TooLarge(problem))
    }
}

impl Film {
    /// Paints every shot and stores them as one file. `progress` is called once for each shot.
    pub fn encode(
        &self,
        sheets: &dyn Sheets,
        look: &Look,
        encoding: &Encoding,
        progress: &(dyn Fn() + Sync),
    ) -> Result<Encoded, Error> {
        let mut bytes = Vec::new();
        let mut file = self.spool(sheets, look, encoding, progress)?;
        file.write_to(&mut bytes)?;
        Ok(Encoded { bytes, notices: file.notices })
    }

    /// Like [`Self::encode`], in memory that does not grow with the length of the file.
    pub fn spool(
        &self,
        sheets: &dyn Sheets,
        look: &Look,
        encoding: &Encoding,
        progress: &(dyn Fn() + Sync),
    ) -> Result<Spooled, Error> {
        let stage = &Stage::new(self, look)?;
        encoding.admit(stage)?;
        let mut timing = Timing::new(&self.shots, encoding.format)?;
        if self.drop_blank_tail && timing.adjusted {
            // Such delays add up only at the end, so the end must be known beforehand.
            let kept = self.draw(sheets, &Look::default(), |_, _| ())?.len();
            timing = Timing::new(&self.shots[..kept], encoding.format)?;
        }
        let timing = &timing;
        let reported = AtomicUsize::new(0);
        let progress =
            &|done| (reported.fetch_max(done, Ordering::Relaxed)..done).for_each(|_| progress());
        let mut file = Pipeline { stage, sheets, encoding, timing, progress }.run()?;
        progress(self.shots.len());
        file.notices.extend(timing.notice);
        Ok(file)
    }
}
