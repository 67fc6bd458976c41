//! Tables as CSV that a spreadsheet opens safely, whether it splits at commas or at semicolons.

use std::io::{self, Write};

use serde_json::Value;

use crate::model::words::printable;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CsvStyle {
    /// Whether to write semicolons and decimal commas, and not commas and decimal points.
    pub semicolons: bool,
}

impl CsvStyle {
    pub fn write<const N: usize>(
        self,
        mut output: impl Write,
        heading: [&str; N],
        rows: impl Iterator<Item = [Value; N]>,
    ) -> io::Result<()> {
        let (separator, other_separator) = if self.semicolons { (';', ',') } else { (',', ';') };
        let cell = |value: Value| match value {
            Value::String(text) => without_formulas(&printable(&text), other_separator),
            Value::Null => String::new(),
            number if self.semicolons => number.to_string().replace('.', ","),
            number => number.to_string(),
        };
        // Without a byte order mark, Excel does not read the file as UTF-8.
        output.write_all("\u{feff}".as_bytes())?;
        let mut writer = csv::WriterBuilder::new()
            .delimiter(separator as u8)
            // The writer quotes any cell that holds its comment character.
            .comment(Some(b';'))
            .from_writer(output);
        writer.write_record(heading)?;
        rows.into_iter().try_for_each(|row| writer.write_record(row.map(cell)))?;
        writer.flush()
    }
}

/// Puts an apostrophe before whatever a spreadsheet would take for a formula.
///
/// A spreadsheet that expects `other_separator` starts a new cell there, even inside quotes.
fn without_formulas(text: &str, other_separator: char) -> String {
    let defuse = |part: &str| {
        let start = part.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        let apostrophe = if start.starts_with(['=', '+', '-', '@']) { "'" } else { "" };
        format!("{apostrophe}{part}")
    };
    text.split_inclusive(other_separator).map(defuse).collect()
}
