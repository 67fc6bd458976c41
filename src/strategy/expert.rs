//! The strongest player against random layouts. It extends `density` with more careful odds after a
//! hit, and plans the end of its search. On a crowded board it weighs whole layouts instead.

use rand::{RngExt, seq::IndexedRandom};

use super::{
    Aim, Density, Generator, NoLayout, Placer, Strategy,
    crowded::{self, Opening},
    density::Biases,
    endgame,
    evidence::Evidence,
    generator,
    geometry::{CellIndex, Geometry, IndexedPlacement},
    hit_odds,
    kind_state::KindState,
    odds::{Clues, CraftOdds},
    planner::Planner,
    scores::highest,
    targeting::{TARGETING_WEIGHT, add_candidate_chances},
};
use crate::model::{Coord, CraftKind, Layout, ShotResult, View};

/// `expert` also favours the larger crafts' lattices, because those shots stay useful after the
/// smallest craft sinks. All the weights in this file were tuned by simulation.
const BIASES: Biases =
    Biases { larger_lattice_bonus: [1.0, 1.0, 1.0, 1.05, 1.04, 1.03], edge: 0.94 };
/// If crafts may not touch, a craft at the edge blocks fewer placements of the others. That makes
/// the edge likelier.
const BIASES_APART: Biases = Biases { edge: 1.08, ..BIASES };
/// The bonus for a cell whose neighbours cannot hold a Boat. It is multiplied by the square of the
/// chance that a cell holds a Boat.
const ENCLOSED_BOAT_BONUS: f32 = 130.0;
/// How strongly targeting prefers a cell where a miss would still help the search.
const SEARCH_BONUS: f32 = 1.3;
/// The bonus is smaller if crafts may not touch, because sinking a craft reveals the water around
/// it anyway.
const SEARCH_BONUS_APART: f32 = 0.35;
/// With more crafts afloat than this, a hit usually ends a plan before the plan has saved any
/// shots.
const MAX_CRAFTS_PLANNED: usize = 3;
/// The work allowed for improving a plan. One attempt costs about the square of the board's cell
/// count, so a larger board gets fewer attempts.
const PLANNING_WORK: usize = 2_000_000;
const MAX_CELLS_PLANNED: usize = 400;
/// The work for sampling a crowded board's odds, while it has too many layouts to count.
const SAMPLING_WORK: usize = 50_000;
/// Sampled odds with a larger error are worse than counting each craft alone.
const MAX_SAMPLING_ERROR: f64 = 0.15;
/// `expert` draws one of these numbers of random layouts, and uses the best hidden. Varying the
/// number keeps an opponent from learning a single style.
const LAYOUTS_COMPARED: [usize; 4] = [8, 24, 64, 200];

/// Why `expert` chose a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Motive {
    Likeliest,
    /// It is on a lattice for the smallest craft.
    Lattice,
    /// It is the next cell of a planned search.
    Plan,
    /// It may hit a damaged craft, and a miss would help the search.
    Targeting,
    /// It may hit a damaged craft on a crowded board.
    Finishing,
    /// There are Boats to find, and no later sinking is likely to rule this cell out.
    Enclosed,
    /// It needed the fewest misses against all of this many layouts.
    Lookahead(u32),
}

#[derive(Clone)]
pub(crate) struct Expert {
    density: Density,
    /// The work for counting the layouts before each shot. It is `None` unless the board is crowded.
    counting_work: Option<usize>,
    /// For each cell, a random factor near 1 that breaks ties between the true odds.
    ties: Vec<f32>,
    seed: i64,
    /// The evidence at the start of the current search, or `None` if that search is not worth
    /// planning.
    search_start: Option<Evidence>,
    /// The cells to shoot, in order, for as long as they miss. The plan is made from `search_start`
    /// when it is first needed.
    plan: Option<Vec<CellIndex>>,
}

impl Strategy for Expert {
    const NAME: &'static str = "expert";
    const KIND: &'static str = "PlayerExpert";

    fn new(view: &View, seed: i64) -> Self {
        let biases = if view.rules().touching() { BIASES } else { BIASES_APART };
        let density = Density::with_biases(view, seed, biases);
        let mut generator = generator(&[seed]);
        let mut ties = density.evidence.geometry.per_cell(1.0);
        ties.iter_mut().for_each(|factor| *factor += generator.random::<f32>() / 1024.0);
        let is_crowded = crowded::is_crowded(view.rules(), view.fleet());
        let counting_work = is_crowded.then(|| crowded::work_per_shot(view.rules()));
        let mut expert =
            Self { density, counting_work, ties, seed, search_start: None, plan: None };
        expert.note_search_start();
        expert
    }

    fn hide(layout: &mut Layout, generator: &mut Generator) -> Result<(), NoLayout> {
        let choices = *LAYOUTS_COMPARED.choose(generator).unwrap_or(&1);
        let geometry = Geometry::of(layout.rules().grid());
        // Measures how easily a search finds a placement. Small crafts are found last, so they
        // count most.
        let opening = Opening::of(layout.rules());
        let exposure = |placement: &IndexedPlacement| {
            let coverage = &geometry.placements(placement.shape.kind).coverage;
            let size = placement.shape.offsets.len() as f32;
            match &opening {
                Some(opening) => {
                    placement.cells().map(|cell| opening.cells[cell] as f32).sum::<f32>() / size
                }
                None => {
                    placement.cells().map(|cell| coverage[cell]).sum::<f32>() / (size * size * size)
                }
            }
        };
        Placer::complete_best_of(layout, generator, choices, |placements| {
            placements.iter().map(exposure).sum()
        })
    }
}

impl Aim for Expert {
    fn aim(&mut self, view: &View) -> Option<Coord> {
        self.choose(view).map(|(cell, _)| cell)
    }
}

impl Expert {
    /// Like [`Aim::aim`], but it also tells why.
    pub fn choose(&mut self, view: &View) -> Option<(Coord, Motive)> {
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
        let choice = (self.by_true_odds(view))
            .or_else(|| Some((self.planned_shot(view)?, Motive::Plan)))
            .or_else(|| self.by_each_craft_alone(view));
        match choice {
            Some((cell, motive)) => Some((self.density.evidence.geometry.coord(cell)?, motive)),
            None => Some((view.unseen().next()?, Motive::Likeliest)),
        }
    }

    /// Weighs whole layouts, if the board is crowded.
    fn by_true_odds(&self, view: &View) -> Option<(CellIndex, Motive)> {
        let work = self.counting_work?;
        let clues = Clues::of(view);
        let odds = match clues.sweep(work, |_| 1.0) {
            Some(sweep) => match endgame::best_shot(&clues, &sweep, &self.ties) {
                Some(cell) => return Some((cell, Motive::Lookahead(sweep.total() as u32))),
                None => CraftOdds::of_sweep(&sweep),
            },
            None => CraftOdds::sampled(&clues, SAMPLING_WORK)
                .filter(|odds| odds.error < MAX_SAMPLING_ERROR)?,
        };
        let cell = highest(clues.geometry, &crowded::scores(&clues, &odds, &self.ties))?;
        Some((cell, if self.is_targeting(cell) { Motive::Finishing } else { Motive::Enclosed }))
    }

    fn by_each_craft_alone(&mut self, view: &View) -> Option<(CellIndex, Motive)> {
        self.density.score_search();
        favour_enclosed_cells(&self.density.evidence, &mut self.density.scores);
        match hit_odds::chances(&self.density.evidence) {
            Some(chances) => self.add_targeting(&chances, view),
            None => add_candidate_chances(&self.density.evidence, &mut self.density.scores),
        }
        let cell = highest(self.density.evidence.geometry, &self.density.scores)?;
        let motive = match boats_apart(&self.density.evidence) {
            _ if self.is_targeting(cell) => Motive::Targeting,
            Some(_) => Motive::Enclosed,
            None => Motive::Lattice,
        };
        Some((cell, motive))
    }

    fn is_targeting(&self, cell: CellIndex) -> bool {
        self.density.evidence.candidates.iter().any(|candidate| candidate.placement.covers(cell))
    }

    fn add_targeting(&mut self, chances: &[f32], view: &View) {
        let scores = &mut self.density.scores;
        let top = scores.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
        let search_bonus = search_bonus(view);
        for (score, chance) in scores.iter_mut().zip(chances) {
            *score += targeting_score(*chance, search_bonus * *score / top);
        }
    }

    fn note_search_start(&mut self) {
        let evidence = &self.density.evidence;
        let afloat: usize = evidence.kind_states.iter().map(|state| state.afloat).sum();
        let is_small =
            afloat <= MAX_CRAFTS_PLANNED && evidence.geometry.cells.len() <= MAX_CELLS_PLANNED;
        // A plan ignores the water that a sinking reveals, but that water decides how best to
        // search for Boats.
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
            // The shots have not followed the plan, so another player fired them. Plan again from
            // here.
            _ => plan_from(evidence).first().copied(),
        }
    }
}

/// Raises the scores of cells whose neighbours are ruled out, if there are Boats and crafts may not
/// touch. A Boat is likelier in such a cell. Open water is better left for later, since a sinking
/// may clear it for free.
pub(super) fn favour_enclosed_cells(evidence: &Evidence, scores: &mut [f32]) {
    let Some(boats) = boats_apart(evidence) else { return };
    let bonus = ENCLOSED_BOAT_BONUS * boats.share() * boats.share();
    for placement in boats.free_placements() {
        let ruled_out = placement.neighbours().filter(|&cell| boats.coverage[cell] == 0.0).count();
        scores[placement.origin] +=
            bonus * ruled_out as f32 / placement.shape.neighbours.len() as f32;
    }
}

/// The score of a cell that has this `chance` of being on a damaged craft. `bonus` is for what a miss
/// would do for the search. A certain hit comes first, since its answer may save a miss.
pub(super) fn targeting_score(chance: f32, bonus: f32) -> f32 {
    TARGETING_WEIGHT * if chance > 0.9999 { 10.0 + bonus } else { chance * (1.0 + bonus) }
}

pub(super) fn search_bonus(view: &View) -> f32 {
    match view.rules().touching() {
        _ if view.afloat().len() == 1 => 0.0,
        true => SEARCH_BONUS,
        false => SEARCH_BONUS_APART,
    }
}

/// Returns the state of the Boats, if any is known to be afloat and crafts may not touch.
fn boats_apart(evidence: &Evidence) -> Option<&KindState> {
    evidence
        .kind_state(CraftKind::Boat)
        .filter(|_| !evidence.touching && evidence.are_sinkings_told)
}
