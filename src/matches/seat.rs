//! Who sits on one side of a match.

use serde::{Deserialize, Serialize};

use super::{Computer, fingerprint};
use crate::model::{BySide, Contestant, Side};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Seat {
    pub name: String,
    pub occupant: Occupant,
    /// How many of a person's moves have been accepted.
    pub moves: usize,
    /// The earlier matches that it has won against this opponent.
    pub wins: u32,
    pub is_online: bool,
    pub offers_rematch: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub declines_rematch: bool,
    /// The seat's key, where it is needed to seal the fleet. It is never stored.
    #[serde(skip)]
    pub(super) key: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Occupant {
    #[default]
    Nobody,
    /// Whoever has the key with this fingerprint may play the seat.
    Person {
        fingerprint: String,
    },
    Computer(Computer),
}

impl Seat {
    pub(super) fn vacant() -> Self {
        Self { name: "Player 2".to_owned(), ..Self::default() }
    }

    pub(super) fn of_person(side: Side, name: Option<String>, key: &str) -> Self {
        Self {
            name: name.unwrap_or_else(|| format!("Player {}", side.number())),
            occupant: Occupant::Person { fingerprint: fingerprint(key) },
            is_online: true,
            ..Self::default()
        }
    }

    /// The two seats of a person who has `key`, and a computer.
    pub fn against_computer(key: &str, computer: Computer) -> BySide<Self> {
        let seat =
            |name: &str, occupant| Self { name: name.to_owned(), occupant, ..Self::default() };
        BySide([
            seat("Player", Occupant::Person { fingerprint: fingerprint(key) }),
            seat("Computer", Occupant::Computer(computer)),
        ])
    }

    /// The fingerprint of a person's key.
    pub fn fingerprint(&self) -> Option<&str> {
        if let Occupant::Person { fingerprint } = &self.occupant { Some(fingerprint) } else { None }
    }

    pub fn computer(&self) -> Option<&Computer> {
        if let Occupant::Computer(computer) = &self.occupant { Some(computer) } else { None }
    }

    pub(super) fn contestant(&self) -> Contestant {
        match self.computer() {
            Some(computer) => computer.contestant(&self.name),
            None => Contestant::person(&self.name),
        }
    }
}
