//! Shots, their results, and the marks they leave.

use std::fmt;

use super::{Coord, CraftKind, Grid};

/// The answer to a shot. It displays as `water`, `hit`, `hit Cruiser`, `repeat` or `sunk Cruiser`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ShotResult {
    /// The cell holds no craft.
    Water,
    /// It hit a craft. The craft is still afloat, unless the [answers](crate::Answers) tell no sinkings.
    Hit,
    /// It hit a craft of this kind, which is still afloat. Only [named answers](crate::Answers::Named) tell this.
    NamedHit(CraftKind),
    /// The cell had been hit before.
    Repeat,
    /// It hit the last intact cell of a craft.
    Sunk(CraftKind),
}

impl ShotResult {
    /// Whether the shot damaged an intact cell.
    pub fn is_damage(self) -> bool {
        matches!(self, Self::Hit | Self::NamedHit(_) | Self::Sunk(_))
    }

    /// The kind of craft that it names.
    pub fn craft(self) -> Option<CraftKind> {
        match self {
            Self::NamedHit(kind) | Self::Sunk(kind) => Some(kind),
            Self::Water | Self::Hit | Self::Repeat => None,
        }
    }

    /// The result as a caption words it.
    pub(crate) fn in_words(self) -> String {
        match self {
            Self::Water => "miss".to_owned(),
            Self::Hit => "hit".to_owned(),
            Self::NamedHit(kind) => format!("{kind} hit"),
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
            Self::NamedHit(kind) => write!(f, "hit {kind}"),
            Self::Repeat => f.write_str("repeat"),
            Self::Sunk(kind) => write!(f, "sunk {kind}"),
        }
    }
}

/// A shot that was fired, with its result.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Shot {
    // Both are packed into two bytes, since a long match keeps millions of shots.
    /// Five bits each for x, y and z.
    cell: [u8; 2],
    /// Two bits for the kind of result, and then the number of its craft.
    result: [u8; 2],
}

const NO_LAYER: u16 = 31;

impl Shot {
    /// `coord` must be on the board.
    #[inline]
    pub(crate) fn new(coord: Coord, result: ShotResult) -> Self {
        let z = coord.z().map_or(NO_LAYER, |z| z as u16);
        let cell = coord.x() as u16 | (coord.y() as u16) << 5 | z << 10;
        let result = match result {
            ShotResult::Water => 0,
            ShotResult::Hit => 1,
            ShotResult::Repeat => 1 << 2,
            ShotResult::NamedHit(kind) => 2 | (kind.number() as u16) << 2,
            ShotResult::Sunk(kind) => 3 | (kind.number() as u16) << 2,
        };
        Self { cell: cell.to_le_bytes(), result: u16::to_le_bytes(result) }
    }

    /// The cell that was shot.
    #[inline]
    pub fn coord(self) -> Coord {
        match self.position() {
            (x, y, NO_LAYER) => Coord::new(x.into(), y.into()),
            (x, y, z) => Coord::new_3d(x.into(), y.into(), z.into()),
        }
    }

    /// What the shot did.
    #[inline]
    pub fn result(self) -> ShotResult {
        let bits = u16::from_le_bytes(self.result);
        match (bits & 3, usize::from(bits >> 2)) {
            (0, 0) => ShotResult::Water,
            (0, _) => ShotResult::Repeat,
            (1, _) => ShotResult::Hit,
            (2, number) => ShotResult::NamedHit(CraftKind::from_number(number)),
            (_, number) => ShotResult::Sunk(CraftKind::from_number(number)),
        }
    }

    #[inline]
    pub(crate) fn index(self, grid: Grid) -> usize {
        let (x, y, z) = self.position();
        grid.index_of(x.into(), y.into(), if z == NO_LAYER { 0 } else { z.into() })
    }

    #[inline]
    fn position(self) -> (u16, u16, u16) {
        let bits = u16::from_le_bytes(self.cell);
        (bits & 31, bits >> 5 & 31, bits >> 10)
    }
}

impl fmt::Debug for Shot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.coord().label(), self.result())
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
