//! The options that choose the rules, whether they come as flags or in a request.

use std::collections::BTreeMap;

use super::{Dims, Fleet, Rules, RulesError, Turns, words::joined};

/// A rule set, and overrides for it. `None` keeps the rule set's value.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RuleOptions {
    pub rule_set: Option<Rules>,
    pub size: Option<u8>,
    pub dims: Option<Dims>,
    pub fleet: Option<Fleet>,
    pub touching: Option<bool>,
    pub turns: Option<Turns>,
}

impl RuleOptions {
    /// Reads options by the names of their flags.
    pub fn read<'a>(
        option: impl Fn(&str) -> Option<&'a str>,
    ) -> Result<Self, Box<dyn std::error::Error + Send + Sync>> {
        Ok(Self {
            rule_set: option("rules").map(str::parse).transpose()?,
            size: option("size").map(str::parse).transpose()?,
            dims: option("dims").map(Dims::parse).transpose()?,
            turns: option("turns").map(str::parse).transpose()?,
            fleet: option("fleet").map(str::parse).transpose()?,
            touching: option("touching").map(str::parse).transpose()?,
        })
    }

    /// The inverse of [`RuleOptions::read`]. The options name the closest rule set, the board, and
    /// whatever else differs from that rule set.
    pub fn write(rules: &Rules) -> BTreeMap<String, String> {
        let fleet = |rules: &Rules| rules.is_fleet_required().then(|| joined(rules.fleet(), ","));
        let options_from = |name: &str| {
            let base = name
                .parse::<Rules>()
                .ok()
                .filter(|base| rules.is_fleet_required() || !base.is_fleet_required())?;
            let options = [
                ("rules", Some(name.to_owned())),
                ("size", Some(rules.size().to_string())),
                ("dims", Some(rules.dims().count().to_string())),
                (
                    "touching",
                    (rules.touching() != base.touching()).then(|| rules.touching().to_string()),
                ),
                ("turns", (rules.turns() != base.turns()).then(|| rules.turns().to_string())),
                ("fleet", fleet(rules).filter(|_| fleet(rules) != fleet(&base))),
            ];
            Some(BTreeMap::from_iter(
                options.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))),
            ))
        };
        let all = Rules::NAMES.into_iter().filter_map(options_from);
        all.min_by_key(|options| (options.contains_key("fleet"), options.len())).unwrap_or_default()
    }

    pub fn rules(self) -> Result<Rules, RulesError> {
        let base = self.rule_set.unwrap_or_default();
        let rules = base
            .with_size(self.size.unwrap_or(base.size()))?
            .with_dims(self.dims.unwrap_or(base.dims()))
            .with_touching(self.touching.unwrap_or(base.touching()))
            .with_turns(self.turns.unwrap_or(base.turns()));
        self.fleet.map_or(Ok(rules), |fleet| rules.with_fleet(&fleet))
    }
}
