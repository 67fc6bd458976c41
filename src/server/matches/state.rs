//! A match between two people: a table, and who may sit at it, for how long, and once more.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    api::matches::{MatchState, Reason, new_secret},
    model::{Battle, BySide, Contestant, ForfeitReason, Outcome, Rules, Side},
    server::store::Receipt,
    strategy::fresh_seed,
    table::{Refused, Table},
};

/// Milliseconds since 1970.
pub(super) type Millis = u64;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Seat {
    pub name: String,
    pub key: String,
    pub moves: usize,
    /// In earlier matches against this opponent.
    pub wins: u32,
    pub is_online: bool,
    pub offers_rematch: bool,
}

impl Seat {
    fn new(side: Side, name: Option<String>) -> Self {
        let name = name.unwrap_or_else(|| format!("Player {}", side.number()));
        Self { name, key: new_secret(), moves: 0, wins: 0, is_online: false, offers_rematch: false }
    }
}

/// All of a match but its table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Terms {
    pub version: u64,
    pub options: BTreeMap<String, String>,
    pub turn_seconds: Option<u32>,
    /// When the fleets, or the next shot, became due.
    pub due_since: Millis,
    pub seats: BySide<Seat>,
    /// A rematch has none.
    pub invite: Option<String>,
    pub is_waiting: bool,
    /// The request that took the second seat, if it can be known again.
    pub joined_by: Option<Receipt>,
    pub rematch: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Match {
    pub id: String,
    pub terms: Terms,
    pub table: Table,
}

/// Each seat draws from a seed of its own, which is stored nowhere.
pub(super) fn empty_table(rules: Rules, seats: &BySide<Seat>) -> Table {
    let [one, two] = seats.0.each_ref().map(|seat| Contestant::person(&seat.name));
    Table::new(Battle::new(rules, one, two), [fresh_seed(), fresh_seed()])
}

impl Match {
    /// `options` must be those that give `rules`.
    pub fn new(
        rules: Rules,
        options: BTreeMap<String, String>,
        name: Option<String>,
        turn_seconds: Option<u32>,
    ) -> Self {
        let seats = BySide([
            Seat { is_online: true, ..Seat::new(Side::One, name) },
            Seat::new(Side::Two, None),
        ]);
        let table = empty_table(rules, &seats);
        let terms = Terms {
            version: 1,
            options,
            turn_seconds,
            due_since: 0,
            seats,
            invite: Some(new_secret()),
            is_waiting: true,
            joined_by: None,
            rematch: None,
        };
        Self { id: new_secret(), terms, table }
    }

    pub fn state(&self) -> MatchState {
        let battle = self.table.battle();
        match battle.outcome() {
            None if battle.halted_by().is_some() => MatchState::Ended,
            None if self.terms.is_waiting => MatchState::Waiting,
            None if battle.has_started() => MatchState::Playing,
            None => MatchState::Placing,
            Some(_) => MatchState::Ended,
        }
    }

    pub fn has_ended(&self) -> bool {
        self.state() == MatchState::Ended
    }

    pub fn winner(&self) -> Option<Side> {
        self.table.battle().outcome().map(Outcome::winner)
    }

    pub fn reason(&self) -> Option<Reason> {
        match self.table.battle().outcome() {
            Some(Outcome::Won(_)) => None,
            Some(Outcome::Forfeited(_, forfeit)) if forfeit.reason() == ForfeitReason::Resigned => {
                Some(Reason::Resigned)
            }
            _ => self.has_ended().then_some(Reason::Timeout),
        }
    }

    pub fn score(&self, side: Side) -> u32 {
        self.terms.seats[side].wins + u32::from(self.winner() == Some(side))
    }

    pub fn seat_of(&self, key: &str) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.terms.seats[side].key == key)
    }

    /// Whether it may be deleted to make room: nobody has played in it, or it is over.
    pub fn is_spare(&self) -> bool {
        self.has_ended() || self.terms.is_waiting && self.terms.seats[Side::One].moves == 0
    }

    /// When the move that is due will be late. A restart gives it its whole time again.
    pub fn deadline(&self, server_start: Millis) -> Option<Millis> {
        let is_running = matches!(self.state(), MatchState::Placing | MatchState::Playing);
        let seconds = self.terms.turn_seconds.filter(|_| is_running)?;
        Some(self.terms.due_since.max(server_start) + 1000 * Millis::from(seconds))
    }

    /// If both are late with their fleets, neither wins.
    pub fn time_out(&mut self) {
        match Side::BOTH.map(|side| self.table.awaits(side)) {
            [true, true] => self.table.halt(),
            [is_one, _] => self
                .table
                .forfeit(if is_one { Side::One } else { Side::Two }, Reason::Timeout.forfeit()),
        }
    }

    pub fn set_online(&mut self, side: Side, is_online: bool) {
        let seat = &mut self.terms.seats[side];
        seat.is_online = is_online;
        seat.offers_rematch &= is_online || self.terms.rematch.is_some();
    }

    pub fn join(&mut self, name: Option<String>, receipt: Option<Receipt>, now: Millis) {
        let seat = Seat { is_online: true, ..Seat::new(Side::Two, name) };
        self.table.substitute(Side::Two, &Contestant::person(&seat.name));
        self.terms.seats[Side::Two] = seat;
        (self.terms.is_waiting, self.terms.joined_by, self.terms.due_since) = (false, receipt, now);
    }

    pub fn play(&mut self, side: Side, text: &str, now: Millis) -> Result<(), Refused> {
        if self.has_ended() {
            return Err(Refused::Untimely("the match has ended".to_owned()));
        }
        self.table.play(side, text)?;
        self.terms.seats[side].moves += 1;
        if self.table.battle().has_started() {
            self.terms.due_since = now;
        }
        Ok(())
    }

    /// Returns the next match, if the other seat's offer stands.
    pub fn offer_rematch(&mut self, side: Side, now: Millis) -> Result<Option<Self>, Refused> {
        if !self.has_ended() {
            return Err(Refused::Untimely("the match has not ended".to_owned()));
        } else if self.terms.is_waiting {
            return Err(Refused::Untimely("nobody joined this match".to_owned()));
        }
        self.terms.seats[side].moves += 1;
        self.terms.seats[side].offers_rematch = true;
        if self.terms.rematch.is_some() || !self.terms.seats[side.opponent()].offers_rematch {
            return Ok(None);
        }
        let seats = BySide::from_fn(|side| {
            let (wins, before) =
                (self.score(side.opponent()), self.terms.seats[side.opponent()].clone());
            Seat { wins, moves: 0, offers_rematch: false, ..before }
        });
        let table = empty_table(*self.table.battle().rules(), &seats);
        let terms = Terms {
            version: 1,
            due_since: now,
            seats,
            invite: None,
            joined_by: None,
            ..self.terms.clone()
        };
        let id = self.terms.rematch.insert(new_secret()).clone();
        Ok(Some(Self { id, terms, table }))
    }
}
