//! The games and matches in SQLite. `docs/server.md` gives the format.

mod file;
mod games;
mod matches;

use std::path::Path;

pub(super) use games::Stored;
pub(super) use matches::MatchRow;
use parking_lot::Mutex;
use rusqlite::{Connection, OptionalExtension, TransactionBehavior};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

const IDLE_SECONDS: i64 = 30 * 24 * 3600;

#[derive(Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error("the server is full of games in progress; try again later")]
    Full,
    #[error("that Idempotency-Key was used for another request")]
    KeyReused,
    #[error("it has expired, or made room for another")]
    Gone,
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

/// A request that made something, by which a repeat of it is known.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Receipt {
    pub key: String,
    /// Its body, with the fields in order.
    request: String,
}

impl Receipt {
    pub fn new(key: String, mut fields: Map<String, Value>) -> Self {
        fields.sort_keys();
        Self { key, request: Value::Object(fields).to_string() }
    }
}

pub(super) enum Inserted {
    /// With the id of what was deleted to make room.
    Now { evicted: Option<String> },
    /// The same request made the one of this id, so nothing was stored.
    Before(String),
}

pub(crate) struct Store {
    /// Unlike the standard mutex it is fair, so under load no request waits far longer than the rest.
    inner: Mutex<Inner>,
    most_games: u32,
}

struct Inner {
    connection: Connection,
    /// Of games and matches. Kept here, since SQLite counts by reading every row.
    count: u32,
}

impl Store {
    pub fn open(path: &Path, most_games: u32) -> Result<Self, StoreError> {
        let connection = file::open(path)?;
        let store = Self { inner: Mutex::new(Inner { connection, count: 0 }), most_games };
        store.expire()?;
        Ok(store)
    }

    /// Deletes the games and matches that have been idle too long.
    pub(super) fn expire(&self) -> Result<(), StoreError> {
        let Inner { connection, count } = &mut *self.inner.lock();
        for table in ["games", "matches"] {
            connection.execute(
                &format!("DELETE FROM {table} WHERE touched < unixepoch() - ?"),
                [IDLE_SECONDS],
            )?;
        }
        let both = "SELECT (SELECT count(*) FROM games) + (SELECT count(*) FROM matches)";
        *count = connection.query_row(both, [], |row| row.get(0))?;
        Ok(())
    }

    /// Has `write` add one row to `table`, unless the request of `receipt` has added one before.
    /// When the store is full, the longest idle of all that are unplayed or finished makes room.
    fn insert(
        &self,
        table: &str,
        receipt: Option<&Receipt>,
        kept: Option<&str>,
        write: impl FnOnce(&Connection) -> Result<(), StoreError>,
    ) -> Result<Inserted, StoreError> {
        let Inner { connection, count } = &mut *self.inner.lock();
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        if let Some(Receipt { key, request }) = receipt {
            let select = "SELECT id, request = ?1 AND ?3 = 'games' FROM games WHERE request_key = ?2
                UNION ALL SELECT id, request = ?1 AND ?3 = 'matches' FROM matches WHERE request_key = ?2";
            match transaction
                .prepare_cached(select)?
                .query_row([request, key, table], |row| row.try_into())
                .optional()?
            {
                Some((earlier, true)) => return Ok(Inserted::Before(earlier)),
                Some((_, false)) => return Err(StoreError::KeyReused),
                None => {}
            }
        }
        let evicted = (*count >= self.most_games).then(|| evict(&transaction, kept)).transpose()?;
        write(&transaction)?;
        transaction.commit()?;
        *count += u32::from(evicted.is_none());
        Ok(Inserted::Now { evicted })
    }
}

/// Deletes the longest idle game or match that is spare, other than `kept`, and returns its id.
fn evict(connection: &Connection, kept: Option<&str>) -> Result<String, StoreError> {
    let select = "SELECT id, touched FROM games WHERE moves = 0 OR ended
        UNION ALL SELECT id, touched FROM matches WHERE spare AND id IS NOT ?
        ORDER BY touched LIMIT 1";
    let oldest = connection.prepare_cached(select)?.query_row([kept], |row| row.get(0));
    let id: String = oldest.optional()?.ok_or(StoreError::Full)?;
    for delete in ["DELETE FROM games WHERE id = ?", "DELETE FROM matches WHERE id = ?"] {
        connection.prepare_cached(delete)?.execute([&id])?;
    }
    Ok(id)
}
