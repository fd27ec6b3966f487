//! The `kineo` command.

mod args;
mod commands;
mod json;
mod report;
mod table;
mod values;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use commands::{check, convert, frames, info, pose, render, shell, view};

/// See, check and ship sprite-sheet animations without starting the game.
///
/// Reads EV Nova and Kestrel plug-ins and KDL, CrossCode sheets, Balatro mods, Aseprite files,
/// atlases, animated images, plain sheets and its own *.kineo.toml.
#[derive(Parser)]
#[command(name = "kineo", version, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "\
Examples:
  kineo view MyMod
  kineo check MyMod
  kineo render MyMod -o 'wiki/{sprite}.gif' --scale 2
  kineo convert hero.aseprite --to balatro -o HeroMod";

#[derive(Subcommand)]
// Only the options of the command that is called are built.
#[command(defer = true)]
enum Command {
    /// List sprites and animations
    Info(info::Args),
    /// Find what would crash the game or misplay, with file and line
    Check(check::Args),
    /// Show the resolved frames of each layer
    Frames(frames::Args),
    /// Show what is drawn at one moment, and the boxes
    Pose(pose::Args),
    /// Make a GIF, APNG, WebP or stills
    Render(render::Args),
    /// Preview in the browser, reloading on save
    View(view::Args),
    /// Write sprites for a game or an engine
    Convert(convert::Args),
    /// Print the completion script for a shell
    Completions(shell::CompletionsArgs),
    /// Write the manual pages
    Man(shell::ManArgs),
}

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Info(args) => info::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Frames(args) => frames::run(&args),
        Command::Pose(args) => pose::run(&args),
        Command::Render(args) => render::run(&args),
        Command::View(args) => view::run(&args),
        Command::Convert(args) => convert::run(&args),
        Command::Completions(args) => shell::completions(&args),
        Command::Man(args) => shell::man(&args),
    };
    outcome.map_or_else(report::Failure::finish, |()| ExitCode::SUCCESS)
}
