//! What is believed of the fleet, narrowed by the shots of one game.

use super::{
    chart::Sheet,
    contact::{Contact, ContactOdds},
};
use crate::strategy::{
    sea::{Place, Sea},
    squadron::Squadron,
};

/// The weights of one kind's places, laid out by spot so that sums over them vectorise.
pub(super) struct Belief {
    sea: &'static Sea,
    pub sheet: Sheet,
    /// For each shape and origin, the weight, with the factor for its contact.
    weights: Vec<Vec<f32>>,
    /// For each shape and origin, how it meets the hits that it does not cover.
    contacts: Vec<Vec<Contact>>,
    /// For each spot, the weight of the free places that cover it, as of the last [`Belief::survey`].
    pub cover: Vec<f32>,
    /// The weight of all free places, likewise.
    pub free: f32,
    /// Room for the weights of one shape's free places.
    scratch: Vec<f32>,
}

impl Belief {
    pub fn new(sea: &'static Sea, sheet: Sheet) -> Self {
        let shapes = sea.berths(sheet.kind).shapes.len();
        let mut weights = vec![sea.table(0.0); shapes];
        sheet.entries().for_each(|(place, weight)| weights[shape_of(place)][place.origin] = weight);
        let (contacts, cover) = (vec![sea.table(Contact::Apart); shapes], sea.table(0.0));
        Self { sea, sheet, weights, contacts, cover, free: 0.0, scratch: vec![0.0; sea.area.len()] }
    }

    pub fn weight(&self, place: Place) -> f32 {
        self.weights[shape_of(place)][place.origin]
    }

    /// Reweighs the places that lie next to a hit.
    pub fn note_hit(&mut self, spot: usize, odds: ContactOdds) {
        for (at, shape) in self.sea.berths(self.sheet.kind).shapes.iter().enumerate() {
            for &offset in &shape.shore {
                let origin = spot.wrapping_add_signed(-offset);
                let old = self.contacts[at][origin];
                let new = old.max(Contact::with(self.sea, Place { shape, origin }, spot));
                self.weights[at][origin] *= odds[new as usize] / odds[old as usize];
                self.contacts[at][origin] = new;
            }
        }
    }

    /// Sums the weights of the places that `squadron` has free. Summing afresh leaves no rounding to pile up.
    pub fn survey(&mut self, squadron: &Squadron) {
        let area = self.sea.area.clone();
        self.cover[area.clone()].fill(0.0);
        for (shape, weights) in squadron.berths.shapes.iter().zip(&self.weights) {
            let places = weights[area.clone()].iter().zip(&squadron.fits[area.clone()]);
            for (free, (&weight, &fits)) in self.scratch.iter_mut().zip(places) {
                *free = if fits & shape.bit != 0 { weight } else { 0.0 };
            }
            for offset in &shape.cells {
                let cover = &mut self.cover[area.start + offset..];
                cover.iter_mut().zip(&self.scratch).for_each(|(cover, free)| *cover += free);
            }
        }
        let (blocks, _) =
            self.cover[area.start..][..area.len().next_multiple_of(8)].as_chunks::<8>();
        let add = |sums: [f32; 8], block: &[f32; 8]| std::array::from_fn(|at| sums[at] + block[at]);
        let total: f32 = blocks.iter().fold([0.0; 8], add).iter().sum();
        self.free = total / self.sheet.kind.cell_count() as f32;
    }
}

fn shape_of(place: Place) -> usize {
    place.shape.bit.trailing_zeros() as usize
}
