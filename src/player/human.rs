//! A person who plays by line prompts.

use super::{News, Player, PlayerError, Reply, prompts};
use crate::{
    model::{Action, Coord, Forfeit, Layout, View, words::printable},
    script::spec::{PERSON, PERSON_KIND},
    strategy::{Placer, fresh_seed},
    system::prompt::{ask, say},
    table::{Draft, Refused, check_shot, fleets_are_placed},
};

pub(super) struct HumanPlayer {
    name: String,
    /// The opponent reads the same screen, so the fleet is never drawn.
    is_watched: bool,
    /// A full screen never asks through this player, and then it must not speak either.
    has_asked: bool,
}

impl HumanPlayer {
    pub fn new(name: &str, is_watched: bool) -> Self {
        Self { name: name.to_owned(), is_watched, has_asked: false }
    }

    /// Asks until `accept` takes an action. Leaving and resigning are always allowed.
    fn ask<T>(
        &mut self,
        what: &str,
        mut accept: impl FnMut(Action) -> Result<T, Refused>,
    ) -> Result<Reply<T>, PlayerError> {
        self.has_asked = true;
        let question = format!("{}, {what}:", printable(&self.name));
        let reply = ask(&question, |answer| match Action::parse(answer)? {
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
        say(&prompts::how_to_place(&rules));
        let mut draft = Draft::new(rules, fresh_seed());
        loop {
            let what = prompts::craft_wanted(draft.layout());
            match self
                .ask(&what, |action| draft.edit(&[action]).map(|_| action == Action::Ready))?
            {
                Reply::Move(false) if self.is_watched => {}
                Reply::Move(false) => say(&prompts::own_board(draft.layout())),
                last => return Ok(last.map(|_| layout.clone_from(draft.layout()))),
            }
        }
    }

    fn next_shot(&mut self, view: &View) -> Result<Reply<Coord>, PlayerError> {
        say(&prompts::target(view));
        let what = prompts::shot_wanted(view);
        self.ask(&what, |action| match action {
            Action::Shoot(cell) => check_shot(view, cell).map(|()| cell),
            _ => Err(fleets_are_placed()),
        })
    }

    fn hear(&mut self, news: News) {
        let name = printable(&self.name);
        let words = match news {
            _ if !self.has_asked => return,
            News::Result(shot) => {
                format!("{name} fires at {}: {}.", shot.coord().label(), shot.result().in_words())
            }
            News::Incoming(shot) if !self.is_watched => {
                format!(
                    "The enemy fires at {}: {}.",
                    shot.coord().label(),
                    shot.result().in_words()
                )
            }
            News::Won => format!("{name} wins!"),
            News::Lost => format!("{name} loses."),
            _ => return,
        };
        say(&words);
    }
}
