//! What can truly be said of an opponent's last few games.

use super::balance::edge_distances;
use crate::{
    model::{Coord, Rules},
    strategy::{
        Placer,
        geometry::{Geometry, IndexedPlacement},
    },
};

/// How many games a remark may look back.
pub(super) const MAX_GAMES_REMARKED: usize = 10;
const MAX_REMARKS: usize = 3;
/// A count is remarked on only if chance would reach it less often than this.
const MAX_P_VALUE: f64 = 0.01;
/// The uniform layouts that tell what chance would do.
const SAMPLES: usize = 200;

/// Whether a craft, in its fleet, is of some sort.
type Test = fn(&Geometry, IndexedPlacement, &[IndexedPlacement]) -> bool;

/// The sorts, in groups of which only the most striking is told.
const PATTERNS: [&[(&str, Test)]; 4] = [
    &[
        ("on the edge", |geometry, craft, _| edge_distances(geometry, craft).contains(&0)),
        ("away from the edge", |geometry, craft, _| !edge_distances(geometry, craft).contains(&0)),
    ],
    &[
        ("in the left half", |geometry, craft, _| {
            2 * geometry.bounds(craft)[1] + 1 < geometry.grid.side()
        }),
        ("in the right half", |geometry, craft, _| {
            2 * geometry.bounds(craft)[0] >= geometry.grid.side()
        }),
        ("in the top half", |geometry, craft, _| {
            2 * geometry.bounds(craft)[3] + 1 < geometry.grid.side()
        }),
        ("in the bottom half", |geometry, craft, _| {
            2 * geometry.bounds(craft)[2] >= geometry.grid.side()
        }),
    ],
    &[
        (
            "across the board",
            |geometry, craft, _| matches!(geometry.bounds(craft), [l, r, t, b] if l < r && t == b),
        ),
        (
            "down the board",
            |geometry, craft, _| matches!(geometry.bounds(craft), [l, r, t, b] if l == r && t < b),
        ),
    ],
    &[
        ("next to another", |_, craft, layout| has_neighbour(craft, layout)),
        ("apart from the others", |_, craft, layout| !has_neighbour(craft, layout)),
    ],
];

fn has_neighbour(craft: IndexedPlacement, layout: &[IndexedPlacement]) -> bool {
    layout.iter().any(|&other| other != craft && other.clashes(craft, false))
}

/// Up to three sentences, the most striking first. The `fleets` and first shots are the newest first.
pub(super) fn remarks(
    rules: &Rules,
    layouts: &[&[IndexedPlacement]],
    openings: &[Coord],
) -> Vec<String> {
    if layouts.is_empty() {
        return Vec::new();
    }
    let mut remarks = on_placements(rules, layouts);
    remarks.extend(on_repeats(rules, layouts));
    remarks.extend(on_openings(rules, openings));
    remarks.retain(|&(chance, _)| chance < MAX_P_VALUE);
    remarks.sort_by(|a, b| a.0.total_cmp(&b.0));
    remarks.into_iter().take(MAX_REMARKS).map(|(_, words)| words).collect()
}

fn on_placements(rules: &Rules, layouts: &[&[IndexedPlacement]]) -> Vec<(f64, String)> {
    let geometry = Geometry::of(rules.grid());
    let samples = Placer::samples(*rules, SAMPLES);
    // Where the fleet hardly fits, little is the opponent's choice.
    if samples.len() < SAMPLES {
        return Vec::new();
    }
    let samples: Vec<&[IndexedPlacement]> = samples.iter().map(Vec::as_slice).collect();
    let has_aircraft =
        layouts.iter().copied().flatten().any(|craft| craft.shape.kind.is_aircraft());
    let noun = if has_aircraft { "crafts" } else { "ships" };
    let remark = |&(words, test): &(&str, Test)| {
        let count = |layouts: &[&[IndexedPlacement]]| {
            let verdicts = layouts
                .iter()
                .flat_map(|layout| layout.iter().map(|&craft| test(geometry, craft, layout)));
            verdicts.fold((0, 0), |(successes, trials), is_so| {
                (successes + usize::from(is_so), trials + 1)
            })
        };
        let ((successes, trials), (usual, sampled)) = (count(layouts), count(&samples));
        // Crafts touch in pairs, so only half of them count as evidence.
        let pairing = if words.contains("other") { 2 } else { 1 };
        let chance = chance_of_at_least(
            successes / pairing,
            trials / pairing,
            (usual + 1) as f64 / (sampled + 1) as f64,
        );
        (chance, format!("You put {successes} of your last {trials} {noun} {words}."))
    };
    PATTERNS
        .iter()
        .filter_map(|group| group.iter().map(remark).min_by(|a, b| a.0.total_cmp(&b.0)))
        .collect()
}

fn on_repeats(rules: &Rules, layouts: &[&[IndexedPlacement]]) -> Option<(f64, String)> {
    let (latest, games) = (layouts.first()?, layouts.len());
    let kinds = |layout: &[IndexedPlacement]| {
        layout.iter().map(|craft| craft.shape.kind).collect::<Vec<_>>()
    };
    let times =
        layouts.iter().filter(|&layout| layout == latest && kinds(layout) == kinds(latest)).count();
    let by_chance = latest.iter().fold(1.0, |chance, _| chance / rules.grid().cell_count() as f64);
    let words = format!("You used the same layout in {times} of your last {games} games.");
    Some((chance_of_at_least(times - 1, games - 1, by_chance), words))
}

fn on_openings(rules: &Rules, openings: &[Coord]) -> Option<(f64, String)> {
    let (latest, games) = (openings.first()?, openings.len());
    let times = openings.iter().filter(|&cell| cell == latest).count();
    let words =
        format!("You fired first at {} in {times} of your last {games} games.", latest.label());
    // Anyone may favour a handful of cells.
    Some((chance_of_at_least(times - 1, games - 1, 4.0 / rules.grid().cell_count() as f64), words))
}

/// The chance of `some` successes or more in `all` tries.
fn chance_of_at_least(successes: usize, trials: usize, chance: f64) -> f64 {
    let mut chances = vec![0.0; trials + 1];
    chances[0] = 1.0;
    for _ in 0..trials {
        for count in (0..=trials).rev() {
            let fewer = count.checked_sub(1).map_or(0.0, |fewer| chances[fewer]);
            chances[count] = chances[count] * (1.0 - chance) + fewer * chance;
        }
    }
    chances[successes..].iter().sum()
}
