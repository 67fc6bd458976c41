//! The ways in which crafts can account for every open hit, and how likely each is.

use super::{evidence::Evidence, geometry::IndexedPlacement};
use crate::model::CraftKind;

/// The most leads to look at for one shot.
const MAX_WORK: usize = 300_000;
/// A partial explanation this much less likely than the best whole one is not pursued.
const NEGLIGIBLE: f64 = 1e-5;

/// For each spot, the chance that it holds a craft that has been hit. `None` if that takes too long.
///
/// The crafts that no hit needs are taken to lie in their free places independently.
pub(super) fn chances(evidence: &Evidence) -> Option<Vec<f32>> {
    // The craft gives up its free places. With none it must be used, as a large gain ensures.
    let inverse_chance = |candidate: IndexedPlacement| {
        let free = evidence.kind_state(candidate.shape.kind).map_or(0, |state| state.free);
        (free as f64).max(1e-3)
    };
    weighted_chances(evidence, inverse_chance, |_| 1.0)
}

/// [`chances`] where places are not equally likely. A lead's `rarity` is the weight of its kind's
/// free places over its own.
pub(super) fn weighted_chances(
    evidence: &Evidence,
    inverse_chance: impl Fn(IndexedPlacement) -> f64,
    wreck_weight: impl Fn(IndexedPlacement) -> f64,
) -> Option<Vec<f32>> {
    evidence.candidates.first()?;
    let mut candidates = evidence.candidates.clone();
    // The likeliest explanations come first, so that the rest can be cut short.
    candidates.sort_by_key(|candidate| std::cmp::Reverse(candidate.hits));
    let through = |&hit: &usize| {
        let placements = candidates
            .iter()
            .map(|candidate| candidate.placement)
            .filter(|placement| placement.covers(hit));
        placements.map(|placement| (placement, inverse_chance(placement))).collect()
    };
    let mut search = Search {
        evidence,
        wreck_weight: &wreck_weight,
        candidates_covering: evidence.open_hits.iter().map(through).collect(),
        unplaced: CraftKind::ALL
            .iter()
            .map(|&kind| evidence.kind_state(kind).map_or(0, |s| s.afloat))
            .collect(),
        chosen: Vec::new(),
        weights: evidence.geometry.per_cell(0.0),
        best: 0.0,
        work: 0,
    };
    let total = search.extend(1.0);
    let chance =
        |(weight, &unseen): (&f64, &bool)| if unseen { (weight / total) as f32 } else { 0.0 };
    (search.work <= MAX_WORK && total > 0.0)
        .then(|| search.weights.iter().zip(&evidence.unseen).map(chance).collect())
}

struct Search<'a> {
    evidence: &'a Evidence,
    wreck_weight: &'a dyn Fn(IndexedPlacement) -> f64,
    /// For each open hit, the leads that cover it, with their rarities.
    candidates_covering: Vec<Vec<(IndexedPlacement, f64)>>,
    /// For each kind, how many crafts afloat are not among `chosen`.
    unplaced: Vec<usize>,
    /// A place for each wreck, then leads.
    chosen: Vec<IndexedPlacement>,
    weights: Vec<f64>,
    best: f64,
    work: usize,
}

impl Search<'_> {
    /// The total weight of the explanations that go on from `chosen`, which weighs `weight`.
    fn extend(&mut self, weight: f64) -> f64 {
        let evidence = self.evidence;
        if let Some(wreck) = evidence.wrecks.get(self.chosen.len()) {
            let own_weight = self.wreck_weight;
            return wreck
                .iter()
                .map(|&placement| self.try_placement(placement, weight * own_weight(placement)))
                .sum();
        }
        let is_unexplained =
            |&hit: &usize| !self.chosen.iter().any(|placement| placement.covers(hit));
        let Some(hit) = evidence.open_hits.iter().position(is_unexplained) else {
            self.best = self.best.max(weight);
            return weight;
        };
        let mut total = 0.0;
        for at in 0..self.candidates_covering[hit].len() {
            let (placement, inverse_chance) = self.candidates_covering[hit][at];
            let kind = placement.shape.kind;
            let weight = weight * self.unplaced[kind as usize] as f64 / inverse_chance;
            if weight > self.best * NEGLIGIBLE {
                self.unplaced[kind as usize] -= 1;
                total += self.try_placement(placement, weight);
                self.unplaced[kind as usize] += 1;
            }
        }
        total
    }

    fn try_placement(&mut self, placement: IndexedPlacement, weight: f64) -> f64 {
        self.work += 1 + self.chosen.len() / 4;
        let touching = self.evidence.touching;
        if self.work > MAX_WORK
            || self.chosen.iter().any(|other| other.clashes(placement, touching))
        {
            return 0.0;
        }
        self.chosen.push(placement);
        let total = self.extend(weight);
        self.chosen.pop();
        placement.cells().for_each(|cell| self.weights[cell] += total);
        total
    }
}
