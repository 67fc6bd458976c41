//! The table of small games.

use rusqlite::{OptionalExtension, params};

use super::{Inserted, Store, StoreError};
use crate::{
    arcade::{Move, Options},
    matches::Receipt,
};

/// All that a game is rebuilt from.
pub(in crate::server) struct StoredGame {
    pub kind: String,
    pub options: Options,
    pub log: Vec<Move>,
}

impl Store {
    pub(in crate::server) fn insert_game(
        &self,
        id: &str,
        game: &StoredGame,
        receipt: Option<&Receipt>,
    ) -> Result<Inserted, StoreError> {
        let (options, log) =
            (serde_json::to_string(&game.options.values)?, serde_json::to_string(&game.log)?);
        let (key, request) = receipt.map(|receipt| (&receipt.key, &receipt.request)).unzip();
        self.insert(receipt, None, |connection| {
            let insert = "INSERT INTO games VALUES (?, ?, ?, ?, 0, FALSE, ?, ?, ?, ?)";
            connection.prepare_cached(insert)?.execute(params![
                id,
                game.kind,
                options,
                game.options.seed,
                self.now(),
                log,
                key,
                request
            ])?;
            Ok(())
        })
    }

    pub(in crate::server) fn find_game(&self, id: &str) -> Result<Option<StoredGame>, StoreError> {
        let select = "SELECT kind, options, seed, log FROM games WHERE id = ? AND touched >= ?";
        let row = self
            .inner
            .lock()
            .connection
            .prepare_cached(select)?
            .query_row(params![id, self.oldest_kept()], |row| row.try_into())
            .optional()?;
        let Some((kind, options, seed, log)): Option<(String, String, i64, String)> = row else {
            return Ok(None);
        };
        let options = Options { values: serde_json::from_str(&options)?, seed };
        Ok(Some(StoredGame { kind, options, log: serde_json::from_str(&log)? }))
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
        let update = "UPDATE games SET moves = moves + 1, ended = ?, touched = ?, log = ? WHERE id = ? AND moves = ?";
        Ok(self.inner.lock().connection.prepare_cached(update)?.execute(params![
            has_ended,
            self.now(),
            log,
            id,
            moves as i64
        ])? == 1)
    }
}
