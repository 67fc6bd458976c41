//! Quick, rough answers to where a craft that has been hit goes on.

use std::{array, hint::select_unpredictable};

use super::{
    evidence::{Candidate, Evidence},
    geometry::CellIndex,
    scores::size_weight,
};
use crate::model::CraftKind;

/// How much likelier a lead is for each hit that it explains.
const GAIN_PER_HIT: f32 = 30.0;
/// How far the chance of extending a hit outweighs a cell's use in the search.
pub(super) const TARGETING_WEIGHT: f32 = 5.0;
/// How much a shot along a ship gains by its use in the search, which a miss there still serves.
const SEARCH_BONUS: f32 = 8.0;

/// The best spot in the usual pursuit, where the open hits are an unbroken line that one ship can
/// explain. That is just past one of its ends, so no other cell needs a score.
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
    let (mut shares, mut search_values) = ([0.0; CraftKind::ALL.len()], [0.0; 4]);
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

/// Adds, roughly, the chance that each cell belongs to a craft that has been hit.
pub(super) fn add_candidate_chances(evidence: &Evidence, scores: &mut [f32]) {
    if evidence.candidates.is_empty() {
        return;
    }
    // By a lead's kind and hits. No craft has more than ten cells.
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
    // The only cells of a lead that have been shot.
    evidence.open_hits.iter().for_each(|&hit| scores[hit] = 0.0);
}
