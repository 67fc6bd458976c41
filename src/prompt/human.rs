//! A person in a library user's [`Game`](crate::Game), who is asked for each move on the standard streams.
//!
//! The program's own front ends push a person's moves to the table instead, and never ask this player.

use super::{ask, say, words};
use crate::{
    model::{Action, Coord, Forfeit, Layout, View},
    player::{Player, PlayerError, Reply},
    script::spec::{PERSON, PERSON_KIND},
    strategy::{Placer, fresh_seed},
    table::{Draft, Refused, check_shot, fleets_are_placed},
};

pub(crate) struct HumanPlayer {
    name: String,
}

impl HumanPlayer {
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned() }
    }

    /// Asks until `accept` succeeds. The person may always quit or resign.
    fn ask<T>(
        &self,
        what: &str,
        mut accept: impl FnMut(Action) -> Result<T, Refused>,
    ) -> Result<Reply<T>, PlayerError> {
        let reply =
            ask(&words::question(&self.name, what), |answer| match Action::parse(answer)? {
                Action::Resign => Ok(Reply::Forfeit(Forfeit::resignation())),
                action => accept(action).map(Reply::Move).map_err(|refused| refused.to_string()),
            });
        Ok(reply?.unwrap_or(Reply::NoMore))
    }
}

impl Player for HumanPlayer {
    fn name(&self) -> &str {
        &self.name
    }

    fn kind(&self) -> &str {
        PERSON_KIND
    }

    fn spec(&self) -> String {
        PERSON.to_owned()
    }

    fn put_crafts(&mut self, layout: &mut Layout) -> Result<Reply<()>, PlayerError> {
        let rules = *layout.rules();
        Placer::check(rules).map_err(PlayerError::other)?;
        say(&words::how_to_place(&rules));
        let mut draft = Draft::new(rules, fresh_seed());
        loop {
            let what = words::craft_wanted(draft.layout());
            match self
                .ask(&what, |action| draft.edit(&[action]).map(|_| action == Action::Ready))?
            {
                Reply::Move(false) => say(&words::own_board(draft.layout())),
                last => return Ok(last.map(|_| layout.clone_from(draft.layout()))),
            }
        }
    }

    fn next_shot(&mut self, view: &View) -> Result<Reply<Coord>, PlayerError> {
        say(&words::target(view));
        self.ask(&words::shot_wanted(view), |action| match action {
            Action::Shoot(cell) => check_shot(view, cell).map(|()| cell),
            _ => Err(fleets_are_placed()),
        })
    }
}
