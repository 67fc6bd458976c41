//! Many games at once: simulations, tournaments, and their statistics.
//!
//! An [`Arena`] has the seed and the threads. A [`Sim`] measures how many shots each [`Entrant`]
//! needs to clear a board, and a [`Tournament`] plays them against each other. The results depend
//! only on the seed, and match those of `battleship sim` and `battleship tournament`.
//!
//! Games are played in *series*. Each series gets a new pair of players, and one thread plays its
//! games in order. So a player can learn from one game to the next.

#[cfg(test)]
mod coverage_tests;
mod elo;
mod entrant;
mod entrants_file;
mod field;
pub(crate) mod folder;
mod histogram;
mod ledger;
mod play;
mod records;
mod report;
mod results;
mod results_file;
mod roster;
mod runner;
mod sample;
mod schedule;
mod seeds;
mod series;
mod series_result;
mod settings;
mod sim;
mod sim_results;
mod sprt;
mod standings;
mod tournament;
mod work_queue;

pub use elo::Rating;
pub use entrant::Entrant;
pub(crate) use histogram::Histogram;
pub(crate) use ledger::Ledger;
pub use report::{Report, ReportOptions, TournamentError};
pub(crate) use results::Results;
pub(crate) use roster::{obstacle_to_series, parse_entrant};
pub use runner::{Arena, Observer};
pub use settings::Shard;
pub use sim::Sim;
pub use sim_results::SimResults;
pub use sprt::{Sprt, Verdict};
pub use standings::Standings;
pub use tournament::Tournament;

pub use crate::bots::{BotOptions, Confinement};

/// Low enough that no count of games can overflow.
pub(crate) const MAX_GAMES: u64 = 1_000_000_000_000;
/// The time to compute ratings grows with the cube of the number of entrants.
const MAX_ENTRANTS: usize = 1000;
