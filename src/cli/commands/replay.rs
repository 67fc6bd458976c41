//! `battleship replay`

use std::path::PathBuf;

use anyhow::Result;

use crate::cli::{
    matches::{open_record, tell_if_unfinished},
    outputs::OutputArgs,
    terminal::visualiser_failure,
};
use crate::{model::Side, visualiser::Visualiser};

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  battleship replay match.record --view none --gif match.gif")]
pub(crate) struct ReplayArgs {
    /// A file that --record wrote
    #[arg(value_name = "RECORD")]
    source: PathBuf,

    /// A name for player 1, in place of the record's
    #[arg(long, value_name = "NAME")]
    name1: Option<String>,

    /// A name for player 2, in place of the record's
    #[arg(long, value_name = "NAME")]
    name2: Option<String>,

    #[command(flatten)]
    output: OutputArgs,
}

pub(crate) fn run(args: &ReplayArgs) -> Result<()> {
    let view = args.output.check(std::slice::from_ref(&args.source), false)?;
    let mut whole = open_record(&args.source)?.into_battle();
    for (side, name) in Side::BOTH.into_iter().zip([&args.name1, &args.name2]) {
        if let Some(name) = name {
            whole.rename(side, name);
        }
    }
    let mut outputs =
        args.output.open(whole.rules(), view, args.output.recorder()?, Default::default())?;

    outputs.replay(&whole).map_err(visualiser_failure)?;
    if view == crate::cli::outputs::ViewChoice::Tui {
        crate::cli::full_screen::watch_recorded(&whole, outputs.watching_options())?;
    }
    outputs.close(&whole).map_err(visualiser_failure)?;
    tell_if_unfinished(&whole, None);
    Ok(())
}
