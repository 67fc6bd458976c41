//! The player that leaves little to exploit, and learns its opponent.
//!
//! Unlike the other strategies, its choices also depend on the earlier games that it was taught.
//!
//! | Word | Meaning |
//! |---|---|
//! | chart | A number for each place of each kind; a *sheet* is one kind's part. |
//! | weight | How likely a craft is to be in a place, as a multiple of even odds. |
//! | balanced | Of weights: such that no place is safer than another. |
//! | exposure | How soon a side's shots would have found a craft in a place. |
//! | theory | One guess at what an opponent goes by in hiding. |
//! | suspect | A whole fleet from an earlier game that fits this game's answers so far. |

mod balance;
mod belief;
mod chart;
mod contact;
mod evasion;
mod habits;
mod hiding;
mod memory;
mod recall;
mod remarks;
mod search;
mod shelter;
mod table;
mod trail;
mod trained;
mod traits;

pub(crate) use memory::Lesson;
pub(crate) use table::Balance;

use super::{NoLayout, generator, sea::Sea};
use crate::model::{Coord, Layout, Rules, View};
use chart::{Chart, Sheet};
use memory::Memory;
use recall::Recall;
use remarks::GAMES_TOLD_OF;
use search::{Outlook, Search};

/// Keep the draws for hiding apart from those for shooting, which the opponent can watch.
const HIDING: i64 = -1;
const SHOOTING: i64 = -2;

/// One mind, for any number of games against one opponent under one set of rules.
pub(crate) struct Admiral {
    rules: Rules,
    table: Balance,
    balanced: Chart,
    recall: Recall,
    /// The opponent's first shot in each of its last games, the newest first.
    openings: Vec<Coord>,
    /// Made by the first lesson that is studied.
    memory: Option<Memory>,
    /// The last lesson waits until it is needed, since most matches have no next.
    unstudied: Option<Lesson>,
    /// It goes into every draw, so that a rematch on the same seed is a new game.
    lessons: i64,
    search: Option<Search>,
}

impl Admiral {
    pub fn new(rules: &Rules) -> Self {
        Self::balanced_by(*balance::table_for(rules), rules)
    }

    pub fn balanced_by(table: Balance, rules: &Rules) -> Self {
        let balanced = balance::chart(&table, rules);
        Self {
            rules: *rules,
            table,
            balanced,
            recall: Recall::default(),
            openings: Vec::new(),
            memory: None,
            unstudied: None,
            lessons: 0,
            search: None,
        }
    }

    /// Whether what it learns holds under `rules` too.
    pub fn suits(&self, rules: &Rules) -> bool {
        let essence = |rules: &Rules| (rules.grid(), rules.touching(), rules.sorted_fleet());
        essence(&self.rules) == essence(rules)
    }

    /// Places the crafts that `layout` lacks.
    pub fn hide(&mut self, layout: &mut Layout, seed: i64) -> Result<(), NoLayout> {
        self.study();
        let mut weights = self.balanced.clone();
        // Most searches favour the middle more than ours does, so it pays to lean a little further.
        weights.combine(&self.balanced, |weight, _| weight * weight.sqrt());
        self.memory.iter().for_each(|memory| memory.evasion.tilt(&mut weights));
        hiding::hide(layout, &weights, &mut generator(&[seed, HIDING, self.lessons]))
    }

    /// An unseen cell, if there is one. `view` must go on from the last, until [`Admiral::end_game`].
    pub fn aim(&mut self, view: &View, seed: i64) -> Option<Coord> {
        if self.search.is_none() {
            self.study();
            let generator = generator(&[seed, SHOOTING, self.lessons]);
            self.search = Some(Search::new(view, self.outlook(view), generator));
        }
        self.search.as_mut()?.aim(view)
    }

    pub fn end_game(&mut self) {
        self.search = None;
    }

    pub fn learn(&mut self, lesson: Lesson) {
        self.study();
        if !lesson.fleet.is_empty() {
            self.recall.learn(lesson.places(Sea::of(self.rules.grid())));
        }
        self.openings.splice(..0, lesson.incoming.first().map(|shot| shot.coord()));
        self.openings.truncate(GAMES_TOLD_OF);
        (self.unstudied, self.lessons) = (Some(lesson), self.lessons + 1);
    }

    /// Up to three true sentences about the opponent.
    pub fn remarks(&self) -> Vec<String> {
        let fleets: Vec<_> = self.recall.fleets().take(GAMES_TOLD_OF).collect();
        remarks::remarks(&self.rules, &fleets, &self.openings)
    }

    fn study(&mut self) {
        if let Some(lesson) = self.unstudied.take() {
            self.memory
                .get_or_insert_with(|| Memory::new(&self.rules, &self.balanced))
                .study(&lesson);
        }
    }

    fn outlook(&self, view: &View) -> Outlook {
        let (sea, memory) = (Sea::of(self.rules.grid()), self.memory.as_ref());
        let learnt = memory.map(|memory| memory.habits.weights());
        let weights = learnt.as_ref().unwrap_or(&self.balanced);
        // Where no fleet is required, the opponent may have placed any kinds.
        let sheet = |kind| {
            let unforeseen =
                || Sheet::new(sea, kind, |place| balance::weight(&self.table, sea, place));
            weights.sheet(kind).cloned().unwrap_or_else(unforeseen)
        };
        Outlook {
            sheets: view.fleet().chunk_by(PartialEq::eq).map(|kinds| sheet(kinds[0])).collect(),
            contact: memory.map_or([1.0; 3], |memory| memory.contacts.odds()),
            suspects: self.recall.suspects(),
            wariness: memory.map_or(1.0, |memory| memory.habits.wariness()),
        }
    }

    /// For each craft of `layout`, where its weight stands in a table.
    #[allow(dead_code, reason = "it is for the training program")]
    pub fn entries(layout: &Layout) -> impl Iterator<Item = [usize; 3]> {
        let sea = Sea::of(layout.rules().grid());
        layout.crafts().iter().map(move |&craft| balance::entry(sea, sea.place(craft)))
    }
}

#[cfg(test)]
mod tests;
