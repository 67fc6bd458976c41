//! Reads a position from text.

use std::str::FromStr;

use super::{
    Letters,
    position::{Entry, Position, SYMBOLS},
};
use crate::{
    model::{
        Answers, Coord, CraftKind, Rules, UnknownWord,
        words::{counted, look_up, other_alphabet, quoted},
    },
    script::{Fault, Limits, Line, Lines, ScriptError, Word, label, record::read_rules_line},
    strategy::{Clue, Which},
};

/// The version in the first line of a position that we store.
pub(crate) const VERSION: u32 = 1;
pub(crate) const LIMITS: Limits = Limits { file_mib: 1, line_kib: 8 };
const USAGE: &str = "write a shot like `E5 miss`, `F6 hit` or `G6 sunk Cruiser`";

/// What the caller knows of a position before reading it. `None` leaves it to the text, or to the default.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Given {
    pub rules: Option<Rules>,
    pub letters: Option<Letters>,
}

impl Position {
    /// Reads a list of shots, or a picture. If the text starts with a `rules` line, that must agree with `rules`.
    pub fn read(text: &str, rules: Rules) -> Result<Self, ScriptError> {
        Self::from_text(text, Given { rules: Some(rules), letters: None })
    }

    pub(crate) fn from_text(text: &str, given: Given) -> Result<Self, ScriptError> {
        match text.len() > LIMITS.file_bytes() {
            true => Err(LIMITS.file_too_large("position")),
            false => Self::from_lines(Lines::of_text("position", text, LIMITS), given),
        }
    }

    pub(crate) fn from_lines(lines: Lines, given: Given) -> Result<Self, ScriptError> {
        let name = lines.name().to_owned();
        let mut position = Self::new(given.rules.unwrap_or_else(Rules::classic));
        position.letters = given.letters.unwrap_or_default();
        let mut last_row = None;
        for line in lines {
            let line = line?;
            let rows = position.picture.len();
            position
                .read_line(&line, given)
                .map_err(|fault| ScriptError::in_line(&name, &line, fault))?;
            if position.picture.len() > rows {
                last_row = Some(line);
            }
        }
        let rows = position.picture.len();
        match last_row.filter(|_| rows < position.rows_in_picture()) {
            Some(line) => {
                let cause = format!(
                    "the picture ends after {}, but a {} board has {}",
                    counted(rows, "row"),
                    position.rules.grid(),
                    position.rows_in_picture()
                );
                Err(ScriptError::in_line(&name, &line, Fault::new(line.span(), cause)))
            }
            None => Ok(Self { letters: given.letters.unwrap_or(position.letters), ..position }),
        }
    }

    fn read_line(&mut self, line: &Line, given: Given) -> Result<(), Fault> {
        let words: Vec<_> = line.words().collect();
        let Some(first) = words.first() else { return Ok(()) };
        let keyword = first.text.to_lowercase();
        match &*keyword {
            "battleship" => check_header(line, &words),
            "rules" | "letters" if !self.is_empty() => Err(Fault::new(
                line.span(),
                format!("the `{keyword}` line must come before the shots"),
            )),
            "rules" => {
                self.rules = rules(line, &words)?;
                match given.rules.is_none_or(|rules| rules.plays_like(&self.rules)) {
                    true => Ok(()),
                    false => {
                        Err(Fault::new(line.span(), "these are not the rules that were asked for")
                            .fix("leave out either this line or the options that choose the rules"))
                    }
                }
            }
            "letters" => {
                self.letters = named(line, &words)?;
                Ok(())
            }
            _ if looks_like_a_row(&words) => self.read_row(line, &words),
            _ => {
                let entry = self.read_entry(line, None)?;
                self.entries.push(entry);
                Ok(())
            }
        }
    }

    fn rows_in_picture(&self) -> usize {
        self.rules.grid().rows() * self.rules.grid().layers()
    }

    fn read_row(&mut self, line: &Line, words: &[Word<'_>]) -> Result<(), Fault> {
        let grid = self.rules.grid();
        let refuse = |cause: String| Err(Fault::new(line.span(), cause));
        let mut row = Vec::new();
        // A word processor turns three dots into one character.
        for symbol in words.iter().flat_map(|word| word.text.chars()) {
            let is_it = |&&(own, _): &&(char, Clue)| own.eq_ignore_ascii_case(&symbol);
            match SYMBOLS.iter().find(is_it) {
                _ if symbol == '…' => row.extend([Clue::Unshot; 3]),
                Some(&(_, clue)) => row.push(clue),
                None => {
                    let cause = format!("{} cannot be in a picture", quoted(&symbol.to_string()));
                    return Err(Fault::new(line.span(), cause)
                        .fix("write `.` for unknown, `o` for a miss, `x` for a hit and `s` for a sunk craft"));
                }
            }
        }
        if !self.entries.is_empty() {
            return refuse("a picture must come before any shots".to_owned());
        } else if row.len() != grid.columns() {
            let cells = counted(row.len(), "cell");
            return refuse(format!(
                "the row has {cells}, but a {grid} board has {}",
                grid.columns()
            ));
        } else if self.picture.len() == self.rows_in_picture() {
            return refuse(format!("a {grid} board has only {} rows", self.rows_in_picture()));
        } else if row.contains(&Clue::Wreck) && self.rules.answers() == Answers::Hit {
            return refuse("these rules tell no sinkings, so mark every hit with `x`".to_owned());
        }
        self.picture.push((row, line.number));
        Ok(())
    }

    /// Reads a line such as `E5 miss`. If `advised` is given, the line may leave out that cell.
    pub(crate) fn read_entry(&self, line: &Line, advised: Option<Coord>) -> Result<Entry, Fault> {
        // Commas and colons between the words are ignored. Each takes one byte, so the spans stay right.
        let spaced = Line::new(line.number, line.text.replace([',', ';'], " ").replace(": ", "  "));
        let mut words = spaced.words().peekable();
        let names_cell = |word: &Word<'_>| word.text.contains(|c: char| c.is_ascii_digit());
        let cell = match (words.next_if(names_cell), advised) {
            (Some(word), _) => {
                self.read_cell(word.text).map_err(|cause| Fault::new(word.span, cause))?
            }
            (None, Some(cell)) => cell,
            (None, None) => {
                return Err(Fault::new(
                    line.span(),
                    "this is neither a shot nor a row of a picture",
                )
                .fix(USAGE));
            }
        };
        let end = line.span().end;
        let word =
            words.next().ok_or_else(|| Fault::new(end..end, "the answer is missing").fix(USAGE))?;
        let answer = look_up(
            "answer",
            &word.text.to_lowercase(),
            &["miss", "water", "hit", "sunk"],
            |own| own,
        );
        let answer = answer.map_err(|unknown| unknown_word(&word, &unknown))?;
        let which = match words.next_if(|_| matches!(answer, "hit" | "sunk")) {
            Some(word) => self.read_craft(&word)?,
            None => Which::Any,
        };
        if let Some(extra) = words.next() {
            return Err(Fault::new(extra.span, format!("extra word {}", quoted(extra.text)))
                .fix("write each shot on a line of its own"));
        }
        let clue = match answer {
            "hit" => Clue::Hit(which),
            "sunk" => Clue::Sinking(which),
            _ => Clue::Miss,
        };
        if self.rules.answers() == Answers::Hit
            && ![Clue::Miss, Clue::Hit(Which::Any)].contains(&clue)
        {
            return Err(Fault::new(word.span.start..end, "these rules tell only `hit` or `miss`"));
        }
        Ok(Entry { cell, clue, line: line.number })
    }

    pub(crate) fn read_cell(&self, text: &str) -> Result<Coord, String> {
        let grid = self.rules.grid();
        let [first, last] =
            [0, grid.cell_count() - 1].map(|index| self.letters.label(grid.coord(index)));
        other_alphabet(text).map_or(Ok(()), Err)?;
        let cell = label(text).map(|named| self.letters.turned(named));
        cell.filter(|&cell| self.rules.contains(cell)).ok_or_else(|| {
            format!(
                "{} is not a cell of this board, which runs from {first} to {last}",
                quoted(text)
            )
        })
    }

    pub(crate) fn read_craft(&self, word: &Word<'_>) -> Result<Which, Fault> {
        let fleet = self.rules.fleet();
        let which = match word.text.parse() {
            Ok(cells) => Which::Length(cells),
            Err(_) => Which::Kind(CraftKind::read_typed(word.text, fleet).map_err(|_| {
                let mut kinds = self.rules.sorted_fleet();
                kinds.dedup();
                unknown_word(
                    word,
                    &UnknownWord::new("craft", word.text, kinds.iter().map(|kind| kind.name())),
                )
            })?),
        };
        match which {
            _ if fleet.iter().any(|&kind| which.includes(kind)) => Ok(which),
            Which::Length(cells) => Err(Fault::new(
                word.span.clone(),
                format!("the fleet has no craft of {}", counted(cells, "cell")),
            )),
            _ => Err(Fault::new(
                word.span.clone(),
                format!("the fleet has no {}", quoted(word.text)),
            )),
        }
    }
}

impl FromStr for Position {
    type Err = ScriptError;

    /// Reads a position under the rules of its `rules` line, or else under the classic rules.
    fn from_str(text: &str) -> Result<Self, ScriptError> {
        Self::from_text(text, Given::default())
    }
}

/// Whether most of a line is made of a picture's symbols.
fn looks_like_a_row(words: &[Word<'_>]) -> bool {
    let characters = || words.iter().flat_map(|word| word.text.chars());
    let is_symbol = |c: &char| *c == '…' || SYMBOLS.iter().any(|own| own.0.eq_ignore_ascii_case(c));
    2 * characters().filter(is_symbol).count() > characters().count()
        && label(words[0].text).is_none()
}

fn check_header(line: &Line, words: &[Word<'_>]) -> Result<(), Fault> {
    let refuse = |cause: &str| Err(Fault::new(line.span(), cause));
    match words {
        [_, kind, ..] if kind.text == "record" => refuse(
            "this is a record, not a position; `battleship review` opens any shot of it in the adviser",
        ),
        [_, kind, version] if kind.text.eq_ignore_ascii_case("position") => {
            match version.text.parse() {
                Ok(1..=VERSION) => Ok(()),
                _ => refuse("this position needs a newer battleship"),
            }
        }
        _ => refuse("this is neither a shot nor a row of a picture"),
    }
}

/// Reads a record's `rules` line, or one that only names a rule set.
fn rules(line: &Line, words: &[Word<'_>]) -> Result<Rules, Fault> {
    if words.len() <= 2 && !line.text.contains('=') {
        return named(line, words);
    }
    // The fleet keeps its capitals, since they are part of a shape's name.
    let mut text = line.text.to_ascii_lowercase();
    if let Some(start) = text.find("fleet=").map(|at| at + "fleet=".len())
        && !text[start..].starts_with("any")
    {
        text.replace_range(start.., &line.text[start..]);
    }
    read_rules_line(&Line::new(line.number, text))
}

/// Reads the value on a line that has one word after its keyword.
fn named<T: FromStr<Err = UnknownWord>>(line: &Line, words: &[Word<'_>]) -> Result<T, Fault> {
    match words {
        [_, word] => {
            word.text.to_lowercase().parse().map_err(|unknown| unknown_word(word, &unknown))
        }
        _ => {
            Err(Fault::new(line.span(), format!("write one word after {}", quoted(words[0].text))))
        }
    }
}

fn unknown_word(word: &Word<'_>, unknown: &UnknownWord) -> Fault {
    Fault::new(word.span.clone(), unknown.cause()).fix(unknown.advice())
}
