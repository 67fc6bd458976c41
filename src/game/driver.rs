//! The loop that pulls moves from two players and pushes them to a table.

use super::GameError;
use crate::{
    model::{Action, Battle, BySide, Forfeit, Outcome, Rules, Side, View},
    player::{Due, Move, Player, PlayerError, Reply, SeatedPlayer, contestant},
    strategy::fresh_seed,
    table::{Refused, Table},
    visualiser::Visualiser,
};

/// The loop inside a [`Game`](super::Game). Players that are `Send` can think on another thread.
pub(crate) struct Driver<P: Player + ?Sized = dyn Player> {
    table: Table,
    /// A seat is `None` while its player is away in a [`Question`].
    seats: BySide<Option<SeatedPlayer<P>>>,
    must_finish: bool,
}

impl<P: Player + ?Sized> Driver<P> {
    /// A new match, in which a bot forfeits if it fires too many shots.
    pub fn new(rules: Rules, players: [Box<P>; 2]) -> Self {
        let [one, two] = players.each_ref().map(|player| contestant(&**player));
        let capped = [one.is_bot(), two.is_bot()];
        Self::seated(fresh_table(Battle::new(rules, one, two)), players, capped)
    }

    /// A match that must have a winner. A player loses by running out of shots or, if it is
    /// `capped`, by firing too many.
    pub fn for_contest(rules: Rules, players: [Box<P>; 2], capped: [bool; 2]) -> Self {
        let [one, two] = players.each_ref().map(|player| contestant(&**player));
        let table = fresh_table(Battle::new(rules, one, two));
        Self { must_finish: true, ..Self::seated(table, players, capped) }
    }

    /// Continues the match at `table` with these players, whoever played it so far.
    pub fn resume(mut table: Table, players: [Box<P>; 2]) -> Result<Self, GameError> {
        let capped = Side::BOTH.map(|side| {
            table.substitute(side, &contestant(&*players[side as usize]));
            table.battle().contestant(side).is_bot()
        });
        let mut driver = Self::seated(table, players, capped);
        let battle = driver.table.battle();
        for (side, seat) in Side::BOTH.into_iter().zip(driver.seats.0.iter_mut().flatten()) {
            if !battle.layout(side).crafts().is_empty() {
                seat.rejoin(battle.view(side))?;
            }
            // A shooter hears nothing of a salvo until it has called the rest.
            let unheard =
                if battle.to_move() == Some(side) { battle.shots_landed_in_salvo() } else { 0 };
            seat.hear_shots(&battle.shots()[..battle.shots().len() - unheard]);
        }
        Ok(driver)
    }

    fn seated(table: Table, [one, two]: [Box<P>; 2], capped: [bool; 2]) -> Self {
        let seats = [
            SeatedPlayer::new(Side::One, one, capped[0]),
            SeatedPlayer::new(Side::Two, two, capped[1]),
        ];
        Self { table, seats: BySide(seats.map(Some)), must_finish: false }
    }

    pub fn battle(&self) -> &Battle {
        self.table.battle()
    }

    pub fn has_ended(&self) -> bool {
        self.battle().outcome().is_some()
    }

    /// After the match, the side of a built-in player that learns, and its remarks.
    pub fn remarks(&self) -> Option<(Side, Vec<String>)> {
        Side::BOTH
            .into_iter()
            .filter(|&side| self.has_ended() && !self.battle().contestant(side).is_bot())
            .find_map(|side| Some((side, self.seats[side].as_ref()?.remarks()?)))
    }

    /// Panics if a player is still away in a [`Question`].
    pub fn into_players(self) -> [Box<P>; 2] {
        self.seats.0.map(|seat| seat.expect("only a screen borrows a seat").into_player())
    }

    pub fn start(&mut self) -> Result<(), GameError> {
        while !self.battle().has_started() && self.step()? {}
        Ok(())
    }

    pub fn play(&mut self, visualiser: &mut dyn Visualiser) -> Result<(), GameError> {
        self.start()?;
        if self.battle().has_started() || self.has_ended() {
            visualiser.show(self.battle())?;
        }
        while self.step()? {
            visualiser.show(self.battle())?;
        }
        Ok(visualiser.close(self.battle())?)
    }

    /// Asks the player to move for one fleet or shot. Returns whether the battle changed.
    pub fn step(&mut self) -> Result<bool, GameError> {
        let Some(side) = Side::BOTH.into_iter().find(|&side| self.table.awaits(side)) else {
            return Ok(false);
        };
        let (battle, seat) = (self.table.battle(), &mut self.seats[side]);
        let Some(seat) = seat else { return Ok(false) };
        let reply = seat.ask(battle.view(side), Due::in_battle(battle))?;
        self.apply(side, reply)
    }

    fn apply(&mut self, side: Side, reply: Reply<Move>) -> Result<bool, GameError> {
        let table = &mut self.table;
        match reply {
            Reply::Move(Move::Fleet(layout)) => {
                table.take_fleet(side, *layout).map_err(|error| GameError::Fleet(side, error))?;
            }
            Reply::Move(Move::Shot(cell)) => {
                table.fire(side, cell).map_err(|error| GameError::Shot(side, error))?;
            }
            Reply::Forfeit(forfeit) => table.forfeit(side, forfeit),
            Reply::NoMore if self.must_finish => table.forfeit(side, Forfeit::out_of_shots()),
            Reply::NoMore => table.halt(),
        }
        self.tell_news();
        Ok(self.battle().halted_by().is_none())
    }

    fn tell_news(&mut self) {
        let battle = self.table.battle();
        self.seats.0.iter_mut().flatten().for_each(|seat| seat.hear_shots(battle.shots()));
        if battle.outcome().is_some() || battle.halted_by().is_some() {
            let winner = battle.outcome().map(Outcome::winner);
            for side in Side::BOTH {
                let crafts = battle.layout(side.opponent()).crafts();
                self.seats[side].iter_mut().for_each(|seat| seat.hear_end(winner, crafts));
            }
        }
    }
}

pub(crate) fn fresh_table(battle: Battle) -> Table {
    Table::new(battle, [fresh_seed(), fresh_seed()])
}

/// A player with all that it needs to choose a move, so that it can think on another thread.
pub(crate) struct Question<P: Player + ?Sized> {
    side: Side,
    seat: SeatedPlayer<P>,
    view: View,
    due: Due,
}

pub(crate) struct Answer<P: Player + ?Sized> {
    side: Side,
    seat: SeatedPlayer<P>,
    reply: Result<Reply<Move>, PlayerError>,
}

impl<P: Player + ?Sized> Question<P> {
    /// Blocks until the player has chosen.
    pub fn answer(mut self) -> Answer<P> {
        let reply = self.seat.ask(&self.view, self.due);
        Answer { side: self.side, seat: self.seat, reply }
    }
}

/// For a front end that must not block, and so asks the players on another thread.
impl<P: Player + ?Sized> Driver<P> {
    pub fn table(&self) -> &Table {
        &self.table
    }

    pub fn act(&mut self, side: Side, actions: &[Action]) -> Result<(), Refused> {
        self.table.act(side, actions)?;
        self.tell_news();
        Ok(())
    }

    /// Stops play, since the person to move has left.
    pub fn halt(&mut self) {
        self.table.halt();
        self.tell_news();
    }

    /// The question for `side`, if its move is due and it has not been asked yet.
    pub fn question(&mut self, side: Side) -> Option<Question<P>> {
        let seat = self.seats[side].take_if(|_| self.table.awaits(side))?;
        let view = self.battle().view(side).clone();
        let due = Due::in_battle(self.battle());
        Some(Question { side, seat, view, due })
    }

    /// Whether the answer of `side` is still to come.
    pub fn is_asking(&self, side: Side) -> bool {
        self.seats[side].is_none()
    }

    /// Seats the player again, and plays its move unless the match has ended meanwhile. Returns
    /// whether the battle changed.
    pub fn take_answer(
        &mut self,
        Answer { side, seat, reply }: Answer<P>,
    ) -> Result<bool, GameError> {
        self.seats[side] = Some(seat);
        self.tell_news();
        Ok(self.table.awaits(side) && self.apply(side, reply?)?)
    }
}
