//! The options that choose the rules, whether they come as flags or in a request.

use std::collections::BTreeMap;

use super::{Answers, Dims, Fleet, RuleSet, Rules, RulesError, Size, Turns, UnknownWord};

/// A rule set, and overrides for it. `None` keeps the rule set's value.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RuleOptions {
    pub rule_set: Option<Rules>,
    pub size: Option<Size>,
    pub dims: Option<Dims>,
    pub fleet: Option<Fleet>,
    pub touching: Option<bool>,
    pub turns: Option<Turns>,
    pub answers: Option<Answers>,
}

impl RuleOptions {
    /// Reads options by the names of their flags.
    pub fn read<'a>(
        option: impl Fn(&str) -> Option<&'a str>,
    ) -> Result<Self, Box<dyn std::error::Error + Send + Sync>> {
        let touching = |text: &str| {
            text.parse()
                .map_err(|_| UnknownWord::new("value for `touching`", text, ["true", "false"]))
        };
        Ok(Self {
            rule_set: option("rules").map(str::parse).transpose()?,
            size: option("size").map(str::parse).transpose()?,
            dims: option("dims").map(Dims::parse).transpose()?,
            turns: option("turns").map(str::parse).transpose()?,
            answers: option("answers").map(str::parse).transpose()?,
            fleet: option("fleet").map(str::parse).transpose()?,
            touching: option("touching").map(touching).transpose()?,
        })
    }

    /// The inverse of [`RuleOptions::read`]. The options name the closest rule set, the board, and
    /// whatever else differs from that rule set.
    pub fn write(rules: &Rules) -> BTreeMap<String, String> {
        let set = RuleSet::closest_to(rules);
        let base = set.rules();
        let fleet = rules.required_fleet().filter(|&own| Some(own) != base.required_fleet());
        let options = [
            ("rules", Some(set.name.to_owned())),
            ("size", Some(rules.grid().size().to_string())),
            ("dims", Some(rules.dims().count().to_string())),
            ("touching", if_changed(rules.touching(), base.touching())),
            ("turns", if_changed(rules.turns(), base.turns())),
            ("answers", if_changed(rules.answers(), base.answers())),
            ("fleet", fleet.map(|fleet| fleet.to_string())),
        ];
        options.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))).collect()
    }

    pub fn rules(self) -> Result<Rules, RulesError> {
        let base = self.rule_set.unwrap_or_default();
        let size = self.size.unwrap_or(base.grid().size());
        let rules = base
            .with_dims(self.dims.unwrap_or(base.dims()))
            .with_rectangle(size.width, size.height)?
            .with_touching(self.touching.unwrap_or(base.touching()))
            .with_turns(self.turns.unwrap_or(base.turns()))
            .with_answers(self.answers.unwrap_or(base.answers()));
        let Some(fleet) = self.fleet else { return Ok(rules) };
        let grid = rules.grid();
        match fleet.iter().find(|&&kind| !grid.has_room_for(kind)) {
            Some(kind) => Err(RulesError::Craft(format!(
                "the fleet does not fit: the {kind} is too large for a {grid} board"
            ))),
            None => rules.with_fleet(&fleet),
        }
    }
}

fn if_changed<T: PartialEq + ToString>(value: T, base: T) -> Option<String> {
    (value != base).then(|| value.to_string())
}
