//! `battleship replay`

use std::path::PathBuf;

use anyhow::Result;

use crate::cli::{
    outputs::{OutputArgs, visualiser_failure},
    session::tell_if_unfinished,
};
use crate::{script::record::Record, visualiser::Visualiser};

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  battleship replay match.record --view none --gif match.gif")]
pub(crate) struct ReplayArgs {
    /// A file that --record wrote
    #[arg(value_name = "RECORD")]
    source: PathBuf,

    #[command(flatten)]
    output: OutputArgs,
}

pub(crate) fn run(args: &ReplayArgs) -> Result<()> {
    let view = args.output.check(std::slice::from_ref(&args.source), false)?;
    let whole = Record::open(&args.source)?.into_battle();
    let mut outputs =
        args.output.open(whole.rules(), view, args.output.recorder()?, Default::default())?;

    let mut now = whole.opening();
    let mut has_showing = whole.has_started() || whole.outcome().is_some();
    while has_showing {
        outputs.show(&now).map_err(visualiser_failure)?;
        has_showing = now.advance_along(&whole);
    }
    #[cfg(feature = "tui")]
    if view == crate::cli::outputs::ViewChoice::Tui {
        crate::cli::full_screen::watch_recorded(&whole, outputs.watching_options())?;
    }
    outputs.close(&whole).map_err(visualiser_failure)?;
    tell_if_unfinished(&whole, None);
    Ok(())
}
