//! Drawing the list of matches.

use ratatui::{style::Stylize, text::Line};

use super::History;
use crate::{
    model::words::{counted, printable},
    storage::{
        Standing,
        history::{Damaged, Entry},
        labels::rules_in_words,
        saved::is_kept_elsewhere,
    },
    tui::{
        Input,
        frame::{Frame, Key, window},
        words::{cut, padded, short},
    },
};

pub(super) fn draw(history: &History, frame: &mut Frame<'_>) {
    frame.limit(110, 40);
    let rows = &history.rows;
    let place = format!("{} of {}", history.selected + 1, rows.len());
    frame.title("History", if rows.is_empty() { "" } else { &place });
    frame.is_tight = true;
    frame.footer(printable(&message(history)).bold().into(), &keys(history));
    if rows.is_empty() {
        return frame.write_top(vec![
            Line::default(),
            "Each match that you play will be listed here.".into(),
        ]);
    }

    let entries = rows.iter().flatten();
    if let Some(entry) = history.entry().or(entries.clone().next()) {
        let standing = Standing::of(entry.names_own_first()[0], entries);
        let area = frame.take_top(4);
        let name = short(&standing.name).bold().into();
        frame.write_wrapped(
            area,
            vec![name, standing.tally_in_words().into(), standing.trend_in_words().into()],
        );
    }
    let width = usize::from(frame.area.width) - 2;
    let heading =
        columns(["Date", "Players", "Rules", "Result", "Accuracy"].map(str::to_owned), width);
    frame.write_top(vec![format!("  {heading}").underlined().into()]);
    for at in window(history.selected, frame.area.height.into(), rows.len()) {
        let text = rows[at]
            .as_ref()
            .map_or_else(|file| damaged_row(file, width), |entry| row(entry, width));
        let line = match at == history.selected {
            true => format!("> {text}").bold().reversed(),
            false if rows[at].is_err() => format!("  {text}").red(),
            false => format!("  {text}").into(),
        };
        let area = frame.take_top(1);
        frame.write(area, [line.into()]);
        frame.on_click(area, Input::Pick(at));
    }
}

fn row(entry: &Entry, width: usize) -> String {
    let [one, two] = entry.names_own_first().map(|name| cut(&printable(name), 10));
    let players = format!("{one} v {two}");
    let rules = rules_in_words(&entry.rules);
    columns(
        [entry.local_date(), players, rules, printable(&entry.result()), entry.accuracy_in_words()],
        width,
    )
}

fn damaged_row(file: &Damaged, width: usize) -> String {
    let name = file.path.file_name().unwrap_or_default().to_string_lossy();
    padded(&format!("Damaged: {}", printable(&name)), width)
}

/// The players and rules columns share the width that the fixed columns leave.
fn columns(cells: [String; 5], width: usize) -> String {
    let shared = width - 39;
    let widths = [12, shared - shared / 2, shared / 2, 14, 9];
    cells.iter().zip(widths).map(|(cell, width)| padded(cell, width)).collect::<Vec<_>>().join(" ")
}

fn message(history: &History) -> String {
    let about = match history.rows.get(history.selected) {
        None => String::new(),
        Some(_)
            if history.is_confirming
                && history.path().is_some_and(|path| is_kept_elsewhere(path)) =>
        {
            "Take this match off the list? Its record stays where you put it.".to_owned()
        }
        Some(_) if history.is_confirming => "Delete this match for good?".to_owned(),
        Some(Err(file)) => {
            file.cause.replacen(&file.path.display().to_string(), "It cannot be read", 1)
        }
        Some(Ok(entry)) => {
            let [one, two] = entry.names.0.each_ref().map(|name| short(name));
            let rules = rules_in_words(&entry.rules);
            let shots = counted(entry.shots, "shot");
            format!("{one} against {two}: {rules}, {shots}")
        }
    };
    history.exporter.message().or(history.notice.clone()).unwrap_or(about)
}

fn keys(history: &History) -> Vec<Key> {
    let mut keys = match history.rows.get(history.selected) {
        _ if history.is_confirming => return vec![("y", "delete"), ("Any other key", "keep")],
        None => Vec::new(),
        Some(Err(_)) => vec![("d", "delete")],
        Some(Ok(entry)) => {
            let enter = if entry.outcome.is_some() { "review" } else { "resume" };
            vec![
                ("Enter", enter),
                ("p", "replay"),
                ("s", "save the record"),
                ("g", "save a GIF"),
                ("d", "delete"),
            ]
        }
    };
    keys.push(("q", "back"));
    keys
}
