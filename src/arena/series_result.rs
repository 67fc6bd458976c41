//! The result of one series of a tournament. It is a line of a results file.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::sample::Series;
use crate::{
    model::{Battle, ForfeitReason, Outcome, Scoring, Side},
    strategy::derive_seed,
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct SeriesResult {
    pub series: u64,
    /// For the pair's two entrants, in their order.
    pub scores: [Score; 2],
    /// Whether a game may depend on those before it.
    pub has_learner: bool,
    /// The checksums of its first two games, if all the others only repeated them.
    pub repeats: Option<[i64; 2]>,
    /// A checksum of all its games, if it has a learner. Version 1 lacks it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub checksum: Option<i64>,
}

/// One entrant's totals over some games.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Score {
    pub wins: u64,
    pub hit_score: u64,
    pub craft_score: u64,
    pub shots: u64,
    pub nanoseconds: u64,
    pub forfeits: Vec<Forfeits>,
}

/// The games that an entrant forfeited for one reason.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Forfeits {
    #[serde(with = "as_word")]
    pub reason: ForfeitReason,
    pub count: u64,
    /// The first of them, counted from 1, and what went wrong in it.
    pub game: u64,
    pub detail: String,
}

impl SeriesResult {
    pub fn games(&self) -> u64 {
        self.scores[0].wins.saturating_add(self.scores[1].wins)
    }

    /// Whether `other` has the same results, ignoring the time that the moves took.
    pub fn has_same_results(&self, other: &Self) -> bool {
        let is_same_checksum = self.checksum.zip(other.checksum).is_none_or(|(a, b)| a == b);
        is_same_checksum && self.figures() == other.figures()
    }

    /// The series as a sample: 1 for each game that the first entrant won, and 0 for the others.
    pub(super) fn as_series(&self) -> Series {
        // Version 1 has no checksum, so hash the totals. Only short series could match by chance.
        let stand_in = || match self.games() {
            ..10 => self.series.cast_signed(),
            _ => derive_seed(&self.figures().map(u64::cast_signed)),
        };
        let wins = self.scores[0].wins.cast_signed();
        Series {
            games: self.games(),
            sum: wins,
            squares: wins,
            checksum: self.has_learner.then(|| self.checksum.unwrap_or_else(stand_in)),
            repeats_two_games: self.repeats.is_some(),
        }
    }

    fn figures(&self) -> [u64; 10] {
        let figures = self.scores.each_ref().map(|score| {
            let forfeits = score.forfeits.iter().map(|forfeits| forfeits.count).sum();
            [score.wins, score.hit_score, score.craft_score, score.shots, forfeits]
        });
        std::array::from_fn(|at| figures.as_flattened()[at])
    }

    /// Adds the series' next game, which has ended. `times` are those of players 1 and 2.
    pub fn add_game(&mut self, game: u64, battle: &Battle, times: [Duration; 2]) {
        let played = self.games();
        let turn = (played % 2) as usize;
        // Most series stop repeating at game 3, so later games seldom need a checksum here.
        self.repeats = match self.repeats {
            _ if played == 0 => Some([checksum(battle), 0]),
            Some([first, _]) if played == 1 => Some([first, checksum(battle)]),
            repeats => repeats.filter(|sums| sums[turn] == checksum(battle)),
        };
        if self.has_learner {
            self.checksum =
                Some(derive_seed(&[self.checksum.unwrap_or(0), checksum(battle)]) >> 11);
        }
        for side in Side::BOTH {
            let view = battle.view(side);
            let forfeit = battle.outcome().filter(|end| end.winner() != side);
            let forfeits = match forfeit {
                Some(Outcome::Forfeited(_, forfeit)) => {
                    vec![Forfeits {
                        reason: forfeit.reason(),
                        count: 1,
                        game: game + 1,
                        detail: forfeit.detail().to_owned(),
                    }]
                }
                _ => Vec::new(),
            };
            self.scores[(side as usize + turn) % 2].add(&Score {
                wins: forfeit.is_none().into(),
                hit_score: view.hits() as u64,
                craft_score: battle.points(side, Scoring::Crafts),
                shots: view.shots().len() as u64,
                nanoseconds: times[side as usize].as_nanos() as u64,
                forfeits,
            });
        }
    }
}

impl Score {
    pub fn add(&mut self, more: &Self) {
        for (own, more) in [
            (&mut self.wins, more.wins),
            (&mut self.hit_score, more.hit_score),
            (&mut self.craft_score, more.craft_score),
            (&mut self.shots, more.shots),
            (&mut self.nanoseconds, more.nanoseconds),
        ] {
            *own = own.saturating_add(more);
        }
        for more in &more.forfeits {
            match self.forfeits.binary_search_by_key(&more.reason, |known| known.reason) {
                Ok(at) => {
                    let known = &mut self.forfeits[at];
                    known.count = known.count.saturating_add(more.count);
                    if more.game < known.game {
                        (known.game, known.detail) = (more.game, more.detail.clone());
                    }
                }
                Err(at) => self.forfeits.insert(at, more.clone()),
            }
        }
    }

    /// Rounded to 0.1 ms. Anything finer says more about the machine than the player.
    pub fn ms_per_move(&self) -> f64 {
        (self.nanoseconds as f64 / 1e5 / self.shots.max(1) as f64).round() / 10.0
    }
}

fn checksum(battle: &Battle) -> i64 {
    let grid = battle.rules().grid();
    let fleets = Side::BOTH.into_iter().map(|side| battle.layout(side));
    let cells =
        fleets.flat_map(|fleet| fleet.crafts().iter().flat_map(|&craft| fleet.indices(craft)));
    let all = cells.chain(battle.shots().iter().map(|(_, shot)| shot.index(grid)));
    // Keep 53 bits, which any JSON reader can hold exactly.
    derive_seed(&all.map(|index| index as i64).collect::<Vec<_>>()) >> 11
}

mod as_word {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    use crate::model::ForfeitReason;

    pub fn serialize<S: Serializer>(
        reason: &ForfeitReason,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.collect_str(reason)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<ForfeitReason, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}
