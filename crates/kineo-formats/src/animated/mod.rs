//! Animated GIF, APNG and WebP, timed as browsers show them.
//!
//! Each of the three stores patches that are painted onto one canvas, and differs only in how it
//! wraps them. So a codec unwraps, and [`canvas`] paints for all.

mod apng;
mod canvas;
mod gif;
mod webp;

use canvas::{Canvas, Patch};
use kineo::{Repeat, Time};
use kineo_render::{LONGEST_PERIOD, Rows};

use crate::files::Stream;
use crate::images::{FrameSheet, Pixels, damaged};
use crate::reel::{ALL, Reel, Run};
use crate::registry::{Format, Probe};
use crate::{Diagnostic, Document, Location, Options, Severity, limits, rules, sheet};

pub(crate) static FORMAT: Format = Format {
    name: "Animated GIF, APNG and WebP",
    recognises: |probe| codec(probe).is_some(),
    read_file,
    // In a folder, an animated image is most often a preview of the frames beside it.
    read_folder: |_, _, _| {},
    targets: &[],
    rules: &[],
};

/// Why a codec gave up, in its own words.
type Failure = Box<dyn std::error::Error>;

/// Gives the next patch each time that it is called.
type Patches = Box<dyn FnMut() -> Result<Patch, Failure>>;

/// One way of wrapping patches in a file.
struct Codec {
    name: &'static str,
    /// Whether a file that starts with these bytes may be animated.
    recognises: fn(&[u8]) -> bool,
    /// Reads the container without decoding pixels. `None` if it holds a still image.
    outline: fn(Box<dyn Stream>) -> Result<Option<Outline>, Failure>,
    patches: fn(Box<dyn Stream>) -> Result<Patches, Failure>,
}

/// What a container says about its animation.
#[derive(Default)]
struct Outline {
    size: (u32, u32),
    /// As stored. Listing stops after [`Self::MOST_FRAMES`].
    delays: Vec<Time>,
    /// How often it is shown; 0 for ever.
    plays: u32,
    /// Why the frames end before the file says that they do.
    cut_short: Option<Failure>,
}

impl Outline {
    /// Enough to tell that there are too many.
    const MOST_FRAMES: usize = limits::LAYER_FRAMES + 1;
}

fn codec(probe: &Probe<'_>) -> Option<&'static Codec> {
    [&gif::CODEC, &apng::CODEC, &webp::CODEC]
        .into_iter()
        .find(|codec| (codec.recognises)(probe.bytes))
}

fn read_file(
    file: &Location,
    options: &Options,
    document: &mut Document,
) -> Result<(), Diagnostic> {
    let codec =
        Probe::ask(file, codec)?.ok_or_else(|| damaged(file, "it changed while it was read"))?;
    let Some(outline) = (codec.outline)(file.open()?).map_err(|cause| damaged(file, cause))? else {
        return sheet::read_file(file, options, document);
    };

    let count = outline.delays.len();
    limits::within(count, limits::LAYER_FRAMES, "frames", file)?;
    let layout = FrameSheet::square(outline.size.0, outline.size.1, count as u32);
    let frames = Frames { file: file.clone(), codec, layout };
    let mut reel = Reel { place: file.into(), ..Reel::default() };
    reel.runs.push(run(&outline, &mut reel.diagnostics, file));
    reel.diagnostics.extend(outline.cut_short.map(|cause| {
        let cause = format!("{cause}, so only its first {count} frames are shown");
        damaged(file, cause).with_severity(Severity::Warning)
    }));
    let durations = outline.delays.into_iter().map(shown);
    let stack = sheet::Stack { file, format: codec.name, layout, durations: durations.collect() };
    stack.add(frames, reel, options, document)
}

/// How long a browser shows a frame. They all take a tiny delay for a file that never set one.
fn shown(delay: Time) -> Time {
    if delay <= Time::from_millis(10) { Time::from_millis(100) } else { delay }
}

/// Every frame, as often as the file plays them.
fn run(outline: &Outline, remarks: &mut Vec<Diagnostic>, file: &Location) -> Run {
    let count = outline.delays.len();
    let plays = if count == 1 { outline.plays.min(1) } else { outline.plays };
    let pass: Time = outline.delays.iter().map(|&delay| shown(delay)).sum();
    // Some programs write a huge count where they mean no end.
    let as_good_as_endless = plays > 1 && pass * plays.into() > LONGEST_PERIOD;
    if as_good_as_endless {
        let message = format!("it plays {plays} times, which is shown as a loop");
        remarks.push(rules::REMARK.at(file, message));
    }
    let loops = plays == 0 || as_good_as_endless;
    let frames = Vec::from_iter(0..count).repeat(if loops { 1 } else { plays as usize });
    Run { name: ALL.into(), frames, repeat: Repeat::when(loops) }
}

/// The frames of an animated image, seen as one sheet.
struct Frames {
    file: Location,
    codec: &'static Codec,
    layout: FrameSheet,
}

impl Pixels for Frames {
    fn size(&self) -> Result<(u32, u32), Diagnostic> {
        self.layout.size(&self.file)
    }

    fn decode(&self, rows: Rows<'_>) -> Result<(), Diagnostic> {
        self.size()?;
        let damaged = |cause| damaged(&self.file, cause);
        let mut next = (self.codec.patches)(self.file.open()?).map_err(damaged)?;
        let mut canvas = Canvas::new(self.layout.grid.first.width, self.layout.grid.first.height);
        self.layout.decode(&self.file, rows, |_| Ok(canvas.show(&next().map_err(damaged)?)))
    }
}
