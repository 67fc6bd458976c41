//! Features of a placement that an opponent may have a preference about. Each feature sorts the
//! placements into numbered classes.

use super::{balance, exposure::MovingAverages, table::EDGE_DISTANCES, values::PlacementValues};
use crate::strategy::geometry::{Geometry, IndexedPlacement};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Feature {
    /// Whether the craft lies along an edge, touches one, is one cell away, or is further in.
    EdgeBand,
    /// The craft's distances from the edges.
    EdgeDistances,
    /// The craft's kind together with its edge band.
    KindAndEdgeBand,
    Orientation,
    Layer,
    Left,
    Right,
    Top,
    Bottom,
    /// Which ninth of the board contains the craft's centre.
    Region,
    /// Which 2×2 block contains the craft's centre.
    Block,
    /// Every placement is a class of its own.
    ExactPlacement,
    /// How early `admiral`'s own shots have hit the placement. This feature and the next two use
    /// the three averages of [`MovingAverages`].
    OverallExposure,
    Exposure,
    RecentExposure,
}

/// For each [`Feature`], the class of each placement, in the order that [`PlacementValues`] uses.
#[derive(Debug)]
pub(super) struct Classes(Vec<Vec<u32>>);

/// Exposures are sorted into this many classes.
const EXPOSURE_CLASSES: f32 = 9.0;

impl Classes {
    pub fn new(geometry: &Geometry, weights: &PlacementValues) -> Self {
        let mut classes = vec![Vec::new(); Feature::RecentExposure as usize + 1];
        let of_kinds = weights.by_kind.iter().enumerate();
        let placements =
            of_kinds.flat_map(|(kind, own)| own.placements.iter().map(move |it| (kind, it)));
        for (number, (kind, &placement)) in placements.enumerate() {
            for (of_feature, class) in
                classes.iter_mut().zip(classes_of(geometry, placement, kind, number))
            {
                of_feature.push(class as u32);
            }
        }
        Self(classes)
    }

    pub fn of(&self, feature: Feature) -> &[u32] {
        &self.0[feature as usize]
    }

    /// Returns an upper bound on the number of classes of `feature`.
    pub fn count(&self, feature: Feature) -> usize {
        self.of(feature)
            .iter()
            .fold(EXPOSURE_CLASSES as usize, |count, &class| count.max(class as usize + 1))
    }

    /// Updates the three exposure features. A placement's class depends on how many standard
    /// deviations its exposure is from the mean.
    pub fn classify_by_exposure(&mut self, own_shots: &MovingAverages) {
        let exposures = [Feature::OverallExposure, Feature::Exposure, Feature::RecentExposure];
        for (feature, average) in exposures.into_iter().zip(&own_shots.averages) {
            let mut classes = self.0[feature as usize].iter_mut();
            for values in average.by_kind.iter().map(|kind_values| &kind_values.values) {
                let squares: f32 = values.iter().map(|value| value * value).sum();
                let scale = 1.8 / (squares / values.len() as f32).sqrt().max(1e-6);
                for (value, class) in values.iter().zip(&mut classes) {
                    *class = (value * scale + EXPOSURE_CLASSES / 2.0)
                        .clamp(0.0, EXPOSURE_CLASSES - 1.0) as u32;
                }
            }
        }
    }
}

/// Returns the placement's class for each [`Feature`], in order. The exposure classes start at 0.
/// `kind` and `number` count the fleet's kinds and all their placements.
fn classes_of(
    geometry: &Geometry,
    placement: IndexedPlacement,
    kind: usize,
    number: usize,
) -> [usize; 15] {
    let [left, right, top, bottom] = geometry.bounds(placement);
    let (columns, rows) = (geometry.grid.columns(), geometry.grid.rows());
    let [beside, ahead] = balance::edge_distances(geometry, placement);
    let edge_band = if beside == 0 { 0 } else { 1 + beside.min(ahead).min(2) };
    let (x, y) = (left + right + 1, top + bottom + 1);
    [
        edge_band,
        beside * EDGE_DISTANCES + ahead,
        kind * 4 + edge_band,
        if placement.shape.offsets.len() == 1 { 0 } else { placement.shape.bit.into() },
        (placement.origin - geometry.area.start) / geometry.layer_stride,
        left,
        right,
        top,
        bottom,
        3 * x / (2 * columns) * 3 + 3 * y / (2 * rows),
        x / 4 * rows + y / 4,
        number,
        0,
        0,
        0,
    ]
}
