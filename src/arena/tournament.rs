//! A round robin.

use std::{collections::BTreeMap, path::PathBuf};

use super::{
    Arena, Entrant, Rating, elo,
    series::{self, Sample},
    workers::Shift,
};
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
    /// For each two entrants that met, in their order: 1 for each game that the first won, else 0.
    scores: BTreeMap<[usize; 2], Sample>,
    pub(crate) forfeits: Vec<BTreeMap<ForfeitReason, Forfeits>>,
}

impl Standings {
    fn new(entrants: usize) -> Self {
        Self {
            wins: vec![vec![0; entrants]; entrants],
            scores: BTreeMap::new(),
            forfeits: vec![BTreeMap::new(); entrants],
        }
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

    /// Each entrant with its rating, best first. Where a player [learns](Player::learns) and a pair
    /// has played ten series or more, that pair's part in the errors comes from the series.
    pub fn ranking(&self) -> Vec<(usize, Rating)> {
        let design_effect = |a, b| self.scores.get(&[a, b]).map_or(1.0, Sample::design_effect);
        let mut ranking: Vec<_> =
            elo::rate(&self.wins, design_effect).into_iter().enumerate().collect();
        // Rounded, so that equals keep their order.
        ranking.sort_by_key(|(_, rating)| -(rating.elo() * 1000.0).round() as i64);
        ranking
    }

    /// Whether the errors take games to be independent that may not be.
    pub(crate) fn assumes_independence(&self) -> bool {
        self.scores.values().any(Sample::assumes_independence)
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
        for (pair, scores) in other.scores {
            *self.scores.entry(pair).or_default() += scores;
        }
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
    series_length: u64,
    /// A folder for a record of each game.
    records: Option<PathBuf>,
}

impl Tournament {
    /// A tournament of 100 games for each two entrants. It fails if the fleet does not fit.
    pub fn new(rules: Rules) -> Result<Self, NoLayout> {
        let rules = rules.with_fleet_required();
        Placer::check(rules).map(|()| Self {
            rules,
            games_each: 100,
            series_length: series::DEFAULT_LENGTH,
            records: None,
        })
    }

    /// This tournament with that many games for each two entrants, rounded up to even.
    #[must_use]
    pub fn with_games(self, games: u64) -> Self {
        Self { games_each: games.saturating_add(games % 2), ..self }
    }

    /// This tournament with that many games in a series, rounded up to even; the default is 100.
    /// A series is played in order, by two players that are made for it.
    #[must_use]
    pub fn with_series(self, games: u64) -> Self {
        Self { series_length: games.saturating_add(games % 2).max(2), ..self }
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
        let rounds = self.games_each.div_ceil(self.series_length);
        let parts = arena.share(rounds.saturating_mul(pairs.len() as u64), |mut shift| {
            let mut standings = Standings::new(entrants.len());
            while let Some(series) = shift.next() {
                // Every two entrants have a series before any have another, so standings stay fair.
                let (round, pair) = (series / pairs.len() as u64, series % pairs.len() as u64);
                // Games are numbered as if each pair in turn played two, whatever the series.
                let games = series::games_of(round, self.series_length, self.games_each)
                    .map(|own| (own / 2 * pairs.len() as u64 + pair) * 2 + own % 2);
                let pair = pairs[pair as usize];
                self.play_series(arena, entrants, pair, games, &mut shift, &mut standings)?;
            }
            Ok::<_, GameError>(standings)
        })?;
        Ok(parts.into_iter().fold(Standings::new(entrants.len()), Standings::merge))
    }

    fn play_series(
        &self,
        arena: &Arena,
        entrants: &[Entrant],
        pair: [usize; 2],
        games: impl Iterator<Item = u64> + Clone,
        shift: &mut Shift<'_>,
        standings: &mut Standings,
    ) -> Result<(), GameError> {
        let mut players = [entrants[pair[0]].create()?, entrants[pair[1]].create()?];
        let has_learner = players.iter().any(|player| player.learns());
        let (first, mut seats, mut scores) = (games.clone().next().unwrap_or(0), pair, Vec::new());
        for (number, game) in (1..).zip(games) {
            for (player, place) in players.iter_mut().zip(seats) {
                player.new_game(arena.player_seed(game, place, &entrants[place]))?;
                player.hear(arena.meeting(first, number, usize::from(place == pair[1])));
            }
            let outcome;
            (outcome, players) = match self.play(entrants, game, seats, players) {
                Err(_) if arena.is_stopped() => break,
                played => played?,
            };
            let (winner, loser) =
                (seats[outcome.winner() as usize], seats[outcome.winner().opponent() as usize]);
            standings.wins[winner][loser] += 1;
            scores.push(winner == pair[0]);
            if let Outcome::Forfeited(_, forfeit) = outcome {
                standings.add_forfeits(loser, Forfeits { count: 1, first: (game + 1, forfeit) });
            }
            shift.count_game();
            if shift.is_over() {
                break;
            }
            players.reverse();
            seats.reverse();
        }
        *standings.scores.entry(pair).or_default() +=
            Sample::of_series(scores.into_iter().map(i64::from), has_learner);
        Ok(())
    }

    /// Plays one game, and hands the players back.
    fn play(
        &self,
        entrants: &[Entrant],
        number: u64,
        seats: [usize; 2],
        players: [Box<dyn Player>; 2],
    ) -> Result<(Outcome, [Box<dyn Player>; 2]), GameError> {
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
        let mut players = game.into_players();
        Ok((outcome, [(); 2].map(|()| players.next().expect("no seat is lent out"))))
    }
}
