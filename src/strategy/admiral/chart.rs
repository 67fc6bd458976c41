//! A number for each place of each kind of craft.

use crate::{
    model::{CraftKind, Rules},
    strategy::sea::{Place, Sea},
};

/// The numbers for one kind, in the order of its berths.
#[derive(Clone, Debug)]
pub(super) struct Sheet {
    pub kind: CraftKind,
    pub places: &'static [Place],
    pub values: Vec<f32>,
}

impl Sheet {
    pub fn new(sea: &'static Sea, kind: CraftKind, value: impl FnMut(Place) -> f32) -> Self {
        let places = &sea.berths(kind).places[..];
        Self { kind, places, values: places.iter().copied().map(value).collect() }
    }

    pub fn index(&self, place: Place) -> usize {
        let order = |place: &Place| (place.origin, place.shape.bit);
        self.places.partition_point(|other| order(other) < order(&place))
    }

    pub fn entries(&self) -> impl Iterator<Item = (Place, f32)> {
        self.places.iter().copied().zip(self.values.iter().copied())
    }

    pub fn mean(&self) -> f32 {
        self.values.iter().sum::<f32>() / self.values.len() as f32
    }
}

/// A sheet for each kind in a fleet.
#[derive(Clone, Debug)]
pub(super) struct Chart {
    pub sheets: Vec<Sheet>,
}

impl Chart {
    pub fn new(rules: &Rules, mut value: impl FnMut(Place) -> f32) -> Self {
        let (sea, mut kinds) = (Sea::of(rules.grid()), rules.fleet().to_vec());
        kinds.sort_unstable();
        kinds.dedup();
        Self { sheets: kinds.into_iter().map(|kind| Sheet::new(sea, kind, &mut value)).collect() }
    }

    pub fn sheet(&self, kind: CraftKind) -> Option<&Sheet> {
        self.sheets.iter().find(|sheet| sheet.kind == kind)
    }

    /// The number for `place`, if its kind is in the fleet.
    pub fn get(&self, place: Place) -> Option<f32> {
        self.sheet(place.shape.kind).map(|sheet| sheet.values[sheet.index(place)])
    }

    /// Changes each number by the one for the same place in `other`, a chart of the same fleet.
    pub fn combine(&mut self, other: &Self, change: impl Fn(f32, f32) -> f32) {
        for (own, other) in self.sheets.iter_mut().zip(&other.sheets) {
            own.values.iter_mut().zip(&other.values).for_each(|(a, &b)| *a = change(*a, b));
        }
    }

    /// This chart scaled to a mean of 1 for each kind, so that a weight is a multiple of even odds.
    pub fn normalised(mut self) -> Self {
        for sheet in &mut self.sheets {
            let scale = 1.0 / sheet.mean();
            sheet.values.iter_mut().for_each(|value| *value *= scale);
        }
        self
    }

    /// This chart shifted to a mean of 0 for each kind.
    pub fn centred(mut self) -> Self {
        for sheet in &mut self.sheets {
            let mean = sheet.mean();
            sheet.values.iter_mut().for_each(|value| *value -= mean);
        }
        self
    }
}

/// Nearly `exp`, which unlike this may round differently from one machine to another.
pub(super) fn growth(exponent: f32) -> f32 {
    (0..6).fold(1.0 + exponent.clamp(-20.0, 20.0) / 64.0, |power, _| power * power)
}
