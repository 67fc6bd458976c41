//! Checking and preparing the two players of a local match.

use std::path::PathBuf;

use anyhow::{Result, bail};

use crate::{
    bots::{PlayerMaker, Referee, Stakes},
    cli::{
        bot_args::BotArgs,
        outputs::{OutputArgs, Outputs, ViewChoice},
        terminal::usage,
    },
    model::{BySide, Contestant, Rules, Side, words::quoted},
    player::{PlayerSpec, SendPlayer, teach},
    storage::saved,
};

pub(super) type Makers = BySide<PlayerMaker>;

pub(super) fn has_person(makers: &Makers) -> bool {
    makers.0.iter().any(|maker| maker.spec.is_person())
}

pub(super) fn has_bot(makers: &Makers) -> bool {
    makers.0.iter().any(|maker| maker.spec.is_bot())
}

/// Creates the match's referee, which hides `files` from any bot.
pub(super) fn referee_for(
    bots: &BotArgs,
    makers: &mut Makers,
    files: Vec<PathBuf>,
) -> Result<Referee> {
    let is_contested = makers.0.iter().all(|maker| maker.spec.is_bot() || maker.spec.is_person());
    bots.referee(&mut makers.0, &Stakes { files, seed: None, is_contested })
}

/// Adds a person's match to the history. Returns a warning if that fails.
pub(super) fn add_to_history(outputs: &mut Outputs, makers: &Makers) -> Option<String> {
    let error = has_person(makers).then(|| outputs.add_to_history())?.err()?;
    Some(format!("the menu will not be able to resume this match: {error}"))
}

/// Teaches each built-in player that learns the earlier matches of the person it faces.
pub(super) fn teach_learners(
    mut players: [Box<SendPlayer>; 2],
    makers: &Makers,
    rules: &Rules,
) -> Result<[Box<SendPlayer>; 2]> {
    for side in Side::BOTH
        .into_iter()
        .filter(|&side| !makers[side].spec.is_bot() && makers[side.opponent()].spec.is_person())
    {
        if players[side as usize].learns() {
            for (battle, seat) in saved::lessons(players[side.opponent() as usize].name(), rules) {
                teach(&mut *players[side as usize], &battle, seat)?;
            }
        }
    }
    Ok(players)
}

/// The specs to show while a person plays. They omit a drawn seed, which would reveal the fleet.
pub(super) fn withheld_seeds(
    makers: &Makers,
    may_be_drawn: impl Fn(Side) -> bool,
) -> BySide<Option<String>> {
    let is_secret = |side| has_person(makers) && may_be_drawn(side);
    BySide::from_fn(|side| is_secret(side).then(|| makers[side].spec.without_seed().to_string()))
}

/// Refuses players that conflict with each other or with the outputs, and chooses the view.
pub(super) fn check_players(
    specs: BySide<PlayerSpec>,
    output: &OutputArgs,
) -> Result<(Makers, ViewChoice)> {
    if specs.0.iter().all(PlayerSpec::reads_stdin) && !specs.0.iter().all(PlayerSpec::is_person) {
        return Err(usage("only one player can read standard input, unless both are `human`"));
    }
    let makers = BySide(specs.0.map(PlayerMaker::new));
    let inputs: Vec<PathBuf> = makers.0.iter().flat_map(PlayerMaker::input_files).collect();
    let view = output.check(&inputs, has_person(&makers))?;
    Ok((makers, view))
}

/// A recorded player's spec. Records get shared, so a spec that would run a command is refused.
pub(super) fn recorded_spec(contestant: &Contestant, side: Side) -> Result<PlayerSpec> {
    let (number, spec) = (side.number(), quoted(contestant.spec()));
    let advice = format!("name a player with --p{number}");
    match contestant.spec().parse::<PlayerSpec>() {
        Ok(parsed) if parsed.is_bot() => bail!(
            "player {number} of the record is {spec}, and a record never runs a command; {advice}"
        ),
        Ok(parsed) => Ok(parsed),
        Err(error) => bail!("player {number} of the record is {spec}: {error}; {advice}"),
    }
}
