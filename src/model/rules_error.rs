//! Why a set of rules is invalid.

/// Why a set of rules is invalid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// A side of the board is out of range.
    #[error("a board's side is 5 to 20, not {0}")]
    Size(i64),
    /// A rectangle was given layers.
    #[error("a rectangular board is 2D; a 3D board is a cube")]
    RectangleIn3d,
    /// The fleet is empty or too large.
    #[error("a fleet has 1 to 32 crafts, not {0}")]
    FleetSize(usize),
    /// A craft of the fleet is invalid, for this cause.
    #[error("{0}")]
    Craft(String),
}
