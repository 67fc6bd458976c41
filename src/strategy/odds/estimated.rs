//! The odds at a glance, as if no craft were in another's way. That is nearly so on a large board.

use crate::strategy::evidence::{Evidence, Lead};

/// For each spot that is unseen, its chance. The crafts afloat have `whole_cells` that are not hit.
pub(super) fn chances(evidence: &Evidence, whole_cells: usize) -> Vec<f64> {
    let unseen = evidence.unseen.iter().filter(|&&is_unseen| is_unseen).count();
    // A further hit that a lead explains would otherwise be another craft's, which is this unlikely.
    let gain = unseen as f64 / whole_cells.max(1) as f64;
    let likelihood = |lead: &Lead| {
        let share = evidence.squadron(lead.place.shape.kind).map_or(0.0, |own| own.share());
        (1..lead.hits).fold(f64::from(share), |likelihood, _| likelihood * gain)
    };
    let mut rivals = evidence.sea.table(0.0);
    for lead in &evidence.leads {
        let likelihood = likelihood(lead);
        lead.place.spots().for_each(|spot| rivals[spot] += likelihood);
    }
    let mut chances = evidence.sea.table(0.0);
    for lead in &evidence.leads {
        let hits = lead.place.spots().filter(|&spot| !evidence.unseen[spot]);
        let share = hits.map(|hit| rivals[hit].recip()).sum::<f64>() / lead.hits as f64;
        let chance = likelihood(lead) * share;
        let unseen = lead.place.spots().filter(|&spot| evidence.unseen[spot]);
        unseen.for_each(|spot| chances[spot] += chance);
    }

    // The cells that the leads don't account for are spread over the free places.
    let adrift = (whole_cells as f64 - chances.iter().sum::<f64>()).max(0.0);
    let afloat = evidence.squadrons.iter().filter(|squadron| squadron.free > 0);
    let cells: usize = afloat.clone().map(|own| own.afloat * own.kind.cell_count()).sum();
    for squadron in afloat {
        let share = f64::from(squadron.share()) * adrift / cells as f64;
        for (chance, &cover) in chances.iter_mut().zip(&squadron.cover) {
            *chance += share * f64::from(cover);
        }
    }
    chances
}
