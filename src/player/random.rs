//! The course's blind player. Its play is fixed for ever, so it shares no code with the strategies.

use super::{Player, PlayerError, Reply, java_random::JavaRandom};
use crate::model::{Coord, CraftKind, Dims, Layout, Orientation, Placement, Rules, View};

const TRIES_PER_CRAFT: usize = 100;
const MAX_ATTEMPTS: usize = 10_000;
/// A lower limit for probing other sizes. What works within it works within [`MAX_ATTEMPTS`].
const PROBING_ATTEMPTS: usize = 200;

pub(super) struct RandomPlayer {
    name: String,
    seed: i64,
    generator: JavaRandom,
}

impl RandomPlayer {
    pub fn new(name: &str, seed: i64) -> Self {
        Self { name: name.to_owned(), seed, generator: JavaRandom::new(seed) }
    }

    fn cell(&mut self, rules: &Rules, margin: u8) -> Coord {
        let mut draw = |side: u8| {
            self.generator.below((side + margin).into()).cast_signed() - i32::from(margin)
        };
        let (x, y) = (draw(rules.width()), draw(rules.height()));
        match rules.dims() {
            Dims::Two => Coord::new(x, y),
            Dims::Three => Coord::new_3d(x, y, draw(rules.size())),
        }
    }

    fn try_craft(&mut self, layout: &mut Layout, kind: CraftKind) -> bool {
        let orientation = Orientation::ALL[self.generator.below(4) as usize];
        (0..TRIES_PER_CRAFT).any(|_| {
            let corner = self.cell(layout.rules(), 5);
            layout.put(Placement::new(kind, orientation, corner)).is_ok()
        })
    }

    /// Places a fleet in `layout`, and returns whether the rules accept it.
    fn try_fleet(&mut self, layout: &mut Layout, attempts: usize) -> bool {
        let rules = *layout.rules();
        (0..attempts).any(|_| {
            layout.clear();
            let mut fleet = rules.fleet().iter();
            fleet.all(|&kind| self.try_craft(layout, kind) || !rules.is_fleet_required())
        })
    }

    fn no_layout(&self, rules: Rules) -> PlayerError {
        let fits_in = |attempts| {
            move |rules| Self::new("", self.seed).try_fleet(&mut Layout::new(rules), attempts)
        };
        let advice =
            match rules.smallest_size_that_fits(fits_in(PROBING_ATTEMPTS), fits_in(MAX_ATTEMPTS)) {
                Some(size) => format!("`--size {size}` works"),
                None => "no size up to 20 works either; try a smaller fleet".to_owned(),
            };
        let spec = self.spec();
        let board = rules.grid();
        PlayerError::other(format!(
            "no layout found: {spec} could not fit the fleet on a {board} board; {advice}"
        ))
    }
}

impl Player for RandomPlayer {
    fn name(&self) -> &str {
        &self.name
    }

    fn kind(&self) -> &str {
        "PlayerRandom"
    }

    fn spec(&self) -> String {
        format!("random:{}", self.seed)
    }

    fn new_game(&mut self, seed: i64) -> Result<(), PlayerError> {
        (self.seed, self.generator) = (seed, JavaRandom::new(seed));
        Ok(())
    }

    fn put_crafts(&mut self, layout: &mut Layout) -> Result<Reply<()>, PlayerError> {
        if self.try_fleet(layout, MAX_ATTEMPTS) {
            Ok(Reply::Move(()))
        } else {
            Err(self.no_layout(*layout.rules()))
        }
    }

    /// Advances the generator past the draws that the player would have made by now.
    fn rejoin(&mut self, view: &View) -> Result<(), PlayerError> {
        self.try_fleet(&mut Layout::new(*view.rules()), MAX_ATTEMPTS);
        for _ in view.shots() {
            self.cell(view.rules(), 0);
        }
        Ok(())
    }

    fn next_shot(&mut self, view: &View) -> Result<Reply<Coord>, PlayerError> {
        Ok(Reply::Move(self.cell(view.rules(), 0)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seed_47_shoots_as_the_course_does() {
        let mut player = RandomPlayer::new("", 47);
        let shots = [(); 5].map(|()| player.cell(&Rules::course(), 0));
        assert_eq!(shots, [(8, 5), (3, 1), (1, 9), (8, 0), (2, 7)].map(|(x, y)| Coord::new(x, y)));
    }

    #[test]
    fn it_offers_the_smallest_size_that_fits() {
        let place = |size| {
            let rules = Rules::russian().with_size(size).unwrap();
            RandomPlayer::new("", 1).put_crafts(&mut Layout::new(rules))
        };
        assert!(place(6).unwrap_err().to_string().ends_with("`--size 7` works"));
        assert!(place(7).is_ok());
    }
}
