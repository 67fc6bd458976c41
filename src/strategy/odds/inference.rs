//! All that the adviser needs to know of some clues.

use super::{
    Odds,
    clues::Clues,
    crafts::FULL_WORK,
    method::{CraftOdds, Method},
};
use crate::model::Placement;

pub(crate) struct Inference {
    pub odds: Odds,
    /// Each placement that may lie under a hit, with its chance. The likeliest come first.
    pub hit_crafts: Vec<(Placement, f64)>,
}

impl Clues {
    /// Returns `None` if it finds no layout that fits.
    pub fn infer(&self) -> Option<Inference> {
        let crafts = CraftOdds::of(self, FULL_WORK)?;
        // Sampling may overlook a placement, so only a count can rule one out.
        let is_counted = matches!(crafts.method, Method::Counted(_));
        let mut hit_crafts: Vec<_> = (crafts.chances.iter())
            .filter(|&&(own, chance)| self.hits_on(own) > 0 && (chance > 0.0 || !is_counted))
            .map(|&(own, chance)| (self.geometry.to_model(own), chance))
            .collect();
        hit_crafts.sort_by(|a, b| b.1.total_cmp(&a.1));
        Some(Inference { odds: Odds::of_crafts(self, &crafts), hit_crafts })
    }
}
