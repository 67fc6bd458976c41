//! The table of games against the computer.

use rusqlite::{OptionalExtension, params};

use super::{IDLE_SECONDS, Inserted, Receipt, Store, StoreError};
use crate::arcade::{Move, Options};

/// All that a game is rebuilt from.
pub(in crate::server) struct Stored {
    pub kind: String,
    pub options: Options,
    pub log: Vec<Move>,
}

impl Store {
    pub(in crate::server) fn insert_game(
        &self,
        id: &str,
        game: &Stored,
        receipt: Option<&Receipt>,
    ) -> Result<Inserted, StoreError> {
        let (options, log) =
            (serde_json::to_string(&game.options.values)?, serde_json::to_string(&game.log)?);
        let (key, request) = receipt.map(|receipt| (&receipt.key, &receipt.request)).unzip();
        self.insert("games", receipt, None, |connection| {
            let insert = "INSERT INTO games VALUES (?, ?, ?, ?, 0, FALSE, unixepoch(), ?, ?, ?)";
            connection.prepare_cached(insert)?.execute(params![
                id,
                game.kind,
                options,
                game.options.seed,
                log,
                key,
                request
            ])?;
            Ok(())
        })
    }

    /// `None` if there is no such game.
    pub(in crate::server) fn kind_of_game(&self, id: &str) -> Result<Option<String>, StoreError> {
        self.find_text("SELECT kind FROM games", id)
    }

    pub(in crate::server) fn find_game(&self, id: &str) -> Result<Option<Stored>, StoreError> {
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
    pub(in crate::server) fn advance_game(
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
    pub(in crate::server) fn delete_game(&self, id: &str) -> Result<bool, StoreError> {
        let mut inner = self.inner.lock();
        let found = inner.connection.execute("DELETE FROM games WHERE id = ?", [id])? == 1;
        inner.count = inner.count.saturating_sub(found.into());
        Ok(found)
    }
}
