//! Checks a whole script without playing it.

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

/// Reading stops after this many faults.
const MAX_FAULTS: usize = 1000;

/// The result of checking a script. `layout` and `shots` cover only its legal lines.
pub(crate) struct Findings {
    pub layout: Layout,
    pub shots: usize,
    /// The first few errors of each kind.
    pub errors: Vec<ScriptError>,
    /// The number of errors, including those left out of `errors`.
    pub faults: usize,
    /// A suggestion of rule flags that would make the script legal.
    pub hint: Option<String>,
    /// This is empty if the script has errors.
    pub warnings: Vec<ScriptError>,
    /// Whether a tournament would accept the script.
    pub can_enter: bool,
}

/// Checks `script` under `rules`. It also warns if a tournament with those rules, on a board of
/// `tournament_dims`, would refuse the script.
pub(crate) fn check(mut script: Script, rules: Rules, tournament_dims: Dims) -> Findings {
    let mut checker = Checker::new(rules);
    let stop = checker.read(&mut script).err();
    let mut warnings = Vec::new();
    let mut can_enter = false;
    let (errors, faults) = if let Some(fault) = checker.not_a_script() {
        (vec![script.error(&Line::new(1, ""), fault)], 1)
    } else {
        let (errors, faults) = diagnose(&script, &rules, checker.faults);
        let faults = faults.max(stop.iter().len());
        (errors.into_iter().chain(stop.clone()).collect(), faults)
    };
    if errors.is_empty() {
        let last = script.last_line();
        let fleet_end = checker.fleet_end.unwrap_or_else(|| last.clone());
        let tournament_refusal =
            warnings::tournament_refusal(&fleet_end, &checker.layout, tournament_dims);
        can_enter = tournament_refusal.is_none();
        let shortage = warnings::unreached_shots(&last, script.count_unreached_shots())
            .or_else(|| checker.shots.too_few(&last, &rules));
        let all = [
            tournament_refusal.map(|fault| (fleet_end, fault)),
            checker.shots.mostly_repeats(),
            shortage.map(|fault| (last, fault)),
        ];
        let warning = |(line, fault)| script.error(&line, fault).into_warning();
        warnings.extend(all.into_iter().flatten().map(warning));
    }
    let hint = (faults > 0 && stop.is_none()).then(|| script.hint(&rules)).flatten();
    let layout = checker.layout;
    let shots = checker.shots.count;
    Findings { layout, shots, errors, faults, hint, warnings, can_enter }
}

/// Collects the faults of a script. After a fault it continues as the author seems to have meant,
/// so that one mistake does not cause further faults.
struct Checker {
    layout: Layout,
    shots: Shots,
    faults: Vec<(Line, Fault)>,
    /// The line that closed the fleet.
    fleet_end: Option<Line>,
    /// Whether a missing or misspelt `endput` has already been reported.
    is_endput_reported: bool,
    has_command: bool,
}

impl Checker {
    fn new(rules: Rules) -> Self {
        Self {
            layout: Layout::new(rules),
            shots: Shots::default(),
            faults: Vec::new(),
            fleet_end: None,
            is_endput_reported: false,
            has_command: false,
        }
    }

    /// Reads the script and collects its faults. Returns an error if it could not read to the end.
    fn read(&mut self, script: &mut Script) -> Result<(), ScriptError> {
        while let Some((line, command)) = script.next_statement(self.layout.rules())? {
            if self.faults.len() == MAX_FAULTS {
                let cause = format!("reading stops here, after {MAX_FAULTS} errors");
                return Err(script.error(&Line::new(line.number, ""), Fault::new(0..0, cause)));
            }
            self.has_command |= command.is_ok();
            self.is_endput_reported |=
                command.is_err() && Command::intended_verb(&line) == Some("endput");
            if let Err(fault) = command.and_then(|command| self.apply(&line, command)) {
                self.faults.push((line, fault));
            }
        }
        if self.fleet_end.is_none()
            && self.faults.is_empty()
            && let (line, Err(fault)) = script.check_fleet_at_end_of_file(&self.layout)
        {
            self.faults.push((line, fault));
        }
        Ok(())
    }

    fn apply(&mut self, line: &Line, command: Command) -> Result<(), Fault> {
        match (command, &self.fleet_end) {
            (Command::Shoot(_), None) if !self.is_endput_reported => {
                self.is_endput_reported = true;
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
                // A bad `put` leaves the fleet incomplete, and that should not be reported as a
                // second fault.
                if self.faults.is_empty() { judge::whole_fleet(line, &self.layout) } else { Ok(()) }
            }
        }
    }

    /// Returns a single fault for a file that is not a script at all. That is a file with no valid
    /// command, unless most of its lines look like misspelt commands.
    fn not_a_script(&self) -> Option<Fault> {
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
