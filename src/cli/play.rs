//! `battleship --p1 … --p2 …`

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::{
    outputs::{OutputArgs, explain},
    rule_args::RuleArgs,
    terminal::{note, usage},
};
use crate::{Game, GameError, PlayerSpec, Side};

#[derive(Debug, clap::Args)]
pub(super) struct PlayArgs {
    /// Player 1, who shoots first
    #[arg(long, value_name = "SPEC", required = true, allow_negative_numbers = true)]
    p1: Option<PlayerSpec>,

    /// Player 2
    #[arg(long, value_name = "SPEC", required = true, allow_negative_numbers = true)]
    p2: Option<PlayerSpec>,

    /// The name of player 1
    #[arg(long, value_name = "NAME", default_value = "Player 1")]
    name1: String,

    /// The name of player 2
    #[arg(long, value_name = "NAME", default_value = "Player 2")]
    name2: String,

    #[command(flatten)]
    rules: RuleArgs,

    #[command(flatten)]
    output: OutputArgs,
}

pub(super) fn run(args: &PlayArgs) -> Result<()> {
    let specs = [args.p1.as_ref().context("no --p1")?, args.p2.as_ref().context("no --p2")?];
    if specs.iter().all(|spec| spec.reads_stdin()) {
        return Err(usage("only one player can read standard input"));
    }
    args.output.check(&input_files(specs))?;

    let (mut one, mut two) = (specs[0].create(&args.name1)?, specs[1].create(&args.name2)?);
    let rules = args.rules.rules(|| one.dims().or_else(|| two.dims()))?;
    let mut outputs = args.output.open(&rules)?;
    let mut game = Game::new(rules, one, two);

    for (side, _) in Side::BOTH.into_iter().zip(specs).filter(|(_, spec)| spec.lacks_seed()) {
        let contestant = game.battle().contestant(side);
        note(format!("{} plays as {}", contestant.name(), contestant.spec()));
    }
    game.play(&mut outputs).map_err(|error| match error {
        GameError::Visualiser(error) => explain(error),
        other => other.into(),
    })?;
    if let Some(notice) = game.battle().halt_notice() {
        note(format!("the match is unfinished: {notice}"));
    }
    Ok(())
}

fn input_files(specs: [&PlayerSpec; 2]) -> Vec<PathBuf> {
    let path = |spec: &PlayerSpec| match spec.reads_stdin() {
        true => Some("/dev/stdin".into()),
        false => spec.script().map(PathBuf::from),
    };
    specs.into_iter().filter_map(path).collect()
}
