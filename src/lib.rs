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

pub mod arcade;
mod arena;
pub mod cli;
mod game;
mod model;
mod player;
mod recorder;
mod saved;
mod script;
#[cfg(feature = "server")]
mod server;
mod strategy;
mod system;
#[cfg(test)]
mod testing;
#[cfg(feature = "tui")]
mod tui;
mod visualiser;

pub use game::{Game, GameError};
pub use model::{
    Battle, Contestant, Coord, CraftKind, Dims, FireError, FleetError, Forfeit, ForfeitReason,
    Layout, Mark, Orientation, Outcome, PlaceError, Placement, Rules, RulesError, Shot, ShotResult,
    Side, Turns, UnknownWord, View,
};
pub use player::{News, Player, PlayerError, PlayerSpec, Reply, SpecError};
pub use script::ScriptError;
pub use visualiser::{Visualiser, VisualiserError, VisualiserKind, VisualiserOptions};
