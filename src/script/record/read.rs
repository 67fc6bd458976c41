//! Reading a record back into a battle.

use std::{fmt, path::Path, str::FromStr};

use super::{
    LIMITS, Note, RecordWriter, ending,
    fields::{is_header, json_after, player, player_of, rules, side, version},
};
use crate::{
    model::{Battle, Forfeit, Layout, Side, words::joined},
    script::{
        Lines, ScriptError,
        command::{Command, Words},
        error::Fault,
        judge,
        line::Line,
    },
};

/// A whole match, as `--record` writes it and `replay` reads it. Every move is judged on reading.
///
/// ```
/// use battleship::{Game, PlayerSpec, Record, Rules};
///
/// let player = |spec: &str| spec.parse::<PlayerSpec>().unwrap().create(spec).unwrap();
/// let mut game = Game::new(Rules::course(), player("random:10"), player("random:69"));
/// while game.play_next()? {}
///
/// let text = Record::from(game.battle().clone()).to_string();
/// assert!(text.ends_with("end won winner=2 shots=422\n"));
/// assert_eq!(text.parse::<Record>()?.battle(), game.battle());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record {
    battle: Battle,
    /// The lines read up to the last whole move, which is where a resumed match goes on.
    pub(crate) lines_of_play: usize,
    /// Whether its `end` line was read, and whole.
    pub(crate) has_ending: bool,
    /// The number of a last line that was cut short, and so ignored.
    pub(crate) torn_line: Option<usize>,
    pub(crate) notes: Vec<Note>,
}

impl From<Battle> for Record {
    fn from(battle: Battle) -> Self {
        Self { battle, lines_of_play: 0, has_ending: false, torn_line: None, notes: Vec::new() }
    }
}

impl FromStr for Record {
    type Err = ScriptError;

    /// As in a file, a last line without its newline is taken for a torn write and ignored,
    /// unless it is a whole `end` line.
    fn from_str(text: &str) -> Result<Self, ScriptError> {
        Self::read(Lines::of_text("<record>", text, LIMITS))
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut writer = RecordWriter::default();
        f.write_str(&writer.heading(&self.battle))?;
        self.notes.iter().try_for_each(|note| writeln!(f, "{note}"))?;
        f.write_str(&writer.new_lines(&self.battle))
    }
}

impl Record {
    /// Reads a file. A fault is reported with its path and line.
    ///
    /// ```
    /// let record = battleship::Record::open("tests/fixtures/version-1.record")?;
    /// assert_eq!(record.battle().shots().len(), 67);
    /// # Ok::<(), battleship::ScriptError>(())
    /// ```
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ScriptError> {
        Self::read(Lines::open(path.as_ref(), LIMITS)?)
    }

    /// The match, with both fleets, as far as it was played.
    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    /// The same, to keep or to play on.
    pub fn into_battle(self) -> Battle {
        self.battle
    }

    pub(crate) fn with_notes(self, notes: Vec<Note>) -> Self {
        Self { notes, ..self }
    }

    pub(super) fn read(lines: Lines) -> Result<Self, ScriptError> {
        let mut reader = Reader { lines, last_number: 0, unended: None, notes: Vec::new() };
        let version = reader.version()?;
        let rules = reader.heading("the `rules` line", rules)?;
        let rules = if version == 1 { rules.as_in_first_release() } else { rules };
        let one = reader.heading("the line of player 1", |line| player_of(Side::One, line))?;
        let two = reader.heading("the line of player 2", |line| player_of(Side::Two, line))?;

        let mut play =
            Play { battle: Battle::new(rules, one, two), fleet: Layout::new(rules), ended: false };
        let mut lines_of_play = reader.last_number;
        while let Some(line) = reader.next_line()? {
            play.apply(&line).map_err(|fault| reader.error(&line, fault))?;
            if play.fleet.crafts().is_empty() && !play.ended {
                lines_of_play = line.number;
            }
        }
        let torn_line = reader.unended.filter(|line| !play.ends_with(line)).map(|line| line.number);
        let (battle, notes) = (play.battle, reader.notes);
        Ok(Self { battle, lines_of_play, has_ending: play.ended, torn_line, notes })
    }
}

struct Reader {
    lines: Lines,
    last_number: usize,
    /// A last line that has words, but no newline.
    unended: Option<Line>,
    notes: Vec<Note>,
}

impl Reader {
    /// The next whole line that has words.
    fn next_line(&mut self) -> Result<Option<Line>, ScriptError> {
        while let Some(line) = self.lines.next().transpose()? {
            if line.words().next().is_none() {
                self.notes.extend(Note::read(&line.text).filter(|note| !self.notes.contains(note)));
            } else if self.lines.has_ended() {
                self.unended = Some(line);
            } else {
                self.last_number = line.number;
                return Ok(Some(line));
            }
        }
        Ok(None)
    }

    fn version(&mut self) -> Result<u64, ScriptError> {
        const MAX_TITLE_LINES: usize = 20;
        let first = self.heading("the line `battleship record 1`", |line| Ok(line.clone()))?;
        if is_header(&first) {
            return version(&first).map_err(|fault| self.error(&first, fault));
        }
        let at_hand =
            std::iter::from_fn(|| self.lines.is_ready().then(|| self.lines.next())??.ok());
        let fault = match at_hand.take(MAX_TITLE_LINES).find(is_header) {
            Some(Line { number, .. }) => Fault::new(
                first.span(),
                format!("this line is in the way of the record, which starts on line {number}"),
            )
            .fix(format!("delete what is above line {number}, or put `#` before it")),
            None => Fault::new(
                first.span(),
                "this is not a record, which starts with `battleship record 1`",
            )
            .fix("play a script with `battleship --p1 file:PATH --p2 …`"),
        };
        Err(self.error(&first, fault))
    }

    fn heading<T>(
        &mut self,
        what: &str,
        parse: impl Fn(&Line) -> Result<T, Fault>,
    ) -> Result<T, ScriptError> {
        let Some(line) = self.next_line()? else {
            let fault = Fault::new(0..0, format!("the record ends before {what}"));
            return Err(self.error(&Line::new(self.last_number + 1, ""), fault));
        };
        parse(&line).map_err(|fault| self.error(&line, fault))
    }

    fn error(&self, line: &Line, fault: Fault) -> ScriptError {
        ScriptError::in_line(self.lines.name(), line, fault)
    }
}

/// The part of a record after its heading.
#[derive(Clone)]
struct Play {
    battle: Battle,
    /// The fleet whose `endput` has not come yet.
    fleet: Layout,
    ended: bool,
}

impl Play {
    fn apply(&mut self, line: &Line) -> Result<(), Fault> {
        let refused = |cause: &dyn ToString| Fault::new(line.span(), cause.to_string());
        match line.words().next().map(|word| word.text) {
            _ if self.ended => Err(refused(&"the record goes on after its `end` line")),
            Some("end") => self.end(line),
            Some("player") => player(line).map(|(side, who)| self.battle.substitute(side, &who)),
            _ => match Command::parse(line, self.battle.rules().fleet())? {
                None | Some(Command::Exit) => Err(refused(&"a record has no `exit`")),
                Some(command) if self.battle.has_started() => {
                    let shot = judge::aim(line, command, self.battle.rules())?;
                    shot.map(|coord| self.battle.fire(coord))
                        .transpose()
                        .map_err(|e| refused(&e))?;
                    Ok(())
                }
                Some(command) => {
                    if judge::place(line, command, &mut self.fleet)? {
                        self.battle.place(self.fleet.clone()).map_err(|error| refused(&error))?;
                        self.fleet.clear();
                    }
                    Ok(())
                }
            },
        }
    }

    /// Takes a line that lacks its newline if it is an ending that fits, which no torn one does.
    fn ends_with(&mut self, line: &Line) -> bool {
        let mut ended = self.clone();
        let fits = !self.ended && ended.end(line).is_ok() && ending(&ended.battle).is_some();
        if fits {
            *self = ended;
        }
        fits
    }

    /// Applies what the moves cannot tell, then checks the line against the battle.
    fn end(&mut self, line: &Line) -> Result<(), Fault> {
        self.ended = true;
        let mut words = Words::of(line);
        words.keyword("end")?;
        let is_forfeit = words.expect("the kind of ending")?.text == "forfeit";
        if is_forfeit {
            let winner = words.setting("winner", side)?;
            words.setting("shots", |_| Ok(()))?;
            let reason = words.setting("reason", |text| Ok(text.parse()?))?;
            let detail: String = json_after(line, 5)?;
            self.battle.forfeit(winner.opponent(), Forfeit::new(reason, &detail));
        } else {
            self.battle.halt();
        }
        let said = line.words().map(|word| word.text).take(if is_forfeit { 4 } else { usize::MAX });
        match ending(&self.battle) {
            Some(due) if due != joined(said, " ") => {
                Err(Fault::new(line.span(), "this ending does not follow from the moves above")
                    .fix(format!("they lead to `{due}`; was a line changed or lost?")))
            }
            _ => Ok(()),
        }
    }
}
