//! The width and height of a board.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use super::{RulesError, words::quoted};

/// The numbers of columns and of rows. It displays as `--size` reads it: `10`, or `12x10`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Size {
    pub width: u8,
    pub height: u8,
}

impl Size {
    pub const SIDES: RangeInclusive<u8> = 5..=20;

    pub fn new(width: i64, height: i64) -> Result<Self, RulesError> {
        let side = |side: i64| {
            let valid = u8::try_from(side).ok().filter(|side| Self::SIDES.contains(side));
            valid.ok_or(RulesError::Size(side))
        };
        Ok(Self { width: side(width)?, height: side(height)? })
    }

    pub fn is_square(self) -> bool {
        self.width == self.height
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.is_square() {
            true => write!(f, "{}", self.width),
            false => write!(f, "{}x{}", self.width, self.height),
        }
    }
}

impl FromStr for Size {
    type Err = Box<dyn std::error::Error + Send + Sync>;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let side = |side: &str| {
            let advice = || format!("{} is not a size; write it like 10 or 12x10", quoted(text));
            side.trim().parse().map_err(|_| advice())
        };
        Ok(Self::new(side(width)?, side(height)?)?)
    }
}
