//! Which side of a board has the letters.

use std::{fmt, str::FromStr};

use crate::model::{Coord, Grid, UnknownWord, words::look_up};

/// What the letter in a cell's name stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Letters {
    /// The letters run along the top, so `B4` is in the second column.
    #[default]
    Columns,
    /// The letters run down the side, as on the boxed game. `B4` is in the second row.
    Rows,
}

impl Letters {
    pub(crate) const NAMES: [&str; 2] = ["columns", "rows"];

    /// The name of a cell.
    ///
    /// ```
    /// use battleship::{Coord, Letters};
    ///
    /// assert_eq!(Letters::Columns.label(Coord::new(1, 3)), "B4");
    /// assert_eq!(Letters::Rows.label(Coord::new(1, 3)), "D2");
    /// ```
    pub fn label(self, cell: Coord) -> String {
        self.turned(cell).label()
    }

    /// Swaps x and y if the letters are rows. That turns a cell into the one with its name, and back.
    pub(crate) fn turned(self, cell: Coord) -> Coord {
        match self {
            Self::Columns => cell,
            Self::Rows => cell.offset(cell.y() - cell.x(), cell.x() - cell.y()),
        }
    }

    /// The headings of a board's columns, and those of its rows.
    pub(crate) fn headings(self, grid: Grid) -> [Vec<String>; 2] {
        let letters = |count| ('A'..).take(count).map(String::from).collect();
        let numbers = |count| (1..=count).map(|number: usize| number.to_string()).collect();
        match self {
            Self::Columns => [letters(grid.columns()), numbers(grid.rows())],
            Self::Rows => [numbers(grid.columns()), letters(grid.rows())],
        }
    }

    pub(crate) fn other(self) -> Self {
        if self == Self::Columns { Self::Rows } else { Self::Columns }
    }

    fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

impl fmt::Display for Letters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Letters {
    type Err = UnknownWord;

    fn from_str(word: &str) -> Result<Self, UnknownWord> {
        look_up("place for the letters", word, &[Self::Columns, Self::Rows], Self::name)
    }
}
