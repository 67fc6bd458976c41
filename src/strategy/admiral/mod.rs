//! The player that is hard to exploit, and that learns its opponent's habits.
//!
//! Unlike the other strategies, its choices also depend on the earlier games that it was taught.
//!
//! | Word | Meaning |
//! |---|---|
//! | weight | How likely a placement is. A weight of 1 is the average for its kind. |
//! | balanced weights | Weights trained so that no placement is safer from `admiral` than another. |
//! | natural weights | On a crowded board, how often each placement occurs among all layouts. |
//! | exposure | How early one side's shots would have hit a craft in a given placement. |

mod balance;
mod belief;
mod contact;
mod enclosure;
mod exposure;
mod features;
mod habits;
mod hiding;
mod memory;
mod past_layouts;
mod remarks;
mod search;
mod shot_forecast;
mod table;
mod trained;
mod training;
mod values;

pub(crate) use memory::Lesson;
pub use training::train_admiral;

use super::{NoLayout, Shooter, generator, geometry::Geometry};
use crate::model::{Coord, Layout, Rules, Turns, View};
use memory::Memory;
use past_layouts::PastLayouts;
use remarks::MAX_GAMES_REMARKED;
use search::{Prior, Search};
use table::WeightTable;
use values::{KindValues, PlacementValues};

/// These give hiding and shooting separate random numbers, so that the shots reveal nothing about
/// the layout.
const HIDING: i64 = -1;
const SHOOTING: i64 = -2;

/// Plays any number of games against one opponent under one set of rules.
pub(crate) struct Admiral {
    rules: Rules,
    table: WeightTable,
    balanced: PlacementValues,
    /// It is `None` unless the board is crowded.
    natural: Option<PlacementValues>,
    past_layouts: PastLayouts,
    /// The opponent's first shot in each recent game, newest first.
    openings: Vec<Coord>,
    /// This is `None` until the first lesson has been studied.
    memory: Option<Memory>,
    /// The latest lesson is studied only when the next game starts, because most matches have no
    /// next game.
    pending_lesson: Option<Lesson>,
    /// The count is mixed into every seed, so that a rematch with the same seed is a different
    /// game.
    lesson_count: i64,
    search: Option<Shooter<Search>>,
}

impl Admiral {
    pub fn new(rules: &Rules) -> Self {
        Self::with_table(*balance::table_for(rules), rules)
    }

    fn with_table(table: WeightTable, rules: &Rules) -> Self {
        let natural = balance::natural_weights(rules);
        let balanced = natural
            .as_ref()
            .map_or_else(|| balance::weights(&table, rules), balance::weights_when_crowded);
        Self {
            rules: *rules,
            table,
            balanced,
            natural,
            past_layouts: PastLayouts::default(),
            openings: Vec::new(),
            memory: None,
            pending_lesson: None,
            lesson_count: 0,
            search: None,
        }
    }

    /// Whether the lessons learnt so far also apply under `rules`.
    pub fn suits(&self, rules: &Rules) -> bool {
        let relevant = |rules: &Rules| (rules.grid(), rules.touching(), rules.sorted_fleet());
        relevant(&self.rules) == relevant(rules)
    }

    /// Places the crafts that `layout` lacks.
    pub fn hide(&mut self, layout: &mut Layout, seed: i64) -> Result<(), NoLayout> {
        self.study();
        let mut weights = match &self.natural {
            // On a crowded board, the placements that uniform layouts seldom have are found last.
            Some(natural) => natural.clone().map(f32::recip),
            // Most opponents search the middle sooner than `admiral` does, so it hides a little further
            // towards the edge than the balanced weights say.
            None if layout.rules().turns() != Turns::Salvo => {
                self.balanced.clone().map(|weight| weight * weight.sqrt())
            }
            // A craft that is found early costs a shot in every later salvo, so it goes further still.
            None => self.balanced.clone().map(|weight| weight * weight),
        };
        self.memory.iter().for_each(|memory| memory.shot_forecast.adjust_hiding(&mut weights));
        hiding::hide(layout, &weights, &mut generator(&[seed, HIDING, self.lesson_count]))
    }

    /// Chooses an unseen cell to shoot, or returns `None` if there is none. `view` must continue
    /// the view of the previous call, unless [`Admiral::end_game`] was called in between.
    pub fn aim(&mut self, view: &View, seed: i64) -> Option<Coord> {
        if self.search.is_none() {
            self.study();
            let generator = generator(&[seed, SHOOTING, self.lesson_count]);
            self.search = Some(Shooter::new(Search::new(view, self.prior(view), generator)));
        }
        self.search.as_mut()?.aim(view)
    }

    pub fn end_game(&mut self) {
        self.search = None;
    }

    pub fn learn(&mut self, lesson: Lesson) {
        self.study();
        if !lesson.fleet.is_empty() {
            self.past_layouts.learn(lesson.placements(Geometry::of(self.rules.grid())));
        }
        self.openings.splice(..0, lesson.incoming.first().map(|shot| shot.coord()));
        self.openings.truncate(MAX_GAMES_REMARKED);
        self.pending_lesson = Some(lesson);
        self.lesson_count += 1;
    }

    /// Returns up to three sentences about the opponent's habits.
    pub fn remarks(&self) -> Vec<String> {
        let layouts: Vec<_> = self.past_layouts.layouts().take(MAX_GAMES_REMARKED).collect();
        remarks::remarks(&self.rules, &layouts, &self.openings)
    }

    fn study(&mut self) {
        if let Some(lesson) = self.pending_lesson.take() {
            self.memory
                .get_or_insert_with(|| {
                    Memory::new(&self.rules, &self.balanced, self.natural.as_ref())
                })
                .study(&lesson);
        }
    }

    fn prior(&self, view: &View) -> Prior {
        let geometry = Geometry::of(self.rules.grid());
        let memory = self.memory.as_ref();
        let learnt = memory.map(|memory| memory.habits.weights());
        let weights = learnt.as_ref().unwrap_or(&self.balanced);
        // If the rules require no particular fleet, the opponent may have placed kinds that have no
        // weights yet.
        let kind_values = |kind| {
            let from_table = || {
                KindValues::new(geometry, kind, |placement| {
                    balance::weight(&self.table, geometry, placement)
                })
            };
            weights.of_kind(kind).cloned().unwrap_or_else(from_table)
        };
        // A count of whole layouts already allows for the crowding, so it needs only the rest.
        let preferences = self.natural.as_ref().map(|natural| {
            let mut preferences = weights.clone();
            preferences.combine(natural, |weight, natural| weight / natural);
            preferences
        });
        Prior {
            preferences,
            by_kind: view
                .fleet()
                .chunk_by(PartialEq::eq)
                .map(|kinds| kind_values(kinds[0]))
                .collect(),
            contact: memory.map_or([1.0; 3], |memory| memory.contacts.odds()),
            matching_layouts: self.past_layouts.matching_layouts(),
            randomness: memory.map_or(1.0, |memory| memory.habits.randomness()),
        }
    }
}

#[cfg(test)]
mod tests;
