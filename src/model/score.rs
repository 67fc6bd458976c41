//! The course's two scores, and rankings by them.

use std::{cmp::Reverse, fmt};

use super::{Battle, CraftKind, Side, View, words::printable};

/// A way to score a player's shots. It displays as the course's name for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scoring {
    /// The course's `HitScore`: 1 for each shot that hits or sinks.
    Hits,
    /// The course's `CraftScore`: the [value](super::CraftKind::value) of each craft sunk.
    Crafts,
}

impl Scoring {
    pub(crate) const BOTH: [Self; 2] = [Self::Hits, Self::Crafts];

    /// What the shots of `view` have earned. A sinking counts only if an answer told it.
    pub fn points(self, view: &View) -> u64 {
        self.points_with(view, view.afloat())
    }

    pub(super) fn points_with(self, view: &View, afloat: &[CraftKind]) -> u64 {
        let value = |kinds: &[CraftKind]| kinds.iter().map(|kind| kind.value()).sum::<u32>();
        match self {
            Self::Hits => view.hits() as u64,
            Self::Crafts => (value(view.fleet()) - value(afloat)).into(),
        }
    }
}

impl fmt::Display for Scoring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Hits => "HitScore",
            Self::Crafts => "CraftScore",
        })
    }
}

/// A player's points. It displays as `Sara (PlayerRandom): 39`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Score {
    name: String,
    points: u64,
}

impl Score {
    /// A score of any origin, such as the sum of several matches.
    pub fn new(name: impl fmt::Display, points: u64) -> Self {
        Self { name: name.to_string(), points }
    }

    /// The player's name. A score from a battle has the full name: `Sara (PlayerRandom)`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The points.
    pub fn points(&self) -> u64 {
        self.points
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", printable(&self.name), self.points)
    }
}

/// Scores, highest first. Ties go by name, ascending.
///
/// ```
/// use battleship::{Ranking, Score};
///
/// let mut ranking = Ranking::from_iter([Score::new("Raul", 8), Score::new("Ana", 3)]);
/// ranking.add(Score::new("Julia", 8));
/// let names: Vec<_> = ranking.scores().iter().map(Score::name).collect();
/// assert_eq!(names, ["Julia", "Raul", "Ana"]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ranking(Vec<Score>);

impl Ranking {
    /// Inserts `score` in order.
    pub fn add(&mut self, score: Score) {
        let place = self.0.partition_point(|other| {
            (Reverse(other.points), &other.name) <= (Reverse(score.points), &score.name)
        });
        self.0.insert(place, score);
    }

    /// Every score, best first.
    pub fn scores(&self) -> &[Score] {
        &self.0
    }

    /// The best score, unless there is none.
    pub fn winner(&self) -> Option<&Score> {
        self.0.first()
    }
}

impl FromIterator<Score> for Ranking {
    fn from_iter<I: IntoIterator<Item = Score>>(scores: I) -> Self {
        let mut ranking = Self::default();
        scores.into_iter().for_each(|score| ranking.add(score));
        ranking
    }
}

impl Battle {
    /// What the shots of `side` have earned so far.
    ///
    /// ```
    /// use battleship::*;
    ///
    /// let sara = "random:77".parse::<PlayerSpec>()?.create("Sara")?;
    /// let laura = "random:98".parse::<PlayerSpec>()?.create("Laura")?;
    /// let mut game = Game::new(Rules::course().with_dims(Dims::Three), sara, laura);
    /// while game.play_next()? {}
    ///
    /// assert_eq!(game.battle().score(Side::Two, Scoring::Hits).points(), 35);
    /// let ranking = game.battle().ranking(Scoring::Crafts);
    /// assert_eq!(ranking.winner().unwrap().to_string(), "Sara (PlayerRandom): 65");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn score(&self, side: Side, scoring: Scoring) -> Score {
        Score::new(self.contestant(side), self.points(side, scoring))
    }

    /// The same without the name. It counts every sinking, even if no answer told it.
    pub(crate) fn points(&self, side: Side, scoring: Scoring) -> u64 {
        let target = self.board(side.opponent());
        scoring.points_with(target.view(), &target.kinds_afloat())
    }

    /// The two players by their scores so far.
    pub fn ranking(&self, scoring: Scoring) -> Ranking {
        Side::BOTH.into_iter().map(|side| self.score(side, scoring)).collect()
    }
}
