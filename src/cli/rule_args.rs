//! The flags that choose the rules.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::model::{Dims, Fleet, Rules, Turns};

#[derive(Debug, clap::Args)]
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
    #[arg(long, value_name = "2|3", value_parser = parse_dims)]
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
    #[arg(value_parser = PossibleValuesParser::new(Turns::ALL.map(Turns::name)).try_map(|name| name.parse::<Turns>()))]
    turns: Option<Turns>,
}

impl RuleArgs {
    /// `script_dims` is asked only if no flag gives the dimensions.
    pub fn rules(&self, script_dims: impl FnOnce() -> Option<Dims>) -> anyhow::Result<Rules> {
        let base = self.rules.unwrap_or_default();
        let rules = base
            .with_size(self.size.unwrap_or(base.size()))?
            .with_dims(self.dims.or_else(script_dims).unwrap_or(Dims::Two))
            .with_touching((base.touching() || self.touching) && !self.no_touching)
            .with_turns(self.turns.unwrap_or(base.turns()));
        Ok(self.fleet.map_or(Ok(rules), |fleet| rules.with_fleet(&fleet))?)
    }
}

fn parse_dims(text: &str) -> Result<Dims, &'static str> {
    text.parse().ok().and_then(Dims::from_count).ok_or("a board has 2 or 3 dimensions")
}
