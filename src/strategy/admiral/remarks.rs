//! Describes the habits that an opponent has shown in recent games.

use super::balance::edge_distances;
use crate::{
    model::{Coord, Rules},
    strategy::{
        Placer,
        geometry::{Geometry, IndexedPlacement},
    },
};

/// The number of recent games that a remark may cover.
pub(super) const MAX_GAMES_REMARKED: usize = 10;
const MAX_REMARKS: usize = 3;
/// A pattern is mentioned only if the probability of seeing it by chance is below this.
const MAX_P_VALUE: f64 = 0.01;
/// The number of uniform layouts used to estimate how often each pattern occurs by chance.
const SAMPLES: usize = 200;

/// Tests whether a craft shows some pattern. The last argument is the craft's whole layout.
type Test = fn(&Geometry, IndexedPlacement, &[IndexedPlacement]) -> bool;

/// The patterns to look for. Only the most significant one in each group is mentioned.
const PATTERNS: [&[(&str, Test)]; 4] = [
    &[
        ("on the edge", |geometry, craft, _| edge_distances(geometry, craft).contains(&0)),
        ("away from the edge", |geometry, craft, _| !edge_distances(geometry, craft).contains(&0)),
    ],
    &[
        ("in the left half", |geometry, craft, _| {
            2 * geometry.bounds(craft)[1] + 1 < geometry.grid.columns()
        }),
        ("in the right half", |geometry, craft, _| {
            2 * geometry.bounds(craft)[0] >= geometry.grid.columns()
        }),
        ("in the top half", |geometry, craft, _| {
            2 * geometry.bounds(craft)[3] + 1 < geometry.grid.rows()
        }),
        ("in the bottom half", |geometry, craft, _| {
            2 * geometry.bounds(craft)[2] >= geometry.grid.rows()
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

/// Returns up to three sentences, the most significant first. `layouts` and `openings`, the
/// opponent's first shots, must start with the newest game.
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
    // If the fleet hardly fits, the opponent had little choice of where to put it.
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
        let (successes, trials) = count(layouts);
        let (sample_successes, sample_trials) = count(&samples);
        // Crafts touch in pairs, so only half of them count as evidence.
        let pairing = if words.contains("other") { 2 } else { 1 };
        let chance = chance_of_at_least(
            successes / pairing,
            trials / pairing,
            (sample_successes + 1) as f64 / (sample_trials + 1) as f64,
        );
        (chance, format!("You put {successes} of your last {trials} {noun} {words}."))
    };
    PATTERNS
        .iter()
        .filter_map(|group| group.iter().map(remark).min_by(|a, b| a.0.total_cmp(&b.0)))
        .collect()
}

fn on_repeats(rules: &Rules, layouts: &[&[IndexedPlacement]]) -> Option<(f64, String)> {
    let latest = layouts.first()?;
    let games = layouts.len();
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
    let latest = openings.first()?;
    let games = openings.len();
    let times = openings.iter().filter(|&cell| cell == latest).count();
    let words =
        format!("You fired first at {} in {times} of your last {games} games.", latest.label());
    // Most players open on one of a few cells, so a repeat is taken to be four times as likely as
    // for a random cell.
    Some((chance_of_at_least(times - 1, games - 1, 4.0 / rules.grid().cell_count() as f64), words))
}

/// Returns the binomial probability of at least `successes` in `trials`.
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
