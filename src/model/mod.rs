//! The game itself: cells, crafts, rules, boards, the battle, and who may see what. No I/O.

mod action;
mod battle;
mod board;
mod contestant;
mod coord;
mod craft;
mod fleet;
mod grid;
mod history;
mod layout;
mod outcome;
mod rule_options;
mod rules;
mod rules_json;
mod scene;
mod score;
mod seen_board;
mod shot;
mod side;
pub(crate) mod text;
mod view;
pub(crate) mod words;

pub use action::Action;
pub use battle::{Battle, FireError, FleetError};
pub(crate) use board::Board;
pub use contestant::Contestant;
pub(crate) use contestant::Role;
pub use coord::{Coord, Dims};
pub use craft::{CraftKind, Orientation, Placement};
pub(crate) use fleet::Fleet;
pub use fleet::RulesError;
pub(crate) use grid::Grid;
pub use layout::{Layout, PlaceError};
pub use outcome::{Forfeit, ForfeitReason, Outcome};
pub(crate) use rule_options::RuleOptions;
pub use rules::{Rules, Turns};
pub use scene::{Scene, Viewer};
pub use score::{Ranking, Score, Scoring};
pub use seen_board::SeenBoard;
pub use shot::{Mark, Shot, ShotResult};
pub use side::BySide;
pub use side::Side;
pub use view::{AnswerError, View};
pub use words::UnknownWord;

#[cfg(test)]
mod tests;
