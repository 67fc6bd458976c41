//! Drawing a fleet from a chart of weights.

use rand::RngExt;

use super::chart::{Chart, Sheet};
use crate::{
    model::Layout,
    strategy::{
        Generator, NoLayout, Placer,
        sea::{Place, Sea},
    },
};

const SWEEPS: usize = 3;
const TRIES_PER_MOVE: usize = 60;

/// Places the crafts that `layout` lacks, each layout about as often as the product of its weights.
///
/// It starts from any legal layout and moves one craft at a time, so it works however crowded the board.
pub(super) fn hide(
    layout: &mut Layout,
    weights: &Chart,
    generator: &mut Generator,
) -> Result<(), NoLayout> {
    let (sea, touching) = (Sea::of(layout.rules().grid()), layout.rules().touching());
    let (fixed, mut start) = (layout.crafts().len(), layout.clone());
    Placer::complete(&mut start, generator)?;
    let mut places: Vec<Place> = start.crafts().iter().map(|&craft| sea.place(craft)).collect();
    let urns: Vec<Urn> = weights.sheets.iter().map(Urn::new).collect();
    for at in (0..SWEEPS).flat_map(|_| fixed..start.crafts().len()) {
        let Some(urn) = urns.iter().find(|urn| urn.sheet.kind == places[at].shape.kind) else {
            continue;
        };
        let others = || places[..at].iter().chain(&places[at + 1..]);
        let fits = |place: &Place| !others().any(|other| other.clashes(*place, touching));
        if let Some(place) = (0..TRIES_PER_MOVE).map(|_| urn.draw(generator)).find(fits) {
            places[at] = place;
        }
    }
    for &place in &places[fixed..] {
        layout.put(sea.placement(place)).expect("places that don't clash are legal");
    }
    Ok(())
}

struct Urn<'a> {
    sheet: &'a Sheet,
    running_totals: Vec<f64>,
}

impl<'a> Urn<'a> {
    fn new(sheet: &'a Sheet) -> Self {
        let add = |total: &mut f64, &weight: &f32| {
            *total += f64::from(weight);
            Some(*total)
        };
        Self { sheet, running_totals: sheet.values.iter().scan(0.0, add).collect() }
    }

    fn draw(&self, generator: &mut Generator) -> Place {
        let last = self.running_totals.len() - 1;
        let mark = generator.random::<f64>() * self.running_totals[last];
        self.sheet.places[self.running_totals[..last].partition_point(|&total| total <= mark)]
    }
}
