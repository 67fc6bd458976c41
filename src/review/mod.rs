//! A finished match, graded: each shot, each player, and the chance of winning throughout.

mod forecast;
mod grade;
mod performance;
mod race;
mod shooting;
mod words;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub use grade::{Grade, Graded};
pub use performance::{Hiding, Performance};
pub(crate) use words::{percent, whole_percent};

use crate::model::{Battle, BySide, Side};
use shooting::Shooting;

/// A swing in the chance of winning counts only if it is this many standard errors, and this large.
const MIN_SWING_IN_ERRORS: f64 = 3.0;
const MIN_SWING: f64 = 0.05;

/// Why a match was not reviewed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoReview {
    /// The match has not ended.
    #[error("the match has not ended, and a review would give its fleets away")]
    Unfinished,
    /// The match was called off, or neither fleet was placed in time.
    #[error("the match ended before its first shot, with no winner")]
    NoWinner,
    /// The caller stopped the work.
    #[error("the review was called off")]
    CalledOff,
}

/// It is told how many steps are done and their total, and answers whether to go on.
type Progress<'a> = &'a (dyn Fn(usize, usize) -> bool + Sync);

/// A finished match with each shot graded, and the chance of winning throughout.
///
/// ```
/// use battleship::{Game, Level, Review, Rules, Side};
///
/// let (ana, ben) = (Level::Density.create("Ana", 1), Level::Random.create("Ben", 2));
/// let mut game = Game::new(Rules::course(), ana, ben);
/// while game.play_next()? {}
///
/// let review = Review::of(game.battle())?;
/// assert!(review.player(Side::One).accuracy > review.player(Side::Two).accuracy);
/// assert_eq!(review.shots().len(), game.battle().shots().len());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Review {
    battle: Battle,
    shots: Vec<Graded>,
    players: BySide<Performance>,
    /// Player 1's chance of winning before the first shot.
    opening_chance: f64,
    /// The smallest change in the chance of winning that noise does not explain.
    min_swing: f64,
}

impl Review {
    /// Reviews a match that has ended, on the caller's thread. The result depends on the match alone.
    pub fn of(battle: &Battle) -> Result<Self, NoReview> {
        Self::work_out(battle, &|_, _| true, false)
    }

    /// Studies each side on a thread of its own.
    pub(crate) fn on_two_threads(
        battle: &Battle,
        progress: Progress<'_>,
    ) -> Result<Self, NoReview> {
        Self::work_out(battle, progress, true)
    }

    fn work_out(
        battle: &Battle,
        progress: Progress<'_>,
        is_parallel: bool,
    ) -> Result<Self, NoReview> {
        let is_void = battle.halted_by().is_some() && !battle.has_started();
        let refusal = if is_void { NoReview::NoWinner } else { NoReview::Unfinished };
        let winner = battle.outcome().ok_or(refusal)?.winner();
        let positions = BySide::from_fn(|side| shooting::positions(battle, side));
        let total = 2 * positions.0.iter().sum::<usize>();
        let done = AtomicUsize::new(0);
        let go_on = || progress(done.fetch_add(1, Relaxed) + 1, total);
        let study = |side| Shooting::study(battle, side, positions[side], &go_on);
        let (one, two) = match is_parallel {
            false => (study(Side::One), study(Side::Two)),
            true => std::thread::scope(|scope| {
                let two = scope.spawn(|| study(Side::Two));
                (
                    study(Side::One),
                    two.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
                )
            }),
        };
        let shootings = BySide([one.ok_or(NoReview::CalledOff)?, two.ok_or(NoReview::CalledOff)?]);

        let forecasts = BySide::from_fn(|side| &shootings[side].forecast);
        let min_swing = MIN_SWING.max(MIN_SWING_IN_ERRORS * race::noise(forecasts));
        let chances = match battle.has_started() {
            true => race::win_chances(battle, forecasts),
            false => vec![f64::from(winner == Side::One)],
        };
        let hiding = BySide::from_fn(|side| shootings[side.opponent()].target_hiding);
        let mut fired = BySide(shootings.0.map(|shooting| shooting.shots.into_iter()));
        let in_order = battle.shots().iter().filter_map(|&(side, _)| fired[side].next());
        let with_chance = |(shot, &win_chance)| Graded { win_chance, ..shot };
        let shots: Vec<_> = in_order.zip(&chances[1..]).map(with_chance).collect();
        Ok(Self {
            battle: battle.clone(),
            players: BySide::from_fn(|side| Performance::of(&shots, side, hiding[side])),
            shots,
            opening_chance: chances[0],
            min_swing,
        })
    }

    /// Every shot with its grade, in the order of [`Battle::shots`].
    pub fn shots(&self) -> &[Graded] {
        &self.shots
    }

    /// How well `side` played.
    pub fn player(&self, side: Side) -> &Performance {
        &self.players[side]
    }

    /// Player 1's chance of winning before the first shot, and then after each.
    pub fn win_chances(&self) -> impl Iterator<Item = f64> + Clone {
        std::iter::once(self.opening_chance).chain(self.shots.iter().map(|shot| shot.win_chance))
    }

    /// The shot that did most for the winner's chance, with that chance before and after it. It is never
    /// the winning shot. It is `None` if no other shot did more than the estimate's noise could explain.
    pub fn turning_point(&self) -> Option<(usize, [f64; 2])> {
        let winner = self.battle.outcome()?.winner();
        let chances =
            self.win_chances().map(|one| if winner == Side::One { one } else { 1.0 - one });
        let steps = chances.clone().zip(chances.skip(1)).map(<[f64; 2]>::from).enumerate();
        let gain = |(_, [before, after]): &(usize, [f64; 2])| after - before;
        let is_real = |step: &(usize, [f64; 2])| step.1[1] < 1.0 && gain(step) >= self.min_swing;
        steps.filter(is_real).max_by(|a, b| gain(a).total_cmp(&gain(b)))
    }

    /// The match that was reviewed.
    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    /// The chance of a craft in each cell, as the shooter of `shots()[at]` could know it.
    pub fn chances_before(&self, at: usize) -> Vec<f64> {
        let shot = &self.shots[at];
        shot.odds.as_ref().map(|odds| odds.chances.clone()).unwrap_or_else(|| {
            let earlier = self.battle.rewound_to(self.battle.move_start(at));
            let view = earlier.view(shot.by);
            crate::strategy::Appraiser::new(view).estimate(view).chances
        })
    }
}

#[cfg(test)]
mod tests;
