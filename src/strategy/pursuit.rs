//! Quick, rough answers to where a craft that has been hit goes on.

use std::{array, hint::select_unpredictable};

use super::{
    evidence::{Evidence, Lead},
    scores::urgency,
};
use crate::model::CraftKind;

/// How much likelier a lead is for each hit that it explains.
const GAIN_PER_HIT: f32 = 30.0;
/// How far the chance of extending a hit outweighs a cell's use in the search.
pub(super) const PURSUIT: f32 = 5.0;
/// How much a shot along a ship gains by its use in the search, which a miss there still serves.
const THRIFT: f32 = 8.0;

/// The best spot in the usual pursuit, where the open hits are an unbroken line that one ship can
/// explain. That is just past one of its ends, so no other cell needs a score.
#[inline]
pub(super) fn along_one_ship(evidence: &Evidence, bias: &[f32]) -> Option<usize> {
    let Evidence { sea, open_hits, leads, squadrons, .. } = evidence;
    let (first, last) = (*open_hits.iter().min()?, *open_hits.iter().max()?);
    let is_unbroken = [1, sea.row].map(|step| first + (open_hits.len() - 1) * step).contains(&last);
    if !is_unbroken || squadrons.iter().any(|squadron| squadron.kind.is_aircraft()) {
        return None;
    }
    let ends = [first - sea.row, first - 1, last + 1, last + sea.row];
    let (mut shares, mut uses) = ([0.0; CraftKind::ALL.len()], [0.0; 4]);
    for squadron in squadrons {
        shares[squadron.kind as usize] = squadron.share();
        let weight = urgency(squadron) * squadron.share();
        uses = array::from_fn(|at| uses[at] + weight * squadron.cover[ends[at]]);
    }
    let mut chances = [0.0; 4];
    for Lead { place, .. } in leads.iter().filter(|lead| lead.hits == open_hits.len()) {
        let share = shares[place.shape.kind as usize];
        chances = array::from_fn(|at| chances[at] + share * f32::from(place.covers(ends[at])));
    }
    let scored = |at: usize| (chances[at] * (1.0 + THRIFT * uses[at]) * bias[ends[at]], ends[at]);
    let better = |a: (f32, usize), b: (f32, usize)| select_unpredictable(b.0 > a.0, b, a);
    let (score, spot) = (0..4).map(scored).fold((0.0, 0), better);
    (score > 0.0).then_some(spot)
}

/// Adds, roughly, the chance that each cell belongs to a craft that has been hit.
pub(super) fn add_leads(evidence: &Evidence, scores: &mut [f32]) {
    if evidence.leads.is_empty() {
        return;
    }
    // By a lead's kind and hits. No craft has more than ten cells.
    let mut likelihoods = [[0.0; 10]; CraftKind::ALL.len()];
    for squadron in &evidence.squadrons {
        let by_hits = &mut likelihoods[squadron.kind as usize];
        by_hits[1] = squadron.share();
        (2..by_hits.len()).for_each(|hits| by_hits[hits] = by_hits[hits - 1] * GAIN_PER_HIT);
    }
    let likelihood = |lead: &Lead| likelihoods[lead.place.shape.kind as usize][lead.hits];
    let scale = PURSUIT / evidence.leads.iter().map(likelihood).sum::<f32>();
    for lead in &evidence.leads {
        let chance = likelihood(lead) * scale;
        lead.place.spots().for_each(|spot| scores[spot] += chance);
    }
    // The only cells of a lead that have been shot.
    evidence.open_hits.iter().for_each(|&hit| scores[hit] = 0.0);
}
