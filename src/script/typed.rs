//! Reads moves as people type them, in upper or lower case.

use std::{fmt, str::FromStr};

use super::{command::Words, label::label, line::Line};
use crate::model::{
    Action, Coord, CraftKind, Orientation, Placement, UnknownWord,
    words::{joined, other_alphabet, quoted},
};

const ACTION_SEPARATOR: &str = "; ";

/// Reads a move, which may name the shapes in `fleet`. It is one action, the cells of a salvo such
/// as `B4 C5 D6`, or several edits of a fleet such as `clear; put …; put …`.
pub(crate) fn read_move(text: &str, fleet: &[CraftKind]) -> Result<Vec<Action>, String> {
    let mut actions = Vec::new();
    for part in text.split(ACTION_SEPARATOR.trim()) {
        match cell_names(part) {
            Some(cells) => actions.extend(cells.into_iter().map(Action::Shoot)),
            None => actions.push(Action::read(part, fleet)?),
        }
    }
    match actions.strip_prefix(&[Action::Clear]).unwrap_or(&actions) {
        _ if actions.len() == 1 => Ok(actions),
        _ if actions.iter().all(|action| matches!(action, Action::Shoot(_))) => Ok(actions),
        [Action::Auto] => Ok(actions),
        rest if rest.iter().all(|action| matches!(action, Action::Place(_))) => Ok(actions),
        _ => Err("one move can join only shots, only `put`s, or `clear` and then `auto` or `put`s"
            .to_owned()),
    }
}

/// Reads one or more names of cells, with spaces or commas between them. `shoot` may come first.
fn cell_names(text: &str) -> Option<Vec<Coord>> {
    let line = Line::new(1, text.replace(',', " "));
    let mut words = line.words().map(|word| word.text).peekable();
    words.next_if(|word| word.eq_ignore_ascii_case("shoot"));
    words.peek()?;
    words.map(label).collect()
}

pub(crate) fn write_move(actions: impl IntoIterator<Item = impl fmt::Display>) -> String {
    joined(actions, ACTION_SEPARATOR)
}

impl Action {
    /// Parses one action. The error is a message to show to the person who typed it.
    ///
    /// It knows only the built-in crafts. [`Table::play`](crate::Table::play) also knows a fleet's own shapes.
    pub fn parse(text: &str) -> Result<Self, String> {
        Self::read(text, &[])
    }

    pub(crate) fn read(text: &str, fleet: &[CraftKind]) -> Result<Self, String> {
        let line = Line::new(1, text.to_lowercase());
        let words: Vec<&str> = line.words().map(|word| word.text).collect();
        match words[..] {
            [] => Err("no move was given".to_owned()),
            ["undo"] => Ok(Self::Undo),
            ["clear"] => Ok(Self::Clear),
            ["auto"] => Ok(Self::Auto),
            ["resign"] => Ok(Self::Resign),
            ["endput"] => Ok(Self::Ready),
            ["put", craft, ref rest @ ..] if rest.len() >= 2 => {
                placement(craft, rest, fleet).map(Self::Place)
            }
            ["put", ..] => Err("write it like `put Cruiser EAST B4`".to_owned()),
            ["shoot", ref cell @ ..] => coord(cell).map(Self::Shoot),
            [word, ..] if word.contains(|c: char| c.is_ascii_digit()) => {
                coord(&words).map(Self::Shoot)
            }
            [word, ..] if other_alphabet(word).is_some() => coord(&words).map(Self::Shoot),
            [word, ..] => Err(
                match UnknownWord::new(
                    "move",
                    word,
                    ["put", "undo", "clear", "auto", "endput", "shoot", "resign"],
                ) {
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

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place(craft) => craft.fmt(f),
            Self::Undo => f.write_str("undo"),
            Self::Clear => f.write_str("clear"),
            Self::Resign => f.write_str("resign"),
            Self::Auto => f.write_str("auto"),
            Self::Ready => f.write_str("endput"),
            Self::Shoot(coord) => write!(f, "shoot {}", coord.words()),
        }
    }
}

/// The error when some text does not name a cell.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct CoordError(String);

impl FromStr for Coord {
    type Err = CoordError;

    /// Reads a cell as people name it, counting from 1, or as scripts do, counting from 0.
    ///
    /// ```
    /// use battleship::Coord;
    ///
    /// assert_eq!("B4".parse(), Ok(Coord::new(1, 3)));
    /// assert_eq!("b4:2".parse(), Ok(Coord::new_3d(1, 3, 1)));
    /// assert_eq!("1 3".parse(), Ok(Coord::new(1, 3)));
    /// assert!("4B".parse::<Coord>().is_err());
    /// ```
    fn from_str(text: &str) -> Result<Self, CoordError> {
        coord(&text.split_whitespace().collect::<Vec<_>>()).map_err(CoordError)
    }
}

/// Reads a label, or `x y [z]`.
fn coord(words: &[&str]) -> Result<Coord, String> {
    let line = Line::new(1, words.join(" "));
    let mut words = Words::of(&line);
    let cell = words.cell().ok().filter(|_| words.end().is_ok());
    let refusal = || format!("{} is not a cell; write it like B4", quoted(&line.text));
    cell.ok_or_else(|| other_alphabet(&line.text).unwrap_or_else(refusal))
}

/// Reads the words after `put`. Numbers give the corner of the craft's 5×5 box, as in a script. A
/// label such as `B4` gives the top left corner of the craft itself.
fn placement(craft: &str, rest: &[&str], fleet: &[CraftKind]) -> Result<Placement, String> {
    let kind = CraftKind::read_typed(craft, fleet).map_err(|unknown| unknown.to_string())?;
    let (orientation, cell) = match rest {
        [cell, orientation] if label(cell).is_some() => (orientation, std::slice::from_ref(cell)),
        _ => (&rest[0], &rest[1..]),
    };
    let mut names = Orientation::ALL.into_iter().map(Orientation::name);
    let spelt = names.find(|name| name.eq_ignore_ascii_case(orientation)).unwrap_or(orientation);
    let orientation = spelt.parse::<Orientation>().map_err(|unknown| unknown.to_string())?;
    let place = if cell.len() == 1 { Placement::from_top_left } else { Placement::new };
    Ok(place(kind, orientation, coord(cell)?))
}

#[cfg(test)]
mod tests {
    use crate::model::Action;

    fn read(text: &str) -> String {
        Action::parse(text).map_or_else(|cause| format!("! {cause}"), |typed| typed.to_string())
    }

    #[test]
    fn moves_are_read_in_either_case() {
        for (text, meaning) in [
            ("a1", "shoot 0 0"),
            (" A10\r", "shoot 0 9"),
            ("b4:2", "shoot 1 3 1"),
            ("D-4", "shoot 3 3"),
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
        for cyrillic in ["а5", "фгещ", "put cruiser east В4"] {
            assert!(read(cyrillic).contains("is not a Latin letter"), "{cyrillic}");
        }
        assert_eq!(read("uddo"), "! unknown move `uddo`; did you mean `undo`?");
        assert!(read("put crusier east a1").contains("did you mean `Cruiser`?"));
    }
}
