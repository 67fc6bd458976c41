//! Small games for one person against the computer, such as Tic-Tac-Toe.
//!
//! A game is a [`GameAlgo`] and a [`GameKind`] in a [`Registry`]. That is all that the terminal and
//! the server know of it, so a program that registers its own game can play it in both:
//!
//! ```no_run
//! use battleship::arcade::{Controls, GameAlgo, GameKind, Options, Refusal, Registry};
//!
//! fn create(options: &Options) -> Result<Box<dyn GameAlgo>, Refusal> {
//!     # unimplemented!()
//!     // …
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     let game = GameKind::new("lights", "Lights", "Light the last lamp.", Controls::Cells, create);
//!     battleship::cli::run_with(Registry::default().with(game))
//! }
//! ```

mod bunny;
mod kind;
mod logged;
mod options;
mod registry;
mod tictactoe;

pub use kind::{Controls, GameKind};
pub(crate) use logged::{LoggedGame, Move};
pub(crate) use options::Values;
pub use options::{GameOption, Options};
pub use registry::Registry;

use crate::model::{Coord, words::quoted};

/// The state of a game, from the person's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GameState {
    /// The game is not over.
    InProgress,
    /// The person has won.
    PlayerWon,
    /// The computer has won.
    PlayerLost,
    /// Nobody has won.
    Draw,
}

impl GameState {
    /// The result as a message for the person, once the game has ended.
    pub(crate) fn ending(self) -> Option<&'static str> {
        match self {
            Self::InProgress => None,
            Self::PlayerWon => Some("You win!"),
            Self::PlayerLost => Some("You lose."),
            Self::Draw => Some("It's a draw."),
        }
    }
}

/// Why a move or an option is not allowed, in words for the person.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(String);

impl From<String> for Refusal {
    fn from(cause: String) -> Self {
        Self(cause)
    }
}

impl From<&str> for Refusal {
    fn from(cause: &str) -> Self {
        Self(cause.to_owned())
    }
}

/// A file that a finished game offers.
#[derive(Clone, Debug)]
pub struct Export {
    media_type: &'static str,
    bytes: Vec<u8>,
}

impl Export {
    /// A file of a type such as `image/gif`.
    pub fn new(media_type: &'static str, bytes: Vec<u8>) -> Self {
        Self { media_type, bytes }
    }

    /// Its media type, and its contents.
    pub fn into_parts(self) -> (&'static str, Vec<u8>) {
        (self.media_type, self.bytes)
    }
}

/// The rules of a game, and its computer player.
///
/// A game is stored as its options and its moves as text, and rebuilt by applying those moves. So
/// every random choice, even the start position, must be a move. Then a stored game stays the same
/// however the computer's play changes.
pub trait GameAlgo {
    /// Whether the game is over, and who won.
    fn state(&self) -> GameState;

    /// The rows of the board as the person may see it, one character to a cell and `.` for an empty one.
    fn board(&self) -> Vec<String>;

    /// Applies the person's move, and returns text that replays it exactly. A refusal must change
    /// nothing. It is not called once the game has ended.
    fn update_player_move(&mut self, text: &str) -> Result<String, Refusal>;

    /// Chooses the computer's move, if one is due. It is asked at the start and after every move.
    /// A refusal means that the game's options cannot be played.
    fn calc_computer_move(&mut self) -> Result<Option<String>, Refusal>;

    /// Applies a move that [`GameAlgo::calc_computer_move`] chose, perhaps in an earlier release.
    fn update_computer_move(&mut self, text: &str) -> Result<(), Refusal>;

    /// A line to show with the board, such as `12 steps left`.
    fn status(&self) -> String {
        String::new()
    }

    /// Extra fields for the server to send with the game, as the text of a JSON object.
    fn details(&self) -> Option<String> {
        None
    }

    /// The names of the files that the game offers once it has ended.
    fn exports(&self) -> &[&str] {
        &[]
    }

    /// Makes one of [`GameAlgo::exports`].
    fn export(&self, _name: &str) -> Option<Export> {
        None
    }
}

/// Reads a cell of a flat board of `columns` × `rows`, written as `B2` or `1 1`.
pub fn parse_cell(text: &str, columns: usize, rows: usize) -> Result<(usize, usize), Refusal> {
    let last = Coord::new(columns as i32 - 1, rows as i32 - 1).label();
    let cell = text.parse::<Coord>().ok();
    let within = |n: i32, limit: usize| usize::try_from(n).ok().filter(|&n| n < limit);
    let found = cell
        .filter(|cell| cell.z().is_none())
        .and_then(|cell| within(cell.x(), columns).zip(within(cell.y(), rows)));
    let refusal = || format!("{} is not a cell from A1 to {last}", quoted(text.trim()));
    found.ok_or_else(|| crate::model::words::other_alphabet(text).unwrap_or_else(refusal).into())
}

#[cfg(test)]
mod tests;
