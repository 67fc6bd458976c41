//! Reading the options of a request.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use crate::{
    arcade::{GameOption, Options, Refusal},
    model::{RuleOptions, Rules, Turns, words::joined},
    player::parse_seed,
    strategy::fresh_seed,
};

/// The options that choose the rules of Battleship.
pub(super) fn rule_options() -> Vec<GameOption> {
    let sizes = i64::from(*Rules::SIZES.start())..=i64::from(*Rules::SIZES.end());
    vec![
        GameOption::choice("rules", "The rule set", &Rules::NAMES).with_default("course"),
        GameOption::number("size", "The side of the board", sizes).with_default("10"),
        GameOption::choice("dims", "A square or a cube", &["2", "3"]).with_default("2"),
        GameOption::choice("turns", "When the turn passes", &Turns::NAMES),
        GameOption::choice("touching", "Whether crafts may touch", &["true", "false"]),
        GameOption::text("fleet", "The crafts, such as Carrier,Cruiser,Cruiser"),
    ]
}

pub(super) fn rules(options: &Options) -> Result<Rules, Refusal> {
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
