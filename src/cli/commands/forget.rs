//! `battleship forget`

use anyhow::{Context, Result};

use crate::{cli::terminal::note, storage::saved};

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  battleship forget Ana")]
pub(crate) struct ForgetArgs {
    /// The name that they play under [default: everyone]
    name: Option<String>,
}

pub(crate) fn run(args: &ForgetArgs) -> Result<()> {
    saved::forget(args.name.as_deref()).context("cannot write to the data folder")?;
    let whom = args.name.as_deref().unwrap_or("anyone");
    note(format!(
        "the computer no longer learns from the earlier matches of {whom}; their records stay"
    ));
    Ok(())
}
