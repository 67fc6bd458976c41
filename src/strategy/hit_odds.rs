//! Lists the ways in which crafts can explain all the open hits together, and weighs each way.

use super::{evidence::Evidence, geometry::IndexedPlacement};

/// The limit on the work for one shot, counted roughly in candidates tried.
const MAX_WORK: usize = 300_000;
/// A partial explanation is dropped if its weight falls below this share of the best complete one.
const NEGLIGIBLE: f64 = 1e-5;

/// Returns, for each cell, the chance that it holds a damaged craft. Returns `None` if there are no
/// candidates or the work limit is reached.
///
/// It assumes that the undamaged crafts lie in their free placements independently of each other.
pub(super) fn chances(evidence: &Evidence) -> Option<Vec<f32>> {
    // A candidate competes with all the free placements of its kind. If there are none, the craft
    // must be on a candidate, and the tiny divisor makes that nearly certain.
    let inverse_chance = |candidate: IndexedPlacement| {
        let free = evidence.kind_state(candidate.shape.kind).map_or(0, |state| state.free);
        (free as f64).max(1e-3)
    };
    weighted_chances(evidence, inverse_chance, |_| 1.0)
}

/// Like [`chances`], but for placements that are not equally likely. `inverse_chance` returns the
/// total weight of a kind's free placements divided by the weight of the given candidate.
pub(super) fn weighted_chances(
    evidence: &Evidence,
    inverse_chance: impl Fn(IndexedPlacement) -> f64,
    wreck_weight: impl Fn(IndexedPlacement) -> f64,
) -> Option<Vec<f32>> {
    evidence.candidates.first()?;
    let mut candidates = evidence.candidates.clone();
    // Trying the likeliest explanations first lets the search drop more of the others.
    candidates.sort_by_key(|candidate| std::cmp::Reverse(candidate.hits));
    let through = |&hit: &usize| {
        let placements = candidates
            .iter()
            .map(|candidate| candidate.placement)
            .filter(|placement| placement.covers(hit));
        let with_details = |placement: IndexedPlacement| {
            let kind =
                evidence.kind_states.iter().position(|own| own.kind == placement.shape.kind)?;
            Some((placement, kind, inverse_chance(placement)))
        };
        placements.filter_map(with_details).collect()
    };
    let mut search = Search {
        evidence,
        wreck_weight: &wreck_weight,
        candidates_covering: evidence.open_hits.iter().map(through).collect(),
        unplaced: evidence.kind_states.iter().map(|state| state.afloat).collect(),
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
    /// For each open hit, the candidates that cover it, each with its place in `unplaced` and its
    /// inverse chance.
    candidates_covering: Vec<Vec<(IndexedPlacement, usize, f64)>>,
    /// For each of the evidence's kinds, the number of crafts afloat that are not yet in `chosen`.
    unplaced: Vec<usize>,
    /// The explanation so far. It starts with a placement for each wreck, and candidates follow.
    chosen: Vec<IndexedPlacement>,
    weights: Vec<f64>,
    best: f64,
    work: usize,
}

impl Search<'_> {
    /// Returns the total weight of the explanations that extend `chosen`. `weight` is the weight of
    /// `chosen` itself.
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
            let (placement, kind, inverse_chance) = self.candidates_covering[hit][at];
            let weight = weight * self.unplaced[kind] as f64 / inverse_chance;
            if weight > self.best * NEGLIGIBLE {
                self.unplaced[kind] -= 1;
                total += self.try_placement(placement, weight);
                self.unplaced[kind] += 1;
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
