//! The chance of a craft in each cell, if every layout that fits the shots is equally likely.

mod bits;
mod exact;
mod pair;
mod sampled;
mod symmetry;

use super::{evidence::Evidence, sea::Place};
use crate::model::{Mark, View};

#[derive(Clone, Debug)]
pub(crate) struct Odds {
    /// For each cell, in the grid's order.
    pub chances: Vec<f64>,
    pub method: Method,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    /// There are this many layouts, and all were counted.
    Counted(u128),
    Sampled,
    /// The board is so crowded that few samples count, or they came from a search with likings of its own.
    Rough,
}

impl Odds {
    /// `None` if no layout was found that fits the shots.
    pub fn of(view: &View) -> Option<Self> {
        let evidence = Evidence::of(view);
        let (mut weights, total, method) = match exact::count(&evidence) {
            Some(count) => (count.cover, count.layouts as f64, Method::Counted(count.layouts)),
            None => sampled::estimate(&evidence),
        };
        if view.shots().is_empty() {
            weights = symmetry::symmetrised(evidence.sea, &weights);
        }
        let chance = |(&spot, mark): (&usize, &Mark)| match mark {
            Mark::Unseen => (weights[spot] / total).min(1.0),
            Mark::Water => 0.0,
            _ => 1.0,
        };
        let chances = evidence.sea.spots.iter().zip(view.marks()).map(chance).collect();
        (total > 0.0).then_some(Self { chances, method })
    }

    pub fn layouts(&self) -> Option<u128> {
        if let Method::Counted(layouts) = self.method { Some(layouts) } else { None }
    }
}

/// Crafts that are alike and have the same places to choose from: one kind afloat, or one wreck.
struct Group {
    crafts: usize,
    /// Those through an open hit come first.
    places: Vec<Place>,
    /// How many go through an open hit.
    leads: usize,
}

fn groups(evidence: &Evidence) -> Vec<Group> {
    let wrecks = evidence.wrecks.iter().map(|places| Group {
        crafts: 1,
        places: places.clone(),
        leads: places.len(),
    });
    let afloat = evidence.squadrons.iter().map(|squadron| {
        let leads = evidence.leads.iter().map(|lead| lead.place);
        let mut places: Vec<_> = leads.filter(|place| place.shape.kind == squadron.kind).collect();
        let leads = places.len();
        places.extend(squadron.free_places());
        Group { crafts: squadron.afloat, places, leads }
    });
    wrecks.chain(afloat).collect()
}

#[cfg(test)]
pub(super) mod tests;
