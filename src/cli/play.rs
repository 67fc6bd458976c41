//! `battleship --p1 … --p2 …`

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::{
    outputs::{OutputArgs, Outputs, explain},
    rule_args::RuleArgs,
    terminal::{note, usage},
};
use crate::{Battle, Game, GameError, PlayerSpec, Side};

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
    check_players(specs, &args.output)?;
    let (mut one, mut two) = (specs[0].create(&args.name1)?, specs[1].create(&args.name2)?);
    let rules = args.rules.rules(|| one.dims().or_else(|| two.dims()))?;
    let outputs = args.output.open(&rules, args.output.recorder()?)?;
    play_out(Game::new(rules, one, two), specs, outputs)
}

/// Refuses players that conflict with each other or with the outputs.
pub(super) fn check_players(specs: [&PlayerSpec; 2], output: &OutputArgs) -> Result<()> {
    if specs.iter().all(|spec| spec.reads_stdin()) {
        return Err(usage("only one player can read standard input"));
    }
    let input = |spec: &PlayerSpec| match spec.reads_stdin() {
        true => Some("/dev/stdin".into()),
        false => spec.script().map(PathBuf::from),
    };
    output.check(&specs.into_iter().filter_map(input).collect::<Vec<_>>())
}

pub(super) fn play_out(
    mut game: Game,
    specs: [&PlayerSpec; 2],
    mut outputs: Outputs,
) -> Result<()> {
    for (side, _) in Side::BOTH.into_iter().zip(specs).filter(|(_, spec)| spec.lacks_seed()) {
        let contestant = game.battle().contestant(side);
        note(format!("{} plays as {}", contestant.name(), contestant.spec()));
    }
    game.play(&mut outputs).map_err(|error| match error {
        GameError::Visualiser(error) => explain(error),
        other => other.into(),
    })?;
    tell_if_unfinished(game.battle());
    Ok(())
}

pub(super) fn tell_if_unfinished(battle: &Battle) {
    if battle.outcome().is_none() {
        let why = battle
            .halt_notice()
            .unwrap_or_else(|| "`battleship resume` goes on with it".to_owned());
        note(format!("the match is unfinished: {why}"));
    }
}
