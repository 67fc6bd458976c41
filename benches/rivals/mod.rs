//! Opponents to measure `admiral` against. None of them shares code with it.

pub mod hiders;
pub mod learners;
pub mod worst;

use battleship::{Coord, CraftKind, Layout, Orientation, Placement, Rules};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus as Generator, seq::IndexedRandom};

fn generator(seed: i64) -> Generator {
    Generator::seed_from_u64(seed.cast_unsigned())
}

/// The number of a cell on a 10×10 board.
fn index(cell: Coord) -> usize {
    (cell.y() * 10 + cell.x()) as usize
}

/// Every place of a ship on a 10×10 board.
fn places(kind: CraftKind) -> Vec<Placement> {
    let rules = Rules::classic();
    let facings = |cell| {
        [Orientation::North, Orientation::East].map(|to| Placement::from_top_left(kind, to, cell))
    };
    let is_on_board = |ship: &Placement| ship.cells().all(|cell| rules.contains(cell));
    rules.cells().flat_map(facings).filter(is_on_board).collect()
}

/// A layout with a ship from each list, and for which `is_wanted` holds; all such are equally likely.
fn draw(
    rules: Rules,
    choices: &[Vec<Placement>],
    generator: &mut Generator,
    is_wanted: impl Fn(&[Placement]) -> bool,
) -> Layout {
    let mut layout = Layout::new(rules);
    loop {
        layout.clear();
        let mut ships = choices.iter().map(|list| *list.choose(generator).expect("some place"));
        if ships.all(|ship| layout.put(ship).is_ok()) && is_wanted(layout.crafts()) {
            return layout;
        }
    }
}

/// `layout` with one ship moved, anywhere.
fn mutated(layout: &Layout, generator: &mut Generator) -> Layout {
    let moved = layout.crafts().choose(generator).expect("a fleet");
    let choices = |ship: &Placement| if ship == moved { places(ship.kind()) } else { vec![*ship] };
    let choices: Vec<_> = layout.crafts().iter().map(choices).collect();
    draw(*layout.rules(), &choices, generator, |ships| !ships.contains(moved))
}
