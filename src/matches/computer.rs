//! A computer in a seat. It keeps nothing between turns, so it is stored as a few plain values.

use serde::{Deserialize, Serialize};

use super::StoredTable;
use crate::{
    model::{Battle, Contestant, Rules, Side},
    player::{self, Due, Level, Move, PlayerError, Reply, SeatedPlayer, SendPlayer, teach},
    table::{Refused, Table},
};

/// A learner studies its earlier matches again on every turn, so they are kept few and short.
const MAX_EARLIER_MATCHES: usize = 20;
const MAX_EARLIER_SHOTS: usize = 6000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Computer {
    pub level: Level,
    pub seed: i64,
    /// The matches that it has played against this person, oldest first. It sat in seat 2 in each.
    pub earlier: Vec<StoredTable>,
}

impl Computer {
    /// A computer that knows the latest of the `earlier` matches that were played by `rules`. They come oldest
    /// first. One that does not learn keeps none.
    pub fn recalling(level: Level, seed: i64, rules: &Rules, earlier: Vec<StoredTable>) -> Self {
        let learns = level.create("", 0).learns();
        let mut shots = 0;
        let fits = |table: &StoredTable| {
            shots += table.shot_count();
            shots <= MAX_EARLIER_SHOTS
        };
        let useful = earlier.into_iter().filter(|table| learns && table.rules.plays_like(rules));
        let mut earlier: Vec<_> = useful.rev().take(MAX_EARLIER_MATCHES).take_while(fits).collect();
        earlier.reverse();
        Self { level, seed, earlier }
    }

    /// What it can pass on to a rematch, once the match at `table` has ended.
    pub fn memories_after(&self, table: &Table) -> Vec<StoredTable> {
        let own = self.level.create("", 0).learns().then(|| StoredTable::of(table));
        self.earlier.iter().cloned().chain(own).collect()
    }

    /// What a learner has noticed of the person, once `battle` has ended.
    pub fn remarks(&self, battle: &Battle) -> Option<Vec<String>> {
        battle.outcome()?;
        let mut player = self.player(battle.rules()).ok().filter(|player| player.learns())?;
        teach(&mut *player, battle, Side::Two).ok()?;
        Some(player.remarks())
    }

    pub fn contestant(&self, name: &str) -> Contestant {
        player::contestant(&*self.level.create(name, self.seed))
    }

    /// Places its fleet or fires, for as long as a move is due from `side`.
    pub fn take_turn(&self, table: &mut Table, side: Side) -> Result<(), Refused> {
        if !table.awaits(side) {
            return Ok(());
        }
        let mut seated = SeatedPlayer::new(side, self.player(table.battle().rules())?, false);
        while table.awaits(side) {
            let battle = table.battle();
            if battle.has_started() {
                seated.rejoin(battle.view(side)).map_err(refused)?;
                seated.hear_shots(battle.shots());
            }
            match seated.ask(battle.view(side), Due::in_battle(battle)).map_err(refused)? {
                Reply::Move(Move::Fleet(layout)) => table.take_fleet(side, *layout)?,
                Reply::Move(Move::Shot(cell)) => table.fire(side, cell)?,
                _ => return Err("the computer has no shot".into()),
            }
        }
        Ok(())
    }

    /// Makes the player, and teaches it the earlier matches that were played by `rules`.
    fn player(&self, rules: &Rules) -> Result<Box<SendPlayer>, Refused> {
        let mut player = self.level.create("", self.seed);
        let learns = player.learns();
        for earlier in
            self.earlier.iter().filter(|earlier| learns && earlier.rules.plays_like(rules))
        {
            let [one, two] = ["", ""].map(Contestant::person);
            let mut table = Table::new(Battle::new(earlier.rules, one, two), [0, 0]);
            earlier.replay(&mut table)?;
            teach(&mut *player, table.battle(), Side::Two).map_err(refused)?;
        }
        Ok(player)
    }
}

fn refused(error: PlayerError) -> Refused {
    error.to_string().into()
}
