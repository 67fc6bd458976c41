//! The folder that `--records` fills, and its index.

use std::{fs, io, path::Path};

use anyhow::{Result, bail};

use super::export::{Export, csv};
use crate::{
    arena::Ledger,
    model::Side,
    script::record::Record,
    system::output_file::{OutputFile, cannot_write},
};

const RECORDS_COMPARED: usize = 50;

/// Refuses a folder with another tournament's records. The other shards of this one may share it.
pub(crate) fn prepare(folder: &Path, ledger: &Ledger, is_resumed: bool) -> Result<()> {
    let writable =
        fs::create_dir_all(folder).and_then(|()| OutputFile::create(&folder.join("game")));
    writable.map_err(|error| cannot_write(folder.display(), &error))?;
    let (schedule, games) =
        (&ledger.schedule, recorded(folder, ledger)?.collect::<Option<Vec<_>>>());
    let is_to_come = |&game: &u64| !is_resumed && ledger.contest.shard.has(schedule.locate(game).0);
    let has_other_players = |&game: &u64| {
        let names = schedule.locate(game).1.map(|entrant| &*ledger.contest.entrants[entrant].name);
        let record = Record::open(folder.join(schedule.record_name(game)));
        record.is_ok_and(|record| {
            Side::BOTH.map(|side| record.battle().contestant(side).name()) != names
        })
    };
    if games.is_none_or(|games| {
        games.iter().any(is_to_come) || games.iter().take(RECORDS_COMPARED).any(has_other_players)
    }) {
        bail!(
            "{} holds the records of another tournament; choose another folder",
            folder.display()
        );
    }
    Ok(())
}

/// Writes `index.csv`, after deleting the games that a sequential test had no use for.
pub(crate) fn finish(folder: &Path, ledger: &Ledger) -> Result<()> {
    let mut games: Vec<u64> = recorded(folder, ledger)?.flatten().collect();
    games.sort_unstable();
    for game in games.extract_if(.., |&mut game| {
        ledger.is_decided() && !ledger.has(ledger.schedule.locate(game).0)
    }) {
        fs::remove_file(folder.join(ledger.schedule.record_name(game)))?;
    }
    let row = |game: u64| {
        let [one, two] = ledger
            .schedule
            .locate(game)
            .1
            .map(|entrant| ledger.contest.entrants[entrant].name.clone().into());
        [(game + 1).into(), ledger.schedule.record_name(game).into(), one, two]
    };
    let heading = ["game", "record", "player1", "player2"];
    let index = Export::create(&folder.join("index.csv"))?;
    Ok(index.save(|file| csv(file, heading, games.into_iter().map(row)))?)
}

/// The game of each record in the folder; `None` if this tournament would have none of that name.
fn recorded(folder: &Path, ledger: &Ledger) -> io::Result<impl Iterator<Item = Option<u64>>> {
    Ok(fs::read_dir(folder)?.flatten().filter_map(|entry| {
        let name = entry.file_name().into_string().ok()?;
        let game = name
            .strip_prefix("game-")?
            .strip_suffix(".record")?
            .parse::<u64>()
            .ok()
            .and_then(|number| number.checked_sub(1));
        Some(game.filter(|&game| {
            game < ledger.schedule.game_count() && ledger.schedule.record_name(game) == name
        }))
    }))
}
