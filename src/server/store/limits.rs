//! What is deleted, and when. A game that was played is deleted only under `--keep-days`.

use rusqlite::Connection;

const DAY: i64 = 24 * 3600;
/// How long a game that nobody has played is kept.
const UNPLAYED_DAYS: i64 = 30;

#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub max_games: u32,
    pub keep_days: Option<u32>,
}

impl Limits {
    /// Deletes what has been idle too long at `now`, and returns its ids. A chain of rematches goes together.
    pub fn expire(self, connection: &Connection, now: i64) -> rusqlite::Result<Vec<String>> {
        let unplayed = "DELETE FROM games WHERE NOT played AND touched < ? RETURNING id";
        let mut deleted = ids(connection, unplayed, now - UNPLAYED_DAYS * DAY)?;
        if let Some(days) = self.keep_days {
            let idle = "DELETE FROM games
                WHERE chain IN (SELECT chain FROM games GROUP BY chain HAVING max(touched) < ?)
                RETURNING id";
            deleted.extend(ids(connection, idle, now - i64::from(days) * DAY)?);
        }
        Ok(deleted)
    }

    /// How many games must go before `more` can be added.
    pub fn surplus(self, connection: &Connection, more: u32) -> rusqlite::Result<usize> {
        let mut select = connection.prepare_cached("SELECT games FROM totals")?;
        let count: u32 = select.query_one([], |row| row.get(0))?;
        Ok((count + more).saturating_sub(self.max_games) as usize)
    }
}

/// The ids of up to `count` unplayed games, the oldest first.
pub(super) fn oldest_unplayed(
    connection: &Connection,
    count: usize,
) -> rusqlite::Result<Vec<String>> {
    let select = "SELECT id FROM games WHERE NOT played ORDER BY touched, rowid LIMIT ?";
    ids(connection, select, count as i64)
}

/// Tells whether there was such a row.
pub(super) fn delete(connection: &Connection, id: &str) -> rusqlite::Result<bool> {
    Ok(connection.prepare_cached("DELETE FROM games WHERE id = ?")?.execute([id])? == 1)
}

fn ids(connection: &Connection, statement: &str, value: i64) -> rusqlite::Result<Vec<String>> {
    connection.prepare_cached(statement)?.query_map([value], |row| row.get(0))?.collect()
}
