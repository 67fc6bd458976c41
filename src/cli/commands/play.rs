//! `battleship --p1 … --p2 …`

use anyhow::{Context, Result};

use crate::cli::{
    bot_args::BotArgs, matches::MatchRunner, outputs::OutputArgs, rule_args::RuleArgs,
};
use crate::{
    model::{BySide, Side},
    player::PlayerSpec,
    storage::Choices,
};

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

    /// The name of player 1 [default: Player 1, or a person's name from the menu]
    #[arg(long, value_name = "NAME", requires = "p1")]
    name1: Option<String>,

    /// The name of player 2 [default: Player 2, or a person's name from the menu]
    #[arg(long, value_name = "NAME", requires = "p2")]
    name2: Option<String>,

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
    let name = |side: Side, given: Option<String>| {
        let owner = if specs[Side::One].is_person() { side } else { Side::One };
        let saved = || specs[side].is_person().then(|| Choices::saved_name(owner))?;
        given.or_else(saved).unwrap_or_else(|| format!("Player {}", side.number()))
    };
    let names = [name(Side::One, args.name1), name(Side::Two, args.name2)];
    MatchRunner::start(
        specs,
        [&names[0], &names[1]],
        |dims| args.rules.rules(dims),
        &args.output,
        &args.bots,
    )?
    .run()
}
