//! The files that a report is written to.

use std::{io, path::PathBuf};

use super::{Report, ReportOptions, TournamentError, data, html};
use crate::system::{export::Export, output_kind::OutputKind};

impl ReportOptions {
    /// Opens the files before play, so that an unwritable one fails before any work is done.
    pub(in crate::arena) fn open(&self) -> io::Result<ReportFiles> {
        let open = |path: &Option<PathBuf>, kind| {
            path.as_deref().map(|path| Export::create(path, kind)).transpose()
        };
        Ok(ReportFiles {
            csv: open(&self.csv, OutputKind::Csv)?,
            options: self.clone(),
            html: open(&self.html, OutputKind::Html)?,
        })
    }
}

pub(in crate::arena) struct ReportFiles {
    csv: Option<Export>,
    options: ReportOptions,
    html: Option<Export>,
}

impl ReportFiles {
    /// Writes every file that it can. `others_written` is the result for the run's other files.
    pub fn save(
        self,
        report: Report,
        others_written: io::Result<()>,
    ) -> Result<Report, TournamentError> {
        let csv = self
            .csv
            .map(|csv| csv.save(|file| data::write_csv(&report, self.options.csv_style(), file)));
        let page = self.html.map(|page| {
            page.save(|file| file.write_all(html::of(&report, &self.options)?.as_bytes()))
        });
        match csv.into_iter().chain(page).chain([others_written]).collect() {
            Ok(()) => Ok(report),
            Err(error) => Err(TournamentError::Unsaved(Box::new(report), error)),
        }
    }
}
