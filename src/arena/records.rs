//! The folder that `--records` fills, and its index.

use std::{
    collections::BTreeMap,
    fs, io,
    path::{Path, PathBuf},
};

use super::Ledger;
use crate::{
    model::Side,
    script::record::Record,
    system::{
        export::Export, output_file::cannot_write, output_kind::OutputKind, spreadsheet::CsvStyle,
    },
};

pub(super) const INDEX: &str = "index.csv";
const RECORDS_COMPARED: usize = 50;

/// Refuses a folder with another tournament's records. The other shards of this one may share it.
pub(super) fn check(folder: &Path, ledger: &Ledger, is_resumed: bool) -> io::Result<()> {
    if !folder.exists() {
        return Ok(());
    }
    Export::create(&folder.join(INDEX), OutputKind::Csv)?;
    let schedule = &ledger.schedule;
    let records = records_in(folder)?;
    let is_to_come = |game: u64| !is_resumed && ledger.settings.shard.has(schedule.locate(game).0);
    let is_unknown = |&game: &u64| game >= schedule.game_count() || is_to_come(game);
    let has_other_players = |(&game, path): (&u64, &PathBuf)| {
        let names = schedule.locate(game).1.map(|entrant| &*ledger.settings.entrants[entrant].name);
        Record::open(path).is_ok_and(|record| {
            Side::BOTH.map(|side| record.battle().contestant(side).name()) != names
        })
    };
    if records.keys().any(is_unknown)
        || records.iter().take(RECORDS_COMPARED).any(has_other_players)
    {
        return Err(io::Error::other(format!(
            "{} holds the records of another tournament; choose another folder",
            folder.display()
        )));
    }
    Ok(())
}

/// Creates the folder, then runs `last_step`. If that fails, it removes the folders it created.
pub(super) fn create<T>(folder: &Path, last_step: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    let missing: Vec<_> = folder.ancestors().take_while(|above| !above.exists()).collect();
    let made = fs::create_dir_all(folder).map_err(|error| cannot_write(folder.display(), &error));
    let done = made.and_then(|()| last_step());
    done.inspect_err(|_| missing.iter().for_each(|made| _ = fs::remove_dir(made)))
}

/// Adds leading zeros to the records' names, if the number of games has gained a digit.
pub(super) fn renumber(folder: &Path, ledger: &Ledger) -> io::Result<()> {
    for (game, old) in records_in(folder)? {
        let new = folder.join(ledger.schedule.record_name(game));
        // Another shard may have got there first.
        if old != new && fs::rename(&old, &new).is_err() && old.exists() {
            return Err(io::Error::other(format!("cannot rename {}", old.display())));
        }
    }
    Ok(())
}

/// Writes the index, after deleting the records of games that a sequential test did not count.
pub(super) fn finish(folder: &Path, ledger: &Ledger, style: CsvStyle) -> io::Result<()> {
    let schedule = &ledger.schedule;
    let mut records = records_in(folder)?;
    let is_unused =
        |&game: &u64, _: &mut _| ledger.is_decided() && !ledger.has(schedule.locate(game).0);
    records.extract_if(.., is_unused).try_for_each(|(_, path)| fs::remove_file(path))?;
    let row = |game: u64| {
        let name = |entrant: usize| ledger.settings.entrants[entrant].name.clone().into();
        let [one, two] = schedule.locate(game).1.map(name);
        [(game + 1).into(), schedule.record_name(game).into(), one, two]
    };
    let heading = ["game", "record", "player1", "player2"];
    let index = Export::create(&folder.join(INDEX), OutputKind::Csv)?;
    index.save(|file| style.write(file, heading, records.into_keys().map(row)))
}

/// The folder's records by the numbers of their games, counted from 0.
pub(super) fn records_in(folder: &Path) -> io::Result<BTreeMap<u64, PathBuf>> {
    let record = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        let number: u64 = name.strip_prefix("game-")?.strip_suffix(".record")?.parse().ok()?;
        Some((number.checked_sub(1)?, entry.path()))
    };
    Ok(fs::read_dir(folder)?.flatten().filter_map(record).collect())
}
