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
//! | write a front end of your own | [`Table`], [`Scene`] |
//! | grade the shots of a match | [`Review`] |
//! | ask where the crafts are likeliest | [`Odds`] |
//! | get advice on a game that is played elsewhere | [`Position`], [`Advice`], [`suggest_fleet`] |
//! | draw fleets at random, and shoot at one | [`Layouts`], [`Board`] |
//! | measure a player over many games | [`arena`] |
//! | add a game of your own | [`arcade`] |
//!
//! The crate's `examples` folder has whole programs.
//!
//! With `default-features = false` the crate has all of that but [`arena`], and builds for WebAssembly.
//! The feature `arena` adds bots and tournaments. `cli`, `tui` and `server` add the program's parts.

// What only a front end uses is left unused in a build without that front end.
#![cfg_attr(not(all(feature = "tui", feature = "server")), allow(dead_code, unused_imports))]

mod advice;
mod api;
pub mod arcade;
#[cfg(feature = "arena")]
pub mod arena;
#[cfg_attr(not(feature = "arena"), path = "bots/absent.rs")]
mod bots;
#[cfg(feature = "cli")]
pub mod cli;
mod engine;
mod factory;
#[cfg(all(feature = "arena", any(test, fuzzing)))]
pub mod fuzzing;
mod game;
#[cfg(feature = "cli")]
mod handle;
mod matches;
mod model;
mod player;
mod prompt;
#[cfg(feature = "python")]
mod python;
#[cfg(feature = "server")]
mod remote;
mod review;
mod script;
#[cfg(all(test, feature = "tui"))]
mod secrecy_tests;
#[cfg(feature = "server")]
mod server;
#[cfg(any(feature = "site", all(test, feature = "server")))]
mod site;
#[cfg(feature = "cli")]
mod storage;
mod strategy;
#[cfg(feature = "arena")]
mod system;
mod table;
#[cfg(test)]
mod testing;
#[cfg(feature = "tui")]
mod tui;
mod visualiser;

pub use advice::{Advice, Impossible, Letters, Position, suggest_fleet};
pub use game::{Game, GameError};
pub use model::{
    Action, AnswerError, Answers, Battle, Board, BySide, Contestant, Coord, CraftKind, CustomCraft,
    Dims, FireError, FleetError, Forfeit, ForfeitReason, Layout, Mark, Orientation, Outcome,
    PlaceError, Placement, Ranking, Rules, RulesError, Scene, Score, Scoring, SeenBoard, Shot,
    ShotResult, Side, Turns, UnknownWord, View, Viewer,
};
pub use player::{Level, News, Player, PlayerError, PlayerSpec, Reply, SpecError, teach};
pub use review::{Grade, Graded, Hiding, NoReview, Performance, Review};
pub use script::{ScriptError, record::Record, typed::CoordError};
pub use strategy::{Layouts, NoLayout, Odds, train_admiral};
pub use table::{Refused, Table};
pub use visualiser::{Visualiser, VisualiserError, VisualiserKind, VisualiserOptions};
