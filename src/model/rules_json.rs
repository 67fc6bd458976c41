//! The serde form of [`Rules`].

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{Dims, Fleet, Rules, words::joined};

/// The rules of a match.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct RulesJson {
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

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json = RulesJson {
            size: self.size(),
            dims: self.dims().count(),
            touching: self.touching(),
            turns: self.turns().to_string(),
            fleet: self.fleet().iter().map(ToString::to_string).collect(),
            any_fleet: !self.is_fleet_required(),
        };
        json.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        RulesJson::deserialize(deserializer)?.check().map_err(D::Error::custom)
    }
}

#[cfg(test)]
impl schemars::JsonSchema for Rules {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Rules".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        RulesJson::json_schema(generator)
    }
}

impl RulesJson {
    fn check(self) -> Result<Rules, Box<dyn std::error::Error + Send + Sync>> {
        let rules = Rules::course()
            .with_size(self.size)?
            .with_dims(Dims::from_count(self.dims.into()).ok_or("dims is 2 or 3")?)
            .with_touching(self.touching)
            .with_turns(self.turns.parse()?);
        let fleet: Fleet = joined(self.fleet, ",").parse()?;
        Ok(if self.any_fleet { rules } else { rules.with_fleet(&fleet)? })
    }
}
