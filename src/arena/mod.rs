//! Many games at once: simulations, tournaments, and their statistics.
//!
//! An [`Arena`] has the seed and the threads. In it, a [`Sim`] tells how many shots each
//! [`Entrant`] needs to clear a board, and a [`Tournament`] has them play each other. The results
//! depend on the seed alone, and are those of `battleship sim` and `battleship tournament`.
//!
//! Games are played in *series*. A series has one pair of players, made for it, and one thread plays
//! it in order. So a player may learn from one game for the next.

mod clearings;
mod elo;
mod entrant;
mod histogram;
pub(crate) mod series;
mod sim;
mod tournament;
mod workers;

pub use clearings::Clearings;
pub use elo::Rating;
pub use entrant::Entrant;
pub(crate) use histogram::Histogram;
pub use sim::Sim;
pub use tournament::{Standings, Tournament};
pub use workers::Arena;
