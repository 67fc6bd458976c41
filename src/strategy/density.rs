//! The strong, instant player: it shoots the cell that the most possible places cover.

use rand::RngExt;

use super::{
    Strategy,
    evidence::Evidence,
    generator,
    lattice::Lattice,
    pursuit::{add_leads, along_one_ship},
    scores::{highest, weigh_cover, weight},
    sea::Sea,
    squadron::Squadron,
};
use crate::model::{Coord, CraftKind, ShotResult, View};

/// By span: how much more a cell counts on the best lattice for the smallest craft afloat.
pub(super) const LATTICE_BONUS: [f32; 6] = [1.0, 1.0, 1.38, 1.2, 1.25, 1.3];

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
        for &shot in &view.shots()[self.evidence.shots_read..] {
            self.evidence.read(shot);
            // A lattice that it has begun is nearly always still the best for the same span.
            if let ShotResult::Sunk(kind) = shot.result()
                && self.outspans(kind)
            {
                self.choose_lattices();
            }
        }
        if let Some(spot) = along_one_ship(&self.evidence, &self.bias) {
            return self.evidence.sea.coord(spot);
        }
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

    /// Whether every craft afloat has a longer span than `kind`.
    fn outspans(&self, kind: CraftKind) -> bool {
        let span = self.evidence.sea.berths(kind).span;
        self.evidence.squadrons.iter().all(|squadron| squadron.berths.span > span)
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
    pub(super) fn choose_lattices(&mut self) {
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
