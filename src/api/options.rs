//! Reading the options of a request.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use crate::{
    arcade::{GameOption, Options, Refusal},
    model::{Answers, RuleOptions, RuleSet, Rules, Turns, craft_table, words::joined},
    player::parse_seed,
    strategy::{fresh_seed, shape_memory},
};

/// The limit on what the strategies keep for the shapes in requests.
const MAX_SHAPE_BYTES: usize = 64 << 20;

/// The options that choose the rules of Battleship.
pub(super) fn rule_options() -> Vec<GameOption> {
    vec![
        GameOption::choice("rules", "The rule set", &RuleSet::NAMES).with_default("course"),
        GameOption::text("size", "The side of the board, or its columns and rows, such as 12x10"),
        GameOption::choice("dims", "A flat board or a cube", &["2", "3"]).with_default("2"),
        GameOption::choice("turns", "When the turn passes", &Turns::NAMES),
        GameOption::choice("answers", "What an answer tells", &Answers::NAMES),
        GameOption::choice("touching", "Whether crafts may touch", &["true", "false"]),
        GameOption::text("fleet", "Names, lengths or shapes, such as carrier,4,3,Hook=X./X./XX"),
    ]
}

/// A process never forgets a shape. Stopping early leaves room for those of the stored matches.
pub(super) fn check_room_for_shapes() -> Result<(), Refusal> {
    let is_full = craft_table::custom_count() > craft_table::MAX_CUSTOM / 2
        || shape_memory() > MAX_SHAPE_BYTES;
    match is_full {
        true => Err("this server has no room for more shapes until it is restarted".into()),
        false => Ok(()),
    }
}

pub(super) fn rules(options: &Options) -> Result<Rules, Refusal> {
    if options.get("fleet").is_some_and(|fleet| fleet.contains('=')) {
        check_room_for_shapes()?;
    }
    let options = RuleOptions::read(|name| options.get(name)).map_err(|error| error.to_string())?;
    Ok(options.rules().map_err(|error| error.to_string())?)
}

/// Checks a request's `fields` against the options that are `offered`. One more field may give the seed.
pub(super) fn with_seed(
    offered: &[GameOption],
    fields: &Map<String, Value>,
) -> Result<Options, Refusal> {
    let mut given = texts(fields);
    let seed = given.remove("seed").map(|seed| parse_seed(&seed)).transpose();
    let seed = seed.map_err(|error| error.to_string())?.unwrap_or_else(fresh_seed);
    Options::check(offered, &given, seed)
}

/// The fields that are not null, as flags would give them.
pub(super) fn texts(fields: &Map<String, Value>) -> BTreeMap<String, String> {
    let given = fields.iter().filter(|(_, value)| !value.is_null());
    given.map(|(name, value)| (name.clone(), text(value))).collect()
}

pub(super) fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => joined(items.iter().map(text), ","),
        other => other.to_string(),
    }
}
