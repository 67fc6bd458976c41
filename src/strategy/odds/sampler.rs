//! Builds random layouts that fit the clues.
//!
//! This is importance sampling. Each layout is built one craft at a time, and is weighted by the
//! inverse of the chance of building it. So the weighted layouts converge to the exact odds.

use rand::RngExt;

use super::{constraints::Constraints, room::Room};
use crate::strategy::{
    Generator,
    by_kind::ByKind,
    generator,
    geometry::{CellIndex, IndexedPlacement},
    packing::{Packing, SearchResult},
};

/// Each hit that a candidate covers makes the sampler this many times likelier to pick it.
const GAIN_PER_HIT: f64 = 12.0;
/// The work limit for one search for a crowded layout, in the units of [`Packing`].
const PACKING_WORK: usize = 100_000;

/// A placement that covers an open hit.
#[derive(Clone, Copy)]
struct Candidate {
    index: usize,
    group: usize,
    preference: f64,
}

pub(super) struct Sampler<'a> {
    constraints: &'a Constraints,
    /// Each open hit with the candidates that cover it. The hits with the fewest come first.
    hits: Vec<(CellIndex, Vec<Candidate>)>,
    /// For each group, the number of its crafts that the current layout still lacks.
    unplaced: Vec<usize>,
    /// A layout's weight is multiplied by this for each craft of a group, so that it cannot overflow.
    scales: Vec<f64>,
    /// A buffer for the open candidates of one hit, each with the sum of the preferences so far.
    usable: Vec<(Candidate, f64)>,
    generator: Generator,
    pub room: Room,
}

impl<'a> Sampler<'a> {
    pub fn new(constraints: &'a Constraints, is_for_many_layouts: bool) -> Self {
        let room = Room::new(constraints, is_for_many_layouts);
        let mut covering = vec![Vec::new(); constraints.open_hits.len()];
        let mut hit_numbers = constraints.geometry.per_cell(None);
        constraints.open_hits.iter().enumerate().for_each(|(at, &hit)| hit_numbers[hit] = Some(at));
        for (group, candidates) in room.candidates.iter().enumerate() {
            for index in candidates.clone() {
                let hits = || room.placements[index].cells().filter_map(|cell| hit_numbers[cell]);
                let preference = hits().fold(1.0, |preference, _| preference * GAIN_PER_HIT);
                hits().for_each(|at| covering[at].push(Candidate { index, group, preference }));
            }
        }
        let mut hits: Vec<_> = constraints.open_hits.iter().copied().zip(covering).collect();
        hits.sort_by_key(|(_, candidates)| candidates.len());
        let scales = constraints.groups.iter().map(|group| 1.0 / group.placements.len() as f64);
        Self {
            constraints,
            hits,
            unplaced: vec![0; constraints.groups.len()],
            scales: scales.collect(),
            usable: Vec::new(),
            generator: generator(&[]),
            room,
        }
    }

    /// The latest layout, with the fixed crafts.
    pub fn layout(&self) -> Vec<IndexedPlacement> {
        let chosen = self.room.chosen.iter().map(|&index| self.room.placements[index]);
        chosen.chain(self.constraints.fixed.iter().copied()).collect()
    }

    /// Builds one random layout and returns its weight, or `None` if some craft found no room.
    #[inline]
    pub fn sample(&mut self) -> Option<f64> {
        let mut weight = self.explain_hits()?;
        for group in 0..self.unplaced.len() {
            for _ in 0..self.unplaced[group] {
                weight *= self.room.put_at_random(group, &mut self.generator)? * self.scales[group];
            }
        }
        Some(weight)
    }

    /// Finds a layout by search, for when sampling finds none. Its true weight is unknown, so it
    /// gets a weight of 1.
    pub fn pack(&mut self) -> Option<f64> {
        self.explain_hits()?;
        self.search(&[])
    }

    /// Like [`Self::pack`], but the search also decides which crafts cover the hits. On a very full
    /// board, a random choice of those hardly ever leaves room for the other crafts.
    pub fn pack_over_hits(&mut self) -> Option<f64> {
        self.start();
        self.search(&self.constraints.open_hits)
    }

    fn start(&mut self) {
        self.room.clear();
        self.room.work += 3 + self.hits.len() / 2;
        let groups = self.unplaced.iter_mut().zip(&self.constraints.groups);
        groups.for_each(|(unplaced, group)| *unplaced = group.crafts);
    }

    /// Starts a layout, and covers every open hit with a random candidate. Returns the weight so far.
    #[inline]
    fn explain_hits(&mut self) -> Option<f64> {
        self.start();
        let Self { room, unplaced, usable, .. } = self;
        let mut weight = 1.0;
        for (hit, candidates) in &self.hits {
            if room.chosen.iter().any(|&index| room.placements[index].covers(*hit)) {
                continue;
            }
            room.work += 2 + candidates.len() / 3;
            usable.clear();
            let mut total = 0.0;
            for &candidate in candidates {
                if unplaced[candidate.group] > 0 && room.allows(candidate.index) {
                    total += candidate.preference * unplaced[candidate.group] as f64;
                    usable.push((candidate, total));
                }
            }
            let mark = self.generator.random::<f64>() * total;
            let (chosen, _) = *usable.get(usable.partition_point(|&(_, sum)| sum <= mark))?;
            weight *= total / chosen.preference * self.scales[chosen.group];
            unplaced[chosen.group] -= 1;
            room.put(chosen.index);
        }
        Some(weight)
    }

    /// Adds the unplaced crafts to the layout, so that they cover `hits`.
    fn search(&mut self, hits: &[CellIndex]) -> Option<f64> {
        let Constraints { geometry, touching, groups, .. } = self.constraints;
        let mut kinds = Vec::new();
        let mut fits = ByKind::<Vec<u8>>::default();
        for (group, &crafts) in groups.iter().zip(&self.unplaced).filter(|&(_, &left)| left > 0) {
            let kind = group.placements[0].shape.kind;
            kinds.extend(vec![kind; crafts]);
            fits[kind].resize(geometry.index_count(), 0);
            group.placements.iter().for_each(|own| fits[kind][own.origin] |= own.shape.bit);
        }
        let mut taken = geometry.per_cell(false);
        for placement in self.layout() {
            placement.footprint(*touching).for_each(|cell| taken[cell] = true);
        }
        let mut packing = Packing::new(geometry, *touching, &kinds, taken);
        packing.restrict_to(&fits, hits);
        self.room.work += PACKING_WORK / 4 + 1000 * kinds.len();
        (packing.solve(&mut self.generator, PACKING_WORK) == SearchResult::Found).then_some(())?;
        for placement in packing.into_shuffled(&mut self.generator) {
            self.room.put(self.room.index_of(placement)?);
        }
        Some(1.0)
    }
}
