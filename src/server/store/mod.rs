//! The games and matches in SQLite. `docs/formats.md` gives the format.

mod file;
mod limits;
mod row;
mod version_3;
mod writer;

use std::{fs::File, path::Path, sync::Arc};

use limits::Limits;
use parking_lot::Mutex;
pub(super) use row::Row;
use rusqlite::{Connection, OptionalExtension};
use writer::Writer;

use super::settings::{Settings, TimeSource};
use crate::matches::{Grant, Repeatable};

#[derive(Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error("the server is full; its operator can raise --max-games, or set --keep-days")]
    Full,
    #[error("that Idempotency-Key was used for another request")]
    KeyReused,
    #[error("another request changed the game first")]
    Stale,
    #[error("it has expired, or made room for another")]
    Gone,
    /// The writer has logged the cause.
    #[error("the server could not write its data file, so nothing has changed")]
    Unwritten,
    #[error("it is a version {0} data file, which needs a newer battleship; it was left as it is")]
    Newer(i64),
    #[error("it is damaged, or is no battleship data file ({0}); it was left as it is")]
    Damaged(String),
    #[error("another battleship is serving it; give each server its own --data")]
    InUse,
    #[error(
        "a match in it is already being hosted by another release of battleship; end that first"
    )]
    Hosted,
    #[error(transparent)]
    Database(#[from] rusqlite::Error),
    #[error("a stored game is damaged: {0}")]
    Json(#[from] serde_json::Error),
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

pub(super) enum Inserted {
    /// It was stored. These are the ids of what was deleted to make room.
    Now { evicted: Vec<String> },
    /// Nothing was stored, since the same request came before and was given this.
    Before(Grant),
}

pub(crate) struct Store {
    /// It sees only what has been committed, and never waits for the writer.
    reader: Mutex<Connection>,
    writer: Writer,
    limits: Limits,
    time: Arc<dyn TimeSource>,
    _lock: File,
}

impl Store {
    pub fn open(path: &Path, settings: &Settings) -> Result<Self, StoreError> {
        let file::Opened { mut writing, reading, lock } = file::open(path, &settings.role)?;
        let limits = Limits { max_games: settings.max_games, keep_days: settings.keep_days };
        tidy(&mut writing, limits, settings.time.unix_seconds())?;
        Ok(Self {
            reader: Mutex::new(reading),
            writer: Writer::start(writing)?,
            limits,
            time: Arc::clone(&settings.time),
            _lock: lock,
        })
    }

    /// The kind and the state of the row `id`. It may have to wait for the disk.
    pub(super) fn find(&self, id: &str) -> Result<Option<(String, String)>, StoreError> {
        let connection = self.reader.lock();
        let mut select = connection.prepare_cached("SELECT kind, state FROM games WHERE id = ?")?;
        Ok(select.query_row([id], |row| row.try_into()).optional()?)
    }

    /// The id of each match whose clock is running, and the seconds that it allows for a move.
    pub(super) fn running_clocks(&self) -> Result<Vec<(String, u32)>, StoreError> {
        let connection = self.reader.lock();
        let mut select =
            connection.prepare("SELECT id, clock FROM games WHERE clock IS NOT NULL")?;
        Ok(select.query_map([], |row| row.try_into())?.collect::<Result<_, _>>()?)
    }

    /// Adds `row`, unless `request` has added one before. A repeat of `request` will be given `grant`.
    pub(super) async fn insert(
        &self,
        row: Row,
        request: Option<Repeatable>,
        grant: &Grant,
    ) -> Result<Inserted, StoreError> {
        let receipt = request.as_ref().map(|request| request.receipt(grant));
        let limits = self.limits;
        let now = self.time.unix_seconds();
        let insert = move |connection: &Connection| {
            if let Some((request, receipt)) = request.zip(receipt.as_ref()) {
                let select = "SELECT receipt FROM games WHERE request_key = ?";
                let mut select = connection.prepare_cached(select)?;
                let earlier = select.query_row([&receipt.key], |row| row.get::<_, String>(0));
                if let Some(earlier) = earlier.optional()? {
                    let grant = request.redeem(&serde_json::from_str(&earlier)?);
                    return grant.map(Inserted::Before).ok_or(StoreError::KeyReused);
                }
            }
            let evicted = find_room(connection, limits)?;
            delete_all(connection, &evicted)?;
            row.insert(connection, receipt.as_ref(), now)?;
            Ok(Inserted::Now { evicted })
        };
        self.writer.write(insert).await
    }

    /// Stores a changed `row` and any `rematch`, both or neither. Returns the ids of what made room.
    ///
    /// The game counts as idle from now only if the change `is_move`, and not if a seat merely came or went.
    pub(super) async fn update(
        &self,
        row: Row,
        is_move: bool,
        rematch: Option<Row>,
    ) -> Result<Vec<String>, StoreError> {
        let limits = self.limits;
        let now = self.time.unix_seconds();
        let update = move |connection: &Connection| {
            let evicted =
                if rematch.is_some() { find_room(connection, limits)? } else { Vec::new() };
            if !row.update(connection, is_move.then_some(now))? {
                let exists =
                    connection.prepare("SELECT 1 FROM games WHERE id = ?")?.exists([row.id])?;
                return Err(if exists { StoreError::Stale } else { StoreError::Gone });
            }
            delete_all(connection, &evicted)?;
            rematch.map_or(Ok(()), |rematch| rematch.insert(connection, None, now))?;
            Ok(evicted)
        };
        self.writer.write(update).await
    }

    /// Tells whether there was such a row.
    pub(super) async fn delete(&self, id: String) -> Result<bool, StoreError> {
        self.writer.write(move |connection| Ok(limits::delete(connection, &id)?)).await
    }

    /// Deletes what has been idle too long, and returns its ids.
    pub(super) async fn expire(&self) -> Result<Vec<String>, StoreError> {
        let limits = self.limits;
        let now = self.time.unix_seconds();
        self.writer.write(move |connection| Ok(limits.expire(connection, now)?)).await
    }
}

/// The ids of the unplayed games that must go before one more can be added.
fn find_room(connection: &Connection, limits: Limits) -> Result<Vec<String>, StoreError> {
    let surplus = limits.surplus(connection, 1)?;
    let unplayed = limits::oldest_unplayed(connection, surplus)?;
    if unplayed.len() == surplus { Ok(unplayed) } else { Err(StoreError::Full) }
}

fn delete_all(connection: &Connection, ids: &[String]) -> rusqlite::Result<()> {
    ids.iter().try_for_each(|id| limits::delete(connection, id).map(drop))
}

/// Deletes what has expired, and comes down to a limit that has been lowered, as far as the unplayed games allow.
fn tidy(connection: &mut Connection, limits: Limits, now: i64) -> rusqlite::Result<()> {
    let transaction = connection.transaction()?;
    limits.expire(&transaction, now)?;
    let evicted = limits::oldest_unplayed(&transaction, limits.surplus(&transaction, 0)?)?;
    delete_all(&transaction, &evicted)?;
    transaction.commit()?;
    if !evicted.is_empty() {
        connection.execute_batch("VACUUM; PRAGMA wal_checkpoint(TRUNCATE);")?;
    }
    Ok(())
}
