//! `battleship --p1 … --p2 …`

use anyhow::{Context, Result};

use crate::cli::{
    bot_args::BotArgs, matches::MatchRunner, outputs::OutputArgs, rule_args::RuleArgs,
};
use crate::{model::BySide, player::PlayerSpec};

#[derive(Debug, clap::Args)]
// The menu ignores the flags for a match, so they all require `--p1`.
#[command(
    mut_group("BotArgs", |group| group.requires("p1")),
    mut_group("RuleArgs", |group| group.requires("p1")),
    mut_group("OutputArgs", |group| group.requires("p1"))
)]
pub(crate) struct PlayArgs {
    /// Player 1, who shoots first
    #[arg(long, value_name = "SPEC", requires = "p2", allow_negative_numbers = true)]
    p1: Option<PlayerSpec>,

    /// Player 2
    #[arg(long, value_name = "SPEC", requires = "p1", allow_negative_numbers = true)]
    p2: Option<PlayerSpec>,

    /// The name of player 1
    #[arg(long, value_name = "NAME", default_value = "Player 1", requires = "p1")]
    name1: String,

    /// The name of player 2
    #[arg(long, value_name = "NAME", default_value = "Player 2", requires = "p2")]
    name2: String,

    #[command(flatten)]
    rules: RuleArgs,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    bots: BotArgs,
}

impl PlayArgs {
    pub fn names_no_player(&self) -> bool {
        self.p1.is_none()
    }
}

pub(crate) fn run(args: PlayArgs) -> Result<()> {
    let specs = BySide([args.p1.context("no --p1")?, args.p2.context("no --p2")?]);
    MatchRunner::start(
        specs,
        [&args.name1, &args.name2],
        |dims| args.rules.rules(dims),
        &args.output,
        &args.bots,
    )?
    .run()
}
