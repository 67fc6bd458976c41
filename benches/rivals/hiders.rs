//! Ways of hiding that take no notice of the shots.

use battleship::{arena::Entrant, *};

use super::{draw, generator, places};

#[derive(Clone, Debug)]
pub enum Style {
    /// Every ship touches the border.
    Shore,
    /// Every ship lies along the border.
    Rim,
    Inland,
    Apart,
    /// Every ship is next to another.
    Huddled,
    LeftHalf,
    /// Three uniform layouts in turn, drawn anew for each series.
    Rotation,
    /// The rim, inland and the left half, for 34 games each.
    Changing,
    /// The rim or inland, by the toss of a coin.
    Either,
    Fixed(Layout),
}

impl Style {
    pub fn entrant(self) -> Entrant {
        Entrant::new("hider", move || Hider { style: self.clone(), seeds: Vec::new() })
    }

    /// The layout for the last of `seeds`, which has one for each game of the series so far.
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
        let allowed = |&kind| places(kind).into_iter().filter(|&ship| self.allows(ship)).collect();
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
