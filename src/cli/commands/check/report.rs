//! All that `check` found: as a table, as JSON, and for a spreadsheet.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::entry::{Entry, Problem};
use crate::{
    model::words::{counted, joined, printable},
    system::{columns::columns, spreadsheet::CsvStyle},
};

pub(super) fn table(entries: &[Entry]) -> String {
    let mut rows = vec![["Result", "Enters", "Script", "First problem"].map(str::to_owned).into()];
    for entry in entries {
        let result = match (entry.faults, entry.warnings.len()) {
            (0, 0) => "ok".to_owned(),
            (0, warnings) => counted(warnings, "warning"),
            (faults, _) => counted(faults, "error"),
        };
        let enters = if entry.can_enter { "yes" } else { "no" };
        let problem = entry.problems().next().map(|problem| problem.place() + &problem.cause);
        rows.push(vec![
            result,
            enters.to_owned(),
            printable(&entry.name),
            problem.unwrap_or_default(),
        ]);
    }
    let count = |is_one: fn(&&Entry) -> bool| entries.iter().filter(is_one).count();
    format!(
        "\n{}\n{} checked: {} ok, {} with warnings, {} with errors. {} can enter a tournament.\n",
        columns(0, rows),
        entries.len(),
        count(|entry| entry.problems().next().is_none()),
        count(|entry| entry.is_ok() && !entry.warnings.is_empty()),
        count(|entry| !entry.is_ok()),
        count(|entry| entry.can_enter),
    )
}

pub(super) fn json(entries: &[Entry]) -> Value {
    let problems = |problems: &[Problem]| -> Value {
        let fields =
            |problem: &Problem| json!({"line": problem.line, "message": problem.message()});
        problems.iter().map(fields).collect()
    };
    let fields = |entry: &Entry| {
        json!({
            "name": entry.name,
            "ok": entry.is_ok(),
            "can_enter": entry.can_enter,
            "crafts": entry.crafts,
            "shots": entry.shots,
            "errors": problems(&entry.errors),
            "warnings": problems(&entry.warnings),
        })
    };
    json!({"entries": entries.iter().map(fields).collect::<Value>()})
}

pub(super) fn write_csv(
    entries: &[Entry],
    style: CsvStyle,
    file: &mut dyn Write,
) -> io::Result<()> {
    let row = |entry: &Entry| {
        let messages = entry.problems().map(|problem| problem.place() + &problem.message());
        [
            entry.name.clone().into(),
            entry.is_ok().into(),
            entry.can_enter.into(),
            entry.crafts.into(),
            entry.shots.into(),
            entry.faults.into(),
            entry.warnings.len().into(),
            joined(messages, " | ").into(),
        ]
    };
    let heading = ["name", "ok", "can_enter", "crafts", "shots", "errors", "warnings", "messages"];
    style.write(file, heading, entries.iter().map(row))
}
