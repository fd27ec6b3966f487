//! `kineo view`: a live preview in the browser.

use crate::args::{Choice, Input};
use crate::report::Failure;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    choice: Choice,
    #[command(flatten)]
    input: Input,
}

pub(crate) fn run(_: &Args) -> Result<(), Failure> {
    Err(Failure::Usage("the preview is not part of this build".to_owned()))
}
