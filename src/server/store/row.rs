//! A game or a match as a row of the table `games`.

use rusqlite::{Connection, params};

use crate::{
    api::{battleship, small_game::StoredGame},
    matches::{Match, Receipt},
};

pub(in crate::server) struct Row {
    /// The id of a match between people. Any other id lets one play, so its fingerprint stands here.
    pub id: String,
    pub kind: String,
    /// A match and all its rematches have the same one.
    pub chain: String,
    /// It rises by one with each change.
    pub version: u64,
    pub was_played: bool,
    /// The seconds allowed for the move that is due, while a clock runs.
    pub clock: Option<u32>,
    /// The JSON of a [`Match`] or a [`StoredGame`].
    pub state: String,
}

impl Row {
    pub fn of_match(played: &Match) -> Self {
        // The keys stay the same from one rematch to the next, but the seats swap.
        let chain = played.info.seats.0.iter().filter_map(|seat| seat.fingerprint()).min();
        Self {
            id: played.id.clone(),
            kind: battleship::KIND.to_owned(),
            chain: chain.unwrap_or(&played.id).to_owned(),
            version: played.info.version,
            was_played: played.was_played(),
            clock: played.running_clock(),
            state: played.to_json(),
        }
    }

    /// `id` is the fingerprint of the game's id, and `moves` counts the person's moves.
    pub fn of_small_game(id: String, kind: &str, moves: usize, game: &StoredGame) -> Self {
        Self {
            chain: id.clone(),
            id,
            kind: kind.to_owned(),
            version: moves as u64 + 1,
            was_played: moves > 0,
            clock: None,
            state: serde_json::to_string(game).expect("it is plain data"),
        }
    }

    /// `now` is in seconds since 1970.
    pub(super) fn insert(
        &self,
        connection: &Connection,
        receipt: Option<&Receipt>,
        now: i64,
    ) -> rusqlite::Result<()> {
        let json = receipt.map(|receipt| serde_json::to_string(receipt).expect("it is plain data"));
        let Self { id, kind, chain, version, was_played, clock, state } = self;
        let key = receipt.map(|receipt| &receipt.key);
        let values =
            params![id, kind, chain, *version as i64, was_played, now, clock, key, json, state];
        let insert = "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
        connection.prepare_cached(insert)?.execute(values).map(drop)
    }

    /// Replaces the version before this one, and tells whether that was there. Only a move has a `time`.
    pub(super) fn update(
        &self,
        connection: &Connection,
        time: Option<i64>,
    ) -> rusqlite::Result<bool> {
        let Self { id, chain, version, was_played, clock, state, .. } = self;
        let values = params![id, *version as i64, chain, was_played, time, clock, state];
        let update = "UPDATE games
            SET version = ?2, chain = ?3, played = ?4, touched = ifnull(?5, touched), clock = ?6, state = ?7
            WHERE id = ?1 AND version = ?2 - 1";
        Ok(connection.prepare_cached(update)?.execute(values)? == 1)
    }
}
