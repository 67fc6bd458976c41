//! Battleship on 2D and 3D boards.
//!
//! A [`Game`] pulls moves from two [`Player`]s into a [`Battle`], under some [`Rules`], and shows
//! each position to a [`Visualiser`]. [`PlayerSpec`] and [`VisualiserKind`] make the built-in ones,
//! and the page of [`Game`] shows how to bring your own.
//!
//! ```
//! use battleship::{Game, PlayerSpec, Rules};
//!
//! let john = "random:10".parse::<PlayerSpec>()?.create("John")?;
//! let mary = "random:69".parse::<PlayerSpec>()?.create("Mary")?;
//! let mut game = Game::new(Rules::course(), john, mary);
//! while game.play_next()? {}
//!
//! assert!(game.to_string().ends_with("Number of shots: 422\nMary (PlayerRandom) wins"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | See |
//! |---|---|
//! | read or write a match | [`Record`] |
//! | set up a position, with cells such as `B4` | [`View::from_shots`], [`Coord`] |
//! | score a match as the course does | [`Battle::score`], [`Ranking`] |
//! | ask where the crafts are likeliest | [`Odds`] |
//! | draw fleets at random | [`Layouts`] |
//! | measure a player over many games | [`arena`] |
//! | add a game of your own | [`arcade`] |
//!
//! The crate's `examples` folder has whole programs.

mod api;
pub mod arcade;
pub mod arena;
pub mod cli;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod game;
mod model;
mod player;
#[cfg(feature = "server")]
mod remote;
mod review;
mod script;
#[cfg(test)]
mod secrecy_tests;
#[cfg(feature = "server")]
mod server;
mod storage;
mod strategy;
mod system;
mod table;
#[cfg(test)]
mod testing;
#[cfg(feature = "tui")]
mod tui;
mod visualiser;

pub use game::{Game, GameError};
pub use model::{
    AnswerError, Battle, Contestant, Coord, CraftKind, Dims, FireError, FleetError, Forfeit,
    ForfeitReason, Layout, Mark, Orientation, Outcome, PlaceError, Placement, Ranking, Rules,
    RulesError, Score, Scoring, Shot, ShotResult, Side, Turns, UnknownWord, View,
};
pub use player::{News, Player, PlayerError, PlayerSpec, Reply, SpecError, teach};
pub use script::{ScriptError, record::Record, typed::CoordError};
pub use strategy::{Layouts, NoLayout, Odds};
pub use visualiser::{Visualiser, VisualiserError, VisualiserKind, VisualiserOptions};
