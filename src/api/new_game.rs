//! Starting a game of any kind against the computer.

use super::{
    battleship,
    games::{KindBody, NewGameRequest},
    small_game::SmallGame,
};
use crate::{
    arcade::{Refusal, Registry},
    matches::{Match, StoredTable},
    model::UnknownWord,
};

/// A game against the computer.
pub(crate) enum AnyGame<'a> {
    Battleship(Box<Match>),
    Small(SmallGame<'a>),
}

pub(crate) fn all_kinds(registry: &Registry) -> Vec<KindBody> {
    [battleship::kind()].into_iter().chain(registry.kinds().iter().map(KindBody::of)).collect()
}

/// Makes the game `id`. `earlier` gives the matches that a computer may learn from, oldest first.
pub(crate) fn start<'a>(
    registry: &'a Registry,
    id: &str,
    request: &NewGameRequest,
    earlier: impl FnOnce() -> Vec<StoredTable>,
) -> Result<AnyGame<'a>, Refusal> {
    if request.kind == battleship::KIND {
        return Ok(AnyGame::Battleship(battleship::new_match(id, request, earlier())?.into()));
    }
    let names = || all_kinds(registry).into_iter().map(|kind| kind.kind);
    let unknown = || UnknownWord::new("kind", &request.kind, names());
    let kind = registry.find(&request.kind).ok_or_else(unknown)?;
    SmallGame::start(kind, request.options_for(kind)?).map(AnyGame::Small)
}
