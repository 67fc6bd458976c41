//! What a person can do at a table.

use super::{Coord, Placement};

/// One thing that a person can do at a [`Table`](crate::Table).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Add a craft to the fleet.
    Place(Placement),
    /// Take back the last craft.
    Undo,
    /// Take back every craft.
    Clear,
    /// Place the rest of the fleet at random.
    Auto,
    /// Finish placing the fleet.
    Ready,
    /// Fire at a cell.
    Shoot(Coord),
    /// Give up the match.
    Resign,
}
