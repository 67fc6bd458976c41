//! How `admiral` shoots in one game. It uses the same odds as `expert`, but weights each placement
//! and randomises the order of its search.

use rand::RngExt;

use super::{
    belief::Belief,
    contact::ContactOdds,
    enclosure::EnclosureBonus,
    past_layouts::MatchingLayouts,
    values::{KindValues, PlacementValues, approximate_exp},
};
use crate::{
    model::{Coord, CraftKind, Shot, ShotResult, View},
    strategy::{
        Aim, Generator, crowded,
        density::LATTICE_BONUS,
        evidence::Evidence,
        expert::{favour_enclosed_cells, search_bonus, targeting_score},
        geometry::IndexedPlacement,
        hit_odds,
        lattice::Lattice,
        odds::{Clues, CraftOdds},
        scores::{highest, size_weight},
        targeting::{TARGETING_WEIGHT, add_candidate_chances},
    },
};

// The next four constants are multiplied by `randomness`.
/// The width of the range from which the logarithm of a cell's random search factor is drawn.
const SEARCH_NOISE: f32 = 0.62;
/// The same width for a cell's random targeting factor.
const TARGETING_NOISE: f32 = 0.2;
/// The bonus for a cell for each hit two steps away. Without it, a tightly clustered fleet would
/// leave `admiral` searching a lot of empty water.
const CLUSTER_BONUS: f32 = 0.07;
/// A lattice may be chosen if it needs up to this many shots more than the best.
const LATTICE_SLACK: f32 = 1.0;

/// The factor for a cell on the lattice of a larger craft.
const LARGER_LATTICE_BONUS: f32 = 1.04;

/// What `admiral` expects of the opponent before a game.
pub(super) struct Prior {
    /// The placement weights for each kind in the opponent's fleet.
    pub by_kind: Vec<KindValues>,
    /// On a crowded board, how much the opponent favours each placement, beyond what the crowding explains.
    pub preferences: Option<PlacementValues>,
    pub contact: ContactOdds,
    pub matching_layouts: MatchingLayouts,
    /// How much to randomise the search, from 0 to 1. A random search takes more shots, but the
    /// opponent cannot predict it.
    pub randomness: f32,
}

#[derive(Clone)]
pub(super) struct Search {
    evidence: Evidence,
    beliefs: Vec<Belief>,
    preferences: Option<PlacementValues>,
    /// The bonus for each kind, in the same order as `beliefs`.
    enclosures: Vec<EnclosureBonus>,
    contact: ContactOdds,
    matching_layouts: MatchingLayouts,
    randomness: f32,
    generator: Generator,
    /// Each cell's random factor for the search, which is drawn once for each game.
    search_noise: Vec<f32>,
    /// Each cell's random factor for targeting.
    targeting_noise: Vec<f32>,
    /// `search_noise`, multiplied by the bonuses of the chosen lattices.
    bias: Vec<f32>,
    scores: Vec<f32>,
}

impl Aim for Search {
    fn aim(&mut self, view: &View) -> Option<Coord> {
        view.shots()[self.evidence.shots_read..].iter().for_each(|&shot| self.read(shot));
        if let Some(scores) = self.scores_by_true_odds(view) {
            self.scores = scores;
        } else {
            self.score_search();
            favour_enclosed_cells(&self.evidence, &mut self.scores);
            self.add_targeting(view);
        }
        let Self { evidence, scores, .. } = self;
        self.matching_layouts.chances(|cell, chance| {
            scores[cell] += TARGETING_WEIGHT * chance * f32::from(evidence.unseen[cell]);
        });
        let geometry = evidence.geometry;
        highest(geometry, scores).map_or_else(|| view.unseen().next(), |cell| geometry.coord(cell))
    }
}

impl Search {
    pub fn new(view: &View, prior: Prior, mut generator: Generator) -> Self {
        let Prior { by_kind, preferences, contact, matching_layouts, randomness } = prior;
        let evidence = Evidence::new(view);
        let geometry = evidence.geometry;
        let mut search_noise = geometry.per_cell(0.0);
        let mut targeting_noise = geometry.per_cell(0.0);
        // The small constant breaks ties at random even when `randomness` is 0.
        let mut factor = |range: f32| {
            approximate_exp((generator.random::<f32>() - 0.5) * (range * randomness + 0.002))
        };
        for &cell in &geometry.cells {
            (search_noise[cell], targeting_noise[cell]) =
                (factor(SEARCH_NOISE), factor(TARGETING_NOISE));
        }
        let beliefs =
            by_kind.into_iter().map(|kind_values| Belief::new(geometry, kind_values)).collect();
        let enclosures = evidence
            .kind_states
            .iter()
            .map(|state| EnclosureBonus::new(geometry, state, randomness))
            .collect();
        let bias = search_noise.clone();
        let scores = geometry.per_cell(0.0);
        let mut search = Self {
            evidence,
            beliefs,
            preferences,
            enclosures,
            contact,
            matching_layouts,
            randomness,
            generator,
            search_noise,
            targeting_noise,
            bias,
            scores,
        };
        search.choose_lattices();
        search
    }

    fn read(&mut self, shot: Shot) {
        let cell = self.evidence.geometry.cell_at(shot.coord());
        let is_wall = shot.result().is_damage() || !self.evidence.candidates.is_empty();
        self.evidence.read(shot);
        self.matching_layouts.read(cell, shot.result());
        if shot.result().is_damage() && self.contact != [1.0; 3] {
            self.beliefs.iter_mut().for_each(|belief| belief.note_hit(cell, self.contact));
        }
        if is_wall && self.evidence.touching {
            self.enclosures.iter_mut().for_each(|enclosure| enclosure.add_wall(cell));
        }
        if shot.result().is_damage() && self.evidence.touching {
            self.favour_cells_near(shot.coord());
        }
        if matches!(shot.result(), ShotResult::Sunk(_)) {
            self.choose_lattices();
        }
    }

    fn favour_cells_near(&mut self, hit: Coord) {
        let geometry = self.evidence.geometry;
        let gain = 1.0 + self.randomness * CLUSTER_BONUS;
        for (dx, dy) in [(0, -2), (-1, -1), (1, -1), (-2, 0), (2, 0), (-1, 1), (1, 1), (0, 2)] {
            if let Some(index) = geometry.grid.index(hit.offset(dx, dy)) {
                self.search_noise[geometry.cells[index]] *= gain;
                self.bias[geometry.cells[index]] *= gain;
            }
        }
    }

    fn belief(&self, kind: CraftKind) -> usize {
        let at = self.beliefs.iter().position(|belief| belief.kind_values.kind == kind);
        at.expect("the outlook has every kind in the fleet")
    }

    /// Returns `None` unless the board is crowded, and its layouts can be counted quickly.
    fn scores_by_true_odds(&self, view: &View) -> Option<Vec<f32>> {
        let preferences = self.preferences.as_ref()?;
        let weight = |placement| f64::from(preferences.get(placement).unwrap_or(1.0));
        let clues = Clues::of(view);
        let odds = CraftOdds::of_sweep(&clues.sweep(crowded::work_per_shot(view.rules()), weight)?);
        Some(crowded::scores(&clues, &odds, &self.targeting_noise))
    }

    /// Scores each cell by how much it helps to find the crafts that have not been hit.
    fn score_search(&mut self) {
        let area = self.evidence.geometry.area.clone();
        self.scores[area.clone()].fill(0.0);
        for state in &self.evidence.kind_states {
            let at = self.belief(state.kind);
            let belief = &mut self.beliefs[at];
            belief.sum_free_weights(state);
            let share = size_weight(state) * state.afloat as f32 / belief.free.max(1e-9);
            let covers = belief.coverage[area.clone()]
                .iter()
                .zip(&self.enclosures[at].factors[area.clone()]);
            let cells = self.scores[area.clone()].iter_mut().zip(covers);
            cells.for_each(|(score, (coverage, factor))| *score += share * coverage * factor);
        }
        let cells = self.scores[area.clone()].iter_mut().zip(&self.bias[area]);
        cells.for_each(|(score, bias)| *score *= bias);
    }

    /// Adds to each cell's score the chance that it belongs to a damaged craft.
    fn add_targeting(&mut self, view: &View) {
        if self.evidence.candidates.is_empty() {
            return;
        }
        let belief = |placement: IndexedPlacement| &self.beliefs[self.belief(placement.shape.kind)];
        let weight = |placement: IndexedPlacement| f64::from(belief(placement).weight(placement));
        let rarity = |placement: IndexedPlacement| {
            f64::from(belief(placement).free).max(1e-6) / weight(placement)
        };
        let Some(chances) = hit_odds::weighted_chances(&self.evidence, rarity, weight) else {
            return add_candidate_chances(&self.evidence, &mut self.scores);
        };
        let area = self.evidence.geometry.area.clone();
        let top = self.scores[area.clone()]
            .iter()
            .fold(f32::MIN_POSITIVE, |a, &b| if b > a { b } else { a });
        let search_bonus = search_bonus(view);
        for cell in area {
            let score = &mut self.scores[cell];
            *score += self.targeting_noise[cell]
                * targeting_score(chances[cell], search_bonus * *score / top);
        }
    }

    /// For each span and layer, favours one of the lattices that need the fewest further shots.
    fn choose_lattices(&mut self) {
        let geometry = self.evidence.geometry;
        let kind_states = &self.evidence.kind_states;
        self.bias.copy_from_slice(&self.search_noise);
        let by_span = (1..=5)
            .filter_map(|span| kind_states.iter().find(|state| state.placements.span == span));
        for (rank, state) in by_span.enumerate() {
            let span = state.placements.span;
            let bonus = match (rank, span) {
                (_, 1) | (1.., 2) => continue,
                (0, _) => LATTICE_BONUS[span],
                _ => LARGER_LATTICE_BONUS,
            };
            for z in 0..geometry.grid.layers() {
                let shots_needed = |lattice: Lattice| {
                    let mut shots =
                        self.generator.random::<f32>() * (0.1 + LATTICE_SLACK * self.randomness);
                    lattice.for_each(geometry, z, |cell| {
                        shots += f32::from(state.coverage[cell] > 0.0)
                    });
                    (shots, lattice)
                };
                if let Some((_, lattice)) =
                    Lattice::all(span).map(shots_needed).min_by(|a, b| a.0.total_cmp(&b.0))
                {
                    lattice.for_each(geometry, z, |cell| self.bias[cell] *= bonus);
                }
            }
        }
    }
}
