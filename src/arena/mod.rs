//! Many games at once: simulations, tournaments, and their statistics.
//!
//! An [`Arena`] has the seed and the threads. In it, a [`Sim`] tells how many shots each
//! [`Entrant`] needs to clear a board, and a [`Tournament`] has them play each other. The results
//! depend on the seed alone, and are those of `battleship sim` and `battleship tournament`.
//!
//! Games are played in *series*. A series has one pair of players, made for it, and one thread plays
//! it in order. So a player may learn from one game for the next.

mod contest;
#[cfg(test)]
mod coverage_tests;
mod elo;
mod entrant;
mod histogram;
mod ledger;
mod results;
mod results_file;
mod sample;
mod schedule;
mod seeds;
mod series;
mod sim;
mod sim_results;
mod sprt;
mod standings;
mod tally;
mod tournament;
mod workers;

pub(crate) use contest::{Contest, Entry, RELEASE, Shard};
pub(crate) use elo::Fit;
pub use elo::Rating;
pub use entrant::Entrant;
pub(crate) use histogram::Histogram;
pub(crate) use ledger::Ledger;
pub(crate) use results::Results;
pub(crate) use results_file::{ClaimedResults, ResultsFile};
pub(crate) use schedule::{Format, Schedule};
pub use sim::Sim;
pub use sim_results::SimResults;
pub(crate) use sprt::{Sprt, Verdict};
pub use standings::Standings;
pub(crate) use tally::Score;
pub use tournament::Tournament;
pub use workers::Arena;

/// Few enough that no count of games can overflow.
pub(crate) const MAX_GAMES: u64 = 1_000_000_000_000;
/// Rating a field takes time that grows with the cube of its size.
pub(crate) const MAX_ENTRANTS: usize = 1000;
