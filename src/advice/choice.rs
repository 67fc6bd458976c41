//! Chooses the shots to advise, and puts the reason into words.

use super::Letters;
use crate::{
    model::{
        Coord, Mark, View,
        words::{counted, joined},
    },
    player::{Level, Reply},
    review::percent,
    strategy::{Expert, Motive, Odds, Strategy},
};

/// Advice must be the same each time, so the players always get this seed.
const SEED: i64 = 0;
/// `random` shoots blind, so it may be asked this many times for each cell before it picks a new one.
const TRIES_PER_CELL: usize = 20;
/// `expert` is told only the likeliest wrecks. If they are in doubt, its shot must have this share of the
/// best chance.
const MIN_SHARE_IN_DOUBT: f64 = 0.6;

/// What to advise on.
pub(crate) struct Question<'a> {
    pub view: &'a View,
    pub odds: &'a Odds,
    pub level: Level,
    pub shot_count: usize,
    pub letters: Letters,
    /// Whether `view` is only the likeliest reading of the answers.
    pub is_in_doubt: bool,
}

/// The shots to fire, and one sentence on why.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Choice {
    pub shots: Vec<Coord>,
    pub reason: String,
}

impl Question<'_> {
    pub fn answer(&self) -> Choice {
        let Some(likeliest) = self.likeliest_besides(self.view.called()) else {
            let reason = match self.view.called() {
                [] => "Every craft is sunk.",
                _ => "The marked cells are all that could hit.",
            };
            return Choice { shots: Vec::new(), reason: reason.to_owned() };
        };
        if self.level == Level::Expert && self.shot_count == 1 && self.view.called().is_empty() {
            let choice = Expert::new(self.view, SEED).choose(self.view);
            let (cell, motive) = (choice.filter(|&(cell, _)| self.is_sound(cell, likeliest)))
                .unwrap_or((likeliest, Motive::Likeliest));
            return Choice { shots: vec![cell], reason: self.reason(cell, motive, likeliest) };
        }
        let shots = self.salvo();
        let reason = match shots[..] {
            [cell] if !self.view.called().is_empty() => {
                format!("{} is the best cell if the marked ones miss.", self.with_chance(cell))
            }
            [cell] if self.chance(cell) >= self.chance(likeliest) => {
                self.reason(cell, Motive::Likeliest, likeliest)
            }
            [cell] => format!(
                "{} is the choice of `{}`, though {} is likelier.",
                self.with_chance(cell),
                self.level,
                self.with_chance(likeliest)
            ),
            _ => format!(
                "This salvo expects {:.1} hits, and each shot adds most to those before it.",
                shots.iter().map(|&cell| self.chance(cell)).sum::<f64>()
            ),
        };
        Choice { shots, reason }
    }

    fn chance(&self, cell: Coord) -> f64 {
        self.odds.chance(cell).unwrap_or(0.0)
    }

    fn with_chance(&self, cell: Coord) -> String {
        format!("{} ({})", self.letters.label(cell), percent(self.chance(cell)))
    }

    fn likeliest_besides(&self, called: &[Coord]) -> Option<Coord> {
        let cells = self.view.rules().cells().zip(self.view.marks());
        let open = cells.filter(|&(cell, &mark)| {
            mark == Mark::Unseen && self.chance(cell) > 0.0 && !called.contains(&cell)
        });
        open.map(|(cell, _)| cell)
            .reduce(|a, b| if self.chance(b) > self.chance(a) { b } else { a })
    }

    /// Whether the odds bear out a strong player's shot.
    fn is_sound(&self, cell: Coord, likeliest: Coord) -> bool {
        let least =
            if self.is_in_doubt { MIN_SHARE_IN_DOUBT * self.chance(likeliest) } else { 0.0 };
        self.chance(cell) > least
    }

    /// Asks the player for each shot in turn. It gives fewer only if too few cells are unseen.
    fn salvo(&self) -> Vec<Coord> {
        let mut player = self.level.create("", SEED);
        let mut view = self.view.clone();
        for _ in 0..self.shot_count {
            let Some(spare) = view.unseen().next() else { break };
            let is_new = |cell: &Coord| {
                view.mark(*cell) == Some(Mark::Unseen) && !view.called().contains(cell)
            };
            let chosen = std::iter::from_fn(|| match player.next_shot(&view) {
                Ok(Reply::Move(cell)) => Some(cell),
                _ => None,
            });
            let tries =
                if self.level == Level::Random { TRIES_PER_CELL * view.marks().len() } else { 1 };
            let is_weak = matches!(self.level, Level::Random | Level::Hunt);
            let chosen =
                chosen.take(tries).find(is_new).filter(|&cell| is_weak || self.chance(cell) > 0.0);
            view.call(chosen.or_else(|| self.likeliest_besides(view.called())).unwrap_or(spare));
        }
        view.called()[self.view.called().len()..].to_vec()
    }

    fn reason(&self, cell: Coord, motive: Motive, likeliest: Coord) -> String {
        let name = self.letters.label(cell);
        let chance = percent(self.chance(cell));
        if self.chance(cell) == 1.0 {
            return format!("{name} is a certain hit.");
        } else if chance == percent(self.chance(likeliest)) {
            return match motive {
                Motive::Targeting | Motive::Finishing => format!(
                    "No cell is likelier than {name} ({chance}) to hit the damaged craft again."
                ),
                _ => format!("No cell is likelier than {name} ({chance}) to hold a craft."),
            };
        }
        let smallest = self.view.afloat().iter().min_by_key(|kind| kind.cell_count());
        let merit = match motive {
            Motive::Targeting => "a miss there also helps to find the other crafts".to_owned(),
            Motive::Lookahead(layouts) => {
                format!("it leads to fewer misses over the {} left", counted(layouts, "layout"))
            }
            Motive::Plan => "it starts the quickest search that was found for the rest".to_owned(),
            Motive::Finishing | Motive::Enclosed => {
                "a later sinking is less likely to rule it out for free".to_owned()
            }
            Motive::Lattice | Motive::Likeliest => {
                format!("it suits a search that the {} cannot slip through", joined(smallest, ""))
            }
        };
        format!(
            "{name} ({chance}) beats the likelier {}, since {merit}.",
            self.with_chance(likeliest)
        )
    }
}
