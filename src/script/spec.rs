//! What a spec, such as a record holds, tells of who is playing.

use crate::model::{Contestant, Role};

/// The whole spec of a person.
pub(crate) const PERSON: &str = "human";
/// The word before a bot's command.
pub(crate) const BOT: &str = "exec";
/// What the course would call a person.
pub(crate) const PERSON_KIND: &str = "PlayerHuman";

impl Contestant {
    /// For example `("John", "PlayerRandom", "random:10")`.
    pub fn new(name: &str, kind: &str, spec: &str) -> Self {
        let role = match spec.split_once(':') {
            None if spec == PERSON => Role::Person,
            Some((BOT, _)) => Role::Bot,
            _ => Role::Other,
        };
        Self::in_role(role, name, kind, spec)
    }

    /// A person, who is shown no more than their side knows.
    pub fn person(name: &str) -> Self {
        Self::new(name, PERSON_KIND, PERSON)
    }
}
