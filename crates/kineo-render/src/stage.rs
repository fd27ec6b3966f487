//! The pictures of a film: their size, their limits and how each is put together.

use std::ops::ControlFlow;

use image::RgbaImage;
use kineo::Rect;

use crate::conveyor::Crew;
use crate::paint::paint;
use crate::raster::{Colours, Raster, TrueColour, rgba};
use crate::reel::{Reel, Take};
use crate::{Error, Film, Sheets, Shot, overlay};

/// The most pixels that one picture of a film may have, after scaling.
pub const MAX_CANVAS_PIXELS: u64 = 1 << 26;

/// The most pixels in all the pictures of a film, and the most that all its draws may cover.
pub const MAX_FILM_PIXELS: u64 = 1 << 33;

/// How a film is painted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    /// How many pixels wide and high each pixel becomes. 0 counts as 1.
    pub scale: u32,
    /// The straight RGBA colour behind everything.
    pub background: [u8; 4],
    /// Whether boxes and the anchor are outlined.
    pub boxes: bool,
}

impl Default for Look {
    fn default() -> Self {
        Self { scale: 1, background: [0; 4], boxes: false }
    }
}

impl Film {
    /// Paints every shot and passes each picture, with its index, to `each`. The results come back
    /// in order, but `each` may be called in any order and from several threads.
    pub fn draw<T: Send>(
        &self,
        sheets: &dyn Sheets,
        look: &Look,
        each: impl Fn(usize, RgbaImage) -> T + Sync,
    ) -> Result<Vec<T>, Error> {
        let stage = Stage::new(self, look)?;
        let mut results = Vec::new();
        Reel::new(self, 0..self.shots.len(), sheets, TrueColour)?.play(
            stage.crew(),
            |(), take, _| each(take.index, stage.picture(&take).image()),
            |result| {
                results.push(result);
                ControlFlow::Continue(())
            },
        )?;
        Ok(results)
    }
}

/// A film and a look that are known to be within the limits.
pub(crate) struct Stage<'a> {
    pub(crate) film: &'a Film,
    pub(crate) look: Look,
    /// What is shown, from the origin of the sprite.
    pub(crate) area: Rect,
    /// The size of the pictures, after scaling.
    pub(crate) size: Rect,
}

impl<'a> Stage<'a> {
    pub(crate) fn new(film: &'a Film, look: &Look) -> Result<Self, Error> {
        let look = Look { scale: look.scale.max(1), ..*look };
        let outlined = film.shots.iter().filter(|_| look.boxes);
        let marks = outlined.map(|shot| overlay::bounds(shot, film.foot, look.scale));
        let area = marks.fold(film.canvas, Rect::union);
        let area = if area.is_empty() { Rect::new(0, 0, 1, 1) } else { area };

        let [width, height] =
            [area.width, area.height].map(|side| u64::from(side) * u64::from(look.scale));
        if width.saturating_mul(height) > MAX_CANVAS_PIXELS {
            return Err(Error::TooLarge(format!(
                "a picture of {width}x{height} is over the limit of {MAX_CANVAS_PIXELS} pixels"
            )));
        }
        let shots = film.shots.len() as u64;
        let draws = film.shots.iter().flat_map(|shot| &shot.pose.draws);
        let painted = draws.map(|draw| draw.picture.bounds().intersection(area).area()).sum();
        let pixels = (shots * width * height).max(painted);
        if pixels > MAX_FILM_PIXELS {
            return Err(Error::TooLarge(format!(
                "{shots} frames of {width}x{height} need {pixels} pixels painted, \
                 which is over the limit of {MAX_FILM_PIXELS}"
            )));
        }
        Ok(Self { film, look, area, size: Rect::new(0, 0, width as u32, height as u32) })
    }

    /// As many threads as the film is worth.
    pub(crate) fn crew(&self) -> Crew {
        /// Fewer pixels than this are done before another thread would be awake.
        const PIXELS_PER_THREAD: u64 = 90_000;
        let (shots, pixels) = (self.film.shots.len() as u64, self.size.area());
        // Each thread holds a few pictures, so huge ones get fewer threads.
        let wanted = shots.min(shots * pixels / PIXELS_PER_THREAD).min(MAX_CANVAS_PIXELS / pixels);
        Crew::hire(wanted as usize)
    }

    /// The finished picture of a shot.
    pub(crate) fn picture<C: Colours>(&self, take: &Take<C>) -> Raster<C::Pixel> {
        self.present(self.compose(take), take.shot, &*take.colours)
    }

    /// The draws of a shot on the background, at the size of the art.
    pub(crate) fn compose<C: Colours>(&self, take: &Take<C>) -> Raster<C::Pixel> {
        let background = rgba(self.look.background);
        let mut canvas = Raster::filled(self.area, take.colours.pixel(background));
        for (number, (draw, cutout)) in take.shot.pose.draws.iter().zip(&take.cutouts).enumerate() {
            paint(&mut canvas, self.area, &draw.picture, cutout, number == 0 && background == 0);
        }
        canvas
    }

    /// Scales a composed shot, then outlines it, so that the lines stay thin.
    pub(crate) fn present<C: Colours>(
        &self,
        composed: Raster<C::Pixel>,
        shot: &Shot,
        colours: &C,
    ) -> Raster<C::Pixel> {
        let mut picture = composed.enlarged(self.look.scale as usize);
        if self.look.boxes {
            for (line, colour) in overlay::lines(shot, self.film.foot, self.area, self.look.scale) {
                picture.fill(line, colours.pixel(colour));
            }
        }
        picture
    }
}
