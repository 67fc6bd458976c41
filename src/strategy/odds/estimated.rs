//! The odds at a glance, as if no craft were in another's way. That is nearly so on a large board.

use crate::strategy::evidence::{Candidate, Evidence};

/// For each spot that is unseen, its chance. The crafts afloat have `whole_cells` that are not hit.
pub(super) fn chances(evidence: &Evidence, unhit_cells: usize) -> Vec<f64> {
    let unseen = evidence.unseen.iter().filter(|&&is_unseen| is_unseen).count();
    // A further hit that a lead explains would otherwise be another craft's, which is this unlikely.
    let gain = unseen as f64 / unhit_cells.max(1) as f64;
    let likelihood = |candidate: &Candidate| {
        let share =
            evidence.kind_state(candidate.placement.shape.kind).map_or(0.0, |own| own.share());
        (1..candidate.hits).fold(f64::from(share), |likelihood, _| likelihood * gain)
    };
    let mut total_likelihood = evidence.geometry.per_cell(0.0);
    for candidate in &evidence.candidates {
        let likelihood = likelihood(candidate);
        candidate.placement.cells().for_each(|cell| total_likelihood[cell] += likelihood);
    }
    let mut chances = evidence.geometry.per_cell(0.0);
    for candidate in &evidence.candidates {
        let hits = candidate.placement.cells().filter(|&cell| !evidence.unseen[cell]);
        let share =
            hits.map(|hit| total_likelihood[hit].recip()).sum::<f64>() / candidate.hits as f64;
        let chance = likelihood(candidate) * share;
        let unseen = candidate.placement.cells().filter(|&cell| evidence.unseen[cell]);
        unseen.for_each(|cell| chances[cell] += chance);
    }

    // The cells that the leads don't account for are spread over the free places.
    let unexplained = (unhit_cells as f64 - chances.iter().sum::<f64>()).max(0.0);
    let afloat = evidence.kind_states.iter().filter(|state| state.free > 0);
    let cells: usize = afloat.clone().map(|own| own.afloat * own.kind.cell_count()).sum();
    for state in afloat {
        let share = f64::from(state.share()) * unexplained / cells as f64;
        for (chance, &coverage) in chances.iter_mut().zip(&state.coverage) {
            *chance += share * f64::from(coverage);
        }
    }
    chances
}
