//! What a report holds, and where it is saved.

use std::path::PathBuf;

use crate::system::spreadsheet::CsvStyle;

/// What a [`Report`](super::Report) holds, and where it is saved. Start from the default, and set the fields that you need.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReportOptions {
    /// A file for the standings, for a spreadsheet.
    pub csv: Option<PathBuf>,
    /// Whether CSV files have semicolons and decimal commas, as Excel expects in much of Europe.
    pub semicolons: bool,
    /// A file for a page with the standings, the cross table and the forfeits.
    pub html: Option<PathBuf>,
    /// The page's title. Without one, it names the entrants.
    pub title: Option<String>,
    /// The date to show on the page.
    pub date: Option<String>,
    /// A folder of the games' records, to which the page links. A tournament uses its own, if it keeps one.
    pub records: Option<PathBuf>,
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
}
