//! The games and matches in SQLite. `docs/server.md` gives the format.

mod file;
mod games;
mod matches;
mod version_3;

use std::{
    fs::File,
    path::Path,
    sync::Arc,
    time::{Duration, SystemTime},
};

pub(super) use games::StoredGame;
use parking_lot::Mutex;
use rusqlite::{Connection, OptionalExtension, TransactionBehavior};

use crate::matches::{Millis, Receipt};

/// Tells the time. Tests pass in one that they move by hand.
pub(crate) type Clock = Arc<dyn Fn() -> Millis + Send + Sync>;

pub(crate) fn system_clock() -> Clock {
    Arc::new(|| SystemTime::UNIX_EPOCH.elapsed().unwrap_or(Duration::ZERO).as_millis() as Millis)
}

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
    #[error("another battleship is serving it; give each server its own --data")]
    InUse,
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
    /// Nothing was stored, since the same request came before and made this id.
    Before(String),
}

/// Who else may have the file open.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Tenancy {
    /// Nobody, since two servers would each keep their own copy of a match in memory.
    Sole,
    /// Other servers that keep to matches of their own, as those of `host` do.
    Shared,
}

pub(crate) struct Store {
    /// Unlike the standard mutex it is fair, so under load no request waits far longer than the rest.
    inner: Mutex<Inner>,
    max_games: u32,
    pub(super) clock: Clock,
    _lock: File,
}

struct Inner {
    connection: Connection,
    /// How many games and matches there are. SQLite would count them by reading every row.
    count: u32,
}

impl Store {
    pub fn open(
        path: &Path,
        max_games: u32,
        tenancy: Tenancy,
        clock: Clock,
    ) -> Result<Self, StoreError> {
        let (connection, _lock) = file::open(path, tenancy)?;
        let store =
            Self { inner: Mutex::new(Inner { connection, count: 0 }), max_games, clock, _lock };
        store.expire()?;
        store.shrink()?;
        Ok(store)
    }

    /// Comes down to a limit that has been lowered, as far as the games in progress allow.
    fn shrink(&self) -> Result<(), StoreError> {
        let Inner { connection, count } = &mut *self.inner.lock();
        let transaction = connection.transaction()?;
        let evicted = evict(&transaction, count.saturating_sub(self.max_games), None)?;
        transaction.commit()?;
        *count -= evicted.len() as u32;
        if !evicted.is_empty() {
            connection.execute_batch("VACUUM; PRAGMA wal_checkpoint(TRUNCATE);")?;
        }
        Ok(())
    }

    /// Deletes the games and matches that have been idle too long.
    pub(super) fn expire(&self) -> Result<(), StoreError> {
        let Inner { connection, count } = &mut *self.inner.lock();
        for table in ["games", "matches"] {
            connection
                .execute(&format!("DELETE FROM {table} WHERE touched < ?"), [self.oldest_kept()])?;
        }
        let both = "SELECT (SELECT count(*) FROM games) + (SELECT count(*) FROM matches)";
        *count = connection.query_row(both, [], |row| row.get(0))?;
        Ok(())
    }

    /// Tells whether `table` had a row with this id.
    pub(super) fn delete(&self, table: &str, id: &str) -> Result<bool, StoreError> {
        let mut inner = self.inner.lock();
        let found =
            inner.connection.execute(&format!("DELETE FROM {table} WHERE id = ?"), [id])? == 1;
        inner.count = inner.count.saturating_sub(found.into());
        Ok(found)
    }

    /// The time in seconds since 1970, as the column `touched` has it.
    fn now(&self) -> i64 {
        ((self.clock)() / 1000).cast_signed()
    }

    /// A row that was touched before this time has expired.
    fn oldest_kept(&self) -> i64 {
        self.now() - IDLE_SECONDS
    }

    /// Has `write` add one row, unless the request of `receipt` has added one before.
    /// When the store is full, it deletes the unplayed or finished one that has been idle longest, but never `kept`.
    fn insert(
        &self,
        receipt: Option<&Receipt>,
        kept: Option<&str>,
        write: impl FnOnce(&Connection) -> Result<(), StoreError>,
    ) -> Result<Inserted, StoreError> {
        let Inner { connection, count } = &mut *self.inner.lock();
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        if let Some(Receipt { key, request }) = receipt {
            let select = "SELECT id, request = ?1 FROM games WHERE request_key = ?2
                UNION ALL SELECT id, request = ?1 FROM matches WHERE request_key = ?2";
            match transaction
                .prepare_cached(select)?
                .query_row([request, key], |row| row.try_into())
                .optional()?
            {
                Some((earlier, true)) => return Ok(Inserted::Before(earlier)),
                Some((_, false)) => return Err(StoreError::KeyReused),
                None => {}
            }
        }
        let surplus = (*count + 1).saturating_sub(self.max_games);
        let evicted = evict(&transaction, surplus, kept)?;
        if evicted.len() < surplus as usize {
            return Err(StoreError::Full);
        }
        write(&transaction)?;
        transaction.commit()?;
        *count = *count + 1 - surplus;
        Ok(Inserted::Now { evicted })
    }
}

/// Deletes up to `most` of the spare games and matches other than `kept`, the longest idle first.
/// Returns their ids.
fn evict(connection: &Connection, most: u32, kept: Option<&str>) -> rusqlite::Result<Vec<String>> {
    let select = "SELECT id, touched FROM games WHERE moves = 0 OR ended
        UNION ALL SELECT id, touched FROM matches WHERE spare AND id IS NOT ?
        ORDER BY touched";
    let mut select = connection.prepare_cached(select)?;
    let oldest = select.query_map([kept], |row| row.get(0))?.take(most as usize);
    let ids: Vec<String> = oldest.collect::<Result<_, _>>()?;
    for id in &ids {
        for delete in ["DELETE FROM games WHERE id = ?", "DELETE FROM matches WHERE id = ?"] {
            connection.prepare_cached(delete)?.execute([id])?;
        }
    }
    Ok(ids)
}
