//! One report from the results files of a tournament's shards.

use std::{io, path::PathBuf};

use super::{Report, ReportOptions, TournamentError};
use crate::{
    arena::{Ledger, Results},
    model::words::{counted, first_few, joined},
    system::output_file::refuse_clashes,
};

impl Report {
    /// Joins the results files of one tournament. A series that is in several files counts once.
    pub fn merge(files: &[PathBuf], options: &ReportOptions) -> Result<Self, TournamentError> {
        refuse_clashes(files, &options.files())?;
        let report_files = options.open()?;
        let mut merged: Option<Results> = None;
        let mut read = Vec::new();
        for path in files {
            match (Results::open(path)?, &mut merged) {
                (None, _) => continue,
                (results, None) => merged = results,
                (Some(results), Some(all)) => all.merge(results).map_err(|cause| {
                    let earlier = first_few(&read, 3);
                    io::Error::other(format!(
                        "{} does not go with {earlier}: {cause}",
                        path.display()
                    ))
                })?,
            }
            read.push(path.display());
        }
        let results = merged.ok_or_else(|| io::Error::other("there are no results"))?;
        let mut ledger = Ledger::new(results.settings.clone());
        ledger.read(results)?;
        report_files.save(Self::new(ledger, options, false), Ok(()))
    }

    /// A phrase such as `20 games missing, from shard 2/3`, if any games are missing.
    pub(crate) fn missing_by_shard(&self) -> Option<String> {
        let missing = Some(self.missing_games()).filter(|&games| games > 0)?;
        let mut words = format!("{} missing", counted(missing, "game"));
        if let shards @ 2.. = self.ledger.settings.shard.1 {
            let late = self.ledger.missing_shards(shards).into_iter().take(20);
            words += ", from shard ";
            words += &joined(late.map(|shard| format!("{shard}/{shards}")), ", ");
        }
        Some(words)
    }
}
