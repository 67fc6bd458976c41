//! The table of matches.

use rusqlite::{Connection, OptionalExtension, params};

use super::{Inserted, Store, StoreError};
use crate::matches::{Match, Receipt};

impl Store {
    pub(in crate::server) fn insert_match(
        &self,
        new: &Match,
        receipt: Option<&Receipt>,
    ) -> Result<Inserted, StoreError> {
        self.insert(receipt, None, |connection| self.add_row(connection, new, receipt))
    }

    /// The stored form of the match `id`, unless it has expired.
    pub(in crate::server) fn find_match(&self, id: &str) -> Result<Option<String>, StoreError> {
        let connection = &self.inner.lock().connection;
        let mut select =
            connection.prepare_cached("SELECT state FROM matches WHERE id = ? AND touched >= ?")?;
        Ok(select.query_row((id, self.oldest_kept()), |row| row.get(0)).optional()?)
    }

    /// Stores a changed match and its `rematch`, both or neither. Returns the ids of what made room.
    ///
    /// The match counts as idle from now only if it `was_played`, and not if a seat merely came or went.
    pub(in crate::server) fn update_match(
        &self,
        changed: &Match,
        was_played: bool,
        rematch: Option<&Match>,
    ) -> Result<Vec<String>, StoreError> {
        let json = changed.to_json();
        let update = |connection: &Connection| {
            let update = "UPDATE matches SET spare = ?, touched = iif(?, ?, touched), state = ? WHERE id = ?";
            let values = params![changed.is_spare(), was_played, self.now(), json, changed.id];
            match connection.prepare_cached(update)?.execute(values)? {
                0 => Err(StoreError::Gone),
                _ => Ok(()),
            }
        };
        let Some(rematch) = rematch else {
            return update(&self.inner.lock().connection).map(|()| Vec::new());
        };
        let both = |connection: &Connection| {
            update(connection).and_then(|()| self.add_row(connection, rematch, None))
        };
        match self.insert(None, Some(&changed.id), both)? {
            Inserted::Now { evicted } => Ok(evicted),
            Inserted::Before(_) => Ok(Vec::new()),
        }
    }

    fn add_row(
        &self,
        connection: &Connection,
        new: &Match,
        receipt: Option<&Receipt>,
    ) -> Result<(), StoreError> {
        let (key, request) = receipt.map(|receipt| (&receipt.key, &receipt.request)).unzip();
        let values = params![new.id, new.is_spare(), self.now(), key, request, new.to_json()];
        connection
            .prepare_cached("INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?)")?
            .execute(values)?;
        Ok(())
    }
}
