//! `battleship replay`

use std::path::PathBuf;

use anyhow::Result;

use super::{
    outputs::{OutputArgs, explain},
    session::tell_if_unfinished,
};
use crate::{Visualiser, script::record::Record};

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  battleship replay match.record --view none --gif match.gif")]
pub(super) struct ReplayArgs {
    /// A file that --record wrote
    #[arg(value_name = "RECORD")]
    source: PathBuf,

    #[command(flatten)]
    output: OutputArgs,
}

pub(super) fn run(args: &ReplayArgs) -> Result<()> {
    let view = args.output.check(std::slice::from_ref(&args.source), false)?;
    let whole = Record::open(&args.source)?.battle;
    let mut outputs = args.output.open(whole.rules(), view, args.output.recorder()?)?;

    let mut now = whole.opening();
    let mut has_showing = whole.has_started() || whole.outcome().is_some();
    while has_showing {
        outputs.show(&now).map_err(explain)?;
        has_showing = now.advance_along(&whole);
    }
    #[cfg(feature = "tui")]
    if view == super::outputs::ViewChoice::Tui {
        super::screens::watch_recorded(&whole, outputs.watching_options())?;
    }
    outputs.close(&whole).map_err(explain)?;
    tell_if_unfinished(&whole, None);
    Ok(())
}
