//! A rival for salvos. It hides uniformly, and fires at the cells of highest density.

use battleship::*;

/// A placement counts this many times more for each hit that it covers.
const GAIN_PER_HIT: f64 = 30.0;

#[derive(Default)]
pub struct Likeliest {
    seed: i64,
}

impl Player for Likeliest {
    fn name(&self) -> &str {
        "likeliest"
    }

    fn new_game(&mut self, seed: i64) -> Result<(), PlayerError> {
        self.seed = seed;
        Ok(())
    }

    fn put_crafts(&mut self, layout: &mut Layout) -> Result<Reply<()>, PlayerError> {
        *layout = Layouts::new(*layout.rules()).map_err(PlayerError::other)?.draw(self.seed);
        Ok(Reply::Move(()))
    }

    fn next_shot(&mut self, view: &View) -> Result<Reply<Coord>, PlayerError> {
        let index = |cell: Coord| (cell.y() * 10 + cell.x()) as usize;
        let mut density = [0.0; 100];
        for (&kind, start) in
            view.afloat().iter().flat_map(|kind| view.rules().cells().map(move |cell| (kind, cell)))
        {
            for to in [Orientation::North, Orientation::East] {
                let ship = Placement::from_top_left(kind, to, start);
                let weight = ship.cells().map(|cell| match view.mark(cell) {
                    Some(Mark::Unseen) => 1.0,
                    Some(Mark::Hit) => GAIN_PER_HIT,
                    _ => 0.0,
                });
                let weight: f64 = weight.product();
                ship.cells()
                    .filter(|_| weight > 0.0)
                    .for_each(|cell| density[index(cell)] += weight);
            }
        }
        let open = view.unseen().filter(|cell| !view.called().contains(cell));
        let best = open.max_by(|&a, &b| density[index(a)].total_cmp(&density[index(b)]));
        Ok(Reply::Move(best.unwrap_or(Coord::new(0, 0))))
    }
}
