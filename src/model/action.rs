//! What a person can do at a table.

use super::{Coord, Placement};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Place(Placement),
    /// Take back the last craft.
    Undo,
    /// Take back every craft.
    Clear,
    /// Place the rest of the fleet at random.
    Auto,
    /// Close the fleet.
    Ready,
    Shoot(Coord),
    Resign,
}
