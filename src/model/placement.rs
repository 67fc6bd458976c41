//! A craft on a board.

use std::fmt;

use super::{Coord, CraftKind, Orientation};

/// A craft and where it lies. It displays as its `put` line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    kind: CraftKind,
    orientation: Orientation,
    corner: Coord,
}

impl Placement {
    /// A craft whose 5×5 box has its top-left corner at `corner`. For a craft that has
    /// [no box](CraftKind::has_box), this is the same as [`Placement::from_top_left`].
    pub fn new(kind: CraftKind, orientation: Orientation, corner: Coord) -> Self {
        Self { kind, orientation, corner }
    }

    /// A craft whose own leftmost column and top row are those of `top_left`.
    pub fn from_top_left(kind: CraftKind, orientation: Orientation, top_left: Coord) -> Self {
        let inset = Self::new(kind, orientation, Coord::new(0, 0)).top_left();
        Self::new(kind, orientation, top_left.offset(-inset.x(), -inset.y()))
    }

    /// The point at its own leftmost column and top row.
    pub fn top_left(self) -> Coord {
        let (left, top) = self.kind.shape(self.orientation).top_left();
        self.corner.offset(left, top)
    }

    /// What craft it is.
    pub fn kind(self) -> CraftKind {
        self.kind
    }

    /// The way it faces.
    pub fn orientation(self) -> Orientation {
        self.orientation
    }

    /// The point that a `put` with numbers gives. See [`Placement::new`].
    pub fn corner(self) -> Coord {
        self.corner
    }

    /// The cells that it fills, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Coord> + Clone {
        self.kind.shape(self.orientation).cells().map(move |(x, y)| self.corner.offset(x, y))
    }

    /// The same cells with the first orientation that fills them, which hides the real one.
    pub(super) fn normalised(self) -> Self {
        let is_alike =
            |&facing: &Orientation| self.kind.shape(facing) == self.kind.shape(self.orientation);
        Self {
            orientation: Orientation::ALL.into_iter().find(is_alike).unwrap_or(self.orientation),
            ..self
        }
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "put {} {} {}", self.kind, self.orientation, self.corner.words())
    }
}
