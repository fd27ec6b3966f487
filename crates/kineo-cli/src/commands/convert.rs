//! `kineo convert`: write sprites for a game or an engine.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use clap::builder::PossibleValuesParser;
use kineo_formats::{Job, Options, ResourceOptions, Severity, Target};

use crate::args::{Choice, Input};
use crate::report::{self, Failure, counted};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kineo convert moth.aseprite --to balatro -o MothMod
  kineo convert ships.kdl -o ships.rez
  kineo convert blast.gif --into Weapons.rez --id 412
  kineo convert frames/ -o hero.json

Without --sprite, --animation or --facing, all of them are written.")]
pub(crate) struct Args {
    /// The file, mod folder or packed mod to make
    #[arg(short, long, value_name = "OUT", required_unless_present = "into")]
    output: Option<PathBuf>,
    /// What to write, where the name of OUT does not say
    #[arg(long, value_name = "TARGET", value_parser = PossibleValuesParser::new(Target::all().map(|target| target.name)))]
    to: Option<String>,
    /// Replace files that exist, and resources whose ids are taken
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    choice: Choice,

    /// Add to this plug-in, keeping all else in it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["output", "to"], help_heading = RESOURCES)]
    into: Option<PathBuf>,
    /// The id of the first spïn
    #[arg(long, value_name = "N", allow_negative_numbers = true, help_heading = RESOURCES)]
    id: Option<i64>,
    /// The id of the first image
    #[arg(long, value_name = "N", allow_negative_numbers = true, help_heading = RESOURCES)]
    image_id: Option<i64>,
    /// Store a PICT and its mask in place of an rlëD
    #[arg(long, help_heading = RESOURCES)]
    pict: bool,

    #[command(flatten)]
    input: Input,
}

const RESOURCES: &str = "Writing for Nova";
/// The target that the options under [`RESOURCES`] belong to.
const RESOURCE_TARGET: &str = "nova";

pub(crate) fn run(args: &Args) -> Result<(), Failure> {
    let merge = args.into.is_some();
    let out = args.into.as_deref().or(args.output.as_deref()).unwrap_or(Path::new(""));
    let target = args.target(out)?;
    let options = Options { check: true, errors_only: true, ..args.input.reading.options() };
    let document = args.input.open_with(&options)?;
    let sprite = args.choice.sprite.as_ref().map(|_| args.choice.entry(&document)).transpose()?;
    if let (None, [only]) = (sprite, &document.entries[..]) {
        report::in_passing(&only.diagnostics, false)?;
    }
    let entries = sprite.map_or(&document.entries[..], std::slice::from_ref);
    let mut shown: HashSet<_> = document.diagnostics.iter().collect();
    if let [only] = entries {
        shown.extend(&only.diagnostics);
        args.choice.mind_facing(only);
    }
    let output = target.write(&Job {
        sprite,
        animation: args.choice.animation.as_deref(),
        facing: args.choice.facing,
        force: args.force,
        resources: ResourceOptions { merge, id: args.id, image_id: args.image_id, pict: args.pict },
        ..Job::new(&document, &options, out)
    })?;
    // These come after the writing, which reports for itself any fault that stops it.
    let mut faults = document.findings_about(entries);
    faults.retain(|fault| fault.severity == Severity::Error && !shown.contains(fault));
    report::in_passing(&faults, false)?;
    let inputs = if merge { Vec::new() } else { document.files() };
    output.save(args.force || merge, &inputs)?;
    output.diagnostics.iter().for_each(report::finding);
    report::status(&format!("wrote {} ({})", out.display(), counted(output.files.len(), "file")));
    Ok(())
}

impl Args {
    fn target(&self, out: &Path) -> Result<&'static Target, Failure> {
        let name = self.to.as_deref().or(self.into.as_ref().map(|_| RESOURCE_TARGET));
        let named = Target::all().find(|target| Some(target.name) == name);
        let target = named.or_else(|| Target::implied_by(out)).ok_or_else(|| {
            let names: Vec<_> = Target::all().map(|target| target.name).collect();
            Failure::Usage(format!(
                "the name `{}` does not say what to write; add --to {}, or use `kineo render` for an animated image",
                out.display(),
                names.join("|")
            ))
        })?;
        if target.name != RESOURCE_TARGET
            && (self.id.is_some() || self.image_id.is_some() || self.pict)
        {
            return Err(Failure::Usage(format!(
                "--id, --image-id and --pict need --to {RESOURCE_TARGET}"
            )));
        }
        Ok(target)
    }
}
