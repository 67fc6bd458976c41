//! The strong, instant player: it shoots the cell that the most possible places cover.

use rand::RngExt;

use super::{
    Strategy,
    evidence::{Evidence, Lead},
    generator,
    lattice::Lattice,
    scores::{highest, weigh_cover, weight},
    sea::Sea,
    squadron::Squadron,
};
use crate::model::{Coord, CraftKind, Shot, ShotResult, View};

/// By span: how much more a cell counts on the best lattice for the smallest craft afloat.
pub(super) const LATTICE_BONUS: [f32; 6] = [1.0, 1.0, 1.38, 1.2, 1.25, 1.3];
/// How much likelier a lead is for each hit that it explains.
const GAIN_PER_HIT: f32 = 30.0;
/// How far the chance of extending a hit outweighs a cell's use in the search.
pub(super) const PURSUIT: f32 = 5.0;

/// Further leanings of the search, which cost a little time.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leanings {
    /// Like [`LATTICE_BONUS`], for the crafts that are not the smallest.
    pub side_bonus: [f32; 6],
    /// The factor for a cell at the edge of the board.
    pub edge: f32,
}

pub(crate) struct Density {
    pub(super) evidence: Evidence,
    /// For each spot, a factor near 1 that breaks ties by the seed.
    pub(super) jitter: Vec<f32>,
    /// `jitter`, raised on the lattices that the search should keep to.
    bias: Vec<f32>,
    side_bonus: [f32; 6],
    pub(super) scores: Vec<f32>,
}

impl Strategy for Density {
    const NAME: &'static str = "density";
    const KIND: &'static str = "PlayerDensity";

    fn new(view: &View, seed: i64) -> Self {
        Self::leaning(view, seed, Leanings { side_bonus: [1.0; 6], edge: 1.0 })
    }

    #[inline]
    fn aim(&mut self, view: &View) -> Option<Coord> {
        view.shots()[self.evidence.shots_read..].iter().for_each(|&shot| self.read(shot));
        self.score_search();
        add_leads(&self.evidence, &mut self.scores);
        self.best(view)
    }
}

impl Density {
    pub(super) fn leaning(view: &View, seed: i64, Leanings { side_bonus, edge }: Leanings) -> Self {
        let evidence = Evidence::new(view);
        let (sea, mut generator) = (evidence.sea, generator(&[seed]));
        let mut jitter = sea.table(0.0);
        for &spot in &sea.spots {
            let beside = [spot - 1, spot + 1, spot - sea.row, spot + sea.row];
            let leans = edge != 1.0 && beside.iter().any(|&near| !evidence.unseen[near]);
            jitter[spot] = if leans { edge } else { 1.0 } + generator.random::<f32>() / 1024.0;
        }
        let mut density =
            Self { evidence, bias: jitter.clone(), jitter, side_bonus, scores: sea.table(0.0) };
        density.choose_lattices();
        density
    }

    pub(super) fn read(&mut self, shot: Shot) {
        self.evidence.read(shot);
        if matches!(shot.result(), ShotResult::Sunk(_)) {
            self.choose_lattices();
        }
    }

    /// Scores each cell by its use in finding the crafts that have not been hit.
    #[inline]
    pub(super) fn score_search(&mut self) {
        let squadrons = &self.evidence.squadrons;
        weigh_cover(
            self.evidence.sea,
            squadrons,
            squadrons.iter().map(weight),
            &self.bias,
            &mut self.scores,
        );
    }

    #[inline]
    pub(super) fn best(&self, view: &View) -> Option<Coord> {
        let sea = self.evidence.sea;
        highest(sea, &self.scores).map_or_else(|| view.unseen().next(), |spot| sea.coord(spot))
    }

    /// For each span, and in each layer, favours the lattice that has the fewest useful cells left.
    fn choose_lattices(&mut self) {
        let (sea, squadrons) = (self.evidence.sea, &self.evidence.squadrons);
        self.bias[sea.area.clone()].copy_from_slice(&self.jitter[sea.area.clone()]);
        let by_span = (1..=5)
            .filter_map(|span| squadrons.iter().find(|squadron| squadron.berths.span == span));
        for (rank, squadron) in by_span.enumerate() {
            let span = squadron.berths.span;
            let bonus = if rank == 0 { LATTICE_BONUS[span] } else { self.side_bonus[span] };
            for z in (0..sea.grid.layers()).filter(|_| bonus > 1.0) {
                if let Some(lattice) = cheapest_lattice(sea, z, squadron, &self.jitter) {
                    let bias = &mut self.bias[..];
                    lattice.for_each(sea, z, |spot| bias[spot] *= bonus);
                }
            }
        }
    }
}

/// The lattice with the fewest cells in layer `z` where the squadron may be. `jitter` breaks ties.
fn cheapest_lattice(sea: &Sea, z: usize, squadron: &Squadron, jitter: &[f32]) -> Option<Lattice> {
    let (mut cheapest, mut fewest) = (None, f32::MAX);
    for lattice in Lattice::all(squadron.berths.span) {
        let mut shots = 0.0;
        lattice.for_each(sea, z, |spot| shots += squadron.cover[spot].min(1.0) * jitter[spot]);
        if shots < fewest {
            (cheapest, fewest) = (Some(lattice), shots);
        }
    }
    cheapest
}

/// Adds, roughly, the chance that each cell belongs to a craft that has been hit.
pub(super) fn add_leads(evidence: &Evidence, scores: &mut [f32]) {
    if evidence.leads.is_empty() {
        return;
    }
    // By a lead's kind and hits. No craft has more than ten cells.
    let mut likelihoods = [[0.0; 10]; CraftKind::ALL.len()];
    for squadron in &evidence.squadrons {
        let by_hits = &mut likelihoods[squadron.kind as usize];
        by_hits[1] = squadron.share();
        (2..by_hits.len()).for_each(|hits| by_hits[hits] = by_hits[hits - 1] * GAIN_PER_HIT);
    }
    let likelihood = |lead: &Lead| likelihoods[lead.place.shape.kind as usize][lead.hits];
    let scale = PURSUIT / evidence.leads.iter().map(likelihood).sum::<f32>();
    for lead in &evidence.leads {
        let chance = likelihood(lead) * scale;
        lead.place.spots().for_each(|spot| scores[spot] += chance);
    }
    // The only cells of a lead that have been shot.
    evidence.open_hits.iter().for_each(|&hit| scores[hit] = 0.0);
}
