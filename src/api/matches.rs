//! Matches between people: `/api/matches`.

use std::{collections::BTreeMap, ops::RangeInclusive};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{options, scene::SceneBody};
use crate::{
    arcade::{Options, Refusal},
    matches::{Match, MatchState, Occupant, Reason},
    model::{RuleOptions, Rules, Side, text::rows},
};

pub(crate) const MAX_NAME_CHARS: usize = 40;
pub(crate) const TURN_SECONDS: RangeInclusive<u32> = 5..=86_400;
/// The move that offers or accepts another match.
pub(crate) const REMATCH: &str = "rematch";
/// The move that withdraws or declines that offer.
pub(crate) const NO_REMATCH: &str = "no rematch";
/// The move that ends a match if nobody has joined it.
pub(crate) const CALL_OFF: &str = "call off";

#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct NewMatchRequest {
    /// Up to 40 characters.
    pub name: Option<String>,
    /// The time to place a fleet, and for each shot: 5 to 86,400. Without it there is no clock.
    #[cfg_attr(test, schemars(with = "Option<u32>"))]
    pub turn_seconds: Option<Value>,
    /// The rule options of a `battleship` game.
    #[serde(flatten)]
    pub options: Map<String, Value>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct JoinRequest {
    pub invite: Option<String>,
    /// Up to 40 characters.
    pub name: Option<String>,
}

/// A match between two people, as one seat or a spectator may know it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct MatchBody {
    /// Whoever has it can watch.
    pub id: String,
    /// Rises with every change, and never falls.
    pub version: u64,
    pub state: MatchState,
    /// The viewer's seat, or null for a spectator.
    pub you: Option<u8>,
    /// Who shoots next.
    pub turn: Option<u8>,
    /// Null until the end, and after it if both were too slow to place.
    pub winner: Option<u8>,
    pub reason: Option<Reason>,
    /// The viewer's moves that were accepted; 0 for a spectator.
    pub moves: usize,
    /// The id of the next match, once both have asked for it. The keys stay good, and the seats swap.
    pub rematch: Option<String>,
    pub players: [PlayerBody; 2],
    /// The fleets of seats 1 and 2, in the console's symbols.
    pub boards: [Vec<String>; 2],
    pub scene: SceneBody,
    /// The options that ask for these rules.
    pub options: BTreeMap<String, String>,
    pub turn_seconds: Option<u32>,
    /// While the clock runs, the time left to whoever has a fleet or a shot due.
    pub ms_left: Option<u64>,
    /// Plays this seat. It is given only on creating or joining.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
    /// Gives the second seat, once. Seat 1 is told it on creating, and while that seat is free.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub invite: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct PlayerBody {
    pub name: String,
    /// Whether anyone has taken the seat.
    pub joined: bool,
    /// Whether the fleet is placed.
    pub ready: bool,
    /// Whether the seat has a request open, or had one in the last 10 s. A wait with `checks` does not count.
    pub online: bool,
    /// It lapses when the seat goes offline.
    pub offers_rematch: bool,
    /// While it is true, the other seat cannot offer one.
    #[serde(default)]
    pub declines_rematch: bool,
    /// The matches won against this opponent, this one included.
    pub score: u32,
}

impl NewMatchRequest {
    pub fn new(name: Option<String>, turn_seconds: Option<u32>, rules: &Rules) -> Self {
        let options = RuleOptions::write(rules).into_iter().map(|(name, text)| (name, text.into()));
        Self { name, turn_seconds: turn_seconds.map(Into::into), options: options.collect() }
    }

    /// The first seat gets `key`.
    pub fn into_match(self, key: &str) -> Result<Match, Refusal> {
        let options = Options::check(&options::rule_options(), &options::texts(&self.options), 0)?;
        let seconds = |given: &Value| {
            let seconds =
                options::text(given).parse().ok().filter(|seconds| TURN_SECONDS.contains(seconds));
            seconds.ok_or(format!(
                "turn_seconds is {} to {}",
                TURN_SECONDS.start(),
                TURN_SECONDS.end()
            ))
        };
        let turn_seconds = self.turn_seconds.as_ref().map(seconds).transpose()?;
        let name = checked_name(&self.name.unwrap_or_default())?;
        Ok(Match::with_friend(options::rules(&options)?, name, turn_seconds, key)
            .map_err(|refused| refused.to_string())?)
    }
}

impl MatchBody {
    /// The match for `seat`, or else for a spectator. All that it says of the fleets comes from a scene.
    pub fn new(played: &Match, seat: Option<Side>, ms_left: Option<u64>) -> Self {
        let info = &played.info;
        let scene = played.scene(seat);
        let player = |side| PlayerBody {
            name: info.seats[side].name.clone(),
            joined: info.seats[side].occupant != Occupant::Nobody,
            ready: scene.is_ready[side],
            online: info.seats[side].is_online,
            offers_rematch: info.seats[side].offers_rematch,
            declines_rematch: info.seats[side].declines_rematch,
            score: played.score(side),
        };
        let board = |side| match seat == Some(side) || scene.outcome.is_some() {
            true => rows(scene.rules.grid(), &scene.boards[side].unveiled_marks()),
            false => rows(scene.rules.grid(), &scene.boards[side].marks()),
        };
        Self {
            id: played.id.clone(),
            version: info.version,
            state: played.state(),
            you: seat.map(Side::number),
            turn: scene.shooter().map(Side::number),
            winner: played.winner().map(Side::number),
            reason: Reason::of(played.table.battle()),
            moves: seat.map_or(0, |side| info.seats[side].moves),
            rematch: info.rematch.clone(),
            players: Side::BOTH.map(player),
            boards: Side::BOTH.map(board),
            scene: (&scene).into(),
            options: RuleOptions::write(&scene.rules),
            turn_seconds: info.turn_seconds,
            ms_left,
            key: None,
            invite: None,
        }
    }
}

/// The name as it is kept, or `None` for a blank one.
pub(crate) fn checked_name(name: &str) -> Result<Option<String>, String> {
    match name.trim() {
        name if name.chars().count() > MAX_NAME_CHARS => {
            Err(format!("a name has at most {MAX_NAME_CHARS} characters"))
        }
        name => Ok((!name.is_empty()).then(|| name.to_owned())),
    }
}
