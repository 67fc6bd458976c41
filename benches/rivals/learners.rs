//! Opponents that learn, each in its own way. All of them shoot by weighted counts of the possible
//! placements.

use battleship::{arena::Entrant, *};
use rand::RngExt;

use super::{Generator, draw, generator, hiders::Style, index, mutated, placements};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Learner {
    /// Counts for each cell how often the opponent had a ship there, and how early the opponent
    /// shot there.
    Counter,
    /// Plays like `Counter`, but remembers only about five games.
    Forgetful,
    /// Keeps counts for each placement rather than each cell, and hides each ship where it would
    /// have lasted longest.
    Statistician,
    /// Keeps a layout for as long as it wins, and moves a ship after a loss. It shoots like
    /// `Counter`.
    Breeder,
    /// Shows a habit for six games, and then switches to the opposite one. It shoots like
    /// `Forgetful`.
    Baiter,
    /// Hides uniformly. It shoots like `Statistician`, but needs more evidence and keeps to a
    /// lattice.
    Sceptic,
    /// Usually hides in the style that has won most in recent games. It shoots like `Sceptic`.
    Gambler,
}

const STYLES: [Style; 6] =
    [Style::Shore, Style::Rim, Style::Inland, Style::Apart, Style::Huddled, Style::LeftHalf];

impl Learner {
    pub const ALL: [Self; 7] = {
        use Learner::*;
        [Counter, Forgetful, Statistician, Breeder, Baiter, Sceptic, Gambler]
    };

    /// Makes an entrant, which can play only by the classic rules.
    pub fn entrant(self) -> Entrant {
        let stats = |ship: Placement| PlacementStats {
            ship,
            cells: ship.cells().fold(0, |cells, cell| cells | 1 << index(cell)),
            used: 0.0,
            lasted: 0.0,
        };
        let placement_stats =
            Rules::classic().fleet().iter().flat_map(|&kind| placements(kind)).map(stats).collect();
        let fresh = LearningPlayer {
            learner: self,
            placement_stats,
            found: [0.0; 100],
            danger: [0.0; 100],
            seeds: Vec::new(),
            generator: generator(0),
            last: None,
            style: 0,
            win_rates: [0.5; STYLES.len()],
            incoming: Vec::new(),
            hits: 0,
            empty: 0,
        };
        Entrant::new(&format!("{self:?}"), move || fresh.clone())
    }
}

#[derive(Clone)]
struct PlacementStats {
    ship: Placement,
    cells: u128,
    /// How often the opponent's ship was here.
    used: f64,
    /// The number of shots that the learner's own ship would have survived here, summed over all
    /// games.
    lasted: f64,
}

#[derive(Clone)]
struct LearningPlayer {
    learner: Learner,
    placement_stats: Vec<PlacementStats>,
    found: [f64; 100],
    danger: [f64; 100],
    seeds: Vec<i64>,
    generator: Generator,
    /// The last layout, and whether it won.
    last: Option<(Layout, bool)>,
    /// The index of the style in use.
    style: usize,
    /// A moving average of each style's share of wins.
    win_rates: [f64; STYLES.len()],
    incoming: Vec<usize>,
    /// The hits of this game that are not known to belong to a sunk ship, as a bit set.
    hits: u128,
    /// The cells known to hold no ship afloat, as a bit set.
    empty: u128,
}

impl LearningPlayer {
    /// Draws a layout from the placements that would have lasted longest. `share` is the fraction
    /// of each ship's placements to choose from.
    fn long_lasting_layout(&mut self, rules: Rules, share: f64) -> Layout {
        let best = |&kind: &CraftKind| {
            let mut placement_stats: Vec<_> =
                self.placement_stats.iter().filter(|stats| stats.ship.kind() == kind).collect();
            placement_stats.sort_by(|a, b| b.lasted.total_cmp(&a.lasted));
            placement_stats[..(placement_stats.len() as f64 * share) as usize]
                .iter()
                .map(|stats| stats.ship)
                .collect()
        };
        let choices: Vec<_> = rules.fleet().iter().map(best).collect();
        draw(rules, &choices, &mut self.generator, |_| true)
    }

    fn layout(&mut self, rules: Rules) -> Layout {
        match (self.learner, &self.last) {
            (_, None) | (Learner::Sceptic, _) => self.long_lasting_layout(rules, 1.0),
            (Learner::Statistician, _) => self.long_lasting_layout(rules, 0.25),
            (Learner::Breeder, Some((layout, true))) => layout.clone(),
            (Learner::Breeder, Some((layout, false))) => mutated(layout, &mut self.generator),
            (Learner::Baiter, _) => {
                [Style::Rim, Style::Inland][self.seeds.len() / 6 % 2].layout(rules, &self.seeds)
            }
            (Learner::Gambler, _) => {
                let noisy_rates =
                    self.win_rates.map(|rate| rate + self.generator.random_range(0.0..0.25));
                let by_rate = |&a: &usize, &b: &usize| noisy_rates[a].total_cmp(&noisy_rates[b]);
                self.style = (0..STYLES.len()).max_by(by_rate).expect("some style");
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
        let decay =
            if matches!(self.learner, Learner::Forgetful | Learner::Baiter) { 0.8 } else { 1.0 };
        self.found.iter_mut().chain(&mut self.danger).for_each(|count| *count *= decay);
        for (turn, &cell) in self.incoming.iter().enumerate() {
            self.danger[cell] += 1.0 - turn as f64 / 100.0;
        }
        for stats in &mut self.placement_stats {
            let first_hit = self.incoming.iter().position(|cell| stats.cells >> cell & 1 == 1);
            stats.lasted += first_hit.unwrap_or(self.incoming.len() + 10) as f64;
        }
        self.win_rates[self.style] += 0.1 * (f64::from(has_won) - self.win_rates[self.style]);
        self.last.iter_mut().for_each(|(_, won)| *won = has_won);
    }
}

impl Player for LearningPlayer {
    fn name(&self) -> &str {
        "learner"
    }

    fn learns(&self) -> bool {
        true
    }

    fn new_game(&mut self, seed: i64) -> Result<(), PlayerError> {
        self.generator = generator(seed);
        self.incoming.clear();
        (self.hits, self.empty) = (0, 0);
        self.seeds.push(seed);
        Ok(())
    }

    fn put_crafts(&mut self, layout: &mut Layout) -> Result<Reply<()>, PlayerError> {
        *layout = self.layout(*layout.rules());
        self.last = Some((layout.clone(), false));
        Ok(Reply::Move(()))
    }

    fn next_shot(&mut self, view: &View) -> Result<Reply<Coord>, PlayerError> {
        // `prior` is a placement's count before any ship has been seen there. `lattice` is the
        // factor for a cell on the lattice.
        let (prior, lattice) = match self.learner {
            Learner::Statistician => (Some(0.5), 1.0),
            Learner::Sceptic | Learner::Gambler => (Some(5.0), 1.3),
            _ => (None, 1.0),
        };
        let spacing = view.afloat().iter().map(|kind| kind.cell_count()).min().unwrap_or(1) as i32;
        let mut odds = [0.0; 100];
        for stats in self.placement_stats.iter().filter(|stats| stats.cells & self.empty == 0) {
            if view.afloat().contains(&stats.ship.kind()) {
                let habit = prior.map_or(1.0, |prior| stats.used + prior);
                let weight = habit * f64::from(40_u32.pow((stats.cells & self.hits).count_ones()));
                stats.ship.cells().for_each(|cell| odds[index(cell)] += weight);
            }
        }
        let score = |cell: Coord| {
            let is_on_lattice = self.hits == 0 && (cell.x() + cell.y()) % spacing == 0;
            let habit = if prior.is_some() { 1.0 } else { self.found[index(cell)] + 1.0 };
            let habit = if is_on_lattice { habit * lattice } else { habit };
            (odds[index(cell)] * habit * self.generator.random_range(1.0..1.05), cell)
        };
        let best = view.unseen().map(score).max_by(|a, b| a.0.total_cmp(&b.0));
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
                let is_wreck = |stats: &&PlacementStats| {
                    shot.result() == ShotResult::Sunk(stats.ship.kind())
                        && stats.cells & cell != 0
                        && stats.cells & !self.hits == 0
                };
                let wreck =
                    self.placement_stats.iter().find(is_wreck).map_or(0, |stats| stats.cells);
                (self.hits, self.empty) = (self.hits & !wreck, self.empty | wreck);
            }
            News::Incoming(shot) => self.incoming.push(index(shot.coord())),
            News::Revealed(ship) => {
                ship.cells().for_each(|cell| self.found[index(cell)] += 1.0);
                let is_there = |stats: &&mut PlacementStats| {
                    stats.ship.kind() == ship.kind() && stats.ship.cells().eq(ship.cells())
                };
                self.placement_stats
                    .iter_mut()
                    .filter(is_there)
                    .for_each(|stats| stats.used += 1.0);
            }
            News::Won | News::Lost => self.study(news == News::Won),
            _ => {}
        }
    }
}
