//! Moves as people type them, in either case.

use super::{command::Words, lines::Line};
use crate::model::{
    Coord, CraftKind, Orientation, Placement, UnknownWord,
    words::{look_up, quoted},
};

/// One of a person's moves in Battleship.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Typed {
    Put(Placement),
    Undo,
    /// Place the rest of the fleet at random.
    Auto,
    EndPut,
    Shoot(Coord),
}

impl Typed {
    /// The error says what is wrong, in words for a person.
    pub fn parse(text: &str) -> Result<Self, String> {
        let line = Line::new(1, text.to_lowercase());
        let words: Vec<&str> = line.words().map(|word| word.text).collect();
        match words[..] {
            [] => Err("no move was given".to_owned()),
            ["undo"] => Ok(Self::Undo),
            ["auto"] => Ok(Self::Auto),
            ["endput"] => Ok(Self::EndPut),
            ["put", craft, ref rest @ ..] if rest.len() >= 2 => {
                placement(craft, rest).map(Self::Put)
            }
            ["put", ..] => Err("write it like `put Cruiser EAST B4`".to_owned()),
            ["shoot", ref cell @ ..] => coord(cell).map(Self::Shoot),
            [word, ..] if word.contains(|c: char| c.is_ascii_digit()) => {
                coord(&words).map(Self::Shoot)
            }
            [word, ..] => Err(
                match UnknownWord::new("move", word, ["put", "undo", "auto", "endput", "shoot"]) {
                    unknown
                        if word.len() > 2
                            && unknown.suggestion().is_some_and(|other| other != word) =>
                    {
                        unknown.to_string()
                    }
                    _ => {
                        format!("{} is not a move; a cell is written like B4", quoted(text.trim()))
                    }
                },
            ),
        }
    }
}

impl std::fmt::Display for Typed {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Put(craft) => craft.fmt(f),
            Self::Undo => f.write_str("undo"),
            Self::Auto => f.write_str("auto"),
            Self::EndPut => f.write_str("endput"),
            Self::Shoot(coord) => write!(f, "shoot {}", coord.words()),
        }
    }
}

/// Reads `B4` or `B4:2`.
pub(crate) fn label(text: &str) -> Option<Coord> {
    let from_one = |digits: &str| {
        let number: u16 = digits.parse().ok().filter(|_| !digits.starts_with('+'))?;
        Some(i32::from(number) - 1)
    };
    let letter = text.chars().next().filter(char::is_ascii_alphabetic)?;
    let x = letter.to_ascii_uppercase() as i32 - 'A' as i32;
    match text[1..].split_once(':') {
        None => Some(Coord::new(x, from_one(&text[1..])?)),
        Some((row, layer)) => Some(Coord::new_3d(x, from_one(row)?, from_one(layer)?)),
    }
}

/// Reads a label, or `x y [z]`.
pub(crate) fn coord(words: &[&str]) -> Result<Coord, String> {
    let line = Line::new(1, words.join(" "));
    let mut numbers = Words::of(&line);
    let counted = numbers.coord().ok().filter(|_| numbers.end().is_ok());
    let labelled = if let [word] = words { label(word) } else { None };
    counted
        .or(labelled)
        .ok_or_else(|| format!("{} is not a cell; write it like B4", quoted(&line.text)))
}

/// Numbers give the corner of the 5×5 box, as in a script. A label gives the craft's own top left.
fn placement(craft: &str, rest: &[&str]) -> Result<Placement, String> {
    let name = craft.trim_start_matches("ship.").trim_start_matches("aircraft.");
    let kind = any_case("craft", name, CraftKind::ALL, CraftKind::name)?;
    let (facing, cell) = match rest {
        [cell, facing] if label(cell).is_some() => (facing, std::slice::from_ref(cell)),
        _ => (&rest[0], &rest[1..]),
    };
    let facing = any_case("orientation", facing, &Orientation::ALL, Orientation::name)?;
    let place = if cell.len() == 1 { Placement::from_top_left } else { Placement::new };
    Ok(place(kind, facing, coord(cell)?))
}

fn any_case<T: Copy>(
    what: &'static str,
    word: &str,
    all: &[T],
    name: fn(T) -> &'static str,
) -> Result<T, String> {
    let spelt = all.iter().map(|&item| name(item)).find(|name| name.eq_ignore_ascii_case(word));
    look_up(what, spelt.unwrap_or(word), all, name).map_err(|unknown| unknown.to_string())
}

#[cfg(test)]
mod tests {
    use super::Typed;

    fn read(text: &str) -> String {
        Typed::parse(text).map_or_else(|cause| format!("! {cause}"), |typed| typed.to_string())
    }

    #[test]
    fn moves_are_read_in_either_case() {
        for (text, meaning) in [
            ("a1", "shoot 0 0"),
            (" A10\r", "shoot 0 9"),
            ("b4:2", "shoot 1 3 1"),
            ("SHOOT b4", "shoot 1 3"),
            ("3 4 5", "shoot 3 4 5"),
            ("Shoot 3\u{a0}+4", "shoot 3 4"),
            ("PUT ship.cruiser north \u{2212}1 2", "put Cruiser NORTH -1 2"),
            ("put cruiser east a1", "put Cruiser EAST -1 -2"),
            ("put cruiser a1 south", "put Cruiser SOUTH -2 -1"),
            ("Auto", "auto"),
        ] {
            assert_eq!(read(text), meaning);
        }
    }

    #[test]
    fn typos_are_refused_with_a_reason() {
        for text in
            ["", "B", "4", "4B", "B4x", "B4 C5", "é4", "B+4", "B99999999", "put", "auto 3", "shoot"]
        {
            assert!(read(text).starts_with("! "), "{text}");
        }
        assert_eq!(read("uddo"), "! unknown move `uddo`; did you mean `undo`?");
        assert!(read("put crusier east a1").contains("did you mean `Cruiser`?"));
    }
}
