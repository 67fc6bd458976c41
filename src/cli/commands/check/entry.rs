//! What `check` found in one script or bot. Every form of the report is made from this.

use crate::{
    cli::bot_check::{Remark, Trial},
    model::{
        Rules,
        words::{counted, printable},
    },
    script::{ScriptError, check::Findings, draw_fleet},
};

#[derive(Default)]
pub(super) struct Entry {
    pub name: String,
    /// Whether a tournament would accept it.
    pub can_enter: bool,
    /// A script's crafts and shots, counted as far as it is legal.
    pub crafts: Option<usize>,
    pub shots: Option<usize>,
    /// The number of errors, including those that are not listed in `errors`.
    pub faults: usize,
    pub errors: Vec<Problem>,
    pub warnings: Vec<Problem>,
    /// The long form of its problems, for standard error.
    pub diagnostics: Vec<anyhow::Error>,
    /// A script's fleet, or a bot's steps.
    pub details: String,
}

pub(super) struct Problem {
    pub line: Option<usize>,
    pub cause: String,
    fixes: Vec<String>,
}

impl Entry {
    pub fn of_script(name: String, findings: Findings) -> Self {
        let Findings { layout, shots, errors, faults, warnings, can_enter, .. } = findings;
        let verdict = if faults == 0 { "legal".to_owned() } else { counted(faults, "fault") };
        let details = format!(
            "{}: {verdict} on {}; {}, {}\n{}",
            printable(&name),
            layout.rules().grid(),
            counted(layout.crafts().len(), "craft"),
            counted(shots, "shot"),
            draw_fleet(&layout)
        );
        Self {
            name,
            can_enter,
            crafts: Some(layout.crafts().len()),
            shots: Some(shots),
            faults,
            errors: errors.iter().map(Problem::from).collect(),
            warnings: warnings.iter().map(Problem::from).collect(),
            diagnostics: errors.into_iter().chain(warnings).map(Into::into).collect(),
            details,
        }
    }

    pub fn of_bot(name: String, rules: &Rules, trial: Trial) -> Self {
        let verdict = if trial.failure.is_none() { "sound" } else { "at fault" };
        let steps = trial.lines.join("\n  ");
        Self {
            details: format!("{}: {verdict} on {}\n  {steps}\n", printable(&name), rules.grid()),
            name,
            can_enter: !trial.is_broken,
            faults: trial.failure.iter().len(),
            errors: trial.failure.into_iter().map(Problem::from).collect(),
            warnings: trial.warnings.into_iter().map(Problem::from).collect(),
            ..Self::default()
        }
    }

    pub fn unreadable(name: String, error: ScriptError) -> Self {
        Self::failed(name, Problem::from(&error), error.into())
    }

    pub fn unstarted(name: String, error: anyhow::Error) -> Self {
        let cause = printable(&format!("{error:#}"));
        Self::failed(name, Problem { line: None, cause, fixes: Vec::new() }, error)
    }

    fn failed(name: String, problem: Problem, error: anyhow::Error) -> Self {
        Self { name, faults: 1, errors: vec![problem], diagnostics: vec![error], ..Self::default() }
    }

    pub fn is_ok(&self) -> bool {
        self.errors.is_empty()
    }

    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.errors.iter().chain(&self.warnings)
    }
}

impl Problem {
    /// The cause and any known fix.
    pub fn message(&self) -> String {
        [std::slice::from_ref(&self.cause), &self.fixes].concat().join("; ").replace("`?; ", "`? ")
    }

    /// A prefix such as `line 3: `, if the line is known.
    pub fn place(&self) -> String {
        self.line.map(|line| format!("line {line}: ")).unwrap_or_default()
    }
}

impl From<&ScriptError> for Problem {
    fn from(error: &ScriptError) -> Self {
        Self { line: error.line(), cause: error.cause().to_owned(), fixes: error.fixes().to_vec() }
    }
}

impl From<Remark> for Problem {
    fn from(remark: Remark) -> Self {
        Self { line: None, cause: remark.cause, fixes: vec![remark.fix.to_owned()] }
    }
}
