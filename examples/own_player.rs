//! A player of your own, measured against `density`: `cargo run --release --example own_player`

use battleship::{
    Coord, Layout, Layouts, Mark, Player, PlayerError, Reply, Rules, View,
    arena::{Arena, Entrant, Sim, Tournament},
};

/// Shoots beside its hits, and otherwise on the dark squares of a chequerboard.
#[derive(Default)]
struct Chequers {
    seed: i64,
}

impl Player for Chequers {
    fn name(&self) -> &str {
        "chequers"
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
        let promise = |cell: &Coord| {
            let beside = [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(dx, dy)| cell.offset(dx, dy));
            let is_beside_a_hit = beside.iter().any(|&near| view.mark(near) == Some(Mark::Hit));
            (is_beside_a_hit, (cell.x() + cell.y()) % 2 == 0)
        };
        Ok(view.unseen().max_by_key(promise).map_or(Reply::NoMore, Reply::Move))
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (rules, arena) = (Rules::course(), Arena::new(1));
    let entrants =
        [Entrant::new("chequers", Chequers::default), Entrant::from_spec(&"density".parse()?)?];

    let results = Sim::new(rules)?.with_games(2000).run(&arena, &entrants)?;
    for (entrant, result) in entrants.iter().zip(results) {
        let (mean, error) = result.mean().zip(result.standard_error()).ok_or("it only forfeits")?;
        println!("{} clears a board in {mean:.1} ± {error:.1} shots", entrant.name());
    }

    let (wins, losses) =
        Tournament::new(rules)?.with_games(1000).run(&arena, &entrants)?.won_and_lost(0);
    println!("In matches, chequers wins {wins} and loses {losses}");
    Ok(())
}
