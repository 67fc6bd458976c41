//! Reading a record back into a battle.

use std::{fmt, io::Cursor, path::Path, str::FromStr};

use serde::de::DeserializeOwned;

use super::{LIMITS, PlayerFields, RecordWriter, VERSION, ending};
use crate::{
    model::{
        Battle, Contestant, Dims, Fleet, Forfeit, Layout, Rules, Side, Turns,
        words::{joined, printable, quoted},
    },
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
}

impl From<Battle> for Record {
    fn from(battle: Battle) -> Self {
        Self { battle, lines_of_play: 0, has_ending: false }
    }
}

impl FromStr for Record {
    type Err = ScriptError;

    /// As in a file, a last line without its newline is taken for a torn write, and ignored.
    fn from_str(text: &str) -> Result<Self, ScriptError> {
        Self::read(Lines::new("<record>", Cursor::new(text.to_owned()), LIMITS))
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&RecordWriter::default().new_lines(&self.battle))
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

    pub(super) fn read(lines: Lines) -> Result<Self, ScriptError> {
        let mut reader = Reader { lines, last_number: 0 };
        reader.heading("the line `battleship record 1`", version)?;
        let rules = reader.heading("the `rules` line", rules)?;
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
        Ok(Self { battle: play.battle, lines_of_play, has_ending: play.ended })
    }
}

struct Reader {
    lines: Lines,
    last_number: usize,
}

impl Reader {
    /// The next line that has words. A last line without its newline is a torn write, and is dropped.
    fn next_line(&mut self) -> Result<Option<Line>, ScriptError> {
        while let Some(line) = self.lines.next().transpose()? {
            if !self.lines.has_ended() && line.words().next().is_some() {
                self.last_number = line.number;
                return Ok(Some(line));
            }
        }
        Ok(None)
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
            _ => match Command::parse(line)? {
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

type Parsed<T> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

fn version(line: &Line) -> Result<(), Fault> {
    let mut words = Words::of(line);
    words.keyword("battleship").and_then(|()| words.keyword("record")).map_err(|_| {
        Fault::new(line.span(), "this is not a record, which starts with `battleship record 1`")
            .fix("play a script with `battleship --p1 file:PATH --p2 …`")
    })?;
    let word = words.expect("the version")?;
    match word.text.parse::<u64>() {
        Ok(version) if version == u64::from(VERSION) => words.end(),
        Ok(version) if version > u64::from(VERSION) => Err(Fault::new(
            word.span,
            format!(
                "a version {version} record needs a newer battleship; this one reads version {VERSION}"
            ),
        )),
        _ => Err(Fault::new(word.span, format!("{} is not a version", quoted(word.text)))),
    }
}

fn rules(line: &Line) -> Result<Rules, Fault> {
    let mut words = Words::of(line);
    words.keyword("rules")?;
    let sized = words.setting("size", |text| Ok(Rules::course().with_size(text.parse()?)?))?;
    let dims =
        words.setting("dims", |text| Ok(Dims::from_count(text.parse()?).ok_or("it is 2 or 3")?))?;
    let touching = words.setting("touching", |text| match text {
        "yes" | "no" => Ok(text == "yes"),
        _ => Err("it is `yes` or `no`".into()),
    })?;
    let turns = words.setting("turns", |text| Ok(text.parse::<Turns>()?))?;
    let rules = sized.with_dims(dims).with_touching(touching).with_turns(turns);
    let rules = words.setting("fleet", |text| match text {
        "any" => Ok(rules),
        _ => Ok(rules.with_fleet(&text.parse::<Fleet>()?)?),
    })?;
    words.end().map(|()| rules)
}

fn side(text: &str) -> Parsed<Side> {
    let side = Side::BOTH.into_iter().find(|side| side.number().to_string() == text);
    Ok(side.ok_or("a player is 1 or 2")?)
}

fn player(line: &Line) -> Result<(Side, Contestant), Fault> {
    let mut words = Words::of(line);
    words.keyword("player")?;
    let number = words.expect("the player's number")?;
    let side = side(number.text).map_err(|cause| Fault::new(number.span, cause.to_string()))?;
    let PlayerFields { name, kind, spec } = json_after(line, 2)?;
    Ok((side, Contestant::new(&name, &kind, &spec)))
}

fn player_of(due: Side, line: &Line) -> Result<Contestant, Fault> {
    match player(line)? {
        (side, contestant) if side == due => Ok(contestant),
        _ => Err(Fault::new(line.span(), format!("the line of player {} is due", due.number()))),
    }
}

/// The JSON value that follows some words. A `#` inside it starts no comment.
fn json_after<T: DeserializeOwned>(line: &Line, words: usize) -> Result<T, Fault> {
    let start = line.words().nth(words).map_or(line.text.len(), |word| word.span.start);
    let damaged =
        |cause: &str| Fault::new(start..line.text.len(), format!("damaged JSON: {cause}"));
    let mut values = serde_json::Deserializer::from_str(&line.text[start..]).into_iter();
    let value = values.next().ok_or_else(|| damaged("there is none"))?;
    let value = value.map_err(|error| damaged(&printable(&error.to_string())))?;
    match Line::new(0, &line.text[start + values.byte_offset()..]).words().next() {
        Some(_) => Err(damaged("more follows it")),
        None => Ok(value),
    }
}
