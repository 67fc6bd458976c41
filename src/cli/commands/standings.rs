//! `battleship standings`

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};

use crate::{
    arena::{Ledger, Results},
    cli::{
        contest::ReportArgs,
        outputs::{refuse_clashes, takes_standard_output},
        terminal::note,
    },
    model::words::{counted, first_few, joined},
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
    let is_silent = takes_standard_output(&args.report.files(), args.json)?;
    let reports = args.report.open(args.json, is_silent)?;
    let mut merged: Option<Results> = None;
    let mut read = Vec::new();
    for path in &args.files {
        match (Results::open(path)?, &mut merged) {
            (None, _) => note(format!("{} is empty", path.display())),
            (results, None) => merged = results,
            (Some(results), Some(all)) => all.merge(results).map_err(|cause| {
                anyhow!("{} does not go with {}: {cause}", path.display(), first_few(&read, 3))
            })?,
        }
        read.push(path.display());
    }
    let results = merged.context("there are no results")?;
    let mut ledger = Ledger::new(results.contest.clone());
    ledger.read(results)?;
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
