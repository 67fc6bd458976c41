//! The cells that a craft fills, and the ways in which it can face.

use std::{fmt, str::FromStr};

use super::{UnknownWord, words::look_up};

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

/// Cells within a square of side [`Shape::MAX_SIDE`]. Bit `10y + x` stands for the cell `(x, y)`.
///
/// It displays as rows of `X` and `.`, joined by `/`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Shape(u128);

impl Shape {
    pub const MAX_SIDE: i32 = 10;

    /// Reads rows that are known to be valid.
    pub const fn of_rows(rows: &str) -> Self {
        let (mut shape, mut x, mut y, mut at) = (Self(0), 0, 0, 0);
        while at < rows.len() {
            match rows.as_bytes()[at] {
                b'/' => (x, y) = (-1, y + 1),
                b'X' => shape = shape.with(x, y),
                _ => {}
            }
            (x, at) = (x + 1, at + 1);
        }
        shape
    }

    /// Reads rows as a user types them, and drops any empty rows and columns around the cells.
    /// The error completes a sentence that starts with the shape's name.
    pub fn parse(rows: &str) -> Result<Self, &'static str> {
        if rows.contains(|c| !matches!(c, 'X' | 'x' | '.' | '/')) {
            return Err("must be rows of `X` and `.`, joined by `/`, as in `Hook=X./X./XX`");
        }
        let cells = || {
            rows.split('/').zip(0..).flat_map(|(row, y)| {
                row.chars().zip(0..).filter(|&(c, _)| c != '.').map(move |(_, x)| (x, y))
            })
        };
        let (left, top) =
            cells().reduce(|a, b| (a.0.min(b.0), a.1.min(b.1))).ok_or("has no `X`")?;
        if cells().any(|(x, y)| (x - left).max(y - top) >= Self::MAX_SIDE) {
            return Err("does not fit in 10×10");
        }
        let shape = cells().fold(Self(0), |shape, (x, y)| shape.with(x - left, y - top));
        match shape.is_one_piece(true) {
            true => Ok(shape),
            false => Err("is in more than one piece; its cells must be joined by sides or corners"),
        }
    }

    const fn with(self, x: i32, y: i32) -> Self {
        Self(self.0 | 1 << (Self::MAX_SIDE * y + x))
    }

    pub const fn has(self, x: i32, y: i32) -> bool {
        let is_inside = 0 <= x && x < Self::MAX_SIDE && 0 <= y && y < Self::MAX_SIDE;
        is_inside && self.0 >> (Self::MAX_SIDE * y + x) & 1 == 1
    }

    pub const fn cell_count(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Its cells as `(x, y)`, in reading order.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = (i32, i32)> + Clone {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let bit = (left != 0).then(|| left.trailing_zeros() as i32)?;
            left &= left - 1;
            Some((bit % Self::MAX_SIDE, bit / Self::MAX_SIDE))
        })
    }

    /// The leftmost column and the top row that have a cell.
    pub fn top_left(self) -> (i32, i32) {
        self.cells().reduce(|a, b| (a.0.min(b.0), a.1.min(b.1))).unwrap_or_default()
    }

    /// The numbers of columns and of rows, counted from the square's corner.
    pub const fn extent(self) -> (i32, i32) {
        let (mut width, mut height, mut bit) = (0, 0, 0);
        while bit < Self::MAX_SIDE * Self::MAX_SIDE {
            let (x, y) = (bit % Self::MAX_SIDE, bit / Self::MAX_SIDE);
            if self.has(x, y) {
                (width, height) = (if x < width { width } else { x + 1 }, y + 1);
            }
            bit += 1;
        }
        (width, height)
    }

    /// The same cells, moved into the square's corner.
    pub fn trimmed(self) -> Self {
        let (left, top) = self.top_left();
        Self(self.0 >> (Self::MAX_SIDE * top + left))
    }

    /// The shape mirrored in its diagonal, so that its rows become columns.
    pub const fn transposed(self) -> Self {
        self.redrawn(None)
    }

    /// The shape turned clockwise, within a rectangle that is `height` rows high before the turn.
    pub const fn turned(self, height: i32) -> Self {
        self.redrawn(Some(height))
    }

    const fn redrawn(self, turned_within: Option<i32>) -> Self {
        let (mut shape, mut left) = (Self(0), self.0);
        while left != 0 {
            let bit = left.trailing_zeros() as i32;
            let (x, y) = (bit % Self::MAX_SIDE, bit / Self::MAX_SIDE);
            shape = match turned_within {
                Some(height) => shape.with(height - 1 - y, x),
                None => shape.with(y, x),
            };
            left &= left - 1;
        }
        shape
    }

    /// Whether its cells all lie in one row or in one column.
    pub fn is_straight(self) -> bool {
        matches!(self.trimmed().extent(), (1, _) | (_, 1))
    }

    /// The length of the longest unbroken row or column of its cells.
    pub fn longest_line(self) -> usize {
        let run = |(x, y): (i32, i32), (dx, dy): (i32, i32)| {
            (0..).take_while(|step| self.has(x + step * dx, y + step * dy)).count()
        };
        self.cells().map(|cell| run(cell, (1, 0)).max(run(cell, (0, 1)))).max().unwrap_or(0)
    }

    /// Whether every cell can be reached from every other, by steps across sides, and if
    /// `by_corners` across corners too.
    pub fn is_one_piece(self, by_corners: bool) -> bool {
        let mut reached: Vec<_> = self.cells().take(1).collect();
        let mut next = 0;
        while let Some(&(x, y)) = reached.get(next) {
            for cell in self.cells() {
                let (dx, dy) = ((cell.0 - x).abs(), (cell.1 - y).abs());
                let is_joined = if by_corners { dx.max(dy) == 1 } else { dx + dy == 1 };
                if is_joined && !reached.contains(&cell) {
                    reached.push(cell);
                }
            }
            next += 1;
        }
        reached.len() == self.cell_count()
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (width, height) = self.extent();
        let row = |y| (0..width).map(|x| if self.has(x, y) { 'X' } else { '.' }).collect();
        f.write_str(&(0..height).map(row).collect::<Vec<String>>().join("/"))
    }
}
