//! `battleship resume`

use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use super::{
    outputs::{OutputArgs, explain},
    play::{check_players, play_out},
};
use crate::{
    Contestant, Game, PlayerSpec, Side, model::words::quoted, recorder::Recorder,
    script::record::Record, system::output_file::is_same_file,
};

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  battleship resume match.record --p2 random:7")]
pub(super) struct ResumeArgs {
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
}

pub(super) fn run(args: &ResumeArgs) -> Result<()> {
    let source = &args.source;
    let record = Record::open(source)?;
    let battle = &record.battle;
    if battle.outcome().is_some() {
        bail!("{}: the match has ended; `battleship replay` shows it", source.display());
    }
    if !source.is_file() {
        bail!("{}: only a regular file can be resumed", source.display());
    }
    let spec = |side: Side, stand_in: &Option<PlayerSpec>| match stand_in {
        Some(spec) => Ok(spec.clone()),
        None => recorded_spec(battle.contestant(side), side),
    };
    let specs = [&spec(Side::One, &args.p1)?, &spec(Side::Two, &args.p2)?];
    check_players(specs, &args.output)?;
    if args.output.gif().is_some_and(|gif| is_same_file(gif, source)) {
        bail!("{} is both an input and an output; choose another name", source.display());
    }

    let recorder = Recorder::continuing(args.output.record().unwrap_or(source), source, &record)?;
    let mut outputs = args.output.open(battle.rules(), Some(recorder))?;
    let create = |side: Side| {
        let player = specs[side as usize].create(battle.contestant(side).name());
        player.with_context(|| format!("name another player with --p{}", side.number()))
    };
    let game = Game::resume(battle.clone(), create(Side::One)?, create(Side::Two)?)?;
    outputs.catch_up(game.battle()).map_err(explain)?;
    play_out(game, specs, outputs)
}

/// Records get shared, so one may name only players that run no command.
fn recorded_spec(contestant: &Contestant, side: Side) -> Result<PlayerSpec> {
    let (number, spec) = (side.number(), quoted(contestant.spec()));
    let advice = format!("name a player with --p{number}");
    match contestant.spec().parse::<PlayerSpec>() {
        Ok(parsed) => Ok(parsed),
        Err(error) => bail!("player {number} of the record is {spec}: {error}; {advice}"),
    }
}
