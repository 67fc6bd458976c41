//! The flags that choose the rules.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::terminal::usage;
use crate::model::{Answers, Dims, Fleet, RuleOptions, RuleSet, Rules, RulesError, Size, Turns};

#[derive(Debug, Default, PartialEq, clap::Args)]
#[command(next_help_heading = "Rules")]
pub(super) struct RuleArgs {
    /// The rule set, which the other flags change [default: course]
    #[arg(long, value_name = "NAME")]
    #[arg(value_parser = PossibleValuesParser::new(RuleSet::ALL.map(rule_set_with_help)).try_map(|name| name.parse::<Rules>()))]
    rules: Option<Rules>,

    /// The side of the board, or its columns and rows, each 5 to 20 [default: as the rule set]
    #[arg(long, value_name = "N|WxH", value_parser = |text: &str| text.parse::<Size>())]
    size: Option<Size>,

    /// A flat board or a cube [default: as the first script's first `put`, else 2]
    #[arg(long, value_name = "2|3", value_parser = Dims::parse)]
    dims: Option<Dims>,

    /// The fleet that both must place, by names, lengths or shapes, such as carrier,4,3,Hook=X./X./XX
    #[arg(long, value_name = "CRAFTS", value_parser = |text: &str| text.parse::<Fleet>())]
    fleet: Option<Fleet>,

    /// Let crafts lie next to each other
    #[arg(long, conflicts_with = "no_touching")]
    touching: bool,

    /// Keep water between crafts
    #[arg(long)]
    no_touching: bool,

    /// When the turn passes
    #[arg(long, value_name = "ORDER")]
    #[arg(value_parser = PossibleValuesParser::new(Turns::NAMES).try_map(|name| name.parse::<Turns>()))]
    turns: Option<Turns>,

    /// What an answer tells: only a hit, a sinking too, or the craft's name at every hit
    #[arg(long, value_name = "KIND")]
    #[arg(value_parser = PossibleValuesParser::new(Answers::NAMES).try_map(|name| name.parse::<Answers>()))]
    answers: Option<Answers>,
}

fn rule_set_with_help(set: RuleSet) -> PossibleValue {
    PossibleValue::new(set.name).help(set.about)
}

impl RuleArgs {
    /// Whether the flags give the dimensions. A rectangle does, since it is always flat.
    pub fn has_dims(&self) -> bool {
        self.dims.is_some() || self.size.is_some_and(|size| !size.is_square())
    }

    /// The rules that the flags give when the rule set is `classic` by default. It is `None` if there are no flags.
    pub fn over_classic(&self) -> anyhow::Result<Option<Rules>> {
        let classic = Self { rules: self.rules.or(Some(Rules::classic())), ..*self };
        (*self != Self::default()).then(|| classic.rules(|| None)).transpose()
    }

    /// `script_dims` is asked only if no flag gives the dimensions.
    pub fn rules(&self, script_dims: impl FnOnce() -> Option<Dims>) -> anyhow::Result<Rules> {
        let options = RuleOptions {
            rule_set: self.rules,
            size: self.size,
            dims: if self.has_dims() { self.dims } else { script_dims() },
            fleet: self.fleet,
            touching: (self.touching || self.no_touching).then_some(self.touching),
            turns: self.turns,
            answers: self.answers,
        };
        options.rules().map_err(|error| match error {
            RulesError::RectangleIn3d => usage(error.to_string()),
            _ => error.into(),
        })
    }
}
