//! Lets a strategy choose the shots of a salvo as a set.
//!
//! The likeliest cells make a poor salvo, since they mostly find the same craft. So each shot is
//! chosen as if the earlier ones had missed. A shot that cannot miss counts as a hit instead, so the
//! salvo goes on along the damaged craft.

use super::evidence::Evidence;
use crate::model::{Coord, Shot, ShotResult, View};

/// Chooses one shot at a time.
pub(crate) trait Aim: Clone {
    /// Chooses an unseen cell to shoot, or returns `None` if there is none. `view` must continue
    /// the view of the previous call.
    fn aim(&mut self, view: &View) -> Option<Coord>;
}

/// A strategy that also heeds [`View::called`].
pub(crate) struct Shooter<S> {
    strategy: S,
    /// What the real answers prove. It is made for the first salvo.
    evidence: Option<Box<Evidence>>,
    supposed: Option<Box<Supposed<S>>>,
}

/// The game as it would be if the shots called so far had the supposed answers.
struct Supposed<S> {
    strategy: S,
    view: View,
    evidence: Evidence,
    /// The number of real shots before the salvo.
    start: usize,
}

impl<S: Aim> Shooter<S> {
    pub fn new(strategy: S) -> Self {
        Self { strategy, evidence: None, supposed: None }
    }

    /// Like [`Aim::aim`], but the cell is also none of those called.
    #[inline]
    pub fn aim(&mut self, view: &View) -> Option<Coord> {
        if view.called().is_empty() { self.strategy.aim(view) } else { self.go_on_with_salvo(view) }
    }

    fn go_on_with_salvo(&mut self, view: &View) -> Option<Coord> {
        let start = view.shots().len();
        self.supposed.take_if(|supposed| supposed.start != start);
        let supposed = self.supposed.get_or_insert_with(|| {
            let evidence = self.evidence.get_or_insert_with(|| Evidence::new(view).into());
            evidence.catch_up(view);
            let (strategy, evidence) = (self.strategy.clone(), Evidence::clone(evidence));
            Box::new(Supposed { strategy, view: view.clone(), evidence, start })
        });
        for &cell in &view.called()[supposed.view.shots().len() - start..] {
            supposed.view.learn(suppose(&mut supposed.evidence, cell));
        }
        // A supposed miss can be wrong, and then hide a cell that is really still unseen.
        supposed.strategy.aim(&supposed.view).or_else(|| view.unseen().next())
    }
}

/// Adds the supposed answer for a called cell to `evidence`, and returns it.
pub(super) fn suppose(evidence: &mut Evidence, cell: Coord) -> Shot {
    let is_certain = evidence.is_needed_by_a_hit(evidence.geometry.cell_at(cell));
    let shot = Shot::new(cell, if is_certain { ShotResult::Hit } else { ShotResult::Water });
    evidence.read(shot);
    shot
}
