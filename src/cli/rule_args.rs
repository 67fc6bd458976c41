//! The flags that choose the rules.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::model::{Dims, Fleet, RuleOptions, Rules, Turns};

#[derive(Debug, Default, clap::Args)]
#[command(next_help_heading = "Rules")]
pub(super) struct RuleArgs {
    /// The rule set, which the other flags change [default: course]
    #[arg(long, value_name = "NAME")]
    #[arg(value_parser = PossibleValuesParser::new(Rules::NAMES).try_map(|name| name.parse::<Rules>()))]
    rules: Option<Rules>,

    /// The side of the board, 5 to 20 [default: 10]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(5..=20))]
    size: Option<u8>,

    /// A square or a cube [default: as the first script's first `put`, else 2]
    #[arg(long, value_name = "2|3", value_parser = Dims::parse)]
    dims: Option<Dims>,

    /// The fleet that both must place, such as Carrier,Cruiser,Cruiser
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
}

impl RuleArgs {
    pub fn has_dims(&self) -> bool {
        self.dims.is_some()
    }

    /// `script_dims` is asked only if no flag gives the dimensions.
    pub fn rules(&self, script_dims: impl FnOnce() -> Option<Dims>) -> anyhow::Result<Rules> {
        let options = RuleOptions {
            rule_set: self.rules,
            size: self.size,
            dims: self.dims.or_else(script_dims),
            fleet: self.fleet,
            touching: (self.touching || self.no_touching).then_some(self.touching),
            turns: self.turns,
        };
        Ok(options.rules()?)
    }
}
