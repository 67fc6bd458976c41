//! The options that choose the rules, whether they come as flags or in a request.

use super::{Dims, Fleet, Rules, RulesError, Turns};

/// A rule set, and changes to it. What is `None` stays as the rule set has it.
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
        let touching = option("touching").map(str::parse).transpose()?;
        let apart = option("no-touching").map(str::parse).transpose()?.unwrap_or(false);
        Ok(Self {
            rule_set: option("rules").map(str::parse).transpose()?,
            size: option("size").map(str::parse).transpose()?,
            dims: option("dims").map(Dims::parse).transpose()?,
            turns: option("turns").map(str::parse).transpose()?,
            fleet: option("fleet").map(str::parse).transpose()?,
            touching: match (touching, apart) {
                (Some(true), true) => return Err("touching and no-touching conflict".into()),
                (None, true) => Some(false),
                _ => touching,
            },
        })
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
