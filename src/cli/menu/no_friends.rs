//! The stand-in for the menu's remote matches in a build without the `server` feature.

use crate::{
    arcade::Registry,
    storage::Choices,
    tui::{Friend, Menu},
};

pub(super) fn offer(_: &mut Menu) {}

pub(super) fn run(_: Friend, _: &mut Choices, _: &Registry) -> anyhow::Result<()> {
    Ok(())
}
