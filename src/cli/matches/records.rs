//! What the user is told about records and unfinished matches.

use std::path::Path;

use anyhow::Result;

use crate::{
    cli::terminal::note,
    model::{Battle, Side},
    script::record::Record,
};

/// Reads a record, and warns if it ignored an incomplete last line.
pub(in crate::cli) fn open_record(path: &Path) -> Result<Record> {
    let record = Record::open(path)?;
    if let Some(line) = record.torn_line {
        note(format!(
            "{}:{line}: this last line has no newline, so it may be cut short, and is ignored",
            path.display()
        ));
    }
    Ok(record)
}

pub(in crate::cli) fn tell_if_unfinished(battle: &Battle, record: Option<&Path>) {
    if battle.outcome().is_none() {
        let why = battle.halt_notice().map(|notice| format!(": {notice}")).unwrap_or_default();
        let how = record.map(|path| format!("; go on with `{}`", resume_command(battle, path)));
        note(format!("the match is unfinished{why}{}", how.unwrap_or_default()));
    }
}

fn resume_command(battle: &Battle, record: &Path) -> String {
    let mut words =
        vec!["battleship".to_owned(), "resume".to_owned(), record.display().to_string()];
    for side in Side::BOTH.into_iter().filter(|&side| battle.contestant(side).is_bot()) {
        words.extend([format!("--p{}", side.number()), battle.contestant(side).spec().to_owned()]);
    }
    shlex::try_join(words.iter().map(String::as_str)).unwrap_or_else(|_| words.join(" "))
}
