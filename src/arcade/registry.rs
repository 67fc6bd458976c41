//! The list of games.

use super::{GameKind, bunny, tictactoe};

/// The small games on offer. By default they are Tic-Tac-Toe and Catch the Bunny.
#[derive(Clone, Debug)]
pub struct Registry(Vec<GameKind>);

impl Default for Registry {
    fn default() -> Self {
        Self(vec![tictactoe::kind(), bunny::kind()])
    }
}

impl Registry {
    /// Adds a game, replacing any that has the same name.
    #[must_use]
    pub fn with(mut self, kind: GameKind) -> Self {
        self.0.retain(|other| other.name != kind.name);
        self.0.push(kind);
        self
    }

    pub(crate) fn kinds(&self) -> &[GameKind] {
        &self.0
    }

    pub(crate) fn find(&self, name: &str) -> Option<&GameKind> {
        self.0.iter().find(|kind| kind.name == name)
    }
}
