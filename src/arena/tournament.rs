//! A round robin.

use std::{collections::BTreeMap, path::PathBuf};

use super::{Arena, Entrant, Rating, elo};
use crate::{
    game::{Driver, GameError},
    model::{Forfeit, ForfeitReason, Outcome, Rules},
    player::{Player, PlayerError},
    storage::Recorder,
    strategy::{NoLayout, Placer},
};

/// Why an entrant forfeited some of its games.
#[derive(Clone, Debug)]
pub(crate) struct Forfeits {
    pub count: u64,
    /// The lowest-numbered such game, from 1, and its forfeit.
    pub first: (u64, Forfeit),
}

/// The results of a [`Tournament`]. An entrant is known by its place in the list, from 0.
#[derive(Clone, Debug)]
pub struct Standings {
    wins: Vec<Vec<u64>>,
    pub(crate) forfeits: Vec<BTreeMap<ForfeitReason, Forfeits>>,
}

impl Standings {
    fn new(entrants: usize) -> Self {
        Self { wins: vec![vec![0; entrants]; entrants], forfeits: vec![BTreeMap::new(); entrants] }
    }

    /// How often `winner` beat `loser`.
    pub fn wins(&self, winner: usize, loser: usize) -> u64 {
        self.wins[winner][loser]
    }

    /// How many of its losses were forfeits.
    pub fn forfeits(&self, entrant: usize) -> u64 {
        self.forfeits[entrant].values().map(|forfeits| forfeits.count).sum()
    }

    /// Its wins and its losses, against everyone.
    pub fn won_and_lost(&self, entrant: usize) -> (u64, u64) {
        (self.wins[entrant].iter().sum(), self.wins.iter().map(|row| row[entrant]).sum())
    }

    /// Each entrant with its rating, best first.
    pub fn ranking(&self) -> Vec<(usize, Rating)> {
        let mut ranking: Vec<_> = elo::rate(&self.wins).into_iter().enumerate().collect();
        // Rounded, so that equals keep their order.
        ranking.sort_by_key(|(_, rating)| -(rating.elo() * 1000.0).round() as i64);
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

/// A round robin, in which each two entrants take turns to go first. All place [`Rules::fleet`].
///
/// ```
/// use battleship::{Rules, arena::{Arena, Entrant, Tournament}};
///
/// let entrants = [Entrant::from_spec(&"random".parse()?)?, Entrant::from_spec(&"hunt".parse()?)?];
/// let standings = Tournament::new(Rules::classic())?.with_games(20).run(&Arena::new(1), &entrants)?;
/// assert_eq!(standings.wins(1, 0), 20);
/// assert_eq!(standings.ranking()[0].0, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tournament {
    rules: Rules,
    games_each: u64,
    /// A folder for a record of each game.
    records: Option<PathBuf>,
}

impl Tournament {
    /// A tournament of 100 games for each two entrants. It fails if the fleet does not fit.
    pub fn new(rules: Rules) -> Result<Self, NoLayout> {
        let rules = rules.with_fleet_required();
        Placer::check(rules).map(|()| Self { rules, games_each: 100, records: None })
    }

    /// This tournament with that many games for each two entrants, rounded up to even.
    #[must_use]
    pub fn with_games(self, games: u64) -> Self {
        Self { games_each: games.saturating_add(games % 2), ..self }
    }

    pub(crate) fn with_records(self, records: Option<PathBuf>) -> Self {
        Self { records, ..self }
    }

    pub(crate) fn pairs(entrants: usize) -> Vec<[usize; 2]> {
        (0..entrants).flat_map(|a| (a + 1..entrants).map(move |b| [a, b])).collect()
    }

    pub(crate) fn game_count(&self, entrants: usize) -> u64 {
        self.games_each.saturating_mul((entrants * entrants.saturating_sub(1) / 2) as u64)
    }

    /// Plays every game. A player's error, unlike its forfeit, stops the tournament.
    pub fn run(&self, arena: &Arena, entrants: &[Entrant]) -> Result<Standings, GameError> {
        let pairs = Self::pairs(entrants.len());
        let parts = arena.share(self.game_count(entrants.len()), |games| {
            let mut standings = Standings::new(entrants.len());
            let mut benches: Vec<Option<Box<dyn Player>>> = entrants.iter().map(|_| None).collect();
            for game in games {
                // Every two entrants meet twice before any meet again, so standings are fair at any point.
                let mut seats = pairs[(game / 2 % pairs.len() as u64) as usize];
                seats.rotate_left((game % 2) as usize);
                let outcome = match self.play(arena, entrants, game, seats, &mut benches) {
                    Err(_) if arena.is_stopped() => break,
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
        Ok(parts.into_iter().fold(Standings::new(entrants.len()), Standings::merge))
    }

    /// Plays one game with players from `benches`, who go back there afterwards.
    fn play(
        &self,
        arena: &Arena,
        entrants: &[Entrant],
        number: u64,
        seats: [usize; 2],
        benches: &mut [Option<Box<dyn Player>>],
    ) -> Result<Outcome, GameError> {
        let mut call_up = |place: usize| {
            let mut player = benches[place].take().map_or_else(|| entrants[place].create(), Ok)?;
            player.new_game(arena.player_seed(number, place, &entrants[place]))?;
            Ok::<_, PlayerError>(player)
        };
        let players = [call_up(seats[0])?, call_up(seats[1])?];
        let mut game =
            Driver::for_contest(self.rules, players, seats.map(|place| entrants[place].is_capped));
        while game.step()? {}
        if let Some(folder) = &self.records {
            let digits = self.game_count(entrants.len()).to_string().len();
            let path = folder.join(format!("game-{:0digits$}.record", number + 1));
            Recorder::create(&path)
                .and_then(|mut recorder| recorder.save(game.battle()))
                .map_err(PlayerError::from)?;
        }
        let outcome = game.battle().outcome().expect("every answer is a move or a forfeit").clone();
        for (place, player) in seats.into_iter().zip(game.into_players()) {
            benches[place] = Some(player);
        }
        Ok(outcome)
    }
}
