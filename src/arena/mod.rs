//! Many games at once: simulations, tournaments, and their statistics.
//!
//! An [`Arena`] has the seed and the threads. In it, a [`Sim`] tells how many shots each
//! [`Entrant`] needs to clear a board, and a [`Tournament`] has them play each other. The results
//! depend on the seed alone, and are those of `battleship sim` and `battleship tournament`.

mod elo;
mod entrant;
mod histogram;
mod sim;
mod tournament;
mod workers;

pub use elo::Rating;
pub use entrant::Entrant;
pub(crate) use histogram::Histogram;
pub use sim::{Clearings, Sim};
pub use tournament::{Standings, Tournament};
pub use workers::Arena;
