//! The flags that `host` and `join` share.

use crate::{
    api::matches::checked_name,
    cli::{bot_args::BotArgs, outputs::OutputArgs},
    player::PlayerSpec,
};

#[derive(Debug, Default, clap::Args)]
pub(crate) struct SeatArgs {
    /// Your name, of up to 40 characters [default: your name in the menu]
    #[arg(long, value_name = "NAME", value_parser = |name: &str| checked_name(name).map(|_| name.to_owned()))]
    pub name: Option<String>,

    /// Who plays this seat [default: human]
    #[arg(long = "as", value_name = "SPEC", allow_negative_numbers = true)]
    pub player: Option<PlayerSpec>,

    #[command(flatten)]
    pub(super) output: OutputArgs,

    #[command(flatten)]
    pub(super) bots: BotArgs,
}

impl SeatArgs {
    pub fn full_screen(name: Option<String>) -> Self {
        Self { name, output: OutputArgs::full_screen(), ..Self::default() }
    }
}
