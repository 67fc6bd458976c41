//! Judging a whole script without playing it.

use super::{
    Script, ScriptError,
    command::Command,
    diagnosis::diagnose,
    error::Fault,
    judge,
    line::Line,
    lines::SAVE_AS_TEXT,
    warnings::{self, Shots},
};
use crate::model::{Dims, Layout, Rules};

/// Reading stops at this many.
const MAX_FAULTS: usize = 1000;

/// What a script does, as far as it is legal, and what is wrong with it.
pub(crate) struct Findings {
    pub layout: Layout,
    pub shots: usize,
    /// The first few of each kind.
    pub errors: Vec<ScriptError>,
    /// How many errors there are, with those that are only counted.
    pub faults: usize,
    /// Other flags that make it legal.
    pub hint: Option<String>,
    /// Only a script without errors gets any.
    pub warnings: Vec<ScriptError>,
    /// Whether a tournament would take it.
    pub can_enter: bool,
}

/// A tournament is taken to have `rules`, on a board of `tournament_dims`.
pub(crate) fn check(mut script: Script, rules: Rules, tournament_dims: Dims) -> Findings {
    let mut reading = Reading::new(rules);
    let stop = reading.read(&mut script).err();
    let (mut warnings, mut can_enter) = (Vec::new(), false);
    let (errors, faults) = if let Some(fault) = reading.is_no_script() {
        (vec![script.error(&Line::new(1, ""), fault)], 1)
    } else {
        let (errors, faults) = diagnose(&script, &rules, reading.faults);
        let faults = faults.max(stop.iter().len());
        (errors.into_iter().chain(stop.clone()).collect(), faults)
    };
    if errors.is_empty() {
        let last = script.last_line();
        let fleet_end = reading.fleet_end.unwrap_or_else(|| last.clone());
        let refusal = warnings::refusal(&fleet_end, &reading.layout, tournament_dims);
        can_enter = refusal.is_none();
        let shortage = warnings::unreached_shots(&last, script.count_unreached_shots())
            .or_else(|| reading.shots.too_few(&last, &rules));
        let all = [
            refusal.map(|fault| (fleet_end, fault)),
            reading.shots.mostly_repeats(),
            shortage.map(|fault| (last, fault)),
        ];
        let warning = |(line, fault)| script.error(&line, fault).into_warning();
        warnings.extend(all.into_iter().flatten().map(warning));
    }
    let hint = (faults > 0 && stop.is_none()).then(|| script.hint(&rules)).flatten();
    let (layout, shots) = (reading.layout, reading.shots.count);
    Findings { layout, shots, errors, faults, hint, warnings, can_enter }
}

/// It goes on after a fault as the author seems to have meant, so that none leads to another.
struct Reading {
    layout: Layout,
    shots: Shots,
    faults: Vec<(Line, Fault)>,
    /// The line that closed the fleet.
    fleet_end: Option<Line>,
    /// A missing or misspelt `endput` has been told.
    is_endput_excused: bool,
    has_command: bool,
}

impl Reading {
    fn new(rules: Rules) -> Self {
        Self {
            layout: Layout::new(rules),
            shots: Shots::default(),
            faults: Vec::new(),
            fleet_end: None,
            is_endput_excused: false,
            has_command: false,
        }
    }

    /// An error tells why the script was not read to its end.
    fn read(&mut self, script: &mut Script) -> Result<(), ScriptError> {
        while let Some((line, command)) = script.next_statement()? {
            if self.faults.len() == MAX_FAULTS {
                let cause = format!("reading stops here, after {MAX_FAULTS} errors");
                return Err(script.error(&Line::new(line.number, ""), Fault::new(0..0, cause)));
            }
            self.has_command |= command.is_ok();
            self.is_endput_excused |=
                command.is_err() && Command::intended_verb(&line) == Some("endput");
            if let Err(fault) = command.and_then(|command| self.apply(&line, command)) {
                self.faults.push((line, fault));
            }
        }
        if self.fleet_end.is_none()
            && self.faults.is_empty()
            && let (line, Err(fault)) = script.judge_open_fleet(&self.layout)
        {
            self.faults.push((line, fault));
        }
        Ok(())
    }

    fn apply(&mut self, line: &Line, command: Command) -> Result<(), Fault> {
        match (command, &self.fleet_end) {
            (Command::Shoot(_), None) if !self.is_endput_excused => {
                self.is_endput_excused = true;
                Err(judge::early_shot(line))
            }
            (Command::Shoot(_), _) | (_, Some(_)) => {
                let shot = judge::aim(line, command, self.layout.rules())?;
                shot.into_iter().for_each(|cell| self.shots.add(line, cell));
                Ok(())
            }
            (Command::Put(_), None) => judge::place(line, command, &mut self.layout).map(drop),
            (Command::EndPut | Command::Exit, None) => {
                self.fleet_end = Some(line.clone());
                // After a bad `put`, the gap that it leaves in the fleet is no new fault.
                if self.faults.is_empty() { judge::whole_fleet(line, &self.layout) } else { Ok(()) }
            }
        }
    }

    /// The one fault of a file with no command, unless most of its lines are attempts at one.
    fn is_no_script(&self) -> Option<Fault> {
        let (first, fault) = self.faults.first().filter(|(line, _)| !line.text.is_empty())?;
        let attempts = self.faults.iter().filter_map(|(line, _)| Command::intended_verb(line));
        if self.has_command || 2 * attempts.count() > self.faults.len() {
            return None;
        }
        let cause = "this is not a plain-text script: no line of it is a command";
        // It may be text, but in UTF-16 without a byte order mark.
        let fixes = if first.text.contains('\0') { fault.fixes.clone() } else { Vec::new() };
        Some(Fault { fixes, ..Fault::new(0..0, cause) }.fix(SAVE_AS_TEXT))
    }
}
