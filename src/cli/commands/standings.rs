//! `battleship standings`

use std::path::PathBuf;

use anyhow::Result;

use crate::{
    arena::{Report, ReportOptions},
    cli::{
        outputs::takes_standard_output,
        report_args::{self, ReportArgs},
        terminal::note,
    },
};

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  battleship standings shard-*.results --html league.html")]
pub(crate) struct StandingsArgs {
    /// Files that `tournament --results` wrote, of one tournament
    #[arg(required = true, value_name = "RESULTS")]
    files: Vec<PathBuf>,

    /// The folder of the games' records, for the page to link to
    #[arg(long, value_name = "DIR", requires = "html")]
    records: Option<PathBuf>,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    report: ReportArgs,
}

pub(crate) fn run(args: &StandingsArgs) -> Result<()> {
    let options = ReportOptions { records: args.records.clone(), ..args.report.options() };
    let is_silent = takes_standard_output(&options.files(), args.json)?;
    let report = report_args::print(Report::merge(&args.files, &options), args.json, is_silent)?;
    if let Some(missing) = report.missing_by_shard() {
        note(format!("these standings are incomplete, with {missing}"));
    }
    Ok(())
}
