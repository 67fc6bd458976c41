//! What has been worked out about one opponent, under one set of rules.

use super::{
    chart::Chart,
    contact::Contacts,
    evasion::Evasion,
    habits::Habits,
    trail::{Trail, exposure},
};
use crate::{
    model::{Placement, Rules, Shot},
    strategy::sea::{Place, Sea},
};

/// What a seat was told of one finished game.
#[derive(Debug, Default)]
pub(crate) struct Lesson {
    pub own_shots: Vec<Shot>,
    pub incoming: Vec<Shot>,
    pub fleet: Vec<Placement>,
}

impl Lesson {
    pub(super) fn places(&self, sea: &Sea) -> Vec<Place> {
        self.fleet.iter().map(|&craft| sea.place(craft)).collect()
    }
}

#[derive(Debug)]
pub(super) struct Memory {
    rules: Rules,
    pub habits: Habits,
    pub contacts: Contacts,
    pub evasion: Evasion,
    own_shots: Trail,
}

impl Memory {
    pub fn new(rules: &Rules, balanced: &Chart) -> Self {
        Self {
            rules: *rules,
            habits: Habits::new(Sea::of(rules.grid()), balanced),
            contacts: Contacts::default(),
            evasion: Evasion::new(rules),
            own_shots: Trail::new(rules),
        }
    }

    pub fn study(&mut self, lesson: &Lesson) {
        let sea = Sea::of(self.rules.grid());
        if !lesson.own_shots.is_empty() {
            self.own_shots.learn(&exposure(&self.rules, &lesson.own_shots));
        }
        if !lesson.fleet.is_empty() {
            let fleet = lesson.places(sea);
            if self.rules.touching() {
                self.contacts.learn(sea, &fleet, &self.habits.weights());
            }
            self.habits.learn(&fleet, &self.own_shots);
        }
        if !lesson.incoming.is_empty() {
            self.evasion.learn(&lesson.incoming);
        }
    }
}
