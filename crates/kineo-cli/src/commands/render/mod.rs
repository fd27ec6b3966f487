//! `kineo render`: GIF, APNG, WebP or stills.

mod pattern;
mod shared;
mod takes;

use std::collections::HashSet;
use std::path::Path;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use kineo::Time;
use kineo_formats::{Diagnostic, Names, Options, Output, Place, rules};
use kineo_render::{Effort, Encoding, Film, Look, Spooled};
use pattern::{Pattern, Placeholder};
use rayon::prelude::*;
use shared::SharedImages;
use takes::Take;

use crate::args::{Choice, Input, Switches};
use crate::report::{self, Failure};
use crate::values;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kineo render sheet.png --size 32x32 --fps 12 -o walk.gif
  kineo render golem.json -a walk --facing w --boxes --scale 3 -o golem.webp
  kineo render MyMod -o 'wiki/{sprite}.gif' --scale 2
  kineo render Ships.rez -s 400 -o 'frames/{frame}.png'")]
pub(crate) struct Args {
    /// A .gif, .webp, .apng or .png. {sprite}, {animation}, {facing} and {frame} render every one
    #[arg(short, long, value_name = "OUT", value_parser = Pattern::parse)]
    output: Pattern,
    #[command(flatten)]
    choice: Choice,
    #[command(flatten)]
    switches: Switches,

    /// Enlarge by a whole factor
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..), help_heading = LOOK)]
    scale: u32,
    /// A CSS colour to put behind the sprite
    #[arg(long, value_name = "COLOR", value_parser = values::colour, help_heading = LOOK)]
    background: Option<[u8; 4]>,
    /// Outline the boxes and mark the anchor
    #[arg(long, help_heading = LOOK)]
    boxes: bool,
    /// Render one still, of this moment
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, conflicts_with = "duration", help_heading = LOOK)]
    at: Option<Time>,
    /// How much of the animation to render [default: one seamless loop]
    #[arg(long, value_name = "SECONDS", value_parser = values::length, help_heading = LOOK)]
    duration: Option<Time>,
    /// Play the result this many times faster
    #[arg(long, value_name = "FACTOR", value_parser = values::positive, help_heading = LOOK)]
    speed: Option<f64>,
    /// How many times the result plays; 0 is for ever [default: as the animation does]
    #[arg(long, value_name = "N", help_heading = LOOK)]
    plays: Option<u16>,
    /// Whether to spend much more time on a smaller file
    #[arg(long, value_enum, default_value_t = EffortArg::Fast, help_heading = LOOK)]
    effort: EffortArg,

    #[command(flatten)]
    input: Input,
}

const LOOK: &str = "Rendering";

#[derive(clap::ValueEnum, Clone, Copy)]
enum EffortArg {
    Fast,
    Max,
}

/// What one take came to.
struct Rendered {
    /// Each file's path, with every placeholder filled, and its content.
    files: Vec<(Pattern, Spooled)>,
    warnings: Vec<Diagnostic>,
}

pub(crate) fn run(args: &Args) -> Result<(), Failure> {
    // Finding a sheet's empty cells takes a decoding of its own, which painting gives for free.
    let keep_empty_cells = args.at.is_none() && args.duration.is_none();
    let document =
        args.input.open_with(&Options { keep_empty_cells, ..args.input.reading.options() })?;
    let takes = takes::list(&document, &args.choice, &args.output)?;
    if let [Ok(only)] = &takes[..] {
        args.choice.mind_facing(only.entry);
    }
    let progress = progress_bar();
    let images =
        SharedImages::new(&document.images, takes.iter().flatten().map(|take| &take.player));
    let render = |take: Result<Take<'_>, Diagnostic>| args.render(&take?, &images, &progress);
    let results: Vec<_> = match takes.len() {
        1 => takes.into_iter().map(render).collect(),
        _ => takes.into_par_iter().map(render).collect(),
    };
    progress.finish_and_clear();

    let (mut files, mut names) = (Vec::new(), Names::default());
    let (mut warnings, mut errors, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
    for result in results {
        match result {
            Ok(rendered) => {
                for (path, file) in rendered.files {
                    files.push((
                        format!("{}.{}", names.unique(&path.stem()), path.extension()),
                        file,
                    ));
                }
                warnings.extend(
                    rendered.warnings.into_iter().filter(|warning| seen.insert(warning.clone())),
                );
            }
            Err(error) => errors.extend(seen.insert(error.clone()).then_some(error)),
        }
    }
    report::in_passing(&warnings, false)?;
    let files = files.iter_mut().map(|(path, file)| (Path::new(path.as_str()), file)).collect();
    Output::save_with(files, |file, out| file.write_to(out), true, &document.files())?;
    let failed = !errors.is_empty();
    errors.into_iter().for_each(report::error);
    if failed { Err(Failure::Reported) } else { Ok(()) }
}

impl Args {
    fn render(
        &self,
        take: &Take<'_>,
        sheets: &SharedImages<'_>,
        progress: &ProgressBar,
    ) -> Result<Rendered, Diagnostic> {
        let script = self.switches.script(take.entry, self.duration)?;
        let mut film = match self.at {
            Some(time) => Film::still(&take.player, &script, time)?,
            None => Film::record(&take.player, &script)?,
        };
        film.drop_blank_tail = take.entry.drop_blank_tail;
        let mut warnings = take.entry.check_playing(&take.player, sheets.images);
        warnings.extend(film.unseamless.map(|period| {
            let message = format!(
                "the layers of `{}` are in step again only after {period}, so the loop is cut at the longest layer, {}",
                take.entry.id,
                film.duration()
            );
            rules::INEXACT_RENDER.at(Place::Nowhere, message).with_hint("--duration sets another length")
        }));
        if let Some(speed) = self.speed {
            speed_up(&mut film, speed);
        }

        let look = Look {
            scale: self.scale,
            background: self.background.unwrap_or_default(),
            boxes: self.boxes,
        };
        let encoding = Encoding {
            format: take.pattern.format,
            effort: match self.effort {
                EffortArg::Fast => Effort::Fast,
                EffortArg::Max => Effort::Max,
            },
            plays: self.plays.map_or(u32::from(!film.loops), u32::from),
        };
        progress.inc_length(film.shots.len() as u64);
        let encoded = if take.pattern.has(Placeholder::Frame) {
            let stills = film.draw(sheets, &look, |_, picture| {
                progress.inc(1);
                encoding.still(picture)
            })?;
            stills.into_iter().collect::<Result<_, _>>()?
        } else {
            vec![film.spool(sheets, &look, &encoding, &|| progress.inc(1))?]
        };

        let mut files = Vec::new();
        for (frame, encoded) in encoded.into_iter().enumerate() {
            warnings.extend(encoded.notices.iter().map(|notice| {
                let warning = rules::INEXACT_RENDER
                    .at(Place::Nowhere, format!("`{}`: {notice}", take.entry.id));
                notice.hint().into_iter().fold(warning, Diagnostic::with_hint)
            }));
            files.push((take.pattern.fill(Placeholder::Frame, &frame.to_string()), encoded));
        }
        Ok(Rendered { files, warnings })
    }
}

/// Scales the running total, so that rounding never adds up.
fn speed_up(film: &mut Film, factor: f64) {
    let (mut before, mut after) = (Time::ZERO, Time::ZERO);
    for shot in &mut film.shots {
        before += shot.duration;
        let end = Time::from_seconds(before.seconds() / factor).unwrap_or(Time::MAX);
        shot.duration = (end - after).max(Time::from_ticks(1));
        after += shot.duration;
    }
}

/// A bar that appears, on a terminal, only once the work has taken a while.
fn progress_bar() -> ProgressBar {
    const DELAY: Duration = Duration::from_millis(300);
    let bar = ProgressBar::hidden();
    bar.set_length(0);
    if std::io::IsTerminal::is_terminal(&std::io::stderr()) {
        let style = ProgressStyle::with_template("rendering {wide_bar} {pos}/{len} frames");
        bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        let shown = bar.clone();
        std::thread::spawn(move || {
            std::thread::sleep(DELAY);
            shown.set_draw_target(indicatif::ProgressDrawTarget::stderr());
        });
    }
    bar
}
