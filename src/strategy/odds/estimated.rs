//! Estimates the odds quickly, by assuming that no craft is in another's way. On a large board that
//! is nearly true.

use crate::strategy::evidence::{Candidate, Evidence};

/// Returns the chance of a craft in each unseen cell. `unhit_cells` is the number of cells of the
/// crafts afloat that have not been hit.
pub(super) fn chances(evidence: &Evidence, unhit_cells: usize) -> Vec<f64> {
    let unseen = evidence.unseen.iter().filter(|&&is_unseen| is_unseen).count();
    // Each further hit makes a candidate this many times likelier, because otherwise another craft
    // would have to lie there by chance.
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

    // Spread the craft cells that the candidates do not explain over the free placements.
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
