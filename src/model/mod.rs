//! The game itself: cells, crafts, rules, boards, the battle, and who may see what. No I/O.

mod action;
mod answers;
mod battle;
mod board;
mod contestant;
mod coord;
mod craft;
pub(crate) mod craft_table;
mod fleet;
mod grid;
mod history;
mod layout;
mod outcome;
mod placement;
mod rule_options;
mod rule_set;
mod rules;
mod rules_error;
mod rules_json;
mod scene;
mod score;
mod seen_board;
mod shape;
mod shot;
mod side;
mod size;
pub(crate) mod text;
mod turns;
mod view;
pub(crate) mod words;

pub use action::Action;
pub use answers::Answers;
pub use battle::{Battle, FireError, FleetError};
pub use board::Board;
pub use contestant::Contestant;
pub(crate) use contestant::Role;
pub use coord::{Coord, Dims};
pub use craft::CraftKind;
pub use craft_table::CustomCraft;
pub(crate) use fleet::Fleet;
pub(crate) use grid::Grid;
pub use layout::{Layout, PlaceError};
pub use outcome::{Forfeit, ForfeitReason, Outcome};
pub use placement::Placement;
pub(crate) use rule_options::RuleOptions;
pub(crate) use rule_set::RuleSet;
pub use rules::Rules;
pub use rules_error::RulesError;
pub use scene::{Scene, Viewer};
pub use score::{Ranking, Score, Scoring};
pub use seen_board::SeenBoard;
pub use shape::Orientation;
pub(crate) use shape::Shape;
pub use shot::{Mark, Shot, ShotResult};
pub use side::BySide;
pub use side::Side;
pub(crate) use size::Size;
pub use turns::Turns;
pub use view::{AnswerError, View};
pub use words::UnknownWord;

#[cfg(test)]
mod rules_tests;
#[cfg(test)]
mod tests;
