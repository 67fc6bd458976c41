//! `battleship standings`

use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use crate::{
    arena::{Ledger, Results},
    cli::{contest::ReportArgs, outputs::refuse_clashes, terminal::note},
    model::words::{counted, joined},
};

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  battleship standings shard-*.results --html league.html")]
pub(crate) struct StandingsArgs {
    /// Files that `tournament --results` wrote, of one contest
    #[arg(required = true, value_name = "RESULTS")]
    files: Vec<PathBuf>,

    /// Print the results as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    report: ReportArgs,
}

pub(crate) fn run(args: &StandingsArgs) -> Result<()> {
    refuse_clashes(&args.files, &args.report.files())?;
    let reports = args.report.open(args.json)?;
    let mut merged: Option<(&PathBuf, Ledger)> = None;
    for path in &args.files {
        let Some(results) = Results::open(path)? else {
            note(format!("{} is empty", path.display()));
            continue;
        };
        let (first, ledger) =
            merged.get_or_insert_with(|| (path, Ledger::new(results.contest.clone())));
        if let Some(what) = results.contest.difference(&ledger.contest) {
            bail!(
                "{} and {} are of different contests: they differ in {what}",
                first.display(),
                path.display()
            );
        }
        ledger.read(results)?;
    }
    let (_, ledger) = merged.context("there are no results")?;
    reports.write(&ledger, false)?;
    if let missing @ 1.. = ledger.missing_games() {
        let shards = ledger.contest.shard.1;
        let whose = ledger
            .missing_shards(shards)
            .into_iter()
            .take(20)
            .map(|shard| format!("{shard}/{shards}"));
        let whose = if shards > 1 {
            format!(", from shard {}", joined(whose, ", "))
        } else {
            String::new()
        };
        note(format!(
            "these standings are incomplete, with {} missing{whose}",
            counted(missing, "game")
        ));
    }
    Ok(())
}
