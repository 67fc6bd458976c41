//! Estimates the odds from random layouts, when there are too many layouts to count.
//!
//! This is importance sampling. Each layout is built one craft at a time, and is weighted by the
//! inverse of the chance of building it. The estimate therefore converges to the exact odds.

use rand::{RngExt, distr::Uniform, seq::IndexedRandom};

use super::{Group, Method, blocked::Blocked, groups};
use crate::strategy::{
    Generator,
    by_kind::ByKind,
    evidence::Evidence,
    generator,
    geometry::{CellIndex, IndexedPlacement},
    packing::{Packing, SearchResult},
};

/// The limit on the work for all samples together, counted roughly in placements tested.
const MAX_WORK: usize = 20_000_000;
/// The number of random placements to test for each craft that covers no hit.
const PLACEMENTS_TRIED: usize = 24;
/// Each hit that a candidate covers makes the sampler this many times likelier to pick it.
const GAIN_PER_HIT: f64 = 12.0;

const MIN_SAMPLES: f64 = 10.0;
/// With this many effective samples, no chance has a standard error over 0.05.
const ENOUGH_SAMPLES: f64 = 100.0;
/// The work limit for one search for a crowded layout.
const PACKING_WORK: usize = 100_000;
/// Samples differ in weight, so [`draw_layouts`] takes at least this many for each layout that it
/// returns.
const MIN_SAMPLES_PER_LAYOUT: usize = 4;
/// The work that [`draw_layouts`] may spend on further samples when a few outweigh the rest.
const MAX_DRAWING_WORK: usize = MAX_WORK / 8;

/// Returns the weight of the samples that cover each cell, the weight of all samples, and the
/// method that produced them.
pub(super) fn estimate(evidence: &Evidence) -> (Vec<f64>, f64, Method) {
    let groups = groups(evidence);
    let mut sampler = Sampler::new(evidence, &groups);
    let weighted = sampler.gather(Sampler::sample);
    let size = effective_size(weighted.total, weighted.squares);
    // With so few effective samples, a biased search gives better odds than the noisy weights do.
    let has_too_few = size < MIN_SAMPLES;
    let searches = [Sampler::pack, Sampler::pack_over_hits].into_iter().filter(|_| has_too_few);
    match searches.map(|search| sampler.gather(search)).find(|packed| packed.total > 0.0) {
        Some(packed) => (packed.weights, packed.total, Method::Rough),
        None if size < ENOUGH_SAMPLES => (weighted.weights, weighted.total, Method::Rough),
        None => (weighted.weights, weighted.total, Method::Sampled),
    }
}

/// Draws `count` layouts of the crafts afloat and the uncertain wrecks. Each appears roughly in
/// proportion to its probability. The result is empty if the board is too crowded for sampling to
/// find a layout.
pub(in crate::strategy) fn draw_layouts(
    evidence: &Evidence,
    count: usize,
) -> Vec<Vec<IndexedPlacement>> {
    let groups = groups(evidence);
    let mut sampler = Sampler::new(evidence, &groups);
    let mut samples = Vec::new();
    let mut total = 0.0;
    let mut squares = 0.0;
    for tried in 0.. {
        let are_varied = 2.0 * effective_size(total, squares) >= count as f64;
        if tried >= MIN_SAMPLES_PER_LAYOUT * count
            && (are_varied || sampler.work > MAX_DRAWING_WORK)
        {
            break;
        }
        if let Some(weight) = sampler.sample() {
            total += weight;
            squares += weight * weight;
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

/// Returns the number of equally weighted samples that would be as informative as the real ones. It
/// takes the sum of their weights and the sum of their squared weights.
fn effective_size(total: f64, squares: f64) -> f64 {
    total * total / squares.max(f64::MIN_POSITIVE)
}

/// A candidate's group, its placement, and how strongly the sampler prefers it.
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

    /// Calls `build` until the work limit is reached. `build` must leave a layout in `chosen` and
    /// return its weight.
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

    /// Builds one random layout and returns its weight, or `None` if some craft found no room.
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

    /// Finds a layout by search, for when sampling finds none. Its true weight is unknown, so it
    /// gets a weight of 1.
    fn pack(&mut self) -> Option<f64> {
        let (_, unplaced) = self.explain_hits()?;
        self.search(&unplaced, &[])
    }

    /// Like [`Self::pack`], but the search also decides which crafts cover the hits. On a very full
    /// board, a random choice of those hardly ever leaves room for the other crafts.
    fn pack_over_hits(&mut self) -> Option<f64> {
        let all: Vec<_> = self.groups.iter().map(|group| group.crafts).collect();
        self.search(&all, &self.evidence.open_hits)
    }

    /// Adds the `unplaced` crafts of each group to `chosen`, so that they cover `hits`.
    fn search(&mut self, unplaced: &[usize], hits: &[CellIndex]) -> Option<f64> {
        let Evidence { geometry, touching, .. } = *self.evidence;
        let mut kinds = Vec::new();
        let mut fits = ByKind::<Vec<u8>>::default();
        for (group, &crafts) in self.groups.iter().zip(unplaced).filter(|&(_, &crafts)| crafts > 0)
        {
            let kind = group.placements.first()?.shape.kind;
            kinds.extend(vec![kind; crafts]);
            fits[kind].resize(self.evidence.unseen.len(), 0);
            group.placements.iter().for_each(|own| fits[kind][own.origin] |= own.shape.bit);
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

    /// Covers every open hit with a random candidate. Returns the weight so far, and the number of
    /// unplaced crafts in each group.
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

    /// Puts a craft on a random one of `placements` that is not blocked. Returns an estimate of how
    /// many were not blocked.
    fn put_at_random(&mut self, placements: &[IndexedPlacement]) -> Option<f64> {
        self.work += PLACEMENTS_TRIED;
        let mut tried = [placements.first()?; PLACEMENTS_TRIED];
        let mut free = 0;
        let any = Uniform::new(0, placements.len() as u32).ok()?;
        for (at, placement) in tried.iter_mut().enumerate() {
            *placement = &placements[self.generator.sample(any) as usize];
            // This avoids a branch, which the processor could not predict.
            free |= u32::from(self.blocked.allows(**placement)) << at;
        }
        self.put(**tried.get(free.trailing_zeros() as usize)?);
        Some((placements.len() * free.count_ones() as usize) as f64 / PLACEMENTS_TRIED as f64)
    }

    /// A sample's weight is divided by this once for each craft of the group, so that a large
    /// fleet's weight does not overflow.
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
