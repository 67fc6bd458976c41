//! Who plays whom in a tournament, and in which games.

use serde::{Deserialize, Serialize};

use super::{series, series_result::SeriesResult};

/// Numbers the series and games from 0. The numbers depend only on these fields.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Schedule {
    pub entrants: usize,
    pub format: Format,
    pairs: Vec<[usize; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Format {
    /// The games for each pair. It is even, like `series`, so that both go first equally often.
    pub games: u64,
    pub series: u64,
    /// Whether the only pairs are the first entrant against each of the rest.
    pub gauntlet: bool,
}

impl Schedule {
    pub fn new(entrants: usize, format: Format) -> Self {
        let firsts = if format.gauntlet { 1 } else { entrants };
        let pairs = (0..firsts).flat_map(|a| (a + 1..entrants).map(move |b| [a, b])).collect();
        Self { entrants, format, pairs }
    }

    pub fn pairs(&self) -> &[[usize; 2]] {
        &self.pairs
    }

    pub fn game_count(&self) -> u64 {
        self.format.games.saturating_mul(self.width())
    }

    pub fn series_count(&self) -> u64 {
        self.format.games.div_ceil(self.format.series).saturating_mul(self.width())
    }

    /// Every pair plays one series before any plays a second, so partial standings are fair.
    pub fn pair_of(&self, series: u64) -> [usize; 2] {
        self.pairs[(series % self.width()) as usize]
    }

    /// Whether `result` is a complete series of this schedule.
    pub(super) fn has_whole(&self, result: &SeriesResult) -> bool {
        let Format { games, series: length, .. } = self.format;
        result.series < self.series_count() && {
            let own = series::games_of(result.series / self.width(), length, games);
            result.games() == own.end - own.start
        }
    }

    /// The games of a series. They are numbered as if the pairs took turns to play two games each.
    pub fn games_of(&self, series: u64) -> impl Iterator<Item = u64> + Clone + use<> {
        let width = self.width();
        let own = series::games_of(series / width, self.format.series, self.format.games);
        own.map(move |own| (own / 2 * width + series % width) * 2 + own % 2)
    }

    /// The series of a game, and its players 1 and 2.
    pub fn locate(&self, game: u64) -> (u64, [usize; 2]) {
        let (pair, own) = (game / 2 % self.width(), game / 2 / self.width() * 2);
        let mut seats = self.pairs[pair as usize];
        seats.rotate_left((game % 2) as usize);
        (own / self.format.series * self.width() + pair, seats)
    }

    pub fn record_name(&self, game: u64) -> String {
        format!("game-{:01$}.record", game + 1, self.game_count().to_string().len())
    }

    fn width(&self) -> u64 {
        self.pairs.len() as u64
    }
}

#[test]
fn every_game_is_in_just_one_series() {
    for gauntlet in [false, true] {
        let schedule = Schedule::new(4, Format { games: 10, series: 4, gauntlet });
        let mut games = Vec::new();
        for series in 0..schedule.series_count() {
            games.extend(
                schedule
                    .games_of(series)
                    .inspect(|&game| assert_eq!(schedule.locate(game).0, series)),
            );
        }
        games.sort_unstable();
        assert_eq!(games, Vec::from_iter(0..if gauntlet { 30 } else { 60 }));
    }
}
