//! Who sits on one side of a match.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::Computer;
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
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Occupant {
    #[default]
    Nobody,
    /// Whoever has the key may play the seat.
    Person {
        key: String,
    },
    Computer(Computer),
}

impl Seat {
    pub(super) fn vacant() -> Self {
        Self { name: "Player 2".to_owned(), ..Self::default() }
    }

    pub(super) fn of_person(side: Side, name: Option<String>) -> Self {
        Self {
            name: name.unwrap_or_else(|| format!("Player {}", side.number())),
            occupant: Occupant::Person { key: new_secret() },
            is_online: true,
            ..Self::default()
        }
    }

    /// The two seats of a person who has `key`, and a computer.
    pub fn against_computer(key: String, computer: Computer) -> BySide<Self> {
        let seat =
            |name: &str, occupant| Self { name: name.to_owned(), occupant, ..Self::default() };
        BySide([
            seat("Player", Occupant::Person { key }),
            seat("Computer", Occupant::Computer(computer)),
        ])
    }

    pub fn key(&self) -> Option<&str> {
        if let Occupant::Person { key } = &self.occupant { Some(key) } else { None }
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

/// A request that made something. A repeat of the request is recognised by it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Receipt {
    /// Its `Idempotency-Key`.
    pub key: String,
    /// Its body, with the fields sorted.
    pub request: String,
}

impl Receipt {
    pub fn new(key: String, mut fields: Map<String, Value>) -> Self {
        fields.sort_keys();
        Self { key, request: Value::Object(fields).to_string() }
    }
}

/// 32 random hex digits, for an id, an invitation or a key.
pub(crate) fn new_secret() -> String {
    format!("{:032x}", rand::random::<u128>())
}

pub(crate) fn is_secret(text: &str) -> bool {
    text.len() == 32 && text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
}
