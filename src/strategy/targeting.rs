//! Quick estimates of where the rest of a damaged craft lies.

use std::{array, hint::select_unpredictable};

use super::{
    evidence::{Candidate, Evidence},
    geometry::CellIndex,
    scores::size_weight,
};
use crate::model::CraftKind;

/// Each further hit that a candidate covers makes it this many times likelier.
const GAIN_PER_HIT: f32 = 30.0;
/// How much the chance of hitting a damaged craft counts, relative to a cell's search score.
pub(super) const TARGETING_WEIGHT: f32 = 5.0;
/// How strongly to prefer a cell where a miss would still help the search.
const SEARCH_BONUS: f32 = 8.0;

/// Returns the best cell in the usual case, where the open hits form an unbroken line that one ship
/// can explain. The best cell is then just past an end of that line, so no other cell needs a
/// score. In any other case it returns `None`.
#[inline]
pub(super) fn along_one_ship(evidence: &Evidence, bias: &[f32]) -> Option<CellIndex> {
    let Evidence { geometry, open_hits, candidates, kind_states, .. } = evidence;
    let (first, last) = (*open_hits.iter().min()?, *open_hits.iter().max()?);
    let is_unbroken =
        [1, geometry.row_stride].map(|step| first + (open_hits.len() - 1) * step).contains(&last);
    if !is_unbroken || kind_states.iter().any(|state| state.kind.is_aircraft()) {
        return None;
    }
    let ends = [first - geometry.row_stride, first - 1, last + 1, last + geometry.row_stride];
    let mut shares = [0.0; CraftKind::ALL.len()];
    let mut search_values = [0.0; 4];
    for state in kind_states {
        shares[state.kind as usize] = state.share();
        let weight = size_weight(state) * state.share();
        search_values = array::from_fn(|at| search_values[at] + weight * state.coverage[ends[at]]);
    }
    let mut chances = [0.0; 4];
    for Candidate { placement, .. } in
        candidates.iter().filter(|candidate| candidate.hits == open_hits.len())
    {
        let share = shares[placement.shape.kind as usize];
        chances = array::from_fn(|at| chances[at] + share * f32::from(placement.covers(ends[at])));
    }
    let with_score = |at: usize| {
        (chances[at] * (1.0 + SEARCH_BONUS * search_values[at]) * bias[ends[at]], ends[at])
    };
    let better = |a: (f32, usize), b: (f32, usize)| select_unpredictable(b.0 > a.0, b, a);
    let (score, cell) = (0..4).map(with_score).fold((0.0, 0), better);
    (score > 0.0).then_some(cell)
}

/// Adds to each cell's score a rough estimate of the chance that it belongs to a damaged craft.
pub(super) fn add_candidate_chances(evidence: &Evidence, scores: &mut [f32]) {
    if evidence.candidates.is_empty() {
        return;
    }
    // The table is indexed by a candidate's kind and its number of hits. No craft has more than ten
    // cells.
    let mut likelihoods = [[0.0; 10]; CraftKind::ALL.len()];
    for state in &evidence.kind_states {
        let by_hits = &mut likelihoods[state.kind as usize];
        by_hits[1] = state.share();
        (2..by_hits.len()).for_each(|hits| by_hits[hits] = by_hits[hits - 1] * GAIN_PER_HIT);
    }
    let likelihood = |candidate: &Candidate| {
        likelihoods[candidate.placement.shape.kind as usize][candidate.hits]
    };
    let scale = TARGETING_WEIGHT / evidence.candidates.iter().map(likelihood).sum::<f32>();
    for candidate in &evidence.candidates {
        let chance = likelihood(candidate) * scale;
        candidate.placement.cells().for_each(|cell| scores[cell] += chance);
    }
    // The loop above also scored the open hits, which must not be shot again.
    evidence.open_hits.iter().for_each(|&hit| scores[hit] = 0.0);
}
