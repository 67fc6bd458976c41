//! Opening the data file: making it, bringing it up to date, or refusing it.

use std::{
    fs::{File, TryLockError},
    path::{Path, PathBuf},
    time::Duration,
};

use rusqlite::{Connection, OpenFlags, TransactionBehavior};

use super::{StoreError, version_3};
use crate::{server::Role, system::private};

const VERSION: i64 = 3;
/// "BSHP", which tells our files from other programs'.
const APPLICATION_ID: i64 = 0x4253_4850;

/// A blank file is version 0. It takes the same steps as a file from an earlier release.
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

pub(super) struct Opened {
    pub writing: Connection,
    pub reading: Connection,
    /// It keeps other servers out for as long as it is open.
    pub lock: File,
}

pub(super) fn open(path: &Path, role: &Role) -> Result<Opened, StoreError> {
    // Absolute, so that SQLite takes no name for `:memory:` or a URI.
    let path = std::path::absolute(path)?;
    let version = if path.exists() { version_of(&path)? } else { 0 };
    path.parent().map_or(Ok(()), private::create_folder)?;
    // SQLite gives its own files the rights of this one, and puts them beside a link's target.
    if !path.exists() {
        private::open_file(&path)?;
    }
    let path = path.canonicalize()?;
    // The lock is a file of its own, since on some systems a lock on the database would be in SQLite's way.
    let lock = private::open_file(&beside(&path, "-lock"))?;
    let is_shared = matches!(role, Role::Host { .. });
    // A host of an earlier release may be playing, and an upgrade would break its match.
    let needs_it_alone = !is_shared || (1..VERSION).contains(&version);
    take_lock(if needs_it_alone { lock.try_lock() } else { lock.try_lock_shared() }, role)?;
    ["", "-wal", "-shm"].iter().for_each(|ending| private::hide(&beside(&path, ending)));
    let mut writing = Connection::open(&path)?;
    writing.busy_timeout(Duration::from_secs(1))?;
    // A commit reaches the disk before it returns. On macOS that takes `fullfsync` too.
    writing.execute_batch("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;")?;
    if version < VERSION {
        upgrade(&mut writing, role)?;
    }
    if is_shared && needs_it_alone {
        lock.unlock()?;
        take_lock(lock.try_lock_shared(), role)?;
    }
    // The checkpoint empties the log, which may still hold keys from before an upgrade.
    writing.execute_batch(
        "PRAGMA wal_checkpoint(TRUNCATE); PRAGMA journal_mode = WAL; PRAGMA wal_autocheckpoint = 3000;",
    )?;
    Ok(Opened { writing, reading: Connection::open(&path)?, lock })
}

/// Brings the file to the present version, in one transaction.
fn upgrade(connection: &mut Connection, role: &Role) -> rusqlite::Result<()> {
    // Earlier versions hold keys, and none may stay behind in a page that is no longer used.
    connection.execute_batch("PRAGMA page_size = 1024; VACUUM; PRAGMA secure_delete = ON;")?;
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    // Another `host` may have upgraded it meanwhile.
    let version: i64 = transaction.query_one("PRAGMA user_version", [], |row| row.get(0))?;
    for next in version + 1..=VERSION {
        match next {
            1 => transaction.execute_batch(VERSION_1)?,
            2 => transaction.execute_batch(VERSION_2)?,
            _ => version_3::upgrade(&transaction, matches!(role, Role::Host { .. }))?,
        }
    }
    transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    transaction.pragma_update(None, "user_version", VERSION)?;
    transaction.commit()?;
    connection.execute_batch("PRAGMA secure_delete = OFF")
}

fn take_lock(attempt: Result<(), TryLockError>, role: &Role) -> Result<(), StoreError> {
    attempt.map_err(|error| match (error, role) {
        (TryLockError::WouldBlock, Role::Serve) => StoreError::InUse,
        (TryLockError::WouldBlock, Role::Host { .. }) => StoreError::Hosted,
        (TryLockError::Error(error), _) => error.into(),
    })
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
    // A reader leaves behind the files that it needed, and a writer would fold in a log that was there.
    // But only a writer can roll back the journal that a kill leaves while the file is being made.
    let path = &path.canonicalize()?;
    let flags = match beside(path, "-wal").exists() && !beside(path, "-journal").exists() {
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
    connection.prepare("SELECT id, kind, touched FROM games").map_err(damaged)?;
    match connection
        .query_row("PRAGMA integrity_check(1)", [], |row| row.get::<_, String>(0))
        .map_err(damaged)?
    {
        verdict if verdict == "ok" => Ok(version),
        verdict => Err(StoreError::Damaged(verdict)),
    }
}
