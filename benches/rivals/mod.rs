//! Opponents to measure `admiral` against. None of them shares code with it.

pub mod hiders;
pub mod learners;
pub mod worst;

use battleship::{Coord, CraftKind, Layout, Orientation, Placement, Rules};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus as Generator, seq::IndexedRandom};

fn generator(seed: i64) -> Generator {
    Generator::seed_from_u64(seed.cast_unsigned())
}

/// Returns the index of a cell on a 10×10 board.
fn index(cell: Coord) -> usize {
    (cell.y() * 10 + cell.x()) as usize
}

/// Lists every placement of a ship on a 10×10 board.
fn placements(kind: CraftKind) -> Vec<Placement> {
    let rules = Rules::classic();
    let orientations = |cell| {
        [Orientation::North, Orientation::East].map(|to| Placement::from_top_left(kind, to, cell))
    };
    let is_on_board = |ship: &Placement| ship.cells().all(|cell| rules.contains(cell));
    rules.cells().flat_map(orientations).filter(is_on_board).collect()
}

/// Draws a layout with one ship from each list in `choices`. Every layout that `is_wanted` accepts
/// is equally likely.
fn draw(
    rules: Rules,
    choices: &[Vec<Placement>],
    generator: &mut Generator,
    is_wanted: impl Fn(&[Placement]) -> bool,
) -> Layout {
    let mut layout = Layout::new(rules);
    loop {
        layout.clear();
        let mut ships = choices.iter().map(|list| *list.choose(generator).expect("some placement"));
        if ships.all(|ship| layout.put(ship).is_ok()) && is_wanted(layout.crafts()) {
            return layout;
        }
    }
}

/// Returns `layout` with one random ship moved to a random placement.
fn mutated(layout: &Layout, generator: &mut Generator) -> Layout {
    let moved = layout.crafts().choose(generator).expect("a fleet");
    let choices =
        |ship: &Placement| if ship == moved { placements(ship.kind()) } else { vec![*ship] };
    let choices: Vec<_> = layout.crafts().iter().map(choices).collect();
    draw(*layout.rules(), &choices, generator, |ships| !ships.contains(moved))
}
