//! Opponents that hide in a fixed style, whatever shots are fired at them.

use battleship::{arena::Entrant, *};

use super::{draw, generator, placements};

#[derive(Clone, Debug)]
pub enum Style {
    /// Every ship touches the border.
    Shore,
    /// Every ship lies along the border.
    Rim,
    /// No ship touches the border.
    Inland,
    /// No ship is next to another.
    Apart,
    /// Every ship is next to another.
    Huddled,
    LeftHalf,
    /// It cycles through three uniform layouts, which are drawn again for each series.
    Rotation,
    /// It uses `Rim`, `Inland` and `LeftHalf` in turn, for 34 games each.
    Changing,
    /// It picks `Rim` or `Inland` at random for each game.
    Either,
    Fixed(Layout),
}

impl Style {
    pub fn entrant(self) -> Entrant {
        Entrant::new("hider", move || Hider { style: self.clone(), seeds: Vec::new() })
    }

    /// Returns the layout for the current game. `seeds` has a seed for each game of the series so
    /// far, and the current game's is last.
    pub fn layout(&self, rules: Rules, seeds: &[i64]) -> Layout {
        let game = seeds.len() - 1;
        let seed = match self {
            Self::Fixed(layout) => return layout.clone(),
            Self::Changing => {
                return [Self::Rim, Self::Inland, Self::LeftHalf][game / 34 % 3]
                    .layout(rules, seeds);
            }
            Self::Either => {
                return if seeds[game] % 2 == 0 { Self::Rim } else { Self::Inland }
                    .layout(rules, seeds);
            }
            Self::Rotation => seeds[game % 3],
            _ => seeds[game],
        };
        let allowed =
            |&kind| placements(kind).into_iter().filter(|&ship| self.allows(ship)).collect();
        let choices: Vec<_> = rules.fleet().iter().map(allowed).collect();
        draw(rules, &choices, &mut generator(seed), |ships| match self {
            Self::Apart => !ships.iter().any(|ship| has_neighbour(ship, ships)),
            Self::Huddled => ships.iter().all(|ship| has_neighbour(ship, ships)),
            _ => true,
        })
    }

    fn allows(&self, ship: Placement) -> bool {
        let is_at_edge = |cell: Coord| cell.x() % 9 == 0 || cell.y() % 9 == 0;
        match self {
            Self::Shore => ship.cells().any(is_at_edge),
            Self::Rim => ship.cells().all(is_at_edge),
            Self::Inland => !ship.cells().any(is_at_edge),
            Self::LeftHalf => ship.cells().all(|cell| cell.x() < 5),
            _ => true,
        }
    }
}

fn has_neighbour(ship: &Placement, ships: &[Placement]) -> bool {
    let are_near = |a: Coord, b: Coord| (a.x() - b.x()).abs() < 2 && (a.y() - b.y()).abs() < 2;
    let others = ships.iter().filter(|&other| other != ship);
    others.flat_map(|other| other.cells()).any(|far| ship.cells().any(|own| are_near(own, far)))
}

struct Hider {
    style: Style,
    seeds: Vec<i64>,
}

impl Player for Hider {
    fn name(&self) -> &str {
        "hider"
    }

    fn new_game(&mut self, seed: i64) -> Result<(), PlayerError> {
        self.seeds.push(seed);
        Ok(())
    }

    fn put_crafts(&mut self, layout: &mut Layout) -> Result<Reply<()>, PlayerError> {
        *layout = self.style.layout(*layout.rules(), &self.seeds);
        Ok(Reply::Move(()))
    }

    fn next_shot(&mut self, _: &View) -> Result<Reply<Coord>, PlayerError> {
        Ok(Reply::NoMore)
    }
}
