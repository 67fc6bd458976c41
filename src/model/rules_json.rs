//! The serde form of [`Rules`].

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{Answers, CraftKind, Dims, Fleet, Rules, RulesError, Size};

/// The rules of a match.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct RulesJson {
    size: SizeJson,
    dims: u8,
    touching: bool,
    /// `alternate`, `streak`, `salvo` or `burst`.
    turns: String,
    /// `hit`, `sunk` or `named`. It is left out for `sunk`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    answers: Option<String>,
    /// The crafts that a person or a computer places.
    fleet: Vec<String>,
    /// The rows of each shape of the user's own, such as `{"Hook": "X./X./XX"}`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    shapes: BTreeMap<String, String>,
    /// Whether a script may place other crafts instead.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    any_fleet: bool,
}

/// The side of a square or a cube, or text such as `12x10` for 12 columns and 10 rows.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged)]
enum SizeJson {
    Side(u8),
    Rectangle(String),
}

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let size = self.grid().size();
        let shapes = self.fleet().iter().filter(|kind| kind.is_custom());
        let json = RulesJson {
            size: match size.is_square() {
                true => SizeJson::Side(size.width),
                false => SizeJson::Rectangle(size.to_string()),
            },
            dims: self.dims().count(),
            touching: self.touching(),
            turns: self.turns().to_string(),
            fleet: self.fleet().iter().map(ToString::to_string).collect(),
            answers: (self.answers() != Answers::Sunk).then(|| self.answers().to_string()),
            shapes: shapes.map(|kind| (kind.to_string(), kind.rows())).collect(),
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
        let size = match self.size {
            SizeJson::Side(side) => Size::new(side.into(), side.into())?,
            SizeJson::Rectangle(text) => text.parse()?,
        };
        let rules = Rules::course()
            .with_dims(Dims::from_count(self.dims.into()).ok_or("dims is 2 or 3")?)
            .with_rectangle(size.width, size.height)?
            .with_touching(self.touching)
            .with_turns(self.turns.parse()?)
            .with_answers(self.answers.map_or(Ok(Answers::Sunk), |text| text.parse())?);
        if self.fleet.len() > Fleet::MAX {
            Err(RulesError::FleetSize(self.fleet.len()))?;
        }
        let mut fleet = Vec::new();
        for name in &self.fleet {
            fleet.push(match self.shapes.get(name) {
                Some(rows) => CraftKind::from_shape(name, rows)?,
                None => name.parse()?,
            });
        }
        let with_fleet = rules.with_fleet(&fleet)?;
        Ok(if self.any_fleet { rules } else { with_fleet })
    }
}
