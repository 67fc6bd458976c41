//! `battleship resume`

use std::path::PathBuf;

use anyhow::Result;

use crate::cli::{bot_args::BotArgs, matches::MatchRunner, outputs::OutputArgs};
use crate::player::PlayerSpec;

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  battleship resume match.record --p2 random:7")]
pub(crate) struct ResumeArgs {
    /// The record of an unfinished match; it grows, unless --record names another file
    #[arg(value_name = "RECORD")]
    source: PathBuf,

    /// Another player in the place of player 1
    #[arg(long, value_name = "SPEC", allow_negative_numbers = true)]
    p1: Option<PlayerSpec>,

    /// Another player in the place of player 2
    #[arg(long, value_name = "SPEC", allow_negative_numbers = true)]
    p2: Option<PlayerSpec>,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    bots: BotArgs,
}

pub(crate) fn run(args: ResumeArgs) -> Result<()> {
    MatchRunner::resume(&args.source, [args.p1, args.p2], &args.output, &args.bots)?.run()
}
