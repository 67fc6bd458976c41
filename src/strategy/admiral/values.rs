//! Stores a number, such as a weight, for each placement of each kind of craft.

use crate::{
    model::{CraftKind, Rules},
    strategy::geometry::{Geometry, IndexedPlacement},
};

/// A value for each placement of one kind.
#[derive(Clone, Debug)]
pub(super) struct KindValues {
    pub kind: CraftKind,
    pub placements: &'static [IndexedPlacement],
    pub values: Vec<f32>,
}

impl KindValues {
    pub fn new(
        geometry: &'static Geometry,
        kind: CraftKind,
        value: impl FnMut(IndexedPlacement) -> f32,
    ) -> Self {
        let placements = &geometry.placements(kind).all[..];
        Self { kind, placements, values: placements.iter().copied().map(value).collect() }
    }

    pub fn index(&self, placement: IndexedPlacement) -> usize {
        let order = |placement: &IndexedPlacement| (placement.origin, placement.shape.bit);
        self.placements.partition_point(|other| order(other) < order(&placement))
    }

    pub fn entries(&self) -> impl Iterator<Item = (IndexedPlacement, f32)> {
        self.placements.iter().copied().zip(self.values.iter().copied())
    }

    pub fn mean(&self) -> f32 {
        self.values.iter().sum::<f32>() / self.values.len() as f32
    }
}

/// A value for each placement of each kind in a fleet.
#[derive(Clone, Debug)]
pub(super) struct PlacementValues {
    pub by_kind: Vec<KindValues>,
}

impl PlacementValues {
    pub fn new(rules: &Rules, mut value: impl FnMut(IndexedPlacement) -> f32) -> Self {
        let geometry = Geometry::of(rules.grid());
        let mut kinds = rules.fleet().to_vec();
        kinds.sort_unstable();
        kinds.dedup();
        Self {
            by_kind: kinds
                .into_iter()
                .map(|kind| KindValues::new(geometry, kind, &mut value))
                .collect(),
        }
    }

    pub fn of_kind(&self, kind: CraftKind) -> Option<&KindValues> {
        self.by_kind.iter().find(|kind_values| kind_values.kind == kind)
    }

    /// Returns the value for `placement`, or `None` if its kind is not in the fleet.
    pub fn get(&self, placement: IndexedPlacement) -> Option<f32> {
        self.of_kind(placement.shape.kind)
            .map(|kind_values| kind_values.values[kind_values.index(placement)])
    }

    /// Replaces each value by `change(value, other_value)`. `other` must be for the same board and
    /// fleet.
    pub fn combine(&mut self, other: &Self, change: impl Fn(f32, f32) -> f32) {
        for (own, other) in self.by_kind.iter_mut().zip(&other.by_kind) {
            own.values.iter_mut().zip(&other.values).for_each(|(a, &b)| *a = change(*a, b));
        }
    }

    pub fn map(mut self, change: impl Fn(f32) -> f32) -> Self {
        let values = self.by_kind.iter_mut().flat_map(|kind_values| &mut kind_values.values);
        values.for_each(|value| *value = change(*value));
        self
    }

    /// Scales the values to a mean of 1 for each kind.
    pub fn normalised(mut self) -> Self {
        for kind_values in &mut self.by_kind {
            let scale = 1.0 / kind_values.mean();
            kind_values.values.iter_mut().for_each(|value| *value *= scale);
        }
        self
    }

    /// Shifts the values to a mean of 0 for each kind.
    pub fn centred(mut self) -> Self {
        for kind_values in &mut self.by_kind {
            let mean = kind_values.mean();
            kind_values.values.iter_mut().for_each(|value| *value -= mean);
        }
        self
    }
}

/// Approximates `exp` with plain arithmetic, because the real `exp` may round differently on
/// different machines.
pub(super) fn approximate_exp(exponent: f32) -> f32 {
    (0..6).fold(1.0 + exponent.clamp(-20.0, 20.0) / 64.0, |power, _| power * power)
}
