//! `kineo info`: list sprites and animations.

use kineo::Animation;
use kineo_formats::Entry;
use serde_json::json;

use crate::args::Input;
use crate::json;
use crate::report::{self, Failure, printable};
use crate::table::{self, BOLD, DIM, Table};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kineo info MyMod
  kineo info Ships.rez --with 'Nova Files' -s 400")]
pub(crate) struct Args {
    /// List only this sprite
    #[arg(short, long, value_name = "NAME")]
    sprite: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: Input,
}

pub(crate) fn run(args: &Args) -> Result<(), Failure> {
    let document = args.input.open()?;
    let entries = match &args.sprite {
        Some(name) => vec![document.choose(Some(name))?],
        None => document.listed().collect(),
    };
    if let [only] = entries[..] {
        report::in_passing(&only.diagnostics, false)?;
    }
    if args.json {
        return json::print(
            &json!({ "sprites": entries.into_iter().map(json::sprite).collect::<Vec<_>>() }),
        );
    }
    if entries.is_empty() {
        report::status(&printable(&document.emptiness().message));
    }
    report::result(&entries.into_iter().map(describe).collect::<Vec<_>>().join("\n"))
}

fn describe(entry: &Entry) -> String {
    let (id, format) = (printable(&entry.id), entry.format);
    let name = Some(&entry.name).filter(|name| !name.is_empty() && **name != entry.id);
    let name = name.map(|name| format!("  {}", printable(name))).unwrap_or_default();
    let mut text = format!("{BOLD}{id}{BOLD:#}{name}  {DIM}({format}){DIM:#}\n");
    let mut fact =
        |label: &str, fact: &str| text += &format!("  {DIM}{label}:{DIM:#} {}\n", printable(fact));
    entry.facts.iter().for_each(|(label, value)| fact(label, value));
    match &entry.sprite {
        Err(problem) => {
            fact("cannot be played", &problem.message);
            fact("at", &problem.place.to_string());
        }
        Ok(sprite) => {
            let parts = sprite.parts().iter().map(|part| part.name.as_str());
            let parts: Vec<_> = parts.filter(|name| !name.is_empty()).collect();
            if !parts.is_empty() {
                fact("parts", &parts.join(", "));
            }
            let heading = ["animation", "frames", "facings", "length", "plays"];
            let rows = sprite.animations().iter().map(|animation| row(entry, animation));
            text += &Table::new(heading, rows).to_string();
        }
    }
    text
}

fn row(entry: &Entry, animation: &Animation) -> [String; 5] {
    let facings = match animation.compass.facings() {
        1 => String::new(),
        _ if entry.turns_by_mirroring => "1 and its mirror".to_owned(),
        count => count.to_string(),
    };
    [
        animation.name.clone(),
        animation.beats.items().len().to_string(),
        facings,
        animation.beats.duration().to_string(),
        table::repeat(animation.beats.repeat()),
    ]
}
