//! The table of matches between people.

use rusqlite::{Connection, params};

use super::{Inserted, Receipt, Store, StoreError};

pub(in crate::server) struct MatchRow {
    pub id: String,
    /// Whether it may be deleted to make room.
    pub is_spare: bool,
    /// All that it is rebuilt from, as JSON.
    pub state: String,
}

impl Store {
    pub(in crate::server) fn insert_match(
        &self,
        row: &MatchRow,
        receipt: Option<&Receipt>,
    ) -> Result<Inserted, StoreError> {
        self.insert("matches", receipt, None, |connection| insert(connection, row, receipt))
    }

    pub(in crate::server) fn find_match(&self, id: &str) -> Result<Option<String>, StoreError> {
        self.find_text("SELECT state FROM matches", id)
    }

    /// Stores a changed match and its `rematch`, both or neither. Returns the ids of what made room.
    ///
    /// Only a match that `was_played` is the less idle for it.
    pub(in crate::server) fn update_match(
        &self,
        row: &MatchRow,
        was_played: bool,
        rematch: Option<&MatchRow>,
    ) -> Result<Vec<String>, StoreError> {
        let update = |connection: &Connection| {
            let update = "UPDATE matches SET spare = ?, touched = iif(?, unixepoch(), touched), state = ? WHERE id = ?";
            match connection.prepare_cached(update)?.execute(params![
                row.is_spare,
                was_played,
                row.state,
                row.id
            ])? {
                0 => Err(StoreError::Gone),
                _ => Ok(()),
            }
        };
        let Some(rematch) = rematch else {
            return update(&self.inner.lock().connection).map(|()| Vec::new());
        };
        let both = |connection: &Connection| {
            update(connection).and_then(|()| insert(connection, rematch, None))
        };
        match self.insert("matches", None, Some(&row.id), both)? {
            Inserted::Now { evicted } => Ok(evicted),
            Inserted::Before(_) => Ok(Vec::new()),
        }
    }
}

fn insert(
    connection: &Connection,
    row: &MatchRow,
    receipt: Option<&Receipt>,
) -> Result<(), StoreError> {
    let (key, request) = receipt.map(|receipt| (&receipt.key, &receipt.request)).unzip();
    let insert = "INSERT INTO matches VALUES (?, ?, unixepoch(), ?, ?, ?)";
    connection.prepare_cached(insert)?.execute(params![
        row.id,
        row.is_spare,
        key,
        request,
        row.state
    ])?;
    Ok(())
}
