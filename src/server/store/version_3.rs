//! Upgrading a version 2 file. That had two tables, kept games of Battleship among the small games,
//! and held every key as it is.

use std::collections::{BTreeMap, HashSet};

use rusqlite::Connection;
use serde_json::{Map, Value, json};

use super::Row;
use crate::{
    api::battleship,
    api::small_game::StoredGame,
    arcade::Move,
    matches::{
        Computer, Grant, Invite, Match, Repeatable, Seat, StoredTable, fingerprint, is_secret,
    },
    model::{Action, Battle, Contestant, RuleOptions, Rules, Side},
    script::{record::Record, typed::read_move},
    table::Table,
};

type Converted<T> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// SQLite counts rows by reading them all, so `totals` keeps the count.
const TABLES: &str = "
    ALTER TABLE games RENAME TO old_games;
    CREATE TABLE games (
        id          TEXT NOT NULL UNIQUE,
        kind        TEXT NOT NULL,
        chain       TEXT NOT NULL,
        version     INTEGER NOT NULL,
        played      INTEGER NOT NULL,
        touched     INTEGER NOT NULL,
        clock       INTEGER,
        request_key TEXT,
        receipt     TEXT,
        state       TEXT NOT NULL
    ) STRICT;
    CREATE INDEX unplayed ON games (touched) WHERE NOT played;
    CREATE UNIQUE INDEX requests ON games (request_key) WHERE request_key IS NOT NULL;
    CREATE TABLE totals (games INTEGER NOT NULL) STRICT;
    INSERT INTO totals VALUES (0);
    CREATE TRIGGER added AFTER INSERT ON games BEGIN UPDATE totals SET games = games + 1; END;
    CREATE TRIGGER deleted AFTER DELETE ON games BEGIN UPDATE totals SET games = games - 1; END;";

/// A host's file `seals_fleets`.
pub(super) fn upgrade(connection: &Connection, seals_fleets: bool) -> rusqlite::Result<()> {
    connection.execute_batch(TABLES)?;
    copy_games(connection)?;
    copy_matches(connection, seals_fleets)?;
    connection.execute_batch("DROP TABLE old_games; DROP TABLE matches;")
}

fn copy_games(connection: &Connection) -> rusqlite::Result<()> {
    let mut select = connection.prepare("SELECT * FROM old_games ORDER BY rowid")?;
    let mut rows = select.query([])?;
    while let Some(old) = rows.next()? {
        let [id, kind, options, log] = ["id", "kind", "options", "log"].map(|name| old.get(name));
        let [id, kind, options, log]: [String; 4] = [id?, kind?, options?, log?];
        let seed = old.get("seed")?;
        let moves: u32 = old.get("moves")?;
        let convert = || -> Converted<Row> {
            let options = serde_json::from_str(&options)?;
            let game = StoredGame { options, seed, log: serde_json::from_str(&log)? };
            Ok(match kind == battleship::KIND {
                true => Row::of_match(&match_against_computer(&id, game)?),
                false => Row::of_small_game(fingerprint(&id), &kind, moves as usize, &game),
            })
        };
        let row = convert().unwrap_or_else(|_| {
            damaged(fingerprint(&id), &kind, &json!([options, seed, log]).to_string())
        });
        insert(connection, &row, old, &Grant { id, key: None })?;
    }
    Ok(())
}

fn copy_matches(connection: &Connection, seals_fleets: bool) -> rusqlite::Result<()> {
    let mut select = connection.prepare("SELECT id FROM matches")?;
    let ids = select.query_map([], |row| row.get(0))?.collect::<Result<HashSet<String>, _>>()?;
    let mut select = connection.prepare("SELECT * FROM matches ORDER BY rowid")?;
    let mut rows = select.query([])?;
    while let Some(old) = rows.next()? {
        let id: String = old.get("id")?;
        let state: String = old.get("state")?;
        let (row, key) = match match_of_people(&id, &state, seals_fleets) {
            Ok((mut played, key)) => {
                // A seat's link must not lead on to a rematch that has been deleted.
                if played.info.rematch.take_if(|next| !ids.contains(next)).is_some() {
                    played.info.seats.0.iter_mut().for_each(|seat| seat.offers_rematch = false);
                }
                (Row::of_match(&played), Some(key))
            }
            Err(_) => (damaged(id.clone(), battleship::KIND, &state), None),
        };
        insert(connection, &row, old, &Grant { id, key })?;
    }
    Ok(())
}

fn insert(
    connection: &Connection,
    row: &Row,
    old: &rusqlite::Row<'_>,
    grant: &Grant,
) -> rusqlite::Result<()> {
    let request = Option::zip(old.get("request_key")?, old.get("request")?);
    let receipt = request.map(|(key, body)| Repeatable { key, body }.receipt(grant));
    row.insert(connection, receipt.as_ref(), old.get("touched")?)
}

/// A row that cannot be read must not keep the rest from opening. Its text is kept, without any key.
fn damaged(id: String, kind: &str, text: &str) -> Row {
    let hide = |word: &str| if is_secret(word) { fingerprint(word) } else { word.to_owned() };
    let words =
        text.split('"').map(|word| word.split('\\').map(hide).collect::<Vec<_>>().join("\\"));
    let state = words.collect::<Vec<_>>().join("\"");
    Row {
        chain: id.clone(),
        id,
        kind: kind.to_owned(),
        version: 1,
        was_played: true,
        clock: None,
        state,
    }
}

fn rules(options: &BTreeMap<String, String>) -> Converted<Rules> {
    let mut read = RuleOptions::read(|name| options.get(name).map(String::as_str))?;
    if options.get("no-touching").is_some_and(|value| value == "true") {
        read.touching = Some(false);
    }
    Ok(read.rules()?.as_in_first_release())
}

/// Also returns the key of the first seat.
fn match_of_people(id: &str, old: &str, seals_fleets: bool) -> Converted<(Match, String)> {
    let mut fields: Map<String, Value> = serde_json::from_str(old)?;
    let mut take = |name: &str| fields.remove(name).ok_or("a field is missing");
    let mut table = json!({"rules": rules(&serde_json::from_value(take("options")?)?)?});
    for name in ["fleets", "ready", "shots", "winner", "reason"] {
        table[name] = take(name)?;
    }
    let is_waiting = take("is_waiting")? == true;
    let mut seats: [Map<String, Value>; 2] = serde_json::from_value(take("seats")?)?;
    let keys = seats.each_mut().map(|seat| seat.remove("key").unwrap_or_default());
    let keys = keys.each_ref().map(|key| key.as_str().unwrap_or_default());
    for (side, is_vacant) in [false, is_waiting].into_iter().enumerate() {
        let person = json!({"person": {"fingerprint": fingerprint(keys[side])}});
        seats[side].insert("occupant".to_owned(), if is_vacant { "nobody".into() } else { person });
    }
    let invite = take("invite")?.as_str().map(|invite| Invite::new(invite, keys[0]));
    let join = take("joined_by")?;
    let joined_by = join["key"].as_str().zip(join["request"].as_str()).map(|(key, body)| {
        let grant = Grant { id: id.to_owned(), key: Some(keys[1].to_owned()) };
        Repeatable { key: key.to_owned(), body: body.to_owned() }.receipt(&grant)
    });
    let added = json!({
        "seats": seats, "table": table, "invite": invite, "joined_by": joined_by,
        "has_clock_started": !is_waiting, "seals_fleets": seals_fleets,
    });
    fields.extend(added.as_object().cloned().unwrap_or_default());
    let mut played = Match::from_json(id, &Value::from(fields).to_string())?;
    Side::BOTH.into_iter().try_for_each(|side| played.take_key(side, keys[side as usize]))?;
    Ok((played, keys[0].to_owned()))
}

fn match_against_computer(id: &str, game: StoredGame) -> Converted<Match> {
    let StoredGame { options, seed, log } = game;
    let level = options.get("computer").ok_or("the level is missing")?.parse()?;
    let [one, two] = ["", ""].map(Contestant::person);
    let mut table = Table::new(Battle::new(rules(&options)?, one, two), [seed; 2]);
    let (mut earlier, mut moves) = (Vec::new(), 0);
    for played in log {
        match played {
            Move::Person(text) => {
                table.play(Side::One, &text)?;
                moves += 1;
            }
            // The log begins with the records of the earlier games that the computer recalls.
            Move::Computer(text) if text.starts_with("battleship record") => {
                let battle = text.parse::<Record>()?.into_battle();
                earlier.push(StoredTable::of(&Table::new(battle, [seed; 2])));
            }
            Move::Computer(text) => match read_move(&text, &[])?[..] {
                [Action::Shoot(cell)] => table.fire(Side::Two, cell)?,
                _ => [&*text, "endput"]
                    .into_iter()
                    .try_for_each(|text| table.play(Side::Two, text).map(drop))?,
            },
        }
    }
    let mut seats = Seat::against_computer(id, Computer { level, seed, earlier });
    seats[Side::One].moves = moves;
    let stored = json!({
        "version": 1, "seats": seats, "table": StoredTable::of(&table),
        "has_clock_started": false, "seals_fleets": false,
    });
    Ok(Match::from_json(&fingerprint(id), &stored.to_string())?)
}
