//! The options that several commands share.
//!
//! The groups have plain comments, since clap would show a doc comment as the summary of a command.

use std::collections::BTreeMap;
use std::mem::ManuallyDrop;
use std::path::PathBuf;

use kineo::{Area, Direction, Player, Skim, Time, Timing, Vec2, Vec3};
use kineo_formats::{Cut, Diagnostic, Document, Entry, Options, Place, rules};
use kineo_render::{Script, Switch};

use crate::report::{self, Failure};
use crate::values;

// One input and how to read it.
#[derive(clap::Args, Clone)]
pub(crate) struct Input {
    /// A file, a mod folder or an archive. Its content decides the format
    #[arg(value_name = "INPUT")]
    pub(crate) path: PathBuf,
    #[command(flatten)]
    pub(crate) reading: Reading,
}

impl Input {
    /// Reads the input, and shows the findings that concern all of it.
    ///
    /// The document is left for the system to free, as doing it piece by piece can take a third of
    /// a command's time.
    pub(crate) fn open(&self) -> Result<ManuallyDrop<Document>, Failure> {
        self.open_with(&self.reading.options())
    }

    pub(crate) fn open_with(&self, options: &Options) -> Result<ManuallyDrop<Document>, Failure> {
        let document = kineo_formats::open(&self.path, options)?;
        report::in_passing(&document.diagnostics, document.entries.is_empty())?;
        Ok(ManuallyDrop::new(document))
    }
}

// What an input may not say itself.
#[derive(clap::Args, Clone)]
pub(crate) struct Reading {
    /// Also look here: the game's folder, other mods or plug-ins (repeatable)
    #[arg(long, value_name = "PATH", help_heading = FINDING)]
    with: Vec<PathBuf>,
    /// The image for a definition that names none that can be found
    #[arg(long, value_name = "FILE", help_heading = FINDING)]
    image: Option<PathBuf>,
    /// The size at which a CrossCode sheet without parts is worn [default: 16x16x16]
    #[arg(long, value_name = "WxDxH", value_parser = values::box_size, help_heading = FINDING)]
    entity_size: Option<Vec3>,

    /// The size of a cell in pixels
    #[arg(long, value_name = "WxH", value_parser = values::pair, help_heading = CUTTING)]
    size: Option<(u32, u32)>,
    /// The number of columns and rows
    #[arg(long, value_name = "CxR", value_parser = values::pair, help_heading = CUTTING)]
    tiles: Option<(u32, u32)>,
    /// Pixels before the first cell
    #[arg(long, value_name = "N", default_value_t = 0, help_heading = CUTTING)]
    margin: u16,
    /// Pixels between cells
    #[arg(long, value_name = "N", default_value_t = 0, help_heading = CUTTING)]
    spacing: u16,
    /// An image that is white where the sheet shows
    #[arg(long, value_name = "FILE", help_heading = CUTTING)]
    mask: Option<PathBuf>,
    /// Frames a second, for input that has no timing [default: 10, or 30 for Nova]
    #[arg(long, value_name = "FPS", value_parser = values::frame_rate, help_heading = CUTTING)]
    fps: Option<Time>,

    /// Play a cell, X,Y, or a block, X1,Y1..X2,Y2, counted from 0 (repeatable)
    #[arg(long, value_name = "CELLS", value_parser = values::area, help_heading = SKIMMING)]
    include: Vec<Area>,
    /// Leave out a cell or a block (repeatable)
    #[arg(long, value_name = "CELLS", value_parser = values::area, help_heading = SKIMMING)]
    exclude: Vec<Area>,
    /// Rows or columns, their order, and the order within each [default: r,f,f]
    #[arg(long, value_name = "r|c,f|b,f|b", value_parser = values::direction, help_heading = SKIMMING)]
    direction: Option<Direction>,
    /// Hold frames longer: 1,2,3 in order, or 3=5 for the third frame alone
    #[arg(long, value_name = "HOLDS", value_parser = values::holds, help_heading = SKIMMING)]
    timing: Option<BTreeMap<u64, f64>>,
    /// Repeat the timing after its last frame
    #[arg(long, requires = "timing", help_heading = SKIMMING)]
    periodic: bool,
}

const FINDING: &str = "Reading a mod";
const CUTTING: &str = "Cutting a plain sheet";
const SKIMMING: &str = "Skimming a plain sheet";

impl Reading {
    pub(crate) fn options(&self) -> Options {
        let skim = Skim {
            include: self.include.clone(),
            exclude: self.exclude.clone(),
            direction: self.direction.unwrap_or_default(),
            timing: Timing {
                holds: self.timing.clone().unwrap_or_default(),
                periodic: self.periodic,
            },
        };
        let (margin, spacing) = (self.margin.into(), self.spacing.into());
        Options {
            with: self.with.clone(),
            image: self.image.clone(),
            frame_time: self.fps,
            entity_size: self.entity_size,
            cut: Cut {
                size: self.size,
                tiles: self.tiles,
                margin,
                spacing,
                mask: self.mask.clone(),
                skim,
            },
            ..Options::default()
        }
    }
}

// Which sprite, animation and facing.
#[derive(clap::Args, Clone)]
pub(crate) struct Choice {
    /// A sprite's id or name, or the end of its id, such as 400 or moth
    #[arg(short, long, value_name = "NAME")]
    pub(crate) sprite: Option<String>,
    /// One of its animations
    #[arg(short, long, value_name = "NAME")]
    pub(crate) animation: Option<String>,
    /// Where it looks: n, se and so on, degrees from north, or X,Y
    #[arg(long, value_name = "DIRECTION", value_parser = values::facing, allow_hyphen_values = true)]
    pub(crate) facing: Option<Vec2>,
}

impl Choice {
    /// The chosen sprite. Its findings are shown.
    pub(crate) fn entry<'a>(&self, document: &'a Document) -> Result<&'a Entry, Failure> {
        let entry = document.choose(self.sprite.as_deref())?;
        report::about(entry)?;
        Ok(entry)
    }

    /// Warns if a facing is chosen, but `entry` looks the same in all.
    pub(crate) fn mind_facing(&self, entry: &Entry) {
        let (Some(_), Ok(sprite)) = (self.facing, &entry.sprite) else { return };
        if entry.first_with_facings().is_none() && !sprite.layers().any(|(_, layer)| layer.turns) {
            let message = format!("`{}` has no use for --facing", entry.id);
            let unused = rules::UNUSED_OPTION.at(Place::Nowhere, message);
            report::finding(&unused.with_hint("it looks the same from every direction"));
        }
    }

    /// A player at the start of the chosen animation, or of the first. If a facing is chosen, it is
    /// the first that has facings.
    pub(crate) fn player(&self, entry: &Entry) -> Result<Player, Diagnostic> {
        let faced = self.facing.and_then(|_| entry.first_with_facings());
        let mut player = entry.player(self.animation.as_deref().or(faced))?;
        player.face(self.facing.unwrap_or(Vec2::SOUTH));
        Ok(player)
    }
}

// What happens while an animation plays.
#[derive(clap::Args, Clone)]
pub(crate) struct Switches {
    /// Change to another animation at that moment, as the game would (repeatable)
    #[arg(long, value_name = "NAME@SECONDS", value_parser = values::switch)]
    switch: Vec<Switch>,
}

impl Switches {
    pub(crate) fn script(
        &self,
        entry: &Entry,
        duration: Option<Time>,
    ) -> Result<Script, Diagnostic> {
        for switch in &self.switch {
            entry.animation(Some(&switch.animation))?;
        }
        Ok(Script { switches: self.switch.clone(), duration })
    }
}
