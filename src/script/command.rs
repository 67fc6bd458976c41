//! The grammar of one line of a script.

use std::{num::IntErrorKind, str::FromStr};

use super::{
    error::Fault,
    label::label,
    line::{Line, Word},
};
use crate::model::{
    Coord, CraftKind, Dims, Placement, UnknownWord,
    words::{is_invisible, quoted},
};

const VERBS: [&str; 4] = ["put", "endput", "shoot", "exit"];
const PUT_USAGE: &str =
    "write `put CRAFT NORTH|EAST|SOUTH|WEST X Y [Z]`, or end it with a cell such as B4";
const SHOOT_USAGE: &str = "write `shoot X Y [Z]`, counted from 0, or name a cell as in `shoot B4`";

/// The command on one line of a script.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Put(Placement),
    EndPut,
    Shoot(Coord),
    Exit,
}

impl Command {
    /// Parses a line, which may name the shapes in `fleet`. Returns `None` if it has no words.
    pub fn parse(line: &Line, fleet: &[CraftKind]) -> Result<Option<Self>, Fault> {
        Self::from_words(line, fleet).map_err(|fault| explain_hidden_cause(line, fault))
    }

    /// Returns the verb that the line starts with, or the one that its first word seems to
    /// misspell.
    pub fn intended_verb(line: &Line) -> Option<&'static str> {
        UnknownWord::new("command", line.words().next()?.text, VERBS).suggestion()
    }

    /// Tells whether a `put` or a `shoot` is for a 2D or a 3D board, whatever craft it names.
    pub fn dims(line: &Line) -> Option<Dims> {
        let mut words = Words::of(line);
        let skipped = match words.rest.next()?.text {
            "put" => 2,
            "shoot" => 0,
            _ => return None,
        };
        words.rest.by_ref().take(skipped).for_each(drop);
        let cell = words.cell().ok()?;
        words.end().ok().map(|()| cell.dims())
    }

    /// Whether the line ends with the name of a cell, such as `B4`, and not with numbers.
    pub fn names_a_cell(line: &Line) -> bool {
        line.words().last().is_some_and(|word| label(word.text).is_some())
    }

    fn from_words(line: &Line, fleet: &[CraftKind]) -> Result<Option<Self>, Fault> {
        let mut words = Words::of(line);
        let Some(verb) = words.rest.next() else { return Ok(None) };
        let (command, usage) = match verb.text {
            "put" => (words.placement(fleet).map(Self::Put), PUT_USAGE),
            "shoot" => (words.cell().map(Self::Shoot), SHOOT_USAGE),
            "endput" => (Ok(Self::EndPut), "write `endput` alone on its line"),
            "exit" => (Ok(Self::Exit), "write `exit` alone on its line"),
            _ => return Err(unknown_command(&verb)),
        };
        match command.and_then(|command| words.end().map(|()| command)) {
            Err(fault) if fault.fixes.is_empty() => Err(fault.fix(usage)),
            command => command.map(Some),
        }
    }
}

/// Improves `fault` when its cause is hard to see: another language's comment marker, an invisible
/// character, or a letter that only looks like ASCII.
fn explain_hidden_cause(line: &Line, fault: Fault) -> Fault {
    let word = &line.text[fault.span.clone()];
    let marker = ["//", "/*"].into_iter().find(|marker| word.contains(marker));
    if let Some(marker) = marker.or([";", "--", "%"].into_iter().find(|&marker| word == marker)) {
        return Fault::new(fault.span, format!("`{marker}` does not start a comment"))
            .fix("start a comment with `#`");
    }
    let code = |c| format!("U+{:04X}", u32::from(c));
    let is_non_ascii_letter = |c: &char| !c.is_ascii() && c.is_alphanumeric();
    match (word.chars().find(|&c| is_invisible(c)), word.chars().find(is_non_ascii_letter)) {
        (Some('\0'), _) => fault,
        (Some(c), _) => Fault {
            fixes: vec![format!("delete the invisible character {}, or retype the line", code(c))],
            ..fault
        },
        (_, Some(c)) if Command::intended_verb(line).is_some() => {
            let cause =
                format!("{} (`{c}` is {}, not a plain letter or digit)", fault.cause, code(c));
            Fault { cause, ..fault }
        }
        _ => fault,
    }
}

fn unknown_command(verb: &Word<'_>) -> Fault {
    let unknown = UnknownWord::new("command", verb.text, VERBS);
    if verb.text.contains('\0') {
        return Fault::new(
            verb.span.clone(),
            "the line has NUL bytes, so this is not text in a known encoding",
        )
        .fix("save the file as UTF-8, or as UTF-16 with a byte order mark");
    }
    let fault = Fault::unknown(verb.span.clone(), &unknown);
    if unknown.suggestion().is_some() { fault } else { fault.fix("start a comment with `#`") }
}

/// The words of a line that are still to be read.
pub(crate) struct Words<'a> {
    line: &'a Line,
    rest: std::vec::IntoIter<Word<'a>>,
}

impl<'a> Words<'a> {
    pub fn of(line: &'a Line) -> Self {
        Self { line, rest: line.words().collect::<Vec<_>>().into_iter() }
    }

    pub fn expect(&mut self, what: &str) -> Result<Word<'a>, Fault> {
        self.rest.next().ok_or_else(|| {
            let end = self.line.span().end;
            Fault::new(end..end, format!("{what} is missing"))
        })
    }

    pub fn keyword(&mut self, keyword: &str) -> Result<(), Fault> {
        let word = self.expect(&format!("`{keyword}`"))?;
        if word.text == keyword {
            Ok(())
        } else {
            Err(Fault::new(word.span, format!("`{keyword}` is due")))
        }
    }

    /// Whether the next word has the form `key=value`.
    pub fn has_setting(&self, key: &str) -> bool {
        let next = self.rest.as_slice().first();
        next.and_then(|word| word.text.split_once('=')).is_some_and(|(found, _)| found == key)
    }

    /// Reads a word of the form `key=value`.
    pub fn setting<T>(
        &mut self,
        key: &str,
        parse: impl FnOnce(&str) -> Result<T, Box<dyn std::error::Error + Send + Sync>>,
    ) -> Result<T, Fault> {
        let word = self.expect(&format!("`{key}=`"))?;
        match word.text.split_once('=') {
            Some((found, value)) if found == key => {
                parse(value).map_err(|cause| Fault::new(word.span, format!("bad `{key}`: {cause}")))
            }
            _ => Err(Fault::new(word.span, format!("`{key}=` is due"))),
        }
    }

    pub fn named<T: FromStr<Err = UnknownWord>>(&mut self, what: &str) -> Result<T, Fault> {
        let word = self.expect(what)?;
        word.text.parse().map_err(|unknown| Fault::unknown(word.span, &unknown))
    }

    pub fn number(&mut self, what: &str) -> Result<i32, Fault> {
        number(&self.expect(what)?)
    }

    /// Reads a cell by its name or by its numbers.
    pub fn cell(&mut self) -> Result<Coord, Fault> {
        if let Some(word) = self.rest.as_slice().first()
            && let Some(cause) = crate::model::words::other_alphabet(word.text)
            && word.text.ends_with(|c: char| c.is_ascii_digit())
        {
            return Err(Fault::new(word.span.clone(), cause));
        }
        self.label().map_or_else(|| self.numbers(), Ok)
    }

    /// Reads the next word if it is a name such as `B4`.
    fn label(&mut self) -> Option<Coord> {
        let cell = label(self.rest.as_slice().first()?.text)?;
        self.rest.next().map(|_| cell)
    }

    fn numbers(&mut self) -> Result<Coord, Fault> {
        let (x, y) = (self.number("the x coordinate")?, self.number("the y coordinate")?);
        // A third word with no digit in it is reported as an extra word rather than as a bad z.
        match self.rest.as_slice().first() {
            Some(z) if z.text.contains(|c: char| c.is_ascii_digit()) => {
                Ok(Coord::new_3d(x, y, self.number("the z coordinate")?))
            }
            _ => Ok(Coord::new(x, y)),
        }
    }

    pub fn end(&mut self) -> Result<(), Fault> {
        match self.rest.next() {
            Some(extra) => {
                Err(Fault::new(extra.span, format!("extra word {}", quoted(extra.text))))
            }
            None => Ok(()),
        }
    }

    fn placement(&mut self, fleet: &[CraftKind]) -> Result<Placement, Fault> {
        let word = self.expect("the craft")?;
        let kind = CraftKind::read(word.text, fleet).map_err(|unknown| {
            match Fault::unknown(word.span, &unknown) {
                fault if unknown.suggestion().is_some() => fault,
                fault => {
                    fault.fix("a shape of your own needs a flag such as `--fleet 5,Hook=X./X./XX`")
                }
            }
        })?;
        let facing = self.named("the orientation")?;
        Ok(match self.label() {
            Some(cell) => Placement::from_top_left(kind, facing, cell),
            None => Placement::new(kind, facing, self.numbers()?),
        })
    }
}

fn number(word: &Word<'_>) -> Result<i32, Fault> {
    // Word processors turn `-` into a minus sign or a dash.
    let is_minus = |c| matches!(c, '\u{2212}' | '\u{2010}'..='\u{2015}' | '\u{fe63}' | '\u{ff0d}');
    word.text.replace(is_minus, "-").parse().map_err(|error: std::num::ParseIntError| {
        let fault = |cause| Fault::new(word.span.clone(), format!("{} {cause}", quoted(word.text)));
        match error.kind() {
            IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => {
                fault("is too large a number").fix("no board has a side over 20")
            }
            _ if word.text.contains([',', '(', ')']) => {
                fault("is not a whole number").fix("put only spaces between the numbers")
            }
            _ => fault("is not a whole number"),
        }
    })
}
