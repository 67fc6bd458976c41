//! The games in SQLite. `docs/server.md` gives the format.

use std::{path::Path, time::Duration};

use parking_lot::Mutex;
use rusqlite::{Connection, OpenFlags, OptionalExtension, TransactionBehavior, params};

use serde_json::{Map, Value};

use crate::arcade::{Move, Options};

const VERSION: i64 = MIGRATIONS.len() as i64;
/// "BSHP", which tells our files from other programs'.
const APPLICATION_ID: i64 = 0x4253_4850;
const IDLE_SECONDS: i64 = 30 * 24 * 3600;

/// What takes a file from each version to the next. A blank file is version 0.
const MIGRATIONS: [&str; 2] = [VERSION_1, VERSION_2];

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
    CREATE UNIQUE INDEX game_requests ON games (request_key) WHERE request_key IS NOT NULL;";

#[derive(Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error("the server is full of games in progress; try again later")]
    Full,
    #[error("that Idempotency-Key was used for another request")]
    KeyReused,
    #[error("it is a version {0} data file, which needs a newer battleship; it was left as it is")]
    Newer(i64),
    #[error("it is damaged, or is no battleship data file ({0}); it was left as it is")]
    Damaged(String),
    #[error(transparent)]
    Database(#[from] rusqlite::Error),
    #[error("a stored game is damaged: {0}")]
    Json(#[from] serde_json::Error),
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

/// All that a game is rebuilt from.
pub(super) struct Stored {
    pub kind: String,
    pub options: Options,
    pub log: Vec<Move>,
}

/// A request that made something, by which a repeat of it is known.
pub(super) struct Receipt {
    key: String,
    /// Its body, with the fields in order.
    request: String,
}

impl Receipt {
    pub fn new(key: String, mut fields: Map<String, Value>) -> Self {
        fields.sort_keys();
        Self { key, request: Value::Object(fields).to_string() }
    }
}

pub(crate) struct Store {
    /// Unlike the standard mutex it is fair, so under load no request waits far longer than the rest.
    inner: Mutex<Inner>,
    most_games: u32,
}

struct Inner {
    connection: Connection,
    /// Kept here, since SQLite counts by reading every row.
    games: u32,
}

impl Store {
    pub fn open(path: &Path, most_games: u32) -> Result<Self, StoreError> {
        // Absolute, so that SQLite takes no name for `:memory:` or a URI.
        let path = std::path::absolute(path)?;
        let version = if path.exists() { version_of(&path)? } else { 0 };
        path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        let connection = Connection::open(&path)?;
        connection.busy_timeout(Duration::from_secs(1))?;
        if version < VERSION {
            let steps = MIGRATIONS[version as usize..].concat();
            connection.execute_batch(&format!(
                "PRAGMA page_size = 1024; BEGIN; {steps}
                 PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {VERSION}; COMMIT;"
            ))?;
        }
        // A commit then reaches the system at once, which outlasts `kill -9`, and the disk at checkpoints.
        connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint = 3000;")?;
        let store = Self { inner: Mutex::new(Inner { connection, games: 0 }), most_games };
        store.expire()?;
        Ok(store)
    }

    /// Deletes the games that have been idle too long.
    pub(super) fn expire(&self) -> Result<(), StoreError> {
        let mut inner = self.inner.lock();
        inner
            .connection
            .execute("DELETE FROM games WHERE touched < unixepoch() - ?", [IDLE_SECONDS])?;
        inner.games =
            inner.connection.query_row("SELECT count(*) FROM games", [], |row| row.get(0))?;
        Ok(())
    }

    /// When the store is full, the longest idle of the unplayed and finished games makes room.
    ///
    /// If the same request has made a game before, this stores nothing and returns that game's id.
    pub(super) fn insert(
        &self,
        id: &str,
        game: &Stored,
        receipt: Option<&Receipt>,
    ) -> Result<Option<String>, StoreError> {
        let (options, log) =
            (serde_json::to_string(&game.options.values)?, serde_json::to_string(&game.log)?);
        let Inner { connection, games } = &mut *self.inner.lock();
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        if let Some(Receipt { key, request }) = receipt {
            let select = "SELECT id, request = ? FROM games WHERE request_key = ?";
            match transaction
                .prepare_cached(select)?
                .query_row([request, key], |row| row.try_into())
                .optional()?
            {
                Some((earlier, true)) => return Ok(Some(earlier)),
                Some((_, false)) => return Err(StoreError::KeyReused),
                None => {}
            }
        }
        let is_full = *games >= self.most_games;
        let make_room = "DELETE FROM games WHERE rowid = (SELECT rowid FROM games WHERE moves = 0 OR ended ORDER BY touched LIMIT 1)";
        if is_full && transaction.prepare_cached(make_room)?.execute([])? == 0 {
            return Err(StoreError::Full);
        }
        let insert = "INSERT INTO games VALUES (?, ?, ?, ?, 0, FALSE, unixepoch(), ?, ?, ?)";
        transaction.prepare_cached(insert)?.execute(params![
            id,
            game.kind,
            options,
            game.options.seed,
            log,
            receipt.map(|receipt| &receipt.key),
            receipt.map(|receipt| &receipt.request),
        ])?;
        transaction.commit()?;
        *games += u32::from(!is_full);
        Ok(None)
    }

    pub(super) fn find(&self, id: &str) -> Result<Option<Stored>, StoreError> {
        let select = "SELECT kind, options, seed, log FROM games WHERE id = ? AND touched >= unixepoch() - ?";
        let row = self
            .inner
            .lock()
            .connection
            .prepare_cached(select)?
            .query_row(params![id, IDLE_SECONDS], |row| row.try_into())
            .optional()?;
        let Some((kind, options, seed, log)): Option<(String, String, i64, String)> = row else {
            return Ok(None);
        };
        let options = Options { values: serde_json::from_str(&options)?, seed };
        Ok(Some(Stored { kind, options, log: serde_json::from_str(&log)? }))
    }

    /// Stores one more move of the person's, unless the game is no longer after `moves` of them.
    pub(super) fn advance(
        &self,
        id: &str,
        moves: usize,
        log: &[Move],
        has_ended: bool,
    ) -> Result<bool, StoreError> {
        let log = serde_json::to_string(log)?;
        let update = "UPDATE games SET moves = moves + 1, ended = ?, touched = unixepoch(), log = ? WHERE id = ? AND moves = ?";
        Ok(self.inner.lock().connection.prepare_cached(update)?.execute(params![
            has_ended,
            log,
            id,
            moves as i64
        ])? == 1)
    }

    /// Tells whether there was such a game.
    pub(super) fn delete(&self, id: &str) -> Result<bool, StoreError> {
        let mut inner = self.inner.lock();
        let found = inner.connection.execute("DELETE FROM games WHERE id = ?", [id])? == 1;
        inner.games = inner.games.saturating_sub(found.into());
        Ok(found)
    }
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
    let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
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
