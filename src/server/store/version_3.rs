//! Upgrading a version 2 file, in which games of Battleship were stored among the small games.
//!
//! A row that cannot be read is left as it is. It was damaged already, and must not keep the rest from opening.

use std::collections::BTreeMap;

use rusqlite::{Connection, params};
use serde_json::{Value, json};

use crate::{
    arcade::Move,
    matches::{Computer, Seat, StoredTable},
    model::{Action, Battle, Contestant, RuleOptions, Rules, Side},
    script::{record::Record, typed::read_move},
    table::Table,
};

type Converted<T> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

pub(super) fn upgrade(connection: &Connection) -> rusqlite::Result<()> {
    for id in ids(connection, "SELECT id FROM matches")? {
        let old: String =
            connection
                .query_one("SELECT state FROM matches WHERE id = ?", [&id], |row| row.get(0))?;
        if let Ok(new) = match_of_people(&old) {
            connection
                .execute("UPDATE matches SET state = ? WHERE id = ?", [new.to_string(), id])?;
        }
    }
    for id in ids(connection, "SELECT id FROM games WHERE kind = 'battleship'")? {
        let select = "SELECT options, seed, log FROM games WHERE id = ?";
        let (options, seed, log): (String, i64, String) =
            connection.query_one(select, [&id], |row| row.try_into())?;
        if let Ok(new) = match_against_computer(&id, &options, seed, &log) {
            let copy = "INSERT INTO matches SELECT id, moves = 0 OR ended, touched, request_key, request, ? FROM games WHERE id = ?";
            connection.execute(copy, params![new.to_string(), id])?;
            connection.execute("DELETE FROM games WHERE id = ?", [id])?;
        }
    }
    Ok(())
}

fn ids(connection: &Connection, select: &str) -> rusqlite::Result<Vec<String>> {
    connection.prepare(select)?.query_map([], |row| row.get(0))?.collect()
}

fn rules(options: &BTreeMap<String, String>) -> Converted<Rules> {
    let mut read = RuleOptions::read(|name| options.get(name).map(String::as_str))?;
    if options.get("no-touching").is_some_and(|value| value == "true") {
        read.touching = Some(false);
    }
    Ok(read.rules()?)
}

fn match_of_people(old: &str) -> Converted<Value> {
    let mut fields: serde_json::Map<String, Value> = serde_json::from_str(old)?;
    let mut take = |name: &str| fields.remove(name).ok_or("a field is missing");
    let mut table = json!({"rules": rules(&serde_json::from_value(take("options")?)?)?});
    for name in ["fleets", "ready", "shots", "winner", "reason"] {
        table[name] = take(name)?;
    }
    let is_waiting = take("is_waiting")? == true;
    let mut seats: [serde_json::Map<String, Value>; 2] = serde_json::from_value(take("seats")?)?;
    for (seat, is_vacant) in seats.iter_mut().zip([false, is_waiting]) {
        let person = json!({"person": {"key": seat.remove("key")}});
        seat.insert("occupant".to_owned(), if is_vacant { "nobody".into() } else { person });
    }
    fields.extend([("seats".to_owned(), json!(seats)), ("table".to_owned(), table)]);
    Ok(fields.into())
}

fn match_against_computer(id: &str, options: &str, seed: i64, log: &str) -> Converted<Value> {
    let options: BTreeMap<String, String> = serde_json::from_str(options)?;
    let level = options.get("computer").ok_or("the level is missing")?.parse()?;
    let [one, two] = ["", ""].map(Contestant::person);
    let mut table = Table::new(Battle::new(rules(&options)?, one, two), [seed; 2]);
    let (mut earlier, mut moves) = (Vec::new(), 0);
    for played in serde_json::from_str::<Vec<Move>>(log)? {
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
            Move::Computer(text) => match read_move(&text)?[..] {
                [Action::Shoot(cell)] => table.fire(Side::Two, cell)?,
                _ => [&*text, "endput"]
                    .into_iter()
                    .try_for_each(|text| table.play(Side::Two, text).map(drop))?,
            },
        }
    }
    let mut seats = Seat::against_computer(id.to_owned(), Computer { level, seed, earlier });
    seats[Side::One].moves = moves;
    Ok(json!({"version": 1, "seats": seats, "due_since": 0, "table": StoredTable::of(&table)}))
}
