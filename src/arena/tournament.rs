//! A round robin.

use std::{collections::BTreeMap, path::Path};

use super::{Rating, Series, elo};
use crate::{
    Game, GameError,
    model::{Forfeit, ForfeitReason, Outcome, Rules, Side},
    player::{Player, PlayerError, PlayerSpec},
    recorder::Recorder,
};

/// Why an entrant forfeited some of its games.
#[derive(Clone, Debug)]
pub(crate) struct Forfeits {
    pub count: u64,
    /// The lowest-numbered such game, from 1, and its forfeit.
    pub first: (u64, Forfeit),
}

/// The results so far. Its size depends on the entrants, and not on the games.
#[derive(Clone, Debug)]
pub(crate) struct Standings {
    /// How often one entrant beat another.
    pub wins: Vec<Vec<u64>>,
    pub forfeits: Vec<BTreeMap<ForfeitReason, Forfeits>>,
}

impl Standings {
    fn new(entrants: usize) -> Self {
        Self { wins: vec![vec![0; entrants]; entrants], forfeits: vec![BTreeMap::new(); entrants] }
    }

    pub fn won_and_lost(&self, entrant: usize) -> (u64, u64) {
        (self.wins[entrant].iter().sum(), self.wins.iter().map(|row| row[entrant]).sum())
    }

    /// Each entrant with its rating, best first.
    pub fn ranking(&self) -> Vec<(usize, Rating)> {
        let mut ranking: Vec<_> = elo::rate(&self.wins).into_iter().enumerate().collect();
        // Rounded, so that equals keep their order.
        ranking.sort_by_key(|(_, rating)| -(rating.elo * 1000.0).round() as i64);
        ranking
    }

    fn add_forfeits(&mut self, entrant: usize, more: Forfeits) {
        let empty = Forfeits { count: 0, ..more.clone() };
        let known = self.forfeits[entrant].entry(more.first.1.reason()).or_insert(empty);
        known.count += more.count;
        if more.first.0 < known.first.0 {
            known.first = more.first;
        }
    }

    fn merge(mut self, other: Self) -> Self {
        self.wins
            .iter_mut()
            .flatten()
            .zip(other.wins.iter().flatten())
            .for_each(|(own, more)| *own += more);
        for (entrant, forfeits) in other.forfeits.into_iter().enumerate() {
            forfeits.into_values().for_each(|more| self.add_forfeits(entrant, more));
        }
        self
    }
}

pub(crate) struct Tournament<'a> {
    /// Each entrant's name and spec.
    pub entrants: &'a [(String, PlayerSpec)],
    pub rules: Rules,
    /// For each two entrants; it is rounded up to even.
    pub games_each: u64,
    /// A folder for a record of each game.
    pub records: Option<&'a Path>,
}

impl Tournament<'_> {
    pub fn pairs(&self) -> Vec<[usize; 2]> {
        (0..self.entrants.len())
            .flat_map(|a| (a + 1..self.entrants.len()).map(move |b| [a, b]))
            .collect()
    }

    pub fn game_count(&self) -> u64 {
        self.games_each.next_multiple_of(2).saturating_mul(self.pairs().len() as u64)
    }

    pub fn run(&self, series: &Series<'_>) -> Result<Standings, GameError> {
        let pairs = self.pairs();
        let parts = series.share(self.game_count(), |games| {
            let mut standings = Standings::new(self.entrants.len());
            let mut benches: Vec<Option<Box<dyn Player>>> =
                self.entrants.iter().map(|_| None).collect();
            for game in games {
                // Every two entrants meet twice before any meet again, so standings are fair at any point.
                let mut seats = pairs[(game / 2 % pairs.len() as u64) as usize];
                seats.rotate_left((game % 2) as usize);
                let outcome = match self.play(series, game, seats, &mut benches) {
                    Err(_) if series.is_stopped() => break,
                    outcome => outcome?,
                };
                let (winner, loser) =
                    (seats[outcome.winner() as usize], seats[outcome.winner().opponent() as usize]);
                standings.wins[winner][loser] += 1;
                if let Outcome::Forfeited(_, forfeit) = outcome {
                    standings
                        .add_forfeits(loser, Forfeits { count: 1, first: (game + 1, forfeit) });
                }
            }
            Ok::<_, GameError>(standings)
        })?;
        Ok(parts.into_iter().fold(Standings::new(self.entrants.len()), Standings::merge))
    }

    /// Plays one game with players from `benches`, who go back there afterwards.
    fn play(
        &self,
        series: &Series<'_>,
        number: u64,
        seats: [usize; 2],
        benches: &mut [Option<Box<dyn Player>>],
    ) -> Result<Outcome, GameError> {
        let mut call_up = |entrant: usize| {
            let (name, spec) = &self.entrants[entrant];
            let mut player = benches[entrant].take().map_or_else(|| spec.create(name), Ok)?;
            player.new_game(series.player_seed(number, entrant, spec))?;
            Ok::<_, PlayerError>(player)
        };
        let mut game = Game::new(self.rules, call_up(seats[0])?, call_up(seats[1])?);
        let outcome = game.play_to_a_result()?;
        if let Some(folder) = self.records {
            let digits = self.game_count().to_string().len();
            let path = folder.join(format!("game-{:0digits$}.record", number + 1));
            Recorder::create(&path)
                .and_then(|mut recorder| recorder.save(game.battle()))
                .map_err(PlayerError::from)?;
        }
        for (side, player) in Side::BOTH.into_iter().zip(game.into_players()) {
            benches[seats[side as usize]] = Some(player);
        }
        Ok(outcome)
    }
}
