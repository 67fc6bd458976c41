//! The list of games.

use super::{GameAlgo, GameOption, Options, Refusal, battleship, bunny, tictactoe};
#[cfg(any(feature = "server", test))]
use crate::model::{UnknownWord, words::look_up};

/// How a person gives a move, which is all that a front end needs to offer a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Controls {
    /// By choosing a cell, such as `B2`.
    Cells,
    /// By a direction: `W`, `A`, `S` or `D`.
    Steps,
    /// By typing it.
    Text,
}

type Create = fn(&Options) -> Result<Box<dyn GameAlgo>, Refusal>;

/// A kind of game, and how to make one.
#[derive(Clone, Debug)]
pub struct GameKind {
    pub(crate) name: &'static str,
    pub(crate) title: &'static str,
    pub(crate) about: &'static str,
    pub(crate) controls: Controls,
    pub(crate) options: Vec<GameOption>,
    pub(super) create: Create,
}

impl GameKind {
    /// `name` is its subcommand and its `kind` on the server; `about` tells how to win.
    pub fn new(
        name: &'static str,
        title: &'static str,
        about: &'static str,
        controls: Controls,
        create: Create,
    ) -> Self {
        Self { name, title, about, controls, options: Vec::new(), create }
    }

    /// This kind with one more option.
    #[must_use]
    pub fn with_option(mut self, option: GameOption) -> Self {
        self.options.push(option);
        self
    }
}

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
