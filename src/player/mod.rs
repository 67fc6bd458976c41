//! Players: the trait, the spec that names one, and the built-in kinds.

mod admiral;
mod computer;
pub(crate) mod file;
mod java_random;
mod level;
mod random;
mod seat;
mod spec;

pub use level::Level;
pub use seat::teach;
pub(crate) use seat::{Move, SeatedPlayer, next_shot};
pub(crate) use spec::parse_seed;
pub use spec::{PlayerSpec, SpecError};

use crate::{
    model::{Contestant, Coord, Dims, Forfeit, Layout, PlaceError, Placement, Shot, View},
    script::ScriptError,
};

/// Someone or something that places a fleet and shoots. See [`Game`](crate::Game) for an example.
pub trait Player {
    /// The name to show.
    fn name(&self) -> &str;

    /// The kind of player, shown after the name.
    fn kind(&self) -> &str {
        "PlayerCustom"
    }

    /// The text that makes this player again, for JSON and records.
    fn spec(&self) -> String {
        "custom".to_owned()
    }

    /// The kind of board that this player is written for, if it knows.
    fn dims(&mut self) -> Option<Dims> {
        None
    }

    /// Makes ready for another game, in which any chance should come from `seed`.
    fn new_game(&mut self, _seed: i64) -> Result<(), PlayerError> {
        Ok(())
    }

    /// Places the player's crafts in `layout`, which starts empty.
    fn put_crafts(&mut self, layout: &mut Layout) -> Result<Reply<()>, PlayerError>;

    /// Chooses a cell, knowing only `view`.
    fn next_shot(&mut self, view: &View) -> Result<Reply<Coord>, PlayerError>;

    /// Is called in place of [`Player::put_crafts`] on joining a match that has this side's fleet
    /// already. `view` holds the side's shots so far, and the player then hears every earlier shot.
    fn rejoin(&mut self, _view: &View) -> Result<(), PlayerError> {
        Ok(())
    }

    /// Is told what happened.
    fn hear(&mut self, _news: News) {}

    /// Whether it may play a game differently for what it heard in earlier ones. If so, the
    /// [`arena`](crate::arena) takes its error bars from whole series, and not from single games.
    fn learns(&self) -> bool {
        false
    }

    /// After a match, up to three true sentences about the opponent, addressed to them.
    fn remarks(&self) -> Vec<String> {
        Vec::new()
    }

    /// Is told that a referee has ruled it out, and may add to the forfeit's detail.
    fn disqualified(&mut self, forfeit: Forfeit) -> Forfeit {
        forfeit
    }
}

/// A player that can think on another thread, as all the built-in ones can.
pub(crate) type SendPlayer = dyn Player + Send;

/// A player's answer when a move is due.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reply<T> {
    /// The move.
    Move(T),
    /// The player has no more moves, which leaves the match unfinished.
    NoMore,
    /// The player loses at once.
    Forfeit(Forfeit),
}

impl<T> Reply<T> {
    pub(crate) fn map<U>(self, change: impl FnOnce(T) -> U) -> Reply<U> {
        match self {
            Self::Move(chosen) => Reply::Move(change(chosen)),
            Self::NoMore => Reply::NoMore,
            Self::Forfeit(forfeit) => Reply::Forfeit(forfeit),
        }
    }
}

/// What a player is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum News {
    /// What the player's own shot did.
    Result(Shot),
    /// What the opponent's shot did.
    Incoming(Shot),
    /// The player has won.
    Won,
    /// The player has lost.
    Lost,
    /// Play has stopped with no winner.
    Unfinished,
    /// A game of a series is about to begin. It follows [`Player::new_game`].
    #[non_exhaustive]
    Meeting {
        /// The game's number in its series, from 1.
        number: u64,
        /// The same throughout the series. It tells nothing of who the opponent is.
        opponent: u64,
    },
    /// Where one of the opponent's crafts was. Each is told just before [`News::Won`] or
    /// [`News::Lost`], and none of an unfinished match.
    Revealed(Placement),
}

/// Why a player could not be made, or could not move. It stops the match.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PlayerError {
    /// Its script is bad.
    #[error(transparent)]
    Script(#[from] ScriptError),
    /// Any other cause.
    #[error(transparent)]
    Other(Box<dyn std::error::Error + Send + Sync>),
}

impl PlayerError {
    /// An error from any other error, or from a message.
    pub fn other(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self::Other(cause.into())
    }
}

impl From<std::io::Error> for PlayerError {
    fn from(error: std::io::Error) -> Self {
        Self::other(error)
    }
}

impl From<PlaceError> for PlayerError {
    fn from(refusal: PlaceError) -> Self {
        Self::other(format!("cannot place a craft: {refusal}"))
    }
}

pub(crate) fn contestant(player: &(impl Player + ?Sized)) -> Contestant {
    Contestant::new(player.name(), player.kind(), &player.spec())
}
