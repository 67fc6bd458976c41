//! Many games at once: simulations, tournaments, and their statistics.

mod elo;
mod histogram;
mod sim;
mod tournament;
mod workers;

pub(crate) use elo::Rating;
pub(crate) use histogram::Histogram;
pub(crate) use sim::{Clearings, Sim};
pub(crate) use tournament::{Standings, Tournament};
pub(crate) use workers::Series;
