//! Estimating the odds from random layouts, where there are too many to count.
//!
//! A layout is built craft by craft, and weighted by the inverse of the chance of building it so.
//! That makes the estimate aim at the exact odds.

use rand::{RngExt, seq::IndexedRandom};

use super::{Group, Method, groups};
use crate::strategy::{
    Generator,
    evidence::Evidence,
    generator,
    packing::{Packing, Verdict},
    sea::Place,
};

/// The most places to look at, over all samples.
const BUDGET: usize = 20_000_000;
/// A free craft looks at this many of its places, picked at random.
const GLANCE: usize = 24;
/// How much likelier a lead is picked for each hit that it explains.
const GAIN_PER_HIT: f64 = 12.0;

const FEWEST_SAMPLES: f64 = 10.0;
/// With this many, no chance has a standard error over 0.05.
const ENOUGH_SAMPLES: f64 = 100.0;
/// The work of one search for a crowded fleet's places.
const PACKING_WORK: usize = 100_000;

/// The summed weights of the samples that cover each spot, and of all samples.
pub(super) fn estimate(evidence: &Evidence) -> (Vec<f64>, f64, Method) {
    let groups = groups(evidence);
    let through = |&hit: &usize| {
        let leads = groups.iter().enumerate().flat_map(|(at, group)| {
            group.places[..group.leads].iter().map(move |&place| (at, place))
        });
        let hits =
            |place: Place| evidence.open_hits.iter().filter(|&&hit| place.covers(hit)).count();
        let appeal = |place| (0..hits(place)).fold(1.0, |appeal, _| appeal * GAIN_PER_HIT);
        leads
            .filter(|(_, place)| place.covers(hit))
            .map(|(at, place)| (at, place, appeal(place)))
            .collect()
    };
    let mut sampler = Sampler {
        evidence,
        leads_through: evidence.open_hits.iter().map(|hit| (*hit, through(hit))).collect(),
        groups: &groups,
        generator: generator(&[]),
        taken: evidence.sea.table(false),
        chosen: Vec::new(),
        work: 0,
    };
    let weighted = sampler.gather(Sampler::sample);
    // With hardly a sample that counts, a rough picture is better than a wild one.
    let packed =
        (weighted.effective_size() < FEWEST_SAMPLES).then(|| sampler.gather(Sampler::pack));
    match packed.filter(|packed| packed.total > 0.0) {
        Some(packed) => (packed.weights, packed.total, Method::Rough),
        None if weighted.effective_size() < ENOUGH_SAMPLES => {
            (weighted.weights, weighted.total, Method::Rough)
        }
        None => (weighted.weights, weighted.total, Method::Sampled),
    }
}

struct Samples {
    weights: Vec<f64>,
    total: f64,
    squares: f64,
}

impl Samples {
    /// How many samples of equal weight would tell as much.
    fn effective_size(&self) -> f64 {
        self.total * self.total / self.squares.max(f64::MIN_POSITIVE)
    }
}

/// A lead's group, its place, and how much it is favoured.
type Candidate = (usize, Place, f64);

struct Sampler<'a> {
    evidence: &'a Evidence,
    leads_through: Vec<(usize, Vec<Candidate>)>,
    groups: &'a [Group],
    generator: Generator,
    taken: Vec<bool>,
    chosen: Vec<Place>,
    work: usize,
}

impl Sampler<'_> {
    /// Spends the budget on `build`, which leaves a layout in `chosen` and returns its weight.
    fn gather(&mut self, build: fn(&mut Self) -> Option<f64>) -> Samples {
        let mut samples =
            Samples { weights: self.evidence.sea.table(0.0), total: 0.0, squares: 0.0 };
        self.work = 0;
        while self.work < BUDGET {
            let weight = build(self).unwrap_or(0.0);
            samples.total += weight;
            samples.squares += weight * weight;
            for place in self.chosen.drain(..) {
                place.spots().for_each(|spot| samples.weights[spot] += weight);
                place.footprint(self.evidence.touching).for_each(|spot| self.taken[spot] = false);
            }
        }
        samples
    }

    /// `None` at a dead end.
    fn sample(&mut self) -> Option<f64> {
        let (mut weight, spare) = self.explain_hits()?;
        for (at, group) in self.groups.iter().enumerate() {
            for _ in 0..spare[at] {
                weight *= self.put_freely(&group.places[group.leads..])? / self.scale(at);
            }
        }
        Some(weight)
    }

    /// Finds a layout by search, where chance finds none. Its true weight is unknown.
    fn pack(&mut self) -> Option<f64> {
        let (evidence, (_, spare)) = (self.evidence, self.explain_hits()?);
        let spare = evidence.squadrons.iter().zip(&spare[evidence.wrecks.len()..]);
        let kinds: Vec<_> =
            spare.flat_map(|(squadron, &crafts)| vec![squadron.kind; crafts]).collect();
        let mut packing = Packing::new(evidence.sea, evidence.touching, &kinds, self.taken.clone());
        packing.keep_to(&evidence.squadrons);
        self.work += PACKING_WORK / 2;
        if packing.solve(&mut self.generator, PACKING_WORK) != Verdict::Found {
            return None;
        }
        packing.shaken(&mut self.generator).into_iter().for_each(|place| self.put(place));
        Some(1.0)
    }

    /// Gives every open hit to a craft. Returns the weight so far, and each group's crafts that are left.
    fn explain_hits(&mut self) -> Option<(f64, Vec<usize>)> {
        self.work += 10 + self.leads_through.len();
        let mut spare: Vec<usize> = self.groups.iter().map(|group| group.crafts).collect();
        let mut weight = 1.0;
        for at in 0..self.leads_through.len() {
            let (hit, leads) = &self.leads_through[at];
            if self.chosen.iter().any(|place| place.covers(*hit)) {
                continue;
            }
            self.work += 3 * leads.len();
            let usable: Vec<_> = leads
                .iter()
                .filter(|&&(group, place, _)| spare[group] > 0 && self.is_free(place))
                .collect();
            let &&(group, place, appeal) =
                usable.choose_weighted(&mut self.generator, |lead| lead.2).ok()?;
            let all: f64 = usable.iter().map(|lead| lead.2).sum();
            weight *= all / appeal * spare[group] as f64 / self.scale(group);
            spare[group] -= 1;
            self.put(place);
        }
        Some((weight, spare))
    }

    /// Puts a craft on one of the `places` that is still free, and estimates how many were.
    fn put_freely(&mut self, places: &[Place]) -> Option<f64> {
        self.work += GLANCE;
        let (mut free, mut first) = (0, None);
        for _ in 0..GLANCE {
            let place = *places.get(self.generator.random_range(0..places.len().max(1)))?;
            if self.is_free(place) {
                free += 1;
                first.get_or_insert(place);
            }
        }
        self.put(first?);
        Some((places.len() * free) as f64 / GLANCE as f64)
    }

    /// Every sample is divided by this once for each craft, which keeps a large fleet's weight finite.
    fn scale(&self, group: usize) -> f64 {
        self.groups[group].places.len() as f64
    }

    fn is_free(&self, place: Place) -> bool {
        place.footprint(self.evidence.touching).all(|spot| !self.taken[spot])
    }

    fn put(&mut self, place: Place) {
        self.work += place.shape.footprint(self.evidence.touching).len();
        place.footprint(self.evidence.touching).for_each(|spot| self.taken[spot] = true);
        self.chosen.push(place);
    }
}
