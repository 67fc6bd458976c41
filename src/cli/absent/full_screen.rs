//! The stand-in for the full screen in a build without the `tui` feature. No command gets this far,
//! since `obstacle_to_full_screen` refuses it first.

use anyhow::{Result, bail};

use crate::{
    arcade::{GameKind, Options},
    handle::{Leaving, LocalMatch, MatchHandle},
    model::{Battle, Viewer},
    script::record::Record,
};

const ABSENT: &str = "this battleship has no full screen";

pub(super) fn arcade(_: &GameKind, _: Options) -> Result<i64> {
    bail!(ABSENT)
}

pub(super) fn play(_: &mut dyn MatchHandle, _: Option<String>) -> Result<Option<Leaving>> {
    bail!(ABSENT)
}

pub(super) fn watch_live(
    _: &mut LocalMatch<'_>,
    _: (Viewer, Option<u32>),
) -> Result<Option<Leaving>> {
    bail!(ABSENT)
}

pub(super) fn watch_recorded(_: &Battle, _: (Viewer, Option<u32>)) -> Result<()> {
    bail!(ABSENT)
}

pub(super) fn review(_: &Record) -> Result<()> {
    bail!(ABSENT)
}
