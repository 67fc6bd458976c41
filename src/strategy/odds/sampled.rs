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
    geometry::{CellIndex, IndexedPlacement},
    packing::{Packing, SearchResult},
};

/// The most places to look at, over all samples.
const MAX_WORK: usize = 20_000_000;
/// A free craft looks at this many of its places, picked at random.
const PLACEMENTS_TRIED: usize = 24;
/// How much likelier a lead is picked for each hit that it explains.
const GAIN_PER_HIT: f64 = 12.0;

const MIN_SAMPLES: f64 = 10.0;
/// With this many, no chance has a standard error over 0.05.
const ENOUGH_SAMPLES: f64 = 100.0;
/// The work of one search for a crowded fleet's places.
const PACKING_WORK: usize = 100_000;
/// Samples differ in weight, so each fleet that is drawn is picked from at least this many.
const MIN_SAMPLES_PER_LAYOUT: usize = 4;
/// The work to spend on more, where a few samples outweigh the rest.
const MAX_DRAWING_WORK: usize = MAX_WORK / 8;

/// The summed weights of the samples that cover each spot, and of all samples.
pub(super) fn estimate(evidence: &Evidence) -> (Vec<f64>, f64, Method) {
    let groups = groups(evidence);
    let mut sampler = Sampler::new(evidence, &groups);
    let weighted = sampler.gather(Sampler::sample);
    let size = effective_size(weighted.total, weighted.squares);
    // With hardly a sample that counts, a rough picture is better than a wild one.
    let has_too_few = size < MIN_SAMPLES;
    let searches = [Sampler::pack, Sampler::pack_over_hits].into_iter().filter(|_| has_too_few);
    match searches.map(|search| sampler.gather(search)).find(|packed| packed.total > 0.0) {
        Some(packed) => (packed.weights, packed.total, Method::Rough),
        None if size < ENOUGH_SAMPLES => (weighted.weights, weighted.total, Method::Rough),
        None => (weighted.weights, weighted.total, Method::Sampled),
    }
}

/// `count` sets of places for the crafts afloat and the wrecks in doubt, each about as often as it
/// is likely. There are none if the board is too crowded for chance to find one.
pub(in crate::strategy) fn draw_layouts(
    evidence: &Evidence,
    count: usize,
) -> Vec<Vec<IndexedPlacement>> {
    let groups = groups(evidence);
    let mut sampler = Sampler::new(evidence, &groups);
    let (mut samples, mut total, mut squares) = (Vec::new(), 0.0, 0.0);
    for tried in 0.. {
        let are_varied = 2.0 * effective_size(total, squares) >= count as f64;
        if tried >= MIN_SAMPLES_PER_LAYOUT * count
            && (are_varied || sampler.work > MAX_DRAWING_WORK)
        {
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
type WeightedCandidate = (usize, IndexedPlacement, f64);

struct Sampler<'a> {
    evidence: &'a Evidence,
    candidates_covering: Vec<(usize, Vec<WeightedCandidate>)>,
    groups: &'a [Group],
    generator: Generator,
    blocked: Blocked,
    chosen: Vec<IndexedPlacement>,
    work: usize,
}

impl<'a> Sampler<'a> {
    fn new(evidence: &'a Evidence, groups: &'a [Group]) -> Self {
        let through = |&hit: &usize| {
            let candidates = groups.iter().enumerate().flat_map(|(at, group)| {
                group.placements[..group.candidate_count]
                    .iter()
                    .map(move |&placement| (at, placement))
            });
            let hits = |placement: IndexedPlacement| {
                evidence.open_hits.iter().filter(|&&hit| placement.covers(hit)).count()
            };
            let preference = |placement| {
                (0..hits(placement)).fold(1.0, |preference, _| preference * GAIN_PER_HIT)
            };
            candidates
                .filter(|(_, placement)| placement.covers(hit))
                .map(|(at, placement)| (at, placement, preference(placement)))
                .collect()
        };
        Self {
            evidence,
            candidates_covering: evidence
                .open_hits
                .iter()
                .map(|hit| (*hit, through(hit)))
                .collect(),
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
            Samples { weights: self.evidence.geometry.per_cell(0.0), total: 0.0, squares: 0.0 };
        self.work = 0;
        while self.work < MAX_WORK {
            let weight = build(self).unwrap_or(0.0);
            samples.total += weight;
            samples.squares += weight * weight;
            for placement in &self.chosen {
                placement.cells().for_each(|cell| samples.weights[cell] += weight);
            }
            self.clear();
        }
        samples
    }

    /// `None` at a dead end.
    fn sample(&mut self) -> Option<f64> {
        let (mut weight, unplaced) = self.explain_hits()?;
        for (at, group) in self.groups.iter().enumerate() {
            for _ in 0..unplaced[at] {
                weight *= self.put_at_random(&group.placements[group.candidate_count..])?
                    / self.scale(at);
            }
        }
        Some(weight)
    }

    /// Finds a layout by search, where chance finds none. Its true weight is unknown.
    fn pack(&mut self) -> Option<f64> {
        let (_, unplaced) = self.explain_hits()?;
        self.search(&unplaced, &[])
    }

    /// The same for a board so full that hardly any way to explain the hits leaves room for the rest.
    fn pack_over_hits(&mut self) -> Option<f64> {
        let all: Vec<_> = self.groups.iter().map(|group| group.crafts).collect();
        self.search(&all, &self.evidence.open_hits)
    }

    /// Adds the `spare` crafts of each group to those chosen, so that they cover `hits`.
    fn search(&mut self, unplaced: &[usize], hits: &[CellIndex]) -> Option<f64> {
        let Evidence { geometry, touching, .. } = *self.evidence;
        let (mut kinds, mut fits) = (Vec::new(), vec![geometry.per_cell(0); CraftKind::ALL.len()]);
        for (group, &crafts) in self.groups.iter().zip(unplaced).filter(|&(_, &crafts)| crafts > 0)
        {
            let kind = group.placements.first()?.shape.kind;
            kinds.extend(vec![kind; crafts]);
            group
                .placements
                .iter()
                .for_each(|own| fits[kind as usize][own.origin] |= own.shape.bit);
        }
        let mut taken = geometry.per_cell(false);
        let footprints = self.chosen.iter().flat_map(|placement| placement.footprint(touching));
        footprints.for_each(|cell| taken[cell] = true);
        let mut packing = Packing::new(geometry, touching, &kinds, taken);
        packing.restrict_to(&fits, hits);
        self.work += PACKING_WORK / 2;
        if packing.solve(&mut self.generator, PACKING_WORK) != SearchResult::Found {
            return None;
        }
        packing
            .into_shuffled(&mut self.generator)
            .into_iter()
            .for_each(|placement| self.put(placement));
        Some(1.0)
    }

    /// Gives every open hit to a craft. Returns the weight so far, and each group's crafts that are left.
    fn explain_hits(&mut self) -> Option<(f64, Vec<usize>)> {
        self.work += 10 + self.candidates_covering.len();
        let mut unplaced: Vec<usize> = self.groups.iter().map(|group| group.crafts).collect();
        let mut weight = 1.0;
        for at in 0..self.candidates_covering.len() {
            let (hit, candidates) = &self.candidates_covering[at];
            if self.chosen.iter().any(|placement| placement.covers(*hit)) {
                continue;
            }
            self.work += 3 * candidates.len();
            let usable: Vec<_> = candidates
                .iter()
                .filter(|&&(group, placement, _)| {
                    unplaced[group] > 0 && self.blocked.allows(placement)
                })
                .collect();
            let &&(group, placement, preference) =
                usable.choose_weighted(&mut self.generator, |candidate| candidate.2).ok()?;
            let all: f64 = usable.iter().map(|candidate| candidate.2).sum();
            weight *= all / preference * unplaced[group] as f64 / self.scale(group);
            unplaced[group] -= 1;
            self.put(placement);
        }
        Some((weight, unplaced))
    }

    /// Puts a craft on one of the `places` that is still free, and estimates how many were.
    fn put_at_random(&mut self, placements: &[IndexedPlacement]) -> Option<f64> {
        self.work += PLACEMENTS_TRIED;
        let (mut tried, mut free) = ([placements.first()?; PLACEMENTS_TRIED], 0);
        let any = Uniform::new(0, placements.len() as u32).ok()?;
        for (at, placement) in tried.iter_mut().enumerate() {
            *placement = &placements[self.generator.sample(any) as usize];
            // No branch here, since a processor could not foretell it.
            free |= u32::from(self.blocked.allows(**placement)) << at;
        }
        self.put(**tried.get(free.trailing_zeros() as usize)?);
        Some((placements.len() * free.count_ones() as usize) as f64 / PLACEMENTS_TRIED as f64)
    }

    /// Every sample is divided by this once for each craft, which keeps a large fleet's weight finite.
    fn scale(&self, group: usize) -> f64 {
        self.groups[group].placements.len() as f64
    }

    fn clear(&mut self) {
        self.chosen.clear();
        self.blocked.clear();
    }

    fn put(&mut self, placement: IndexedPlacement) {
        self.work += placement.shape.footprint(self.evidence.touching).len();
        self.blocked.add(placement);
        self.chosen.push(placement);
    }
}
