//! Estimating the odds from random layouts, where there are too many to count.
//!
//! A layout is built craft by craft, and weighted by the inverse of the chance of building it so.
//! That makes the estimate aim at the exact odds.

use rand::{RngExt, distr::Uniform, seq::IndexedRandom};

use super::{Group, Method, blocked::Blocked, groups};
use crate::model::CraftKind;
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

const MIN_SAMPLES: f64 = 10.0;
/// With this many, no chance has a standard error over 0.05.
const ENOUGH_SAMPLES: f64 = 100.0;
/// The work of one search for a crowded fleet's places.
const PACKING_WORK: usize = 100_000;
/// Samples differ in weight, so each fleet that is drawn is picked from at least this many.
const SAMPLES_PER_FLEET: usize = 4;
/// The work to spend on more, where a few samples outweigh the rest.
const DRAWING_BUDGET: usize = BUDGET / 8;

/// The summed weights of the samples that cover each spot, and of all samples.
pub(super) fn estimate(evidence: &Evidence) -> (Vec<f64>, f64, Method) {
    let groups = groups(evidence);
    let mut sampler = Sampler::new(evidence, &groups);
    let weighted = sampler.gather(Sampler::sample);
    let size = effective_size(weighted.total, weighted.squares);
    // With hardly a sample that counts, a rough picture is better than a wild one.
    let is_hopeless = size < MIN_SAMPLES;
    let searches = [Sampler::pack, Sampler::pack_over_hits].into_iter().filter(|_| is_hopeless);
    match searches.map(|search| sampler.gather(search)).find(|packed| packed.total > 0.0) {
        Some(packed) => (packed.weights, packed.total, Method::Rough),
        None if size < ENOUGH_SAMPLES => (weighted.weights, weighted.total, Method::Rough),
        None => (weighted.weights, weighted.total, Method::Sampled),
    }
}

/// `count` sets of places for the crafts afloat and the wrecks in doubt, each about as often as it
/// is likely. There are none if the board is too crowded for chance to find one.
pub(in crate::strategy) fn draw_fleets(evidence: &Evidence, count: usize) -> Vec<Vec<Place>> {
    let groups = groups(evidence);
    let mut sampler = Sampler::new(evidence, &groups);
    let (mut samples, mut total, mut squares) = (Vec::new(), 0.0, 0.0);
    for tried in 0.. {
        let are_varied = 2.0 * effective_size(total, squares) >= count as f64;
        if tried >= SAMPLES_PER_FLEET * count && (are_varied || sampler.work > DRAWING_BUDGET) {
            break;
        }
        if let Some(weight) = sampler.sample() {
            (total, squares) = (total + weight, squares + weight * weight);
            samples.push((total, sampler.chosen.clone()));
        }
        sampler.clear();
    }
    let at_even_steps = (0..count).map(|at| (at as f64 + 0.5) / count as f64 * total);
    let picks = at_even_steps.map(|mark| samples.partition_point(|(sum, _)| *sum < mark));
    picks.filter_map(|pick| Some(samples.get(pick)?.1.clone())).collect()
}

struct Samples {
    weights: Vec<f64>,
    total: f64,
    squares: f64,
}

/// How many samples of equal weight would tell as much as those with this sum of weights, and of their squares.
fn effective_size(total: f64, squares: f64) -> f64 {
    total * total / squares.max(f64::MIN_POSITIVE)
}

/// A lead's group, its place, and how much it is favoured.
type Candidate = (usize, Place, f64);

struct Sampler<'a> {
    evidence: &'a Evidence,
    leads_through: Vec<(usize, Vec<Candidate>)>,
    groups: &'a [Group],
    generator: Generator,
    blocked: Blocked,
    chosen: Vec<Place>,
    work: usize,
}

impl<'a> Sampler<'a> {
    fn new(evidence: &'a Evidence, groups: &'a [Group]) -> Self {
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
        Self {
            evidence,
            leads_through: evidence.open_hits.iter().map(|hit| (*hit, through(hit))).collect(),
            groups,
            generator: generator(&[]),
            blocked: Blocked::new(evidence),
            chosen: Vec::new(),
            work: 0,
        }
    }

    /// Spends the budget on `build`, which leaves a layout in `chosen` and returns its weight.
    fn gather(&mut self, build: fn(&mut Self) -> Option<f64>) -> Samples {
        let mut samples =
            Samples { weights: self.evidence.sea.table(0.0), total: 0.0, squares: 0.0 };
        self.work = 0;
        while self.work < BUDGET {
            let weight = build(self).unwrap_or(0.0);
            samples.total += weight;
            samples.squares += weight * weight;
            for place in &self.chosen {
                place.spots().for_each(|spot| samples.weights[spot] += weight);
            }
            self.clear();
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
        let (_, spare) = self.explain_hits()?;
        self.search(&spare, &[])
    }

    /// The same for a board so full that hardly any way to explain the hits leaves room for the rest.
    fn pack_over_hits(&mut self) -> Option<f64> {
        let all: Vec<_> = self.groups.iter().map(|group| group.crafts).collect();
        self.search(&all, &self.evidence.open_hits)
    }

    /// Adds the `spare` crafts of each group to those chosen, so that they cover `hits`.
    fn search(&mut self, spare: &[usize], hits: &[usize]) -> Option<f64> {
        let Evidence { sea, touching, .. } = *self.evidence;
        let (mut kinds, mut fits) = (Vec::new(), vec![sea.table(0); CraftKind::ALL.len()]);
        for (group, &crafts) in self.groups.iter().zip(spare).filter(|&(_, &crafts)| crafts > 0) {
            let kind = group.places.first()?.shape.kind;
            kinds.extend(vec![kind; crafts]);
            group.places.iter().for_each(|own| fits[kind as usize][own.origin] |= own.shape.bit);
        }
        let mut taken = sea.table(false);
        let footprints = self.chosen.iter().flat_map(|place| place.footprint(touching));
        footprints.for_each(|spot| taken[spot] = true);
        let mut packing = Packing::new(sea, touching, &kinds, taken);
        packing.keep_to(&fits, hits);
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
                .filter(|&&(group, place, _)| spare[group] > 0 && self.blocked.allows(place))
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
        let (mut glanced, mut free) = ([places.first()?; GLANCE], 0);
        let any = Uniform::new(0, places.len() as u32).ok()?;
        for (at, place) in glanced.iter_mut().enumerate() {
            *place = &places[self.generator.sample(any) as usize];
            // No branch here, since a processor could not foretell it.
            free |= u32::from(self.blocked.allows(**place)) << at;
        }
        self.put(**glanced.get(free.trailing_zeros() as usize)?);
        Some((places.len() * free.count_ones() as usize) as f64 / GLANCE as f64)
    }

    /// Every sample is divided by this once for each craft, which keeps a large fleet's weight finite.
    fn scale(&self, group: usize) -> f64 {
        self.groups[group].places.len() as f64
    }

    fn clear(&mut self) {
        self.chosen.clear();
        self.blocked.clear();
    }

    fn put(&mut self, place: Place) {
        self.work += place.shape.footprint(self.evidence.touching).len();
        self.blocked.add(place);
        self.chosen.push(place);
    }
}
