//! A game in progress, with the log of its moves.

use serde::{Deserialize, Serialize};

use super::{GameAlgo, GameKind, GameState, Options, Refusal};

/// Limits the size of a stored game, and so the work of rebuilding it.
const MAX_MOVES: usize = 10_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Move {
    #[serde(rename = "p")]
    Person(String),
    #[serde(rename = "c")]
    Computer(String),
}

pub(crate) struct LoggedGame {
    game: Box<dyn GameAlgo>,
    log: Vec<Move>,
}

impl LoggedGame {
    /// A new game, with the computer's opening moves made.
    pub fn start(kind: &GameKind, options: &Options) -> Result<Self, Refusal> {
        let mut logged = Self::restore(kind, options, Vec::new())?;
        logged.let_the_computer_move()?;
        Ok(logged)
    }

    /// Rebuilds a game by replaying `log`. The computer chooses no new move.
    pub fn restore(kind: &GameKind, options: &Options, log: Vec<Move>) -> Result<Self, Refusal> {
        let mut game = (kind.create)(options)?;
        for played in &log {
            match played {
                Move::Person(text) => drop(game.update_player_move(text)?),
                Move::Computer(text) => game.update_computer_move(text)?,
            }
        }
        Ok(Self { game, log })
    }

    /// Makes the person's move, and the computer's reply.
    pub fn play(&mut self, text: &str) -> Result<(), Refusal> {
        if self.has_ended() {
            return Err("the game has ended".into());
        } else if self.moves() >= MAX_MOVES {
            return Err(format!("a game has at most {MAX_MOVES} moves").into());
        }
        self.log.push(Move::Person(self.game.update_player_move(text)?));
        self.let_the_computer_move()
    }

    pub fn game(&self) -> &dyn GameAlgo {
        &*self.game
    }

    pub fn has_ended(&self) -> bool {
        self.game.state() != GameState::InProgress
    }

    /// How many moves the person has made.
    pub fn moves(&self) -> usize {
        self.log.iter().filter(|played| matches!(played, Move::Person(_))).count()
    }

    pub fn log(&self) -> &[Move] {
        &self.log
    }

    /// The result if the game has ended, or else the game's own status.
    pub fn status(&self) -> String {
        self.game.state().ending().map_or_else(|| self.game.status(), str::to_owned)
    }

    fn let_the_computer_move(&mut self) -> Result<(), Refusal> {
        while !self.has_ended()
            && let Some(chosen) = self.game.calc_computer_move()?
        {
            self.game.update_computer_move(&chosen)?;
            self.log.push(Move::Computer(chosen));
        }
        Ok(())
    }
}
