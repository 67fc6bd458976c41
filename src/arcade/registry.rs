//! The list of games.

use super::{GameKind, battleship, bunny, tictactoe};
#[cfg(any(feature = "server", test))]
use crate::model::{UnknownWord, words::look_up};

/// The games on offer. By default: Battleship, Tic-Tac-Toe and Catch the Bunny.
#[derive(Clone, Debug)]
pub struct Registry(Vec<GameKind>);

impl Default for Registry {
    fn default() -> Self {
        Self(vec![battleship::kind(), tictactoe::kind(), bunny::kind()])
    }
}

impl Registry {
    /// These games and one more, which replaces any of its name.
    #[must_use]
    pub fn with(mut self, kind: GameKind) -> Self {
        self.0.retain(|other| other.name != kind.name);
        self.0.push(kind);
        self
    }

    pub(crate) fn kinds(&self) -> &[GameKind] {
        &self.0
    }

    /// The games that need a subcommand and a place in the menu. Battleship has the whole program.
    pub(crate) fn side_games(&self) -> impl Iterator<Item = &GameKind> {
        self.kinds().iter().filter(|kind| kind.name != battleship::NAME)
    }

    #[cfg(any(feature = "server", test))]
    pub(crate) fn find(&self, name: &str) -> Result<&GameKind, UnknownWord> {
        look_up("kind", name, &self.0.iter().collect::<Vec<_>>(), |kind| kind.name)
    }
}
