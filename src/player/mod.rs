//! Players: the trait, the spec that names one, and the built-in kinds.

mod admiral;
mod caller;
mod computer;
pub(crate) mod file;
mod java_random;
mod level;
mod random;
mod seat;
mod spec;

pub(crate) use caller::{Caller, Turn};
pub use level::Level;
pub use seat::teach;
pub(crate) use seat::{Due, Move, SeatedPlayer};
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

    /// The spec that recreates this player. JSON and records store it.
    fn spec(&self) -> String {
        "custom".to_owned()
    }

    /// The kind of board that this player is written for, if it knows.
    fn dims(&mut self) -> Option<Dims> {
        None
    }

    /// Prepares for another game. The player should base its random choices on `seed`.
    fn new_game(&mut self, _seed: i64) -> Result<(), PlayerError> {
        Ok(())
    }

    /// Places the player's crafts in `layout`, which starts empty.
    fn put_crafts(&mut self, layout: &mut Layout) -> Result<Reply<()>, PlayerError>;

    /// Chooses a cell, knowing only `view`. In a salvo it is called once for each shot before any is
    /// answered, and [`View::called`] holds the cells chosen so far.
    fn next_shot(&mut self, view: &View) -> Result<Reply<Coord>, PlayerError>;

    /// Called instead of [`Player::put_crafts`] when the player joins a match that already has its
    /// fleet. `view` holds the side's shots so far. The player then hears every earlier shot.
    fn rejoin(&mut self, _view: &View) -> Result<(), PlayerError> {
        Ok(())
    }

    /// Called to tell the player what happened.
    fn hear(&mut self, _news: News) {}

    /// Whether earlier games can change how it plays. If so, the [`arena`](crate::arena) computes
    /// its error bars from whole series, and not from single games.
    fn learns(&self) -> bool {
        false
    }

    /// After a match, up to three true sentences about the opponent, addressed to them.
    fn remarks(&self) -> Vec<String> {
        Vec::new()
    }

    /// Called when the referee disqualifies the player. It may add to the forfeit's detail.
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
    /// The player is about to be asked for a salvo of this many shots.
    Salvo(usize),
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
        /// An anonymous id for the opponent. It stays the same throughout the series.
        opponent: u64,
    },
    /// Where one of the opponent's crafts was. The player hears of each just before [`News::Won`]
    /// or [`News::Lost`], and of none if the match is unfinished.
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
    /// Wraps another error, or a message.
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
