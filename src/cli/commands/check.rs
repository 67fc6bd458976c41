//! `battleship check`

use std::{io::Write, path::PathBuf};

use anyhow::Result;

use crate::cli::{
    rule_args::RuleArgs,
    terminal::{Reported, Stdout, is_closed_pipe, print_error},
};
use crate::{
    model::words::{counted, printable},
    script::{Limits, Lines, Script, check::check, draw_fleet},
};

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  battleship check moves.txt --rules classic")]
pub(crate) struct CheckArgs {
    /// The scripts; - is standard input
    #[arg(required = true, value_name = "SCRIPT")]
    scripts: Vec<PathBuf>,

    #[command(flatten)]
    rules: RuleArgs,
}

pub(crate) fn run(args: &CheckArgs) -> Result<()> {
    let mut all_legal = true;
    for path in &args.scripts {
        let lines = match path.to_str() {
            Some("-") => Ok(Lines::stdin(Limits::SCRIPT)),
            _ => Lines::open(path, Limits::SCRIPT),
        };
        let Ok(lines) = lines.inspect_err(|error| print_error(&error.clone().into())) else {
            all_legal = false;
            continue;
        };
        let name = printable(lines.name());
        let mut script = Script::new(lines);
        let rules = args.rules.rules(|| script.dims())?;
        let summary = check(script, rules, |fault| print_error(&fault.into()));
        all_legal &= summary.faults == 0;

        let verdict = match summary.faults {
            0 => "legal".to_owned(),
            faults => counted(faults, "fault"),
        };
        let crafts = counted(summary.layout.crafts().len(), "craft");
        let (board, shots) = (rules.grid(), counted(summary.shots, "shot"));
        let fleet = draw_fleet(&summary.layout);
        let written = write!(Stdout, "{name}: {verdict} on {board}; {crafts}, {shots}\n{fleet}");
        // With the reader gone, the exit code must still tell of faults.
        match written.map_err(anyhow::Error::from) {
            Err(error) if !is_closed_pipe(&error) => return Err(error),
            _ => {}
        }
    }
    if all_legal { Ok(()) } else { Err(Reported.into()) }
}
