//! Reads a script, and checks each line when play reaches it.

use std::collections::VecDeque;

use super::{
    Lines, ScriptError, command::Command, error::Fault, hint::Requirements, judge, label::label,
    line::Line,
};
use crate::model::{Coord, Dims, Layout, Rules, View};

/// A line that has words, with the result of parsing it.
pub(super) type Statement = (Line, Result<Command, Fault>);

pub(crate) struct Script {
    lines: Lines,
    peeked: VecDeque<Result<Line, ScriptError>>,
    /// The last line that had words.
    last_line: Option<Line>,
    requirements: Requirements,
    exited: bool,
}

impl Script {
    pub fn new(lines: Lines) -> Self {
        Self {
            lines,
            peeked: VecDeque::new(),
            last_line: None,
            requirements: Requirements::default(),
            exited: false,
        }
    }

    /// Tells whether the script is for a 2D or a 3D board, by looking ahead to its first valid
    /// coordinate.
    pub fn dims(&mut self) -> Option<Dims> {
        const MAX_PEEKED: usize = 50;
        let is_last = |peeked: &Result<Line, _>| {
            peeked.as_ref().map_or(true, |line| {
                Command::parse(line, &[]) == Ok(Some(Command::Exit))
                    || Command::dims(line).is_some()
            })
        };
        while !self.exited
            && self.peeked.len() < MAX_PEEKED
            && self.peeked.back().is_none_or(|last| !is_last(last) && self.lines.is_ready())
            && let Some(next) = self.read()
        {
            self.peeked.push_back(next);
        }
        self.peeked.iter().flatten().find_map(Command::dims).or_else(|| {
            // If no line is valid, go by the last words of a `put` line, even a misspelt one.
            let mut lines = self.peeked.iter().flatten();
            let put = lines.find(|line| Command::intended_verb(line) == Some("put"))?;
            let named = label(put.words().last()?.text).map(Coord::dims);
            named.or(Dims::from_count(put.words().count() as i64 - 3))
        })
    }

    /// Places every craft up to `endput`.
    pub fn put_crafts(&mut self, layout: &mut Layout) -> Result<(), ScriptError> {
        while let Some((line, command)) = self.next_statement(layout.rules())? {
            match command.and_then(|command| judge::place(&line, command, layout)) {
                Ok(true) => return Ok(()),
                Ok(false) => {}
                Err(fault) => return Err(self.error_with_hint(&line, fault, layout.rules())),
            }
        }
        let (line, verdict) = self.check_fleet_at_end_of_file(layout);
        verdict.map_err(|fault| self.error_with_hint(&line, fault, layout.rules()))
    }

    /// Returns the next shot, or `None` once the script has run out.
    pub fn next_shot(&mut self, rules: &Rules) -> Result<Option<Coord>, ScriptError> {
        self.skip_fleet(rules)?;
        let Some((line, command)) = self.next_statement(rules)? else { return Ok(None) };
        let shot = command.and_then(|command| judge::aim(&line, command, rules));
        shot.map_err(|fault| self.error_with_hint(&line, fault, rules))
    }

    /// Skips the fleet and the shots already played in `view`. Fails if those differ from the
    /// script's shots.
    pub fn skip_played(&mut self, view: &View) -> Result<(), ScriptError> {
        self.skip_fleet(view.rules())?;
        for (number, played) in (1..).zip(view.shots().iter().map(|shot| shot.coord())) {
            let cause = match self.next_shot(view.rules())? {
                Some(own) if own == played => continue,
                Some(own) => {
                    format!("the script's shot {number} is {own}, but the record has {played}")
                }
                None => format!("the script has no shot {number}, but the record has {played}"),
            };
            let line = self.last_line();
            let fault = Fault::new(line.span(), cause)
                .fix("a resumed script must begin with the shots already played");
            return Err(self.error(&line, fault));
        }
        Ok(())
    }

    /// Reads past `endput`, for a game in which the script's own fleet is not used.
    fn skip_fleet(&mut self, rules: &Rules) -> Result<(), ScriptError> {
        while !self.requirements.fleet_closed
            && let Some((line, command)) = self.next_statement(rules)?
        {
            let skip = |command| match command {
                Command::Shoot(_) => Err(judge::early_shot(&line)),
                _ => Ok(()),
            };
            command.and_then(skip).map_err(|fault| self.error(&line, fault))?;
        }
        Ok(())
    }

    pub(super) fn next_statement(
        &mut self,
        rules: &Rules,
    ) -> Result<Option<Statement>, ScriptError> {
        if self.exited {
            return Ok(None);
        }
        let next = self.peeked.pop_front().or_else(|| self.read());
        let Some(line) = next.transpose()? else { return Ok(None) };
        let command = Command::parse(&line, rules.fleet()).transpose().expect("the line has words");
        match command {
            Ok(command) => self.requirements.add(command, Command::names_a_cell(&line)),
            Err(_) => self.requirements.add_malformed(),
        }
        self.exited = command == Ok(Command::Exit);
        self.last_line = Some(line.clone());
        Ok(Some((line, command)))
    }

    /// Checks the fleet of a script that ends without `endput`. The end of the file closes the
    /// fleet, as `exit` would.
    pub(super) fn check_fleet_at_end_of_file(&self, layout: &Layout) -> (Line, Result<(), Fault>) {
        match &self.last_line {
            Some(line) => (line.clone(), judge::whole_fleet(line, layout)),
            None => {
                let fault = Fault::new(0..0, "the script is empty: it places no craft");
                (
                    Line::new(1, ""),
                    Err(fault.fix("start with a line such as `put Cruiser NORTH 0 0`")),
                )
            }
        }
    }

    pub(super) fn error(&self, line: &Line, fault: Fault) -> ScriptError {
        ScriptError::in_line(self.lines.name(), line, fault)
    }

    /// Suggests rule flags under which the lines read so far would be legal.
    pub(super) fn hint(&self, rules: &Rules) -> Option<String> {
        self.requirements.hint(*rules).filter(|_| !self.requirements.counts_from_1(rules))
    }

    /// If `fault` arose because the script counts cells from 1, adds that explanation to it and
    /// returns true.
    pub(super) fn explain_counting_from_1(&self, fault: &mut Fault, rules: &Rules) -> bool {
        let is_the_cause = fault.is_stray_shot && self.requirements.counts_from_1(rules);
        if is_the_cause {
            fault.cause =
                format!("cells count from 0, but this script counts from 1: {}", fault.cause);
            fault.fixes.push("take 1 from each number of every `shoot`".to_owned());
        }
        is_the_cause
    }

    /// Counts the shots after `exit`. It never waits for input.
    pub(super) fn count_unreached_shots(&mut self) -> usize {
        let mut count = 0;
        while self.lines.is_ready()
            && let Some(Ok(line)) = self.read()
        {
            count += usize::from(matches!(Command::parse(&line, &[]), Ok(Some(Command::Shoot(_)))));
        }
        count
    }

    /// Returns the last line that had words, or an empty line 1 if there was none.
    pub(super) fn last_line(&self) -> Line {
        self.last_line.clone().unwrap_or(Line::new(1, ""))
    }

    /// Turns `fault` into an error, with a hint if other rules would help. It reads the rest of the
    /// script to find the hint, but never waits for input.
    fn error_with_hint(&mut self, line: &Line, mut fault: Fault, rules: &Rules) -> ScriptError {
        while fault.depends_on_rules && self.lines.is_ready() {
            match self.next_statement(rules) {
                Ok(Some(_)) => {}
                Ok(None) => break,
                Err(_) => self.requirements.add_malformed(),
            }
        }
        if fault.depends_on_rules && !self.explain_counting_from_1(&mut fault, rules) {
            fault.fixes.extend(self.hint(rules));
        }
        self.error(line, fault)
    }

    /// Reads the next line that has words.
    fn read(&mut self) -> Option<Result<Line, ScriptError>> {
        self.lines.find(|line| line.as_ref().map_or(true, |line| line.words().next().is_some()))
    }
}
