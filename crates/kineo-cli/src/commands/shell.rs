//! `kineo completions` and `kineo man`: fitting kineo into a shell.

use std::path::PathBuf;

use clap::CommandFactory;
use kineo_formats::{Output, Place, rules};

use crate::Cli;
use crate::report::{self, Failure};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kineo completions bash > ~/.local/share/bash-completion/completions/kineo
  kineo completions powershell >> $PROFILE")]
pub(crate) struct CompletionsArgs {
    /// The shell to complete for
    shell: clap_complete::Shell,
}

pub(crate) fn completions(args: &CompletionsArgs) -> Result<(), Failure> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "kineo", &mut script);
    report::result(&String::from_utf8_lossy(&script))
}

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kineo man ~/.local/share/man/man1")]
pub(crate) struct ManArgs {
    /// The folder for kineo.1 and a page for each command
    folder: PathBuf,
}

pub(crate) fn man(args: &ManArgs) -> Result<(), Failure> {
    let mut command = Cli::command().disable_help_subcommand(true);
    command.build();
    let mut output = Output::default();
    for command in command.get_subcommands().chain([&command]) {
        let (page, mut roff) = (clap_mangen::Man::new(command.clone()), Vec::new());
        page.render(&mut roff)
            .map_err(|error| rules::CANNOT_WRITE.at(Place::Nowhere, error.to_string()))?;
        output.add(args.folder.join(page.get_filename()), roff);
    }
    Ok(output.save(true, &[])?)
}
