//! Many games at once: simulations, tournaments, and their statistics.

mod histogram;
mod sim;
mod workers;

pub(crate) use histogram::Histogram;
pub(crate) use sim::{Clearings, Sim};
pub(crate) use workers::Series;
