//! A match on a server: a table, two seats, a clock and a rematch.
//!
//! Each seat holds a person or a computer. The caller keeps the time, and does the storing.

mod computer;
mod receipt;
mod sealed;
mod seat;
mod secret;
mod stored;
mod storing;

use serde::{Deserialize, Serialize};

pub(crate) use computer::Computer;
pub(crate) use receipt::{Grant, Receipt, Repeatable};
use sealed::SealedFleets;
pub(crate) use seat::{Occupant, Seat};
pub(crate) use secret::{Sealed, fingerprint, is_secret, new_secret};
pub(crate) use stored::{Reason, StoredTable};

use crate::{
    model::{Action, Battle, BySide, Outcome, Rules, Side},
    strategy::{Placer, fresh_seed},
    table::{Refused, Table},
};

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
    /// Between people, it lets anyone watch. Against a computer, it is the fingerprint of the person's key.
    pub id: String,
    pub info: MatchInfo,
    /// While the match is sealed, it has no fleets and no shots.
    pub table: Table,
    /// The table as it is stored, until the keys of its fleets have come back.
    sealed: Option<Box<(StoredTable, SealedFleets)>>,
}

/// All of a match but its id and its table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct MatchInfo {
    /// It rises with every change that is stored.
    pub version: u64,
    pub seats: BySide<Seat>,
    pub turn_seconds: Option<u32>,
    /// The clock starts once both people are there.
    pub has_clock_started: bool,
    /// Whether the fleets are stored encrypted until the end.
    pub seals_fleets: bool,
    pub invite: Option<Invite>,
    /// The request that took the second seat, so that a repeat of it gets the seat again.
    pub joined_by: Option<Receipt>,
    /// The id of the next match.
    pub rematch: Option<String>,
}

/// The secret that gives the second seat to a friend.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Invite {
    pub fingerprint: String,
    /// The first seat's key opens it, so that the invitation can be shown there again.
    pub sealed: Sealed,
}

impl Invite {
    pub fn new(invite: &str, first_key: &str) -> Self {
        Self { fingerprint: fingerprint(invite), sealed: Sealed::new(invite, first_key) }
    }
}

impl Match {
    /// A match whose first seat has `key`, and whose second waits for a friend.
    pub fn with_friend(
        rules: Rules,
        name: Option<String>,
        turn_seconds: Option<u32>,
        key: &str,
    ) -> Result<Self, Refused> {
        let seats = BySide([Seat::of_person(Side::One, name, key), Seat::vacant()]);
        let invite = Some(Invite::new(&new_secret(), key));
        Self::new(
            new_secret(),
            rules,
            MatchInfo { seats, turn_seconds, invite, ..MatchInfo::default() },
        )
    }

    /// A match in which the person who has `key` shoots first.
    pub fn with_computer(rules: Rules, computer: Computer, key: &str) -> Result<Self, Refused> {
        let seats = Seat::against_computer(key, computer);
        let mut new =
            Self::new(fingerprint(key), rules, MatchInfo { seats, ..MatchInfo::default() })?;
        new.let_computers_move()?;
        Ok(new)
    }

    fn new(id: String, rules: Rules, info: MatchInfo) -> Result<Self, Refused> {
        Placer::check(rules).map_err(|no_room| no_room.to_string())?;
        let table = info.empty_table(rules);
        Ok(Self { id, info: MatchInfo { version: 1, ..info }, table, sealed: None })
    }

    pub fn state(&self) -> MatchState {
        let battle = self.table.battle();
        let has_started = match self.sealed.as_deref() {
            Some((stored, _)) => stored.ready.0 == [true; 2],
            None => battle.has_started(),
        };
        match battle.outcome() {
            None if battle.halted_by().is_some() => MatchState::Ended,
            None if !self.is_full() => MatchState::Waiting,
            None if has_started => MatchState::Playing,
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
        let wanted = fingerprint(key);
        Side::BOTH.into_iter().find(|&side| self.info.seats[side].fingerprint() == Some(&wanted))
    }

    /// The computer in the second seat, if there is one.
    pub fn computer(&self) -> Option<&Computer> {
        self.info.seats[Side::Two].computer()
    }

    /// Whether a person has moved in it. Taking a friend's invitation counts as a move.
    pub fn was_played(&self) -> bool {
        let [one, two] = &self.info.seats.0;
        one.moves > 0 || two.fingerprint().is_some()
    }

    /// The seconds allowed for the move that is due, while the clock runs.
    pub fn running_clock(&self) -> Option<u32> {
        let is_running = self.info.has_clock_started && self.sealed.is_none() && !self.has_ended();
        self.info.turn_seconds.filter(|_| is_running)
    }

    /// Whether the clock would start if both people were there.
    pub fn awaits_clock(&self) -> bool {
        let is_ready = self.is_full() && !self.has_ended();
        is_ready && self.info.turn_seconds.is_some() && !self.info.has_clock_started
    }

    /// Whether the same move is due as in `other`. Both fleets are due together, and count as one move.
    pub fn has_same_move_due(&self, other: &Self) -> bool {
        let due = |it: &Self| (it.state(), it.table.battle().shots().len());
        due(self) == due(other)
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

    /// Gives the second seat to the friend who has `key`.
    pub fn join(
        &mut self,
        name: Option<String>,
        key: &str,
        receipt: Option<Receipt>,
    ) -> Result<(), Refused> {
        let seat = Seat::of_person(Side::Two, name, key);
        self.table.substitute(Side::Two, &seat.contestant());
        self.info.seats[Side::Two] = seat;
        self.info.joined_by = receipt;
        self.take_key(Side::Two, key)
    }

    /// Plays a person's move as they typed it, and then any computer's reply.
    /// In a sealed match, the move must be a resignation.
    pub fn play(&mut self, side: Side, text: &str) -> Result<(), Refused> {
        if self.has_ended() {
            return Err(Refused::Untimely("the match has ended".to_owned()));
        }
        self.table.play(side, text)?;
        if let Some((stored, _)) = self.sealed.as_deref_mut() {
            stored.end_like(&self.table);
        }
        self.info.seats[side].moves += 1;
        self.let_computers_move()
    }

    /// Ends a match that nobody has joined. Unlike a resignation, it can never lose a match.
    pub fn call_off(&mut self, side: Side) -> Result<(), Refused> {
        match self.is_full() {
            true => Err(Refused::Untimely("your friend has joined".to_owned())),
            false => self.play(side, &Action::Resign.to_string()),
        }
    }

    fn check_rematch_is_open(&self) -> Result<(), Refused> {
        match () {
            () if !self.has_ended() => Err(Refused::Untimely("the match has not ended".to_owned())),
            () if !self.is_full() => Err(Refused::Untimely("nobody joined this match".to_owned())),
            () => Ok(()),
        }
    }

    /// Withdraws the seat's own offer. If it has made none, it refuses any from the other seat.
    pub fn decline_rematch(&mut self, side: Side) -> Result<(), Refused> {
        self.check_rematch_is_open()?;
        if self.info.rematch.is_some() {
            return Err(Refused::Untimely("the rematch has begun".to_owned()));
        }
        let seat = &mut self.info.seats[side];
        seat.moves += 1;
        seat.declines_rematch = !std::mem::take(&mut seat.offers_rematch);
        self.info.seats[side.opponent()].offers_rematch = false;
        Ok(())
    }

    /// Returns the next match, if the other seat has offered one too. There the seats swap.
    pub fn offer_rematch(&mut self, side: Side) -> Result<Option<Self>, Refused> {
        self.check_rematch_is_open()?;
        if self.info.seats[side.opponent()].declines_rematch {
            return Err(Refused::Untimely("your opponent wants no rematch".to_owned()));
        }
        let seat = &mut self.info.seats[side];
        seat.moves += 1;
        (seat.offers_rematch, seat.declines_rematch) = (true, false);
        if self.info.rematch.is_some() || !self.info.seats[side.opponent()].offers_rematch {
            return Ok(None);
        }
        let seats = BySide::from_fn(|side| {
            let before = self.info.seats[side.opponent()].clone();
            Seat { wins: self.score(side.opponent()), moves: 0, offers_rematch: false, ..before }
        });
        let MatchInfo { turn_seconds, seals_fleets, .. } = self.info;
        let info = MatchInfo { seats, turn_seconds, seals_fleets, ..MatchInfo::default() };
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
