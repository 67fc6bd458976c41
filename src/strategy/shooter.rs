//! Lets a strategy choose the shots of a salvo as a set.
//!
//! The likeliest cells make a poor salvo, since they mostly find the same craft. So each shot is
//! chosen as if the earlier ones had missed. The cells that probably belong to a damaged craft come
//! first, since a turn that sinks it sooner is worth the overlap.

use super::{evidence::Evidence, hit_odds};
use crate::model::{Coord, Shot, ShotResult, View};

/// A salvo takes every cell that has this chance of belonging to a damaged craft. The value was
/// tuned by simulation.
const MIN_CHANCE: f32 = 0.3;
/// The search goes on while the undamaged crafts are expected to have this many cells.
const MIN_CELLS_TO_FIND: f32 = 0.1;

/// Chooses one shot at a time.
pub(crate) trait Aim: Clone {
    /// Whether its salvos start with the cells that probably belong to a damaged craft.
    const WEIGHS_HITS: bool = true;

    /// Chooses an unseen cell to shoot, or returns `None` if there is none. `view` must continue
    /// the view of the previous call.
    fn aim(&mut self, view: &View) -> Option<Coord>;
}

/// A strategy that also heeds [`View::called`].
pub(crate) struct Shooter<S> {
    strategy: S,
    /// What the answers prove. It is made for the first salvo.
    evidence: Option<Box<Evidence>>,
    salvo: Option<Box<Salvo<S>>>,
}

struct Salvo<S> {
    /// The number of shots that were fired before it.
    start: usize,
    /// The cells that probably belong to a damaged craft, the likeliest first.
    likely: Vec<Coord>,
    /// The strategy and the view as they would be if the shots called so far had missed.
    strategy: S,
    view: View,
}

impl<S: Aim> Shooter<S> {
    pub fn new(strategy: S) -> Self {
        Self { strategy, evidence: None, salvo: None }
    }

    /// Like [`Aim::aim`], but the cell is also none of those called.
    #[inline]
    pub fn aim(&mut self, view: &View) -> Option<Coord> {
        if view.called().is_empty() { self.strategy.aim(view) } else { self.go_on_with_salvo(view) }
    }

    fn go_on_with_salvo(&mut self, view: &View) -> Option<Coord> {
        let start = view.shots().len();
        if self.salvo.as_ref().is_none_or(|salvo| salvo.start != start) {
            let likely = if S::WEIGHS_HITS { self.likely_cells(view) } else { Vec::new() };
            let strategy = self.strategy.clone();
            self.salvo = Some(Box::new(Salvo { start, likely, strategy, view: view.clone() }));
        }
        let salvo = self.salvo.as_mut()?;
        for &cell in &view.called()[salvo.view.shots().len() - start..] {
            salvo.view.learn(Shot::new(cell, ShotResult::Water));
        }
        let likely = salvo.likely.iter().copied().find(|cell| !view.called().contains(cell));
        likely.or_else(|| salvo.strategy.aim(&salvo.view)).or_else(|| view.unseen().next())
    }

    fn likely_cells(&mut self, view: &View) -> Vec<Coord> {
        let evidence = self.evidence.get_or_insert_with(|| Evidence::new(view).into());
        evidence.catch_up(view);
        let chances = hit_odds::chances(evidence).unwrap_or_default();
        // If the damaged crafts account for every cell that is left, there is nothing to search for.
        let intact = view
            .fleet()
            .iter()
            .map(|kind| kind.cell_count())
            .sum::<usize>()
            .saturating_sub(view.hits());
        let is_search_over = intact as f32 - chances.iter().sum::<f32>() < MIN_CELLS_TO_FIND;
        let least = if is_search_over { f32::MIN_POSITIVE } else { MIN_CHANCE };
        let mut cells: Vec<_> = (0..chances.len()).filter(|&at| chances[at] >= least).collect();
        cells.sort_by(|&a, &b| chances[b].total_cmp(&chances[a]));
        cells.into_iter().filter_map(|cell| evidence.geometry.coord(cell)).collect()
    }
}
