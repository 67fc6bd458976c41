//! The flags for a tournament's report, and printing it.

use std::{
    io::{BufWriter, Write},
    path::PathBuf,
};

use anyhow::{Result, anyhow};

use super::terminal::{Stdout, note, print_error, usage};
use crate::arena::{Report, ReportOptions, TournamentError};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Output")]
pub(super) struct ReportArgs {
    /// Write the standings for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,

    /// Write CSV with semicolons and decimal commas, as Excel expects in Spain and much of Europe
    #[arg(long)]
    semicolons: bool,

    /// Write the standings, cross table and forfeits as one page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    /// The title of that page [default: the players' names]
    #[arg(long, value_name = "TEXT", requires = "html")]
    title: Option<String>,
    /// Also rank the players by the course's HitScore and CraftScore; --csv and --json always have them
    #[arg(long)]
    scores: bool,
}

impl ReportArgs {
    pub fn options(&self) -> ReportOptions {
        let Self { csv, semicolons, html, title, scores } = self;
        ReportOptions {
            csv: csv.clone(),
            semicolons: *semicolons,
            html: html.clone(),
            title: title.clone(),
            date: Some(chrono::Local::now().format("%-d %B %Y").to_string()),
            records: None,
            scores: *scores,
        }
    }
}

/// Prints the report, even if one of its files could not be written. With `is_silent` it prints
/// nothing, because one of those files is standard output.
pub(super) fn print(
    outcome: Result<Report, TournamentError>,
    is_json: bool,
    is_silent: bool,
) -> Result<Report> {
    let (report, saved) = match outcome {
        Ok(report) => (report, Ok(())),
        Err(TournamentError::Unsaved(report, error)) => (*report, Err(error)),
        Err(TournamentError::Roster(mistake)) => return Err(usage(mistake)),
        Err(TournamentError::Broken { summary, causes }) => {
            causes.into_iter().for_each(|cause| print_error(&cause.into()));
            return Err(anyhow!(summary));
        }
        Err(TournamentError::Game(error)) => return Err(error.into()),
        Err(TournamentError::Io(error)) => return Err(error.into()),
    };
    let printed = match is_json {
        true => report.write_json(BufWriter::new(Stdout)),
        false if is_silent => Ok(()),
        false => Stdout.write_all(report.to_string().as_bytes()),
    };
    saved.and(printed)?;
    report.caveats().into_iter().for_each(note);
    Ok(report)
}
