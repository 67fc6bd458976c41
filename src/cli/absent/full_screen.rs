//! The stand-in for the full screen in a build without the `tui` feature. Commands ask
//! for an [`obstacle`] first, so none of them reaches the other functions.

use anyhow::{Result, bail};

use crate::{
    advice::editor::Editor,
    arcade::{GameKind, Options},
    handle::{Leaving, LocalMatch, MatchHandle},
    model::{Battle, Viewer},
    script::record::Record,
};

const ABSENT: &str = "this battleship was built without the `tui` feature";

pub(super) fn obstacle(_: bool) -> Option<&'static str> {
    Some(ABSENT)
}

pub(super) fn advise(_: Editor) -> Result<()> {
    bail!(ABSENT)
}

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
