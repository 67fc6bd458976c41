//! Reads the name of a cell.

use crate::model::Coord;

/// Reads a label such as `B4` or `B4:2`. The boxed game writes `B-4`.
pub(crate) fn label(text: &str) -> Option<Coord> {
    let from_one = |digits: &str| {
        let number: u16 = digits.parse().ok().filter(|_| !digits.starts_with('+'))?;
        Some(i32::from(number) - 1)
    };
    let letter = text.chars().next().filter(char::is_ascii_alphabetic)?;
    let x = letter.to_ascii_uppercase() as i32 - 'A' as i32;
    let numbers = text[1..].strip_prefix('-').unwrap_or(&text[1..]);
    match numbers.split_once(':') {
        None => Some(Coord::new(x, from_one(numbers)?)),
        Some((row, layer)) => Some(Coord::new_3d(x, from_one(row)?, from_one(layer)?)),
    }
}
