//! The fast, strong player. It shoots the cell that the most possible placements cover.

use rand::RngExt;

use super::{
    Aim, Strategy,
    evidence::Evidence,
    generator,
    geometry::Geometry,
    hit_odds,
    kind_state::KindState,
    lattice::Lattice,
    scores::{highest, weigh_coverage, weight},
    targeting::{TARGETING_WEIGHT, add_candidate_chances, along_one_ship},
};
use crate::model::{Coord, CraftKind, ShotResult, View};

/// The factor for a cell on the best lattice for the smallest craft afloat, indexed by that craft's
/// span.
pub(super) const LATTICE_BONUS: [f32; 6] = [1.0, 1.0, 1.38, 1.2, 1.25, 1.3];

/// Extra preferences for the search. `expert` uses them, and `density` leaves them out for speed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Biases {
    /// Like [`LATTICE_BONUS`], but for the lattices of the larger crafts.
    pub larger_lattice_bonus: [f32; 6],
    /// The factor for a cell at the edge of the board.
    pub edge: f32,
}

#[derive(Clone)]
pub(crate) struct Density {
    pub(super) evidence: Evidence,
    /// For each cell, a random factor near 1 that breaks ties.
    pub(super) jitter: Vec<f32>,
    /// `jitter`, multiplied by the bonuses of the chosen lattices.
    pub(super) bias: Vec<f32>,
    larger_lattice_bonus: [f32; 6],
    pub(super) scores: Vec<f32>,
}

impl Strategy for Density {
    const NAME: &'static str = "density";
    const KIND: &'static str = "PlayerDensity";

    fn new(view: &View, seed: i64) -> Self {
        Self::with_biases(view, seed, Biases { larger_lattice_bonus: [1.0; 6], edge: 1.0 })
    }
}

impl Aim for Density {
    #[inline]
    fn aim(&mut self, view: &View) -> Option<Coord> {
        for &shot in &view.shots()[self.evidence.shots_read..] {
            self.evidence.read(shot);
            // Once the search has started on a lattice, that one nearly always stays the best. So
            // it chooses again only when the smallest span changes.
            if let ShotResult::Sunk(kind) = shot.result()
                && self.all_afloat_are_longer_than(kind)
            {
                self.choose_lattices();
            }
        }
        if let Some(cell) = along_one_ship(&self.evidence, &self.bias) {
            return self.evidence.geometry.coord(cell);
        }
        self.score_search();
        // If no sinking is told, only all the hits together show which crafts are still to find.
        match (!self.evidence.are_sinkings_told)
            .then(|| hit_odds::chances(&self.evidence))
            .flatten()
        {
            Some(chances) => {
                let cells = self.scores.iter_mut().zip(chances);
                cells.for_each(|(score, chance)| *score += TARGETING_WEIGHT * chance);
            }
            None => add_candidate_chances(&self.evidence, &mut self.scores),
        }
        self.best(view)
    }
}

impl Density {
    pub(super) fn with_biases(
        view: &View,
        seed: i64,
        Biases { larger_lattice_bonus, edge }: Biases,
    ) -> Self {
        let evidence = Evidence::new(view);
        let geometry = evidence.geometry;
        let mut generator = generator(&[seed]);
        let mut jitter = geometry.per_cell(0.0);
        for &cell in &geometry.cells {
            let beside =
                [cell - 1, cell + 1, cell - geometry.row_stride, cell + geometry.row_stride];
            let is_biased_edge = edge != 1.0 && beside.iter().any(|&near| !evidence.unseen[near]);
            jitter[cell] =
                if is_biased_edge { edge } else { 1.0 } + generator.random::<f32>() / 1024.0;
        }
        let mut density = Self {
            evidence,
            bias: jitter.clone(),
            jitter,
            larger_lattice_bonus,
            scores: geometry.per_cell(0.0),
        };
        density.choose_lattices();
        density
    }

    /// Whether every craft afloat has a longer span than `kind`.
    fn all_afloat_are_longer_than(&self, kind: CraftKind) -> bool {
        let span = self.evidence.geometry.placements(kind).span;
        self.evidence.kind_states.iter().all(|state| state.placements.span > span)
    }

    /// Scores each cell by how much it helps to find the crafts that have not been hit.
    #[inline]
    pub(super) fn score_search(&mut self) {
        let kind_states = &self.evidence.kind_states;
        weigh_coverage(
            self.evidence.geometry,
            kind_states,
            kind_states.iter().map(weight),
            &self.bias,
            &mut self.scores,
        );
    }

    #[inline]
    pub(super) fn best(&self, view: &View) -> Option<Coord> {
        let geometry = self.evidence.geometry;
        highest(geometry, &self.scores)
            .map_or_else(|| view.unseen().next(), |cell| geometry.coord(cell))
    }

    /// For each span and layer, favours the lattice that needs the fewest further shots.
    pub(super) fn choose_lattices(&mut self) {
        let geometry = self.evidence.geometry;
        let kind_states = &self.evidence.kind_states;
        self.bias[geometry.area.clone()].copy_from_slice(&self.jitter[geometry.area.clone()]);
        let by_span = (1..=5)
            .filter_map(|span| kind_states.iter().find(|state| state.placements.span == span));
        for (rank, state) in by_span.enumerate() {
            let span = state.placements.span;
            let bonus =
                if rank == 0 { LATTICE_BONUS[span] } else { self.larger_lattice_bonus[span] };
            for z in (0..geometry.grid.layers()).filter(|_| bonus > 1.0) {
                if let Some(lattice) = cheapest_lattice(geometry, z, state, &self.jitter) {
                    let bias = &mut self.bias[..];
                    lattice.for_each(geometry, z, |cell| bias[cell] *= bonus);
                }
            }
        }
    }
}

/// Returns the lattice with the fewest cells in layer `z` that may hold this kind of craft.
/// `jitter` breaks ties.
fn cheapest_lattice(
    geometry: &Geometry,
    z: usize,
    state: &KindState,
    jitter: &[f32],
) -> Option<Lattice> {
    let mut cheapest = None;
    let mut fewest = f32::MAX;
    for lattice in Lattice::all(state.placements.span) {
        let mut shots = 0.0;
        lattice.for_each(geometry, z, |cell| shots += state.coverage[cell].min(1.0) * jitter[cell]);
        if shots < fewest {
            (cheapest, fewest) = (Some(lattice), shots);
        }
    }
    cheapest
}
