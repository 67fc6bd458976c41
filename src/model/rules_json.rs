//! [`Rules`] as serde writes and reads them.

use serde::{Deserialize, Serialize};

use super::{Dims, Rules, words::joined};

/// The rules of a match.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Rules"))]
pub(crate) struct RulesJson {
    size: u8,
    dims: u8,
    touching: bool,
    /// `alternate`, `streak` or `salvo`.
    turns: String,
    /// The crafts that a person or a computer places.
    fleet: Vec<String>,
    /// Whether a script may place other crafts instead.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    any_fleet: bool,
}

impl From<Rules> for RulesJson {
    fn from(rules: Rules) -> Self {
        Self {
            size: rules.size(),
            dims: rules.dims().count(),
            touching: rules.touching(),
            turns: rules.turns().to_string(),
            fleet: rules.fleet().iter().map(ToString::to_string).collect(),
            any_fleet: !rules.is_fleet_required(),
        }
    }
}

impl TryFrom<RulesJson> for Rules {
    type Error = Box<dyn std::error::Error + Send + Sync>;

    fn try_from(json: RulesJson) -> Result<Self, Self::Error> {
        let rules = Self::course()
            .with_size(json.size)?
            .with_dims(Dims::from_count(json.dims.into()).ok_or("dims is 2 or 3")?)
            .with_touching(json.touching)
            .with_turns(json.turns.parse()?);
        let fleet: super::Fleet = joined(json.fleet, ",").parse()?;
        Ok(if json.any_fleet { rules } else { rules.with_fleet(&fleet)? })
    }
}
