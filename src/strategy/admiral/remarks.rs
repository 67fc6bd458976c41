//! What can truly be said of an opponent's last few games.

use super::balance::depths;
use crate::{
    model::{Coord, Rules},
    strategy::{
        Placer,
        sea::{Place, Sea},
    },
};

/// How many games a remark may look back.
pub(super) const GAMES_TOLD_OF: usize = 10;
const MAX_REMARKS: usize = 3;
/// A count is remarked on only if chance would reach it less often than this.
const BY_CHANCE: f64 = 0.01;
/// The uniform layouts that tell what chance would do.
const SAMPLES: usize = 200;

/// Whether a craft, in its fleet, is of some sort.
type Test = fn(&Sea, Place, &[Place]) -> bool;

/// The sorts, in groups of which only the most striking is told.
const SORTS: [&[(&str, Test)]; 4] = [
    &[
        ("on the edge", |sea, craft, _| depths(sea, craft).contains(&0)),
        ("away from the edge", |sea, craft, _| !depths(sea, craft).contains(&0)),
    ],
    &[
        ("in the left half", |sea, craft, _| 2 * sea.bounds(craft)[1] + 1 < sea.grid.side()),
        ("in the right half", |sea, craft, _| 2 * sea.bounds(craft)[0] >= sea.grid.side()),
        ("in the top half", |sea, craft, _| 2 * sea.bounds(craft)[3] + 1 < sea.grid.side()),
        ("in the bottom half", |sea, craft, _| 2 * sea.bounds(craft)[2] >= sea.grid.side()),
    ],
    &[
        (
            "across the board",
            |sea, craft, _| matches!(sea.bounds(craft), [l, r, t, b] if l < r && t == b),
        ),
        (
            "down the board",
            |sea, craft, _| matches!(sea.bounds(craft), [l, r, t, b] if l == r && t < b),
        ),
    ],
    &[
        ("next to another", |_, craft, fleet| has_neighbour(craft, fleet)),
        ("apart from the others", |_, craft, fleet| !has_neighbour(craft, fleet)),
    ],
];

fn has_neighbour(craft: Place, fleet: &[Place]) -> bool {
    fleet.iter().any(|&other| other != craft && other.clashes(craft, false))
}

/// Up to three sentences, the most striking first. The `fleets` and first shots are the newest first.
pub(super) fn remarks(rules: &Rules, fleets: &[&[Place]], openings: &[Coord]) -> Vec<String> {
    if fleets.is_empty() {
        return Vec::new();
    }
    let mut remarks = on_places(rules, fleets);
    remarks.extend(on_repeats(rules, fleets));
    remarks.extend(on_openings(rules, openings));
    remarks.retain(|&(chance, _)| chance < BY_CHANCE);
    remarks.sort_by(|a, b| a.0.total_cmp(&b.0));
    remarks.into_iter().take(MAX_REMARKS).map(|(_, words)| words).collect()
}

fn on_places(rules: &Rules, fleets: &[&[Place]]) -> Vec<(f64, String)> {
    let sea = Sea::of(rules.grid());
    let samples = Placer::samples(*rules, SAMPLES);
    // Where the fleet hardly fits, little is the opponent's choice.
    if samples.len() < SAMPLES {
        return Vec::new();
    }
    let samples: Vec<&[Place]> = samples.iter().map(Vec::as_slice).collect();
    let has_aircraft = fleets.iter().copied().flatten().any(|craft| craft.shape.kind.is_aircraft());
    let noun = if has_aircraft { "crafts" } else { "ships" };
    let remark = |&(words, test): &(&str, Test)| {
        let count = |fleets: &[&[Place]]| {
            let verdicts =
                fleets.iter().flat_map(|fleet| fleet.iter().map(|&craft| test(sea, craft, fleet)));
            verdicts.fold((0, 0), |(some, all), is_so| (some + usize::from(is_so), all + 1))
        };
        let ((some, all), (usual, sampled)) = (count(fleets), count(&samples));
        // Crafts touch in pairs, so only half of them count as evidence.
        let pairing = if words.contains("other") { 2 } else { 1 };
        let chance =
            at_least(some / pairing, all / pairing, (usual + 1) as f64 / (sampled + 1) as f64);
        (chance, format!("You put {some} of your last {all} {noun} {words}."))
    };
    SORTS
        .iter()
        .filter_map(|group| group.iter().map(remark).min_by(|a, b| a.0.total_cmp(&b.0)))
        .collect()
}

fn on_repeats(rules: &Rules, fleets: &[&[Place]]) -> Option<(f64, String)> {
    let (latest, games) = (fleets.first()?, fleets.len());
    let kinds = |fleet: &[Place]| fleet.iter().map(|craft| craft.shape.kind).collect::<Vec<_>>();
    let times =
        fleets.iter().filter(|&fleet| fleet == latest && kinds(fleet) == kinds(latest)).count();
    let by_chance = latest.iter().fold(1.0, |chance, _| chance / rules.grid().cell_count() as f64);
    let words = format!("You used the same layout in {times} of your last {games} games.");
    Some((at_least(times - 1, games - 1, by_chance), words))
}

fn on_openings(rules: &Rules, openings: &[Coord]) -> Option<(f64, String)> {
    let (latest, games) = (openings.first()?, openings.len());
    let times = openings.iter().filter(|&cell| cell == latest).count();
    let words =
        format!("You fired first at {} in {times} of your last {games} games.", latest.label());
    // Anyone may favour a handful of cells.
    Some((at_least(times - 1, games - 1, 4.0 / rules.grid().cell_count() as f64), words))
}

/// The chance of `some` successes or more in `all` tries.
fn at_least(some: usize, all: usize, chance: f64) -> f64 {
    let mut chances = vec![0.0; all + 1];
    chances[0] = 1.0;
    for _ in 0..all {
        for count in (0..=all).rev() {
            let fewer = count.checked_sub(1).map_or(0.0, |fewer| chances[fewer]);
            chances[count] = chances[count] * (1.0 - chance) + fewer * chance;
        }
    }
    chances[some..].iter().sum()
}
