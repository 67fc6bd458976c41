//! Shots, their results, and the marks they leave.

use std::fmt;

use super::{Coord, CraftKind, Grid};

/// What a shot did. It displays as `water`, `hit`, `repeat` or `sunk Cruiser`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ShotResult {
    /// The cell holds no craft.
    Water,
    /// It hit a craft that is still afloat.
    Hit,
    /// The cell had been hit before.
    Repeat,
    /// It hit the last intact cell of a craft.
    Sunk(CraftKind),
}

impl ShotResult {
    /// Whether the shot damaged an intact cell.
    pub fn is_damage(self) -> bool {
        matches!(self, Self::Hit | Self::Sunk(_))
    }

    /// The result as a caption words it.
    pub(crate) fn in_words(self) -> String {
        match self {
            Self::Water => "miss".to_owned(),
            Self::Hit => "hit".to_owned(),
            Self::Repeat => "already hit".to_owned(),
            Self::Sunk(kind) => format!("{kind} sunk"),
        }
    }
}

impl fmt::Display for ShotResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Water => f.write_str("water"),
            Self::Hit => f.write_str("hit"),
            Self::Repeat => f.write_str("repeat"),
            Self::Sunk(kind) => write!(f, "sunk {kind}"),
        }
    }
}

/// A shot that was fired, with its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shot {
    // Bytes rather than a `Coord`, since a long match keeps millions of these.
    x: u8,
    y: u8,
    z: u8,
    result: ShotResult,
}

const NO_LAYER: u8 = u8::MAX;

impl Shot {
    /// `coord` must be on the board.
    pub(super) fn new(coord: Coord, result: ShotResult) -> Self {
        let z = coord.z().map_or(NO_LAYER, |z| z as u8);
        Self { x: coord.x() as u8, y: coord.y() as u8, z, result }
    }

    /// The cell that was shot.
    pub fn coord(self) -> Coord {
        match self.z {
            NO_LAYER => Coord::new(self.x.into(), self.y.into()),
            z => Coord::new_3d(self.x.into(), self.y.into(), z.into()),
        }
    }

    /// What the shot did.
    pub fn result(self) -> ShotResult {
        self.result
    }

    #[inline]
    pub(crate) fn index(self, grid: Grid) -> usize {
        let z = if self.z == NO_LAYER { 0 } else { self.z };
        grid.index_of(self.x.into(), self.y.into(), z.into())
    }
}

/// How a cell looks to someone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mark {
    /// Nothing is known of it.
    Unseen,
    /// It holds no craft.
    Water,
    /// It holds a craft, and was hit.
    Hit,
    /// It is part of a sunk craft.
    Sunk(CraftKind),
    /// It is an intact part of a craft. Only an unveiled board has this mark.
    Craft(CraftKind),
}

impl Mark {
    /// Its character in the course's text.
    pub fn symbol(self) -> char {
        match self {
            Self::Unseen => '?',
            Self::Water => ' ',
            Self::Hit => '•',
            Self::Sunk(kind) | Self::Craft(kind) => kind.symbol(),
        }
    }
}
