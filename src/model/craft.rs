//! The nine crafts, their shapes, and their placements.

use std::{fmt, str::FromStr};

use super::{Coord, UnknownWord, words::look_up};

/// A kind of ship or aircraft.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum CraftKind {
    /// A ship of five cells.
    Carrier,
    /// A ship of four cells.
    Battleship,
    /// A ship of three cells.
    Cruiser,
    /// A ship of three cells.
    Submarine,
    /// A ship of two cells.
    Destroyer,
    /// A ship of one cell.
    Boat,
    /// An aircraft of ten cells.
    Bomber,
    /// An aircraft of six cells.
    Fighter,
    /// An aircraft of nine cells.
    Transport,
}

/// Each craft's name, symbol, and 5×5 box when facing north, in the order of [`CraftKind`].
#[rustfmt::skip]
const CRAFTS: [(&str, char, [&str; 5]); KINDS] = [
    ("Carrier",    '®', ["..#..", "..#..", "..#..", "..#..", "..#.."]),
    ("Battleship", 'O', [".....", "..#..", "..#..", "..#..", "..#.."]),
    ("Cruiser",    'Ø', [".....", "..#..", "..#..", "..#..", "....."]),
    ("Submarine",  '§', [".....", "..#..", "..#..", "..#..", "....."]),
    ("Destroyer",  'Ω', [".....", "..#..", "..#..", ".....", "....."]),
    ("Boat",       '¤', [".....", ".....", "..#..", ".....", "....."]),
    ("Bomber",     '⇶', [".....", "..#..", "#####", "#.#.#", "..#.."]),
    ("Fighter",    '⇄', [".....", "..#..", ".###.", "..#..", "..#.."]),
    ("Transport",  '⇋', ["..#..", "..#..", ".###.", "#.#.#", "..#.."]),
];

pub(crate) const KINDS: usize = 9;

/// For each kind and orientation, bit `5y + x` tells whether the craft fills that cell of its box.
const SHAPES: [[u32; 4]; KINDS] = {
    let mut shapes = [[0; 4]; KINDS];
    let mut at = 0;
    while at < KINDS * 25 {
        let (kind, mut x, mut y) = (at / 25, at % 5, at / 5 % 5);
        let filled = CRAFTS[kind].2[y].as_bytes()[x] == b'#';
        let mut turn = 0;
        while filled && turn < 4 {
            shapes[kind][turn] |= 1 << (5 * y + x);
            // Aircraft rotate. Ships are mirrored in the diagonal, so SOUTH equals NORTH.
            (x, y) = if CraftKind::TABLE[kind].is_aircraft() { (4 - y, x) } else { (y, x) };
            turn += 1;
        }
        at += 1;
    }
    shapes
};

impl CraftKind {
    const TABLE: [Self; KINDS] = [
        Self::Carrier,
        Self::Battleship,
        Self::Cruiser,
        Self::Submarine,
        Self::Destroyer,
        Self::Boat,
        Self::Bomber,
        Self::Fighter,
        Self::Transport,
    ];

    /// Every kind.
    pub const ALL: &'static [Self] = &Self::TABLE;

    /// Its name in scripts.
    pub fn name(self) -> &'static str {
        CRAFTS[self as usize].0
    }

    /// The character that draws it.
    pub fn symbol(self) -> char {
        CRAFTS[self as usize].1
    }

    /// How many cells it fills.
    pub fn cell_count(self) -> usize {
        SHAPES[self as usize][0].count_ones() as usize
    }

    /// What sinking it adds to the course's `CraftScore`.
    pub fn value(self) -> u32 {
        [8, 6, 5, 5, 3, 1, 15, 10, 18][self as usize]
    }

    /// Whether it is an aircraft rather than a ship.
    pub const fn is_aircraft(self) -> bool {
        matches!(self, Self::Bomber | Self::Fighter | Self::Transport)
    }

    /// The cells of its box that it fills, as `(x, y)` in reading order.
    pub(crate) fn shape(self, facing: Orientation) -> impl Iterator<Item = (i32, i32)> + Clone {
        let mut left = SHAPES[self as usize][facing as usize];
        std::iter::from_fn(move || {
            let bit = (left != 0).then(|| left.trailing_zeros() as i32)?;
            left &= left - 1;
            Some((bit % 5, bit / 5))
        })
    }
}

impl fmt::Display for CraftKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for CraftKind {
    type Err = UnknownWord;

    /// Reads `Cruiser`, and the course's `ship.Cruiser` and `aircraft.Bomber`.
    fn from_str(word: &str) -> Result<Self, UnknownWord> {
        let (family, name) = word.split_once('.').map_or((None, word), |(f, n)| (Some(f), n));
        let kind = look_up("craft", name, Self::ALL, Self::name)?;
        let right_family = if kind.is_aircraft() { "aircraft" } else { "ship" };
        match family {
            Some(family) if family != right_family => {
                Err(UnknownWord::new("craft", word, [kind.name()]))
            }
            _ => Ok(kind),
        }
    }
}

/// The way a craft faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Orientation {
    /// Up.
    North,
    /// Right.
    East,
    /// Down.
    South,
    /// Left.
    West,
}

impl Orientation {
    /// All four, clockwise from north.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// Its name in scripts.
    pub fn name(self) -> &'static str {
        ["NORTH", "EAST", "SOUTH", "WEST"][self as usize]
    }
}

impl fmt::Display for Orientation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Orientation {
    type Err = UnknownWord;

    fn from_str(word: &str) -> Result<Self, UnknownWord> {
        look_up("orientation", word, &Self::ALL, Self::name)
    }
}

/// A craft and where it lies. It displays as its `put` line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    kind: CraftKind,
    orientation: Orientation,
    corner: Coord,
}

impl Placement {
    /// A craft whose 5×5 box has its top-left corner at `corner`.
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
        let shape = self.kind.shape(self.orientation);
        let (left, top) = shape.fold((4, 4), |(left, top), (x, y)| (left.min(x), top.min(y)));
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

    /// The top-left corner of its 5×5 box.
    pub fn corner(self) -> Coord {
        self.corner
    }

    /// The cells that it fills, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Coord> + Clone {
        self.kind.shape(self.orientation).map(move |(x, y)| self.corner.offset(x, y))
    }

    /// The same cells with the first orientation that fills them, which hides the real one.
    pub(super) fn normalised(self) -> Self {
        let shapes = SHAPES[self.kind as usize];
        let is_alike =
            |&facing: &Orientation| shapes[facing as usize] == shapes[self.orientation as usize];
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
