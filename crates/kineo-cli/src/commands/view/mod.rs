//! `kineo view`: a live preview in the browser.
//!
//! The watcher reads the input into a [`Snapshot`] whenever it changes, and the server answers the
//! page from the newest one. The page plays nothing itself: it is given a list of shots with their
//! times, and the pixels of each as `render` would paint them.

mod api;
mod catalogue;
mod decoded;
mod page;
mod server;
mod skim;
mod snapshot;
mod take;
mod timeline;
mod watch;

use kineo_formats::{Diagnostic, Options, rules};
use serde_json::{Value, json};
use server::Server;
use snapshot::{Latest, Snapshot, Subject};
use watch::Watch;

use crate::args::{Choice, Input};
use crate::report::{self, Failure};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kineo view MyMod
  kineo view MyMod --with ~/CrossCode -s golem -a walk
  kineo view sheet.png")]
pub(crate) struct Args {
    /// Listen on this port [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print the address, but open no browser
    #[arg(long)]
    no_open: bool,
    /// Look for changes twice a second, on drives that do not announce them
    #[arg(long)]
    poll: bool,
    #[command(flatten)]
    choice: Choice,
    #[command(flatten)]
    input: Input,
}

pub(crate) fn run(args: &Args) -> Result<(), Failure> {
    let options = Options { check: true, ..args.input.reading.options() };
    let subject = Subject { path: args.input.path.clone(), options };
    let first = Snapshot::read(&subject, None);
    // A fault inside a file is shown on the page, to be mended there. A wrong path is not.
    let wrong_path = [&rules::UNREADABLE, &rules::UNKNOWN_FORMAT];
    if let Err(fault) = first.document()
        && wrong_path.contains(&fault.rule)
    {
        return Err(fault.into());
    }
    let opening = opening(&args.choice, &first)?;
    let watch = Watch::start(&subject, &first, args.poll)?;
    let server = Server::bind(args.port.unwrap_or(0))?;

    let address = server.address();
    report::result(&format!("{address}\n"))?;
    report::status("watching for changes; press Ctrl+C to stop");
    if !args.no_open && open::that_detached(&address).is_err() {
        report::status("no browser could be started; open the address in one yourself");
    }

    let latest = Latest::new(first);
    let api = api::Api { subject: &subject, latest: &latest, opening };
    std::thread::scope(|scope| {
        scope.spawn(|| watch.follow(&subject, &latest));
        server.serve(&api);
    });
    Ok(())
}

/// What the page selects if its address selects nothing. With no sprite, that is the gallery.
fn opening(choice: &Choice, first: &Snapshot) -> Result<Value, Diagnostic> {
    let entry = match (first.document(), &choice.sprite) {
        (Ok(document), Some(wanted)) => Some(document.choose(Some(wanted))?),
        (Ok(document), None) => document.choose(None).ok(),
        (Err(_), _) => None,
    };
    if let Some(entry) = entry.filter(|entry| entry.sprite.is_ok()) {
        choice.player(entry)?;
    }
    Ok(json!({
        "sprite": entry.map(|entry| &entry.id),
        "animation": choice.animation,
        "facing": choice.facing.map(|direction| direction.bearing()),
    }))
}
