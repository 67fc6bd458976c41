//! The best shot at uniform layouts: `density`, with careful odds after a hit and a planned search.

use rand::seq::IndexedRandom;

use super::{
    Density, Generator, NoLayout, Placer, Strategy,
    density::Biases,
    evidence::Evidence,
    generator,
    geometry::{CellIndex, Geometry, IndexedPlacement},
    hit_odds,
    kind_state::KindState,
    planner::Planner,
    targeting::{TARGETING_WEIGHT, add_candidate_chances},
};
use crate::model::{Coord, CraftKind, Layout, ShotResult, View};

/// A shot that suits the larger crafts' lattices too still counts once the smallest is sunk.
/// These and the other weights were tuned by simulation.
const BIASES: Biases =
    Biases { larger_lattice_bonus: [1.0, 1.0, 1.0, 1.05, 1.04, 1.03], edge: 0.94 };
/// Where crafts lie apart, one at the edge is less in the others' way, and so likelier.
const BIASES_APART: Biases = Biases { edge: 1.08, ..BIASES };
/// What a cell gains if all its neighbours are known, times the squared chance of a Boat in a cell.
const ENCLOSED_BOAT_BONUS: f32 = 130.0;
/// How much a shot beside a hit gains if a miss there would still serve the search.
const SEARCH_BONUS: f32 = 1.3;
/// Less where crafts lie apart, since a sinking gives the water beside it for nothing.
const SEARCH_BONUS_APART: f32 = 0.35;
/// With more crafts afloat, each find upsets a plan before it pays.
const MAX_CRAFTS_PLANNED: usize = 3;
/// The cost of a plan grows with the square of the board's cells, so the tries at a better one shrink with it.
const PLANNING_WORK: usize = 2_000_000;
const MAX_CELLS_PLANNED: usize = 400;
/// How many random layouts to pick the best hidden from. The mix keeps an opponent from learning one style.
const LAYOUTS_COMPARED: [usize; 4] = [8, 24, 64, 200];

pub(crate) struct Expert {
    density: Density,
    seed: i64,
    /// The evidence when the present search began, if it is one to plan.
    search_start: Option<Evidence>,
    /// The plan made from `search_start`, once it was needed.
    plan: Option<Vec<CellIndex>>,
}

impl Strategy for Expert {
    const NAME: &'static str = "expert";
    const KIND: &'static str = "PlayerExpert";

    fn new(view: &View, seed: i64) -> Self {
        let biases = if view.rules().touching() { BIASES } else { BIASES_APART };
        let density = Density::with_biases(view, seed, biases);
        let mut expert = Self { density, seed, search_start: None, plan: None };
        expert.note_search_start();
        expert
    }

    fn aim(&mut self, view: &View) -> Option<Coord> {
        for &shot in &view.shots()[self.density.evidence.shots_read..] {
            self.density.evidence.read(shot);
            if matches!(shot.result(), ShotResult::Sunk(_)) {
                self.density.choose_lattices();
            }
            if shot.result().is_damage() {
                (self.search_start, self.plan) = (None, None);
            }
            self.note_search_start();
        }
        if let Some(cell) = self.planned_shot(view) {
            return self.density.evidence.geometry.coord(cell);
        }
        self.density.score_search();
        favour_enclosed_cells(&self.density.evidence, &mut self.density.scores);
        match hit_odds::chances(&self.density.evidence) {
            Some(chances) => self.add_targeting(&chances, view),
            None => add_candidate_chances(&self.density.evidence, &mut self.density.scores),
        }
        self.density.best(view)
    }

    fn hide(layout: &mut Layout, generator: &mut Generator) -> Result<(), NoLayout> {
        let choices = *LAYOUTS_COMPARED.choose(generator).unwrap_or(&1);
        let geometry = Geometry::of(layout.rules().grid());
        // How well a search for its kind covers a place. Small crafts are found last, so they matter most.
        let exposure = |placement: &IndexedPlacement| {
            let (coverage, size) = (
                &geometry.placements(placement.shape.kind).coverage,
                placement.shape.offsets.len() as f32,
            );
            placement.cells().map(|cell| coverage[cell]).sum::<f32>() / (size * size * size)
        };
        Placer::complete_best_of(layout, generator, choices, |placements| {
            placements.iter().map(exposure).sum()
        })
    }
}

impl Expert {
    fn add_targeting(&mut self, chances: &[f32], view: &View) {
        let scores = &mut self.density.scores;
        let top = scores.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
        let search_bonus = search_bonus(view);
        for (score, chance) in scores.iter_mut().zip(chances) {
            *score += TARGETING_WEIGHT * chance * (1.0 + search_bonus * *score / top);
        }
    }

    fn note_search_start(&mut self) {
        let evidence = &self.density.evidence;
        let afloat: usize = evidence.kind_states.iter().map(|state| state.afloat).sum();
        let is_small =
            afloat <= MAX_CRAFTS_PLANNED && evidence.geometry.cells.len() <= MAX_CELLS_PLANNED;
        // A plan takes no account of the water that a find clears, which is all that matters for Boats.
        let is_worth_planning = is_small && boats_apart(evidence).is_none();
        if self.search_start.is_none() && evidence.candidates.is_empty() && is_worth_planning {
            self.search_start = Some(evidence.clone());
        }
    }

    fn planned_shot(&mut self, view: &View) -> Option<CellIndex> {
        let Density { evidence, jitter, .. } = &self.density;
        let plan_from = |evidence: &Evidence| {
            let revisions = PLANNING_WORK / evidence.geometry.cells.len().max(100).pow(2);
            let mut generator = generator(&[self.seed, evidence.shots_read as i64]);
            Planner::new(evidence, jitter).plan(revisions, &mut generator).unwrap_or_default().cells
        };
        let start = self.search_start.as_ref()?;
        let plan = self.plan.get_or_insert_with(|| plan_from(start));
        let fired = view.shots()[start.shots_read..]
            .iter()
            .map(|shot| evidence.geometry.cell_at(shot.coord()));
        match plan.split_at_checked(fired.len()) {
            Some((done, rest)) if fired.eq(done.iter().copied()) => rest.first().copied(),
            // Someone else has been shooting.
            _ => plan_from(evidence).first().copied(),
        }
    }
}

/// A Boat is likelier among known cells, and open water pays more later, when a find there clears it.
pub(super) fn favour_enclosed_cells(evidence: &Evidence, scores: &mut [f32]) {
    let Some(boats) = boats_apart(evidence) else { return };
    let bonus = ENCLOSED_BOAT_BONUS * boats.share() * boats.share();
    for placement in boats.free_placements() {
        let ruled_out = placement.neighbours().filter(|&cell| boats.coverage[cell] == 0.0).count();
        scores[placement.origin] +=
            bonus * ruled_out as f32 / placement.shape.neighbours.len() as f32;
    }
}

pub(super) fn search_bonus(view: &View) -> f32 {
    match view.rules().touching() {
        _ if view.afloat().len() == 1 => 0.0,
        true => SEARCH_BONUS,
        false => SEARCH_BONUS_APART,
    }
}

/// The Boats afloat, if crafts may not touch.
fn boats_apart(evidence: &Evidence) -> Option<&KindState> {
    evidence.kind_state(CraftKind::Boat).filter(|_| !evidence.touching)
}
