//! Files that store whole frames one after another, and so need no cutting.

use kineo::{Picture, Time};
use kineo_render::MAX_CANVAS_PIXELS;

use super::add_sheet;
use crate::images::{FrameSheet, Pixels};
use crate::reel::{Reel, ReelFrame};
use crate::{Cut, Diagnostic, Document, Location, Options, limits};

/// The frames of an Aseprite file or an animated image.
pub(crate) struct Stack<'a> {
    pub(crate) file: &'a Location,
    pub(crate) format: &'static str,
    pub(crate) layout: FrameSheet,
    pub(crate) durations: Vec<Time>,
}

impl Stack<'_> {
    /// Adds the sprite that plays `pixels` as `reel`, which has no frames yet, says. A single frame
    /// that the user asks to cut is a plain sheet.
    pub(crate) fn add(
        self,
        pixels: impl Pixels + 'static,
        mut reel: Reel,
        options: &Options,
        document: &mut Document,
    ) -> Result<(), Diagnostic> {
        let Self { file, format, layout, durations } = self;
        // Painting a frame takes several buffers of its size.
        limits::within(layout.grid.first.area(), MAX_CANVAS_PIXELS, "pixels in one frame", file)?;
        if options.cut != Cut::default() && layout.frames == 1 {
            return add_sheet(file, pixels, options, document);
        }
        let image = document.images.add(file.name(), pixels);
        let frame =
            |(index, duration)| ReelFrame::whole(Picture::new(image, layout.rect(index)), duration);
        reel.frames = (0..).zip(durations).map(frame).collect();
        reel.grid = Some(layout.grid);
        let entry = reel.entry(file.stem(), format, document);
        document.add(entry);
        Ok(())
    }
}
