//! A match on a server: a table, two seats, a clock and a rematch.
//!
//! Each seat holds a person or a computer. The caller passes the time in, and does the storing.

mod computer;
mod seat;
mod stored;

use serde::{Deserialize, Serialize};

pub(crate) use computer::Computer;
pub(crate) use seat::{Occupant, Receipt, Seat, is_secret, new_secret};
pub(crate) use stored::{Reason, StoredTable};

use crate::{
    model::{Battle, BySide, Outcome, Rules, Side},
    strategy::{Placer, fresh_seed},
    table::{Refused, Table},
};

/// Milliseconds since 1970.
pub(crate) type Millis = u64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum MatchState {
    Waiting,
    Placing,
    Playing,
    Ended,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Match {
    pub id: String,
    pub info: MatchInfo,
    pub table: Table,
}

/// All of a match but its id and its table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct MatchInfo {
    /// It rises with every change that is stored.
    pub version: u64,
    pub seats: BySide<Seat>,
    pub turn_seconds: Option<u32>,
    /// When the fleets, or the next shot, became due.
    pub due_since: Millis,
    /// The secret that gives the second seat to a friend.
    pub invite: Option<String>,
    /// The request that took the second seat, so that a repeat of it gets the seat again.
    pub joined_by: Option<Receipt>,
    /// The id of the next match.
    pub rematch: Option<String>,
}

/// The stored form of a match.
#[derive(Serialize, Deserialize)]
struct StoredMatch {
    #[serde(flatten)]
    info: MatchInfo,
    table: StoredTable,
}

impl Match {
    /// A match whose second seat waits for a friend.
    pub fn with_friend(
        rules: Rules,
        name: Option<String>,
        turn_seconds: Option<u32>,
    ) -> Result<Self, Refused> {
        let seats = BySide([Seat::of_person(Side::One, name), Seat::vacant()]);
        let info =
            MatchInfo { seats, turn_seconds, invite: Some(new_secret()), ..MatchInfo::default() };
        Self::new(new_secret(), rules, info)
    }

    /// A match in which the person shoots first. Its id is also the key of the person's seat.
    pub fn with_computer(rules: Rules, computer: Computer) -> Result<Self, Refused> {
        let id = new_secret();
        let seats = Seat::against_computer(id.clone(), computer);
        let mut new = Self::new(id, rules, MatchInfo { seats, ..MatchInfo::default() })?;
        new.let_computers_move()?;
        Ok(new)
    }

    fn new(id: String, rules: Rules, info: MatchInfo) -> Result<Self, Refused> {
        Placer::check(rules).map_err(|no_room| no_room.to_string())?;
        let table = info.empty_table(rules);
        Ok(Self { id, info: MatchInfo { version: 1, ..info }, table })
    }

    /// The stored form, which is JSON.
    pub fn to_json(&self) -> String {
        let stored = StoredMatch { info: self.info.clone(), table: StoredTable::of(&self.table) };
        serde_json::to_string(&stored).expect("it is plain data")
    }

    pub fn from_json(id: &str, json: &str) -> Result<Self, Refused> {
        let StoredMatch { info, table: stored } =
            serde_json::from_str(json).map_err(|error| error.to_string())?;
        let mut table = info.empty_table(stored.rules);
        stored.replay(&mut table)?;
        // Each `auto` draws a new fleet, which depends on how many edits came before.
        Side::BOTH.into_iter().for_each(|side| table.set_edit_count(side, info.seats[side].moves));
        Ok(Self { id: id.to_owned(), info, table })
    }

    pub fn state(&self) -> MatchState {
        let battle = self.table.battle();
        match battle.outcome() {
            None if battle.halted_by().is_some() => MatchState::Ended,
            None if !self.is_full() => MatchState::Waiting,
            None if battle.has_started() => MatchState::Playing,
            None => MatchState::Placing,
            Some(_) => MatchState::Ended,
        }
    }

    /// Whether both seats are taken.
    pub fn is_full(&self) -> bool {
        self.info.seats[Side::Two].occupant != Occupant::Nobody
    }

    pub fn has_ended(&self) -> bool {
        self.state() == MatchState::Ended
    }

    pub fn winner(&self) -> Option<Side> {
        self.table.battle().outcome().map(Outcome::winner)
    }

    /// The matches that `side` has won against this opponent, this one included.
    pub fn score(&self, side: Side) -> u32 {
        self.info.seats[side].wins + u32::from(self.winner() == Some(side))
    }

    pub fn seat_of(&self, key: &str) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.info.seats[side].key() == Some(key))
    }

    /// The computer in the second seat, if there is one.
    pub fn computer(&self) -> Option<&Computer> {
        self.info.seats[Side::Two].computer()
    }

    /// Whether it may be deleted to make room, since it is over or nobody has played in it.
    pub fn is_spare(&self) -> bool {
        let [host, guest] = &self.info.seats.0;
        self.has_ended() || host.moves == 0 && guest.key().is_none()
    }

    /// When the move that is due will be late. A restart of the server gives it its whole time again.
    pub fn deadline(&self, server_start: Millis) -> Option<Millis> {
        let is_running = matches!(self.state(), MatchState::Placing | MatchState::Playing);
        let seconds = self.info.turn_seconds.filter(|_| is_running)?;
        Some(self.info.due_since.max(server_start) + 1000 * Millis::from(seconds))
    }

    /// Whoever has a move due loses. If both are late with their fleets, neither wins.
    pub fn time_out(&mut self) {
        match Side::BOTH.map(|side| self.table.awaits(side)) {
            [true, true] => self.table.halt(),
            [true, false] => self.table.forfeit(Side::One, Reason::Timeout.forfeit()),
            [false, _] => self.table.forfeit(Side::Two, Reason::Timeout.forfeit()),
        }
    }

    pub fn set_online(&mut self, side: Side, is_online: bool) {
        let seat = &mut self.info.seats[side];
        seat.is_online = is_online;
        seat.offers_rematch &= is_online || self.info.rematch.is_some();
    }

    /// Gives the second seat to a friend.
    pub fn join(&mut self, name: Option<String>, receipt: Option<Receipt>, now: Millis) {
        let seat = Seat::of_person(Side::Two, name);
        self.table.substitute(Side::Two, &seat.contestant());
        self.info.seats[Side::Two] = seat;
        self.info.joined_by = receipt;
        self.info.due_since = now;
    }

    /// Plays a person's move as they typed it, and then any computer's reply.
    pub fn play(&mut self, side: Side, text: &str, now: Millis) -> Result<(), Refused> {
        if self.has_ended() {
            return Err(Refused::Untimely("the match has ended".to_owned()));
        }
        self.table.play(side, text)?;
        self.info.seats[side].moves += 1;
        if self.table.battle().has_started() {
            self.info.due_since = now;
        }
        self.let_computers_move()
    }

    /// Returns the next match, if the other seat has offered one too. There the seats swap.
    pub fn offer_rematch(&mut self, side: Side, now: Millis) -> Result<Option<Self>, Refused> {
        if !self.has_ended() {
            return Err(Refused::Untimely("the match has not ended".to_owned()));
        } else if !self.is_full() {
            return Err(Refused::Untimely("nobody joined this match".to_owned()));
        }
        self.info.seats[side].moves += 1;
        self.info.seats[side].offers_rematch = true;
        if self.info.rematch.is_some() || !self.info.seats[side.opponent()].offers_rematch {
            return Ok(None);
        }
        let seats = BySide::from_fn(|side| {
            let before = self.info.seats[side.opponent()].clone();
            Seat { wins: self.score(side.opponent()), moves: 0, offers_rematch: false, ..before }
        });
        let turn_seconds = self.info.turn_seconds;
        let info = MatchInfo { seats, turn_seconds, due_since: now, ..MatchInfo::default() };
        let next = Self::new(new_secret(), *self.table.battle().rules(), info)?;
        self.info.rematch = Some(next.id.clone());
        Ok(Some(next))
    }

    fn let_computers_move(&mut self) -> Result<(), Refused> {
        for side in Side::BOTH {
            if let Some(computer) = self.info.seats[side].computer() {
                computer.take_turn(&mut self.table, side)?;
            }
        }
        Ok(())
    }
}

impl MatchInfo {
    /// Against a computer, `auto` follows from that computer's seed. Between people its seeds are stored nowhere.
    fn empty_table(&self, rules: Rules) -> Table {
        let [one, two] = self.seats.0.each_ref().map(Seat::contestant);
        let seed =
            || self.seats[Side::Two].computer().map_or_else(fresh_seed, |computer| computer.seed);
        Table::new(Battle::new(rules, one, two), [seed(), seed()])
    }
}

#[cfg(test)]
mod tests;
