//! What a front end must know to offer a game.

use super::{GameAlgo, GameOption, Options, Refusal};

/// How a person enters a move.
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
    /// `name` is the game's subcommand, and its `kind` on the server. `about` says how to win.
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
