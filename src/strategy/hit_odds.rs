//! The ways in which crafts can account for every open hit, and how likely each is.

use super::{evidence::Evidence, sea::Place};
use crate::model::CraftKind;

/// The most leads to look at for one shot.
const BUDGET: usize = 300_000;
/// A partial explanation this much less likely than the best whole one is not pursued.
const NEGLIGIBLE: f64 = 1e-5;

/// For each spot, the chance that it holds a craft that has been hit. `None` if that takes too long.
///
/// The crafts that no hit needs are taken to lie in their free places independently.
pub(super) fn chances(evidence: &Evidence) -> Option<Vec<f32>> {
    // The craft gives up its free places. With none it must be used, as a large gain ensures.
    let rarity = |lead: Place| {
        let free = evidence.squadron(lead.shape.kind).map_or(0, |squadron| squadron.free);
        (free as f64).max(1e-3)
    };
    weighted_chances(evidence, rarity, |_| 1.0)
}

/// [`chances`] where places are not equally likely. A lead's `rarity` is the weight of its kind's
/// free places over its own.
pub(super) fn weighted_chances(
    evidence: &Evidence,
    rarity: impl Fn(Place) -> f64,
    wreck_weight: impl Fn(Place) -> f64,
) -> Option<Vec<f32>> {
    evidence.leads.first()?;
    let mut leads = evidence.leads.clone();
    // The likeliest explanations come first, so that the rest can be cut short.
    leads.sort_by_key(|lead| std::cmp::Reverse(lead.hits));
    let through = |&hit: &usize| {
        let places = leads.iter().map(|lead| lead.place).filter(|place| place.covers(hit));
        places.map(|place| (place, rarity(place))).collect()
    };
    let mut search = Search {
        evidence,
        wreck_weight: &wreck_weight,
        leads_through: evidence.open_hits.iter().map(through).collect(),
        spare: CraftKind::ALL
            .iter()
            .map(|&kind| evidence.squadron(kind).map_or(0, |s| s.afloat))
            .collect(),
        chosen: Vec::new(),
        weights: evidence.sea.table(0.0),
        best: 0.0,
        work: 0,
    };
    let total = search.extend(1.0);
    let chance =
        |(weight, &unseen): (&f64, &bool)| if unseen { (weight / total) as f32 } else { 0.0 };
    (search.work <= BUDGET && total > 0.0)
        .then(|| search.weights.iter().zip(&evidence.unseen).map(chance).collect())
}

struct Search<'a> {
    evidence: &'a Evidence,
    wreck_weight: &'a dyn Fn(Place) -> f64,
    /// For each open hit, the leads that cover it, with their rarities.
    leads_through: Vec<Vec<(Place, f64)>>,
    /// For each kind, how many crafts afloat are not among `chosen`.
    spare: Vec<usize>,
    /// A place for each wreck, then leads.
    chosen: Vec<Place>,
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
                .map(|&place| self.try_place(place, weight * own_weight(place)))
                .sum();
        }
        let is_unexplained = |&hit: &usize| !self.chosen.iter().any(|place| place.covers(hit));
        let Some(hit) = evidence.open_hits.iter().position(is_unexplained) else {
            self.best = self.best.max(weight);
            return weight;
        };
        let mut total = 0.0;
        for at in 0..self.leads_through[hit].len() {
            let (place, rarity) = self.leads_through[hit][at];
            let kind = place.shape.kind;
            let weight = weight * self.spare[kind as usize] as f64 / rarity;
            if weight > self.best * NEGLIGIBLE {
                self.spare[kind as usize] -= 1;
                total += self.try_place(place, weight);
                self.spare[kind as usize] += 1;
            }
        }
        total
    }

    fn try_place(&mut self, place: Place, weight: f64) -> f64 {
        self.work += 1 + self.chosen.len() / 4;
        let touching = self.evidence.touching;
        if self.work > BUDGET || self.chosen.iter().any(|other| other.clashes(place, touching)) {
            return 0.0;
        }
        self.chosen.push(place);
        let total = self.extend(weight);
        self.chosen.pop();
        place.spots().for_each(|spot| self.weights[spot] += total);
        total
    }
}
