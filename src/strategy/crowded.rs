//! How to shoot and hide on a crowded board.
//!
//! There, each craft decides where the others can lie, so counting each by itself points the wrong way.
//! On the empty `gamepigeon-8` board, a cell near a corner is twice as likely as the centre.

use std::sync::{Arc, Mutex, PoisonError};

use super::{
    geometry::{Geometry, IndexedPlacement},
    odds::{Clue, Clues, CraftOdds, Sweep},
};
use crate::model::{CraftKind, Rules};

/// A board is crowded if the footprints of its fleet take this share of it. `russian` has 50%, and
/// `course` 30%.
const MIN_FILL: f64 = 0.4;
/// The work that a player may spend on counting the layouts for one shot. It is just enough for the
/// empty `gamepigeon-9` board.
pub(super) const COUNTING_WORK: usize = 2_400_000;
/// If that is too little for the empty board, many attempts will fail, so each gets less.
const WORK_IF_UNCOUNTABLE: usize = 400_000;
/// A Boat is best left for later, since the larger crafts' sinkings rule out much of its room for free.
const BOAT_WEIGHT: f64 = 0.3;
/// For the same reason, a cell's score is divided by 1 plus this much for each craft that is expected
/// next to it. Both weights were tuned by simulation.
const NEIGHBOUR_PENALTY: f32 = 4.0;
/// The work for sampling the odds of an empty board that cannot be counted.
const OPENING_SAMPLING_WORK: usize = 1_000_000;
const OPENINGS_KEPT: usize = 4;

pub(super) fn is_crowded(rules: &Rules, fleet: &[CraftKind]) -> bool {
    let geometry = Geometry::of(rules.grid());
    let room = if rules.touching() { geometry.cells.len() } else { geometry.area.len() };
    let footprint = |&kind: &CraftKind| {
        let shape = geometry.placements(kind).shapes.first();
        shape.map_or(0, |shape| shape.footprint(rules.touching()).len())
    };
    fleet.iter().map(footprint).sum::<usize>() as f64 >= MIN_FILL * room as f64
}

/// The work that a player spends on counting before each shot.
pub(super) fn work_per_shot(rules: &Rules) -> usize {
    let is_countable = Opening::of(rules).is_some_and(|opening| opening.sweep.is_some());
    if is_countable { COUNTING_WORK } else { WORK_IF_UNCOUNTABLE }
}

/// Scores each cell by its true odds. `bias` has a factor for each cell.
pub(super) fn scores(clues: &Clues, odds: &CraftOdds, bias: &[f32]) -> Vec<f32> {
    let mut scores = clues.geometry.per_cell(0.0);
    let mut chances = clues.geometry.per_cell(0.0);
    let is_boat = |placement: IndexedPlacement| placement.shape.offsets.len() == 1;
    for &(placement, chance) in &odds.chances {
        let weight = if is_boat(placement) { BOAT_WEIGHT } else { 1.0 };
        for cell in placement.cells().filter(|&cell| clues.at(cell) == Clue::Unshot) {
            scores[cell] += (weight * chance) as f32 * bias[cell];
            chances[cell] += chance;
        }
    }
    let is_boat_afloat =
        |&(own, chance): &(_, f64)| is_boat(own) && chance > 0.0 && clues.hits_on(own) == 0;
    if !clues.rules().touching() && odds.chances.iter().any(is_boat_afloat) {
        let mut divisors = clues.geometry.per_cell(1.0);
        for &(placement, chance) in &odds.chances {
            placement
                .neighbours()
                .for_each(|cell| divisors[cell] += NEIGHBOUR_PENALTY * chance as f32);
        }
        scores.iter_mut().zip(divisors).for_each(|(score, divisor)| *score /= divisor);
    }
    // A certain hit costs nothing, and its answer may tell something.
    for (score, _) in scores.iter_mut().zip(chances).filter(|&(_, chance)| chance > 1.0 - 1e-9) {
        *score += 100.0;
    }
    scores
}

/// The layouts of an empty crowded board.
pub(super) struct Opening {
    /// It is `None` if the layouts are too many to count quickly.
    pub sweep: Option<Sweep>,
    /// The chance of each placement.
    pub chances: Vec<(IndexedPlacement, f64)>,
    /// The chance of a craft at each cell index.
    pub cells: Vec<f64>,
}

impl Opening {
    /// Returns `None` if the board is not crowded, or if no layout is found. The latest few are kept,
    /// since every game of a series starts from the same one.
    pub fn of(rules: &Rules) -> Option<Arc<Self>> {
        static KEPT: Mutex<Vec<(Rules, Option<Arc<Opening>>)>> = Mutex::new(Vec::new());
        is_crowded(rules, rules.fleet()).then_some(())?;
        let kept = || KEPT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, opening)) = kept().iter().find(|(own, _)| own == rules) {
            return opening.clone();
        }
        let opening = Self::work_out(rules).map(Arc::new);
        let mut kept = kept();
        kept.insert(0, (*rules, opening.clone()));
        kept.truncate(OPENINGS_KEPT);
        opening
    }

    fn work_out(rules: &Rules) -> Option<Self> {
        let clues = Clues::new(*rules, rules.fleet());
        let sweep = clues.sweep(COUNTING_WORK, |_| 1.0).filter(Sweep::is_exact);
        let odds = match &sweep {
            Some(sweep) => CraftOdds::of_sweep(sweep),
            None => CraftOdds::sampled(&clues, OPENING_SAMPLING_WORK)?,
        };
        Some(Self { sweep, cells: odds.by_cell(&clues), chances: odds.chances })
    }
}

impl std::fmt::Debug for Opening {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Opening").finish_non_exhaustive()
    }
}
