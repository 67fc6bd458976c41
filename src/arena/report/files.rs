//! The files that a report is written to.

use std::{io, path::PathBuf};

use super::{Report, TournamentError, data, html};
use crate::system::{export::Export, output_kind::OutputKind, spreadsheet::CsvStyle};

/// What a [`Report`] holds, and where it is saved. Start from the default, and set the fields that you need.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReportOptions {
    /// A file for the standings, for a spreadsheet.
    pub csv: Option<PathBuf>,
    /// Whether CSV files have semicolons and decimal commas, as Excel expects in much of Europe.
    pub semicolons: bool,
    /// A file for a page with the standings, the cross table and the forfeits.
    pub html: Option<PathBuf>,
    /// Whether the text and the page also rank the entrants by the course's two scores.
    pub scores: bool,
}

impl ReportOptions {
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        self.csv.iter().chain(&self.html).cloned().collect()
    }

    pub(crate) fn csv_style(&self) -> CsvStyle {
        CsvStyle { semicolons: self.semicolons }
    }

    /// Opens the files before play, so that an unwritable one fails before any work is done.
    pub(in crate::arena) fn open(&self) -> io::Result<ReportFiles> {
        let open = |path: &Option<PathBuf>, kind| {
            path.as_deref().map(|path| Export::create(path, kind)).transpose()
        };
        Ok(ReportFiles {
            csv: open(&self.csv, OutputKind::Csv)?,
            csv_style: self.csv_style(),
            html: open(&self.html, OutputKind::Html)?,
        })
    }
}

pub(in crate::arena) struct ReportFiles {
    csv: Option<Export>,
    csv_style: CsvStyle,
    html: Option<Export>,
}

impl ReportFiles {
    /// Writes every file that it can. `others_written` is the result for the run's other files.
    pub fn save(
        self,
        report: Report,
        others_written: io::Result<()>,
    ) -> Result<Report, TournamentError> {
        let csv =
            self.csv.map(|csv| csv.save(|file| data::write_csv(&report, self.csv_style, file)));
        let page =
            self.html.map(|page| page.save(|file| file.write_all(html::of(&report).as_bytes())));
        match csv.into_iter().chain(page).chain([others_written]).collect() {
            Ok(()) => Ok(report),
            Err(error) => Err(TournamentError::Unsaved(Box::new(report), error)),
        }
    }
}
