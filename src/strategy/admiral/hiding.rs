//! Draws a layout according to placement weights.

use rand::RngExt;

use super::values::{KindValues, PlacementValues};
use crate::{
    model::{Layout, Turns},
    strategy::{
        Generator, NoLayout, Placer, crowded,
        geometry::{Geometry, IndexedPlacement},
        odds::{Clues, Sweep},
    },
};

const SWEEPS: usize = 3;
const TRIES_PER_MOVE: usize = 60;

/// Places the crafts that `layout` lacks. The chance of each layout is roughly proportional to the
/// product of its placements' weights.
///
/// Unless it can count the layouts, it starts from any legal one and moves one craft at a time.
pub(super) fn hide(
    layout: &mut Layout,
    weights: &PlacementValues,
    generator: &mut Generator,
) -> Result<(), NoLayout> {
    let geometry = Geometry::of(layout.rules().grid());
    // A salvo at one craft would also find its neighbours, so under salvo turns they keep apart if they can.
    let touching = layout.rules().touching() && layout.rules().turns() != Turns::Salvo;
    let fixed = layout.crafts().len();
    let mut start = layout.clone();
    if let Some(sweep) = weighted_sweep(layout, weights) {
        let crafts = sweep.draw(generator).into_iter().map(|own| geometry.to_model(own));
        crafts.for_each(|craft| layout.put(craft).expect("a sweep's layouts are legal"));
        return Ok(());
    }
    Placer::complete(&mut start, generator)?;
    let mut placements: Vec<IndexedPlacement> =
        start.crafts().iter().map(|&craft| geometry.indexed(craft)).collect();
    let choices: Vec<WeightedChoice> = weights.by_kind.iter().map(WeightedChoice::new).collect();
    for at in (0..SWEEPS).flat_map(|_| fixed..start.crafts().len()) {
        let Some(choice) =
            choices.iter().find(|choice| choice.kind_values.kind == placements[at].shape.kind)
        else {
            continue;
        };
        let others = || placements[..at].iter().chain(&placements[at + 1..]);
        let fits = |placement: &IndexedPlacement| {
            !others().any(|other| other.clashes(*placement, touching))
        };
        if let Some(placement) = (0..TRIES_PER_MOVE).map(|_| choice.draw(generator)).find(fits) {
            placements[at] = placement;
        }
    }
    for &placement in &placements[fixed..] {
        layout.put(geometry.to_model(placement)).expect("placements that don't clash are legal");
    }
    Ok(())
}

/// On a crowded board a craft has little room to move, so it is better to draw the whole layout at once.
fn weighted_sweep(layout: &Layout, weights: &PlacementValues) -> Option<Sweep> {
    let rules = layout.rules();
    (layout.crafts().is_empty() && crowded::is_crowded(rules, rules.fleet())).then_some(())?;
    let weight = |placement| f64::from(weights.get(placement).unwrap_or(1.0));
    let sweep = Clues::new(*rules, rules.fleet()).sweep(crowded::work_per_shot(rules), weight)?;
    sweep.total().is_normal().then_some(sweep)
}

/// Draws placements of one kind in proportion to their weights.
struct WeightedChoice<'a> {
    kind_values: &'a KindValues,
    running_totals: Vec<f64>,
}

impl<'a> WeightedChoice<'a> {
    fn new(kind_values: &'a KindValues) -> Self {
        let add = |total: &mut f64, &weight: &f32| {
            *total += f64::from(weight);
            Some(*total)
        };
        Self { kind_values, running_totals: kind_values.values.iter().scan(0.0, add).collect() }
    }

    fn draw(&self, generator: &mut Generator) -> IndexedPlacement {
        let last = self.running_totals.len() - 1;
        let threshold = generator.random::<f64>() * self.running_totals[last];
        self.kind_values.placements
            [self.running_totals[..last].partition_point(|&total| total <= threshold)]
    }
}
