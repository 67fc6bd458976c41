//! How likely `admiral` thinks each placement is, given the shots of the current game.

use super::{
    contact::{Contact, ContactOdds},
    values::KindValues,
};
use crate::strategy::{
    geometry::{CellIndex, Geometry, IndexedPlacement},
    kind_state::KindState,
};

/// The weights of one kind's placements. They are stored by cell index, so that the compiler can
/// vectorise sums over them.
#[derive(Clone)]
pub(super) struct Belief {
    geometry: &'static Geometry,
    pub kind_values: KindValues,
    /// The weight for each shape and origin, including the factor for its contact.
    weights: Vec<Vec<f32>>,
    /// For each shape and origin, how that placement touches the hits next to it.
    contacts: Vec<Vec<Contact>>,
    /// For each cell, the total weight of the free placements that cover it.
    /// [`Belief::sum_free_weights`] updates it.
    pub coverage: Vec<f32>,
    /// The total weight of all free placements, which is updated at the same time.
    pub free: f32,
    /// A buffer for the weights of one shape's free placements.
    scratch: Vec<f32>,
}

impl Belief {
    pub fn new(geometry: &'static Geometry, kind_values: KindValues) -> Self {
        let shapes = geometry.placements(kind_values.kind).shapes.len();
        let mut weights = vec![geometry.per_cell(0.0); shapes];
        kind_values.entries().for_each(|(placement, weight)| {
            weights[shape_of(placement)][placement.origin] = weight
        });
        let contacts = vec![geometry.per_cell(Contact::Apart); shapes];
        let coverage = geometry.per_cell(0.0);
        Self {
            geometry,
            kind_values,
            weights,
            contacts,
            coverage,
            free: 0.0,
            scratch: vec![0.0; geometry.area.len()],
        }
    }

    pub fn weight(&self, placement: IndexedPlacement) -> f32 {
        self.weights[shape_of(placement)][placement.origin]
    }

    /// Updates the weights of the placements that lie next to a hit.
    pub fn note_hit(&mut self, cell: CellIndex, odds: ContactOdds) {
        for (at, shape) in self.geometry.placements(self.kind_values.kind).shapes.iter().enumerate()
        {
            for &offset in &shape.neighbours {
                let origin = cell.wrapping_add_signed(-offset);
                let Some(&old) = self.contacts[at].get(origin) else { continue };
                let new =
                    old.max(Contact::with(self.geometry, IndexedPlacement { shape, origin }, cell));
                self.weights[at][origin] *= odds[new as usize] / odds[old as usize];
                self.contacts[at][origin] = new;
            }
        }
    }

    /// Recomputes `coverage` and `free` from the free placements of `state`. Starting from zero
    /// each time keeps rounding errors from building up.
    pub fn sum_free_weights(&mut self, state: &KindState) {
        let area = self.geometry.area.clone();
        self.coverage[area.clone()].fill(0.0);
        for (shape, weights) in state.placements.shapes.iter().zip(&self.weights) {
            let placements = weights[area.clone()].iter().zip(&state.fits[area.clone()]);
            for (free, (&weight, &fits)) in self.scratch.iter_mut().zip(placements) {
                *free = if fits & shape.bit != 0 { weight } else { 0.0 };
            }
            for offset in &shape.offsets {
                let coverage = &mut self.coverage[area.start + offset..];
                coverage
                    .iter_mut()
                    .zip(&self.scratch)
                    .for_each(|(coverage, free)| *coverage += free);
            }
        }
        let (blocks, _) =
            self.coverage[area.start..][..area.len().next_multiple_of(8)].as_chunks::<8>();
        let add = |sums: [f32; 8], block: &[f32; 8]| std::array::from_fn(|at| sums[at] + block[at]);
        let total: f32 = blocks.iter().fold([0.0; 8], add).iter().sum();
        self.free = total / self.kind_values.kind.cell_count() as f32;
    }
}

fn shape_of(placement: IndexedPlacement) -> usize {
    placement.shape.bit.trailing_zeros() as usize
}
