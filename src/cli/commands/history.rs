//! `battleship history`

use std::io::Write;

use anyhow::Result;
use chrono::SecondsFormat;
use serde::Serialize;

use crate::{
    cli::terminal::{Stdout, note},
    model::{
        BySide, Side,
        words::{printable, printable_json},
    },
    storage::{
        Standing,
        history::{self, Damaged, Entry},
        labels::rules_in_words,
    },
    system::columns::columns,
};

#[derive(Debug, clap::Args)]
#[command(
    after_help = "To resume, replay, review, export or delete one, open History in the start menu."
)]
pub(crate) struct HistoryArgs {
    /// Print the matches as JSON, newest first
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Listing<'a> {
    matches: Vec<ListedMatch<'a>>,
    people: &'a [Standing],
    damaged: Vec<Unreadable<'a>>,
}

#[derive(Serialize)]
struct ListedMatch<'a> {
    record: String,
    date: String,
    players: &'a BySide<String>,
    winner: Option<u8>,
    rules: String,
    shots: usize,
    hints: BySide<bool>,
    accuracy: BySide<Option<f64>>,
}

#[derive(Serialize)]
struct Unreadable<'a> {
    record: String,
    error: &'a str,
}

pub(crate) fn run(args: &HistoryArgs) -> Result<()> {
    let (mut entries, mut damaged) = (Vec::new(), Vec::new());
    for entry in history::entries() {
        entry.map_or_else(|file| damaged.push(file), |entry| entries.push(entry));
    }
    let people = Standing::of_everyone(&entries);
    let text = match args.json {
        true => printable_json(&serde_json::to_value(listing(&entries, &people, &damaged))?) + "\n",
        false => table(&entries, &people),
    };
    Stdout.write_all(text.as_bytes())?;
    damaged.iter().for_each(|file| note(format!("left out, as damaged: {}", file.cause)));
    if entries.is_empty() {
        note("no match has been played from this data folder yet");
    }
    Ok(())
}

fn listing<'a>(
    entries: &'a [Entry],
    people: &'a [Standing],
    damaged: &'a [Damaged],
) -> Listing<'a> {
    let body = |entry: &'a Entry| ListedMatch {
        record: entry.path.display().to_string(),
        date: entry.date.to_rfc3339_opts(SecondsFormat::Secs, true),
        players: &entry.names,
        winner: entry.winner().map(Side::number),
        rules: rules_in_words(&entry.rules),
        shots: entry.shots,
        hints: entry.used_hints,
        accuracy: entry.accuracy.unwrap_or_default(),
    };
    let unreadable = |file: &'a Damaged| Unreadable {
        record: file.path.display().to_string(),
        error: &file.cause,
    };
    Listing {
        matches: entries.iter().map(body).collect(),
        people,
        damaged: damaged.iter().map(unreadable).collect(),
    }
}

/// Oldest first, so that the newest and the tallies end up next to the prompt.
fn table(entries: &[Entry], people: &[Standing]) -> String {
    let row = |entry: &Entry| {
        let ([one, two], path) = (entry.names_own_first(), entry.path.display().to_string());
        let rules = rules_in_words(&entry.rules);
        let accuracy = entry.accuracy_in_words();
        [entry.local_date(), format!("{one} against {two}"), rules, entry.result(), accuracy, path]
            .map(|cell| printable(&cell))
    };
    let heading = ["Date", "Players", "Rules", "Result", "Accuracy", "Record"].map(str::to_owned);
    let heading = (!entries.is_empty()).then_some(heading);
    let mut text =
        columns(0, heading.into_iter().chain(entries.iter().rev().map(row)).map(Vec::from));
    for person in people {
        let (name, tally, trend) =
            (printable(&person.name), person.tally_in_words(), person.trend_in_words());
        text += &format!("\n{name}\n  {tally}\n  {trend}\n");
    }
    text
}
