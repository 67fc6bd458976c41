//! What `admiral` has learnt about one opponent under one set of rules.

use super::{
    contact::Contacts,
    exposure::{MovingAverages, exposure},
    habits::Habits,
    shot_forecast::ShotForecast,
    values::PlacementValues,
};
use crate::{
    model::{Placement, Rules, Shot},
    strategy::geometry::{Geometry, IndexedPlacement},
};

/// What a player was told about one finished game.
#[derive(Debug, Default)]
pub(crate) struct Lesson {
    pub own_shots: Vec<Shot>,
    /// The opponent's shots.
    pub incoming: Vec<Shot>,
    /// The opponent's crafts. It is empty if they were not revealed.
    pub fleet: Vec<Placement>,
}

impl Lesson {
    pub(super) fn placements(&self, geometry: &Geometry) -> Vec<IndexedPlacement> {
        self.fleet.iter().map(|&craft| geometry.indexed(craft)).collect()
    }
}

#[derive(Debug)]
pub(super) struct Memory {
    rules: Rules,
    pub habits: Habits,
    pub contacts: Contacts,
    pub shot_forecast: ShotForecast,
    own_shots: MovingAverages,
}

impl Memory {
    pub fn new(
        rules: &Rules,
        balanced: &PlacementValues,
        natural: Option<&PlacementValues>,
    ) -> Self {
        Self {
            rules: *rules,
            habits: Habits::new(Geometry::of(rules.grid()), balanced, natural),
            contacts: Contacts::default(),
            shot_forecast: ShotForecast::new(rules),
            own_shots: MovingAverages::new(rules),
        }
    }

    pub fn study(&mut self, lesson: &Lesson) {
        let geometry = Geometry::of(self.rules.grid());
        if !lesson.own_shots.is_empty() {
            self.own_shots.learn(&exposure(&self.rules, &lesson.own_shots));
        }
        if !lesson.fleet.is_empty() {
            let layout = lesson.placements(geometry);
            if self.rules.touching() {
                self.contacts.learn(geometry, &layout, &self.habits.weights());
            }
            self.habits.learn(&layout, &self.own_shots);
        }
        if !lesson.incoming.is_empty() {
            self.shot_forecast.learn(&lesson.incoming);
        }
    }
}
