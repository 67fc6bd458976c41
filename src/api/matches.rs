//! Matches between people: `/api/matches`.

use std::{collections::BTreeMap, ops::RangeInclusive};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::scene::SceneBody;
use crate::model::{Forfeit, ForfeitReason, Rules, words::joined};

/// In characters.
pub(crate) const MAX_NAME_CHARS: usize = 40;
pub(crate) const TURN_SECONDS: RangeInclusive<u32> = 5..=86_400;
/// The move that offers or accepts another match.
pub(crate) const REMATCH: &str = "rematch";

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
    /// The rule options, with their defaults.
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum MatchState {
    Waiting,
    Placing,
    Playing,
    Ended,
}

/// Why a match ended with no fleet sunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Reason {
    Resigned,
    Timeout,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct PlayerBody {
    pub name: String,
    /// Whether anyone has taken the seat.
    pub joined: bool,
    /// Whether the fleet is placed.
    pub ready: bool,
    /// Whether the seat has a request open, or had one in the last 10 s.
    pub online: bool,
    /// It lapses when the seat goes offline.
    pub offers_rematch: bool,
    /// The matches won against this opponent, this one included.
    pub score: u32,
}

/// 32 random hex digits: an id, an invitation or a key.
pub(crate) fn new_secret() -> String {
    format!("{:032x}", rand::random::<u128>())
}

impl Reason {
    pub fn forfeit(self) -> Forfeit {
        match self {
            Self::Resigned => Forfeit::resignation(),
            Self::Timeout => Forfeit::new(ForfeitReason::Timeout, "ran out of time"),
        }
    }
}

pub(crate) fn is_secret(text: &str) -> bool {
    text.len() == 32 && text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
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

/// The options that ask for `rules`: the nearest rule set, and what differs from it.
pub(crate) fn rule_options(rules: &Rules) -> Map<String, Value> {
    let fleet = |rules: &Rules| rules.is_fleet_required().then(|| joined(rules.fleet(), ","));
    let mut rule_sets =
        Rules::NAMES.into_iter().filter_map(|name| Some((name, name.parse().ok()?)));
    let (name, base) = rule_sets
        .find(|(_, base)| fleet(base) == fleet(rules))
        .unwrap_or(("course", Rules::course()));
    let options = [
        ("rules", Some(name.into())),
        ("size", Some(rules.size().into())),
        ("dims", Some(rules.dims().count().into())),
        ("touching", (rules.touching() != base.touching()).then(|| rules.touching().into())),
        ("turns", (rules.turns() != base.turns()).then(|| rules.turns().to_string().into())),
        ("fleet", fleet(rules).filter(|_| fleet(rules) != fleet(&base)).map(Into::into)),
    ];
    options.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))).collect()
}
