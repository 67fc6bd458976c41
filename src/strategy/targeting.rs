//! Quick estimates of where the rest of a damaged craft lies.

use std::{array, hint::select_unpredictable};

use super::{
    by_kind::ByKind,
    evidence::{Candidate, Evidence},
    geometry::CellIndex,
    scores::size_weight,
};
use crate::model::craft_table::BUILT_IN;

/// Each further hit that a candidate covers makes it this many times likelier.
const GAIN_PER_HIT: f32 = 30.0;
/// The gain for a candidate with 1, 2, 3 or more hits. The table ends before a sum could overflow.
const GAINS: [f32; 20] = {
    let mut gains = [1.0; _];
    let mut at = 1;
    while at < gains.len() {
        gains[at] = gains[at - 1] * GAIN_PER_HIT;
        at += 1;
    }
    gains
};
/// How much the chance of hitting a damaged craft counts, relative to a cell's search score.
pub(super) const TARGETING_WEIGHT: f32 = 5.0;
/// The same, if the answers tell no sinkings. It is lower, since the craft may have sunk already.
const UNTOLD_TARGETING_WEIGHT: f32 = 2.0;
/// How strongly to prefer a cell where a miss would still help the search.
const SEARCH_BONUS: f32 = 8.0;

/// Returns the best cell in the usual case, where the open hits form an unbroken line that one built-in ship
/// can explain. The best cell is then just past an end of that line, so no other cell needs a
/// score. In any other case it returns `None`.
#[inline]
pub(super) fn along_one_ship(evidence: &Evidence, bias: &[f32]) -> Option<CellIndex> {
    let Evidence { geometry, open_hits, candidates, kind_states, .. } = evidence;
    let (first, last) = (*open_hits.iter().min()?, *open_hits.iter().max()?);
    let is_unbroken =
        [1, geometry.row_stride].map(|step| first + (open_hits.len() - 1) * step).contains(&last);
    if !is_unbroken
        || kind_states.iter().any(|state| state.placements.length == 0 || state.kind.is_custom())
    {
        return None;
    }
    let ends = [first - geometry.row_stride, first - 1, last + 1, last + geometry.row_stride];
    let mut shares = [0.0; BUILT_IN];
    let mut search_values = [0.0; 4];
    for state in kind_states {
        shares[state.kind.number()] = state.share();
        let weight = size_weight(state) * state.share();
        search_values = array::from_fn(|at| search_values[at] + weight * state.coverage[ends[at]]);
    }
    let mut chances = [0.0; 4];
    for Candidate { placement, .. } in
        candidates.iter().filter(|candidate| candidate.hits == open_hits.len())
    {
        let share = shares[placement.shape.number];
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
    let mut shares = ByKind::<f32>::default();
    evidence.kind_states.iter().for_each(|state| shares[state.kind] = state.share());
    let likelihood = |candidate: &Candidate| {
        shares[candidate.placement.shape.kind] * GAINS[candidate.hits.min(GAINS.len()) - 1]
    };
    if evidence.are_sinkings_told {
        let scale = TARGETING_WEIGHT / evidence.candidates.iter().map(likelihood).sum::<f32>();
        for candidate in &evidence.candidates {
            let chance = likelihood(candidate) * scale;
            candidate.placement.cells().for_each(|cell| scores[cell] += chance);
        }
    } else {
        // The crafts that have sunk untold would outweigh a newly hit one. So a candidate competes
        // only with those that cover the same hits.
        let mut totals = evidence.geometry.per_cell(0.0);
        for candidate in &evidence.candidates {
            candidate.placement.cells().for_each(|cell| totals[cell] += likelihood(candidate));
        }
        for candidate in &evidence.candidates {
            let hits = candidate.placement.cells().filter(|&cell| !evidence.unseen[cell]);
            let rivals = hits.map(|hit| totals[hit]).fold(f32::MIN_POSITIVE, f32::max);
            let chance = UNTOLD_TARGETING_WEIGHT * likelihood(candidate) / rivals;
            candidate.placement.cells().for_each(|cell| scores[cell] += chance);
        }
    }
    // The loop above also scored the open hits, which must not be shot again.
    evidence.open_hits.iter().for_each(|&hit| scores[hit] = 0.0);
}
