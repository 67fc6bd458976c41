//! Opponents that learn, each in its own way. All shoot by weighted counts of the possible places.

use battleship::{arena::Entrant, *};
use rand::RngExt;

use super::{Generator, draw, generator, hiders::Style, index, mutated, places};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Learner {
    /// Counts, for each cell, the ships revealed there and the shots that came.
    Counter,
    /// The same, over the last five games or so.
    Forgetful,
    /// Counts for each place of each ship, and hides each where it would have lasted longest.
    Statistician,
    /// Keeps a layout for as long as it wins, and moves a ship after a loss. It shoots as `Counter`.
    Breeder,
    /// Shows a habit for six games, and then takes the opposite. It shoots as `Forgetful`.
    Baiter,
    /// Hides uniformly, and shoots as a `Statistician` who is slow to believe and keeps to a lattice.
    Sceptic,
    /// Mostly takes the style of hiding that has lately won most. It shoots as `Sceptic`.
    Gambler,
}

const STYLES: [Style; 6] =
    [Style::Shore, Style::Rim, Style::Inland, Style::Apart, Style::Huddled, Style::LeftHalf];

impl Learner {
    pub const ALL: [Self; 7] = {
        use Learner::*;
        [Counter, Forgetful, Statistician, Breeder, Baiter, Sceptic, Gambler]
    };

    /// It plays by the classic rules.
    pub fn entrant(self) -> Entrant {
        let berth = |ship: Placement| Berth {
            ship,
            cells: ship.cells().fold(0, |cells, cell| cells | 1 << index(cell)),
            used: 0.0,
            lasted: 0.0,
        };
        let berths =
            Rules::classic().fleet().iter().flat_map(|&kind| places(kind)).map(berth).collect();
        let fresh = Student {
            learner: self,
            berths,
            found: [0.0; 100],
            danger: [0.0; 100],
            seeds: Vec::new(),
            generator: generator(0),
            last: None,
            style: 0,
            form: [0.5; STYLES.len()],
            incoming: Vec::new(),
            hits: 0,
            empty: 0,
        };
        Entrant::new(&format!("{self:?}"), move || fresh.clone())
    }
}

#[derive(Clone)]
struct Berth {
    ship: Placement,
    cells: u128,
    /// How often the opponent's ship was here.
    used: f64,
    /// The shots that one's own would have lasted here, over all games.
    lasted: f64,
}

#[derive(Clone)]
struct Student {
    learner: Learner,
    berths: Vec<Berth>,
    found: [f64; 100],
    danger: [f64; 100],
    seeds: Vec<i64>,
    generator: Generator,
    /// The last layout, and whether it won.
    last: Option<(Layout, bool)>,
    /// The style in use, and each one's fading share of wins.
    style: usize,
    form: [f64; STYLES.len()],
    incoming: Vec<usize>,
    /// This game's open hits, and the cells that hold no ship afloat.
    hits: u128,
    empty: u128,
}

impl Student {
    /// A layout from the `share` of each ship's places that has lasted longest.
    fn lasting(&mut self, rules: Rules, share: f64) -> Layout {
        let best = |&kind: &CraftKind| {
            let mut berths: Vec<_> =
                self.berths.iter().filter(|berth| berth.ship.kind() == kind).collect();
            berths.sort_by(|a, b| b.lasted.total_cmp(&a.lasted));
            berths[..(berths.len() as f64 * share) as usize]
                .iter()
                .map(|berth| berth.ship)
                .collect()
        };
        let choices: Vec<_> = rules.fleet().iter().map(best).collect();
        draw(rules, &choices, &mut self.generator, |_| true)
    }

    fn layout(&mut self, rules: Rules) -> Layout {
        match (self.learner, &self.last) {
            (_, None) | (Learner::Sceptic, _) => self.lasting(rules, 1.0),
            (Learner::Statistician, _) => self.lasting(rules, 0.25),
            (Learner::Breeder, Some((layout, true))) => layout.clone(),
            (Learner::Breeder, Some((layout, false))) => mutated(layout, &mut self.generator),
            (Learner::Baiter, _) => {
                [Style::Rim, Style::Inland][self.seeds.len() / 6 % 2].layout(rules, &self.seeds)
            }
            (Learner::Gambler, _) => {
                let hopes = self.form.map(|form| form + self.generator.random_range(0.0..0.25));
                let by_hope = |&a: &usize, &b: &usize| hopes[a].total_cmp(&hopes[b]);
                self.style = (0..STYLES.len()).max_by(by_hope).expect("some style");
                STYLES[self.style].layout(rules, &self.seeds)
            }
            (Learner::Counter | Learner::Forgetful, _) => {
                let mut layouts = Layouts::new(rules).expect("the fleet fits");
                let danger = |layout: &Layout| {
                    let cells = layout.crafts().iter().flat_map(|ship| ship.cells());
                    cells.map(|cell| self.danger[index(cell)]).sum::<f64>()
                };
                let draws = (0..20).map(|_| layouts.draw(self.generator.random()));
                draws.min_by(|a, b| danger(a).total_cmp(&danger(b))).expect("some layout")
            }
        }
    }

    fn study(&mut self, has_won: bool) {
        let kept =
            if matches!(self.learner, Learner::Forgetful | Learner::Baiter) { 0.8 } else { 1.0 };
        self.found.iter_mut().chain(&mut self.danger).for_each(|count| *count *= kept);
        for (turn, &cell) in self.incoming.iter().enumerate() {
            self.danger[cell] += 1.0 - turn as f64 / 100.0;
        }
        for berth in &mut self.berths {
            let first_hit = self.incoming.iter().position(|cell| berth.cells >> cell & 1 == 1);
            berth.lasted += first_hit.unwrap_or(self.incoming.len() + 10) as f64;
        }
        self.form[self.style] += 0.1 * (f64::from(has_won) - self.form[self.style]);
        self.last.iter_mut().for_each(|(_, won)| *won = has_won);
    }
}

impl Player for Student {
    fn name(&self) -> &str {
        "learner"
    }

    fn learns(&self) -> bool {
        true
    }

    fn new_game(&mut self, seed: i64) -> Result<(), PlayerError> {
        (self.generator, self.incoming, self.hits, self.empty) =
            (generator(seed), Vec::new(), 0, 0);
        self.seeds.push(seed);
        Ok(())
    }

    fn put_crafts(&mut self, layout: &mut Layout) -> Result<Reply<()>, PlayerError> {
        *layout = self.layout(*layout.rules());
        self.last = Some((layout.clone(), false));
        Ok(Reply::Move(()))
    }

    fn next_shot(&mut self, view: &View) -> Result<Reply<Coord>, PlayerError> {
        // What a place counts for before any ship is seen there, and a cell on the lattice.
        let (prior, lattice) = match self.learner {
            Learner::Statistician => (Some(0.5), 1.0),
            Learner::Sceptic | Learner::Gambler => (Some(5.0), 1.3),
            _ => (None, 1.0),
        };
        let spacing = view.afloat().iter().map(|kind| kind.cell_count()).min().unwrap_or(1) as i32;
        let mut odds = [0.0; 100];
        for berth in self.berths.iter().filter(|berth| berth.cells & self.empty == 0) {
            if view.afloat().contains(&berth.ship.kind()) {
                let habit = prior.map_or(1.0, |prior| berth.used + prior);
                let weight = habit * f64::from(40_u32.pow((berth.cells & self.hits).count_ones()));
                berth.ship.cells().for_each(|cell| odds[index(cell)] += weight);
            }
        }
        let appeal = |cell: Coord| {
            let is_on_lattice = self.hits == 0 && (cell.x() + cell.y()) % spacing == 0;
            let habit = if prior.is_some() { 1.0 } else { self.found[index(cell)] + 1.0 };
            let habit = if is_on_lattice { habit * lattice } else { habit };
            (odds[index(cell)] * habit * self.generator.random_range(1.0..1.05), cell)
        };
        let best = view.unseen().map(appeal).max_by(|a, b| a.0.total_cmp(&b.0));
        Ok(best.map_or(Reply::NoMore, |(_, cell)| Reply::Move(cell)))
    }

    fn hear(&mut self, news: News) {
        match news {
            News::Result(shot) => {
                let cell = 1 << index(shot.coord());
                *if shot.result() == ShotResult::Water {
                    &mut self.empty
                } else {
                    &mut self.hits
                } |= cell;
                let is_wreck = |berth: &&Berth| {
                    shot.result() == ShotResult::Sunk(berth.ship.kind())
                        && berth.cells & cell != 0
                        && berth.cells & !self.hits == 0
                };
                let wreck = self.berths.iter().find(is_wreck).map_or(0, |berth| berth.cells);
                (self.hits, self.empty) = (self.hits & !wreck, self.empty | wreck);
            }
            News::Incoming(shot) => self.incoming.push(index(shot.coord())),
            News::Revealed(ship) => {
                ship.cells().for_each(|cell| self.found[index(cell)] += 1.0);
                let is_there = |berth: &&mut Berth| {
                    berth.ship.kind() == ship.kind() && berth.ship.cells().eq(ship.cells())
                };
                self.berths.iter_mut().filter(is_there).for_each(|berth| berth.used += 1.0);
            }
            News::Won | News::Lost => self.study(news == News::Won),
            _ => {}
        }
    }
}
