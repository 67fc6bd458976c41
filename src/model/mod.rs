//! The game itself: cells, crafts, rules, boards and the battle. No I/O.

mod battle;
mod board;
mod coord;
mod craft;
mod fleet;
mod grid;
mod history;
mod layout;
mod outcome;
mod rules;
mod shot;
mod side;
pub(crate) mod text;
mod view;
pub(crate) mod words;

pub use battle::{Battle, Contestant, FireError, FleetError};
pub(crate) use board::Board;
pub use coord::{Coord, Dims};
pub use craft::{CraftKind, Orientation, Placement};
pub(crate) use fleet::Fleet;
pub(crate) use grid::Grid;
pub use layout::{Layout, PlaceError};
pub use outcome::{Forfeit, ForfeitReason, Outcome};
pub use rules::{Rules, RulesError, Turns};
pub use shot::{Mark, Shot, ShotResult};
pub(crate) use side::BySide;
pub use side::Side;
pub use view::View;
pub use words::UnknownWord;

#[cfg(test)]
mod tests;
