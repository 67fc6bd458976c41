//! The ways to sort places into classes, of which an opponent may favour some.

use super::{balance, chart::Chart, table::DEPTHS, trail::Trail};
use crate::strategy::sea::{Place, Sea};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Trait {
    /// Along an edge, touching one, one cell in, or further.
    Shore,
    /// Its distances from the edges.
    Depths,
    /// Its kind, and its distances from the edges, roughly.
    KindAndShore,
    Facing,
    Layer,
    Left,
    Right,
    Top,
    Bottom,
    /// The ninth of the board that has its middle.
    Region,
    /// The 2×2 block that has its middle.
    Block,
    /// Its very cells, for its kind.
    Berth,
    /// How soon our own shots have found it, in each of a [`Trail`]'s views.
    LastingExposure,
    Exposure,
    RecentExposure,
}

/// For each [`Trait`], the class of each place, in the order of a chart's values.
#[derive(Debug)]
pub(super) struct Classes(Vec<Vec<u32>>);

/// Exposures are sorted into this many classes.
const GRADES: f32 = 9.0;

impl Classes {
    pub fn new(sea: &Sea, chart: &Chart) -> Self {
        let mut classes = vec![Vec::new(); Trait::RecentExposure as usize + 1];
        for (berth, &place) in chart.sheets.iter().flat_map(|sheet| sheet.places).enumerate() {
            for (of_trait, class) in classes.iter_mut().zip(classes_of(sea, place, berth)) {
                of_trait.push(class as u32);
            }
        }
        Self(classes)
    }

    pub fn by(&self, by: Trait) -> &[u32] {
        &self.0[by as usize]
    }

    /// How many classes there can be.
    pub fn count(&self, by: Trait) -> usize {
        self.by(by).iter().fold(GRADES as usize, |count, &class| count.max(class as usize + 1))
    }

    /// Sorts the places again, by how many standard deviations their exposure is from the mean.
    pub fn follow(&mut self, own_shots: &Trail) {
        let exposures = [Trait::LastingExposure, Trait::Exposure, Trait::RecentExposure];
        for (by, view) in exposures.into_iter().zip(&own_shots.views) {
            let mut classes = self.0[by as usize].iter_mut();
            for values in view.sheets.iter().map(|sheet| &sheet.values) {
                let squares: f32 = values.iter().map(|value| value * value).sum();
                let scale = 1.8 / (squares / values.len() as f32).sqrt().max(1e-6);
                for (value, class) in values.iter().zip(&mut classes) {
                    *class = (value * scale + GRADES / 2.0).clamp(0.0, GRADES - 1.0) as u32;
                }
            }
        }
    }
}

/// In the order of [`Trait`].
fn classes_of(sea: &Sea, place: Place, berth: usize) -> [usize; 15] {
    let ([left, right, top, bottom], side) = (sea.bounds(place), sea.grid.side());
    let [beside, ahead] = balance::depths(sea, place);
    let shore = if beside == 0 { 0 } else { 1 + beside.min(ahead).min(2) };
    let (x, y) = (left + right + 1, top + bottom + 1);
    [
        shore,
        beside * DEPTHS + ahead,
        place.shape.kind as usize * 4 + shore,
        if place.shape.cells.len() == 1 { 0 } else { place.shape.bit.into() },
        (place.origin - sea.area.start) / sea.layer,
        left,
        right,
        top,
        bottom,
        3 * x / (2 * side) * 3 + 3 * y / (2 * side),
        x / 4 * side + y / 4,
        berth,
        0,
        0,
        0,
    ]
}
