//! Opening the data file: making it, bringing it up to date, or refusing it.

use std::{
    fs::{File, TryLockError},
    path::{Path, PathBuf},
    time::Duration,
};

use rusqlite::{Connection, OpenFlags, TransactionBehavior};

use super::{StoreError, Tenancy, version_3};
use crate::system::private;

const VERSION: i64 = MIGRATIONS.len() as i64;
/// "BSHP", which tells our files from other programs'.
const APPLICATION_ID: i64 = 0x4253_4850;

/// What takes a file from each version to the next. A blank file is version 0.
const MIGRATIONS: [fn(&Connection) -> rusqlite::Result<()>; 3] = [
    |connection| connection.execute_batch(VERSION_1),
    |connection| connection.execute_batch(VERSION_2),
    version_3::upgrade,
];

/// The index holds only the games that may make room, so a move in mid-game does not touch it.
const VERSION_1: &str = "
    CREATE TABLE games (
        id      TEXT NOT NULL UNIQUE,
        kind    TEXT NOT NULL,
        options TEXT NOT NULL,
        seed    INTEGER NOT NULL,
        moves   INTEGER NOT NULL,
        ended   INTEGER NOT NULL,
        touched INTEGER NOT NULL,
        log     TEXT NOT NULL
    ) STRICT;
    CREATE INDEX spare_games ON games (touched) WHERE moves = 0 OR ended;";

const VERSION_2: &str = "
    ALTER TABLE games ADD COLUMN request_key TEXT;
    ALTER TABLE games ADD COLUMN request TEXT;
    CREATE UNIQUE INDEX game_requests ON games (request_key) WHERE request_key IS NOT NULL;
    CREATE TABLE matches (
        id          TEXT NOT NULL UNIQUE,
        spare       INTEGER NOT NULL,
        touched     INTEGER NOT NULL,
        request_key TEXT,
        request     TEXT,
        state       TEXT NOT NULL
    ) STRICT;
    CREATE INDEX spare_matches ON matches (touched) WHERE spare;
    CREATE UNIQUE INDEX match_requests ON matches (request_key) WHERE request_key IS NOT NULL;";

/// Also returns the lock that keeps other servers out for as long as it is open.
pub(super) fn open(path: &Path, tenancy: Tenancy) -> Result<(Connection, File), StoreError> {
    // Absolute, so that SQLite takes no name for `:memory:` or a URI.
    let path = std::path::absolute(path)?;
    let version = if path.exists() { version_of(&path)? } else { 0 };
    path.parent().map_or(Ok(()), private::create_folder)?;
    // SQLite gives its own files the rights of this one, and puts them beside a link's target.
    if !path.exists() {
        private::open_file(&path)?;
    }
    let path = path.canonicalize()?;
    let lock = lock(&path, tenancy)?;
    ["", "-wal", "-shm"].iter().for_each(|ending| private::hide(&beside(&path, ending)));
    let mut connection = Connection::open(&path)?;
    connection.busy_timeout(Duration::from_secs(1))?;
    if version < VERSION {
        upgrade(&mut connection)?;
    }
    // A commit then reaches the system at once, which outlasts `kill -9`, and the disk at checkpoints.
    connection.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint = 3000;",
    )?;
    Ok((connection, lock))
}

/// Brings the file to the present version, in one transaction.
fn upgrade(connection: &mut Connection) -> rusqlite::Result<()> {
    connection.execute_batch("PRAGMA page_size = 1024")?;
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    // Another `host` may have upgraded it meanwhile.
    let version: u32 = transaction.query_one("PRAGMA user_version", [], |row| row.get(0))?;
    MIGRATIONS.iter().skip(version as usize).try_for_each(|step| step(&transaction))?;
    transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    transaction.pragma_update(None, "user_version", VERSION)?;
    transaction.commit()
}

/// The lock is a file of its own, since on some systems a lock on the database would be in SQLite's way.
fn lock(path: &Path, tenancy: Tenancy) -> Result<File, StoreError> {
    let file = private::open_file(&beside(path, "-lock"))?;
    let locked = match tenancy {
        Tenancy::Sole => file.try_lock(),
        Tenancy::Shared => file.try_lock_shared(),
    };
    match locked {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(StoreError::InUse),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}

fn beside(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(ending);
    name.into()
}

/// Looks at an existing file without changing it. It must be blank, or sound and ours.
fn version_of(path: &Path) -> Result<i64, StoreError> {
    if !path.is_file() {
        return Err(std::io::Error::other("it is not a regular file").into());
    }
    let damaged = |error: rusqlite::Error| match error.sqlite_error_code() {
        Some(rusqlite::ErrorCode::CannotOpen | rusqlite::ErrorCode::DatabaseBusy) => error.into(),
        _ => StoreError::Damaged(error.to_string()),
    };
    // A reader leaves behind the files that it needed, and a writer would fold in any that were there.
    let path = &path.canonicalize()?;
    let flags = match ["-wal", "-journal"].iter().any(|ending| beside(path, ending).exists()) {
        true => OpenFlags::SQLITE_OPEN_READ_ONLY,
        false => OpenFlags::SQLITE_OPEN_READ_WRITE,
    };
    let connection = Connection::open_with_flags(path, flags)?;
    let number =
        |query: &str| connection.query_row(query, [], |row| row.get::<_, i64>(0)).map_err(damaged);
    let version = match (
        number("PRAGMA application_id")?,
        number("PRAGMA user_version")?,
        number("SELECT count(*) FROM sqlite_schema")?,
    ) {
        // SQLite takes a file of one byte for an empty one.
        (0, 0, 0) if path.metadata()?.len() != 1 => return Ok(0),
        (APPLICATION_ID, version @ 1..=VERSION, _) => version,
        (APPLICATION_ID, version, _) if version > VERSION => {
            return Err(StoreError::Newer(version));
        }
        _ => return Err(StoreError::Damaged("its header is not ours".to_owned())),
    };
    connection
        .prepare("SELECT id, kind, options, seed, moves, ended, touched, log FROM games")
        .map_err(damaged)?;
    match connection
        .query_row("PRAGMA integrity_check(1)", [], |row| row.get::<_, String>(0))
        .map_err(damaged)?
    {
        verdict if verdict == "ok" => Ok(version),
        verdict => Err(StoreError::Damaged(verdict)),
    }
}
