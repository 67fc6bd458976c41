//! Points on, or near, a board.

use std::fmt;

/// Whether a board is flat or a cube.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dims {
    /// A square or a rectangle.
    Two,
    /// A cube.
    Three,
}

impl Dims {
    /// How many numbers make a coordinate: 2 or 3.
    pub fn count(self) -> u8 {
        match self {
            Self::Two => 2,
            Self::Three => 3,
        }
    }

    /// Reads `2` or `3`.
    pub(crate) fn parse(text: &str) -> Result<Self, &'static str> {
        text.parse().ok().and_then(Self::from_count).ok_or("a board has 2 or 3 dimensions")
    }

    pub(crate) fn from_count(count: i64) -> Option<Self> {
        match count {
            2 => Some(Self::Two),
            3 => Some(Self::Three),
            _ => None,
        }
    }
}

impl fmt::Display for Dims {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}D", self.count())
    }
}

/// A point counted from 0: x runs right, y runs down, and z is the layer. It may be off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Coord {
    x: i32,
    y: i32,
    z: Option<i32>,
}

impl Coord {
    /// A point of a 2D board.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y, z: None }
    }

    /// A point of a 3D board.
    pub const fn new_3d(x: i32, y: i32, z: i32) -> Self {
        Self { x, y, z: Some(z) }
    }

    /// The column.
    pub fn x(self) -> i32 {
        self.x
    }

    /// The row.
    pub fn y(self) -> i32 {
        self.y
    }

    /// The layer, in 3D.
    pub fn z(self) -> Option<i32> {
        self.z
    }

    /// The kind of board that this point belongs to.
    pub fn dims(self) -> Dims {
        if self.z.is_some() { Dims::Three } else { Dims::Two }
    }

    /// The point `dx` to the right and `dy` down, in the same layer.
    #[must_use]
    pub fn offset(self, dx: i32, dy: i32) -> Self {
        Self { x: self.x.saturating_add(dx), y: self.y.saturating_add(dy), z: self.z }
    }

    /// The point as a script writes it: `1 3` or `1 3 0`.
    pub(crate) fn words(self) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            write!(f, "{} {}", self.x, self.y)?;
            self.z.map_or(Ok(()), |z| write!(f, " {z}"))
        })
    }

    /// The point as people write it: `B4` or `B4:1`. A point before `A1` prints as numbers.
    ///
    /// ```
    /// assert_eq!(battleship::Coord::new(1, 3).label(), "B4");
    /// ```
    pub fn label(self) -> String {
        let Some(letter) = column_letter(self.x).filter(|_| self.y >= 0) else {
            return self.to_string();
        };
        let row = i64::from(self.y) + 1;
        match self.z {
            None => format!("{letter}{row}"),
            Some(z) => format!("{letter}{row}:{}", i64::from(z) + 1),
        }
    }
}

fn column_letter(x: i32) -> Option<char> {
    ('A'..='Z').nth(usize::try_from(x).ok()?)
}

impl fmt::Display for Coord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.z {
            None => write!(f, "({}, {})", self.x, self.y),
            Some(z) => write!(f, "({}, {}, {z})", self.x, self.y),
        }
    }
}
