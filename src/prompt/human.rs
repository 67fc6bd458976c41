//! A person in a library user's [`Game`](crate::Game), who is asked for each move on the standard streams.
//!
//! The program's own front ends push a person's moves to the table instead, and never ask this player.

use super::{ask, say, words};
use crate::{
    model::{Action, Coord, Forfeit, Layout, Rules, View},
    player::{News, Player, PlayerError, Reply},
    script::{
        spec::{PERSON, PERSON_KIND},
        typed::read_move,
    },
    strategy::{Placer, fresh_seed},
    table::{Draft, Refused, cells_of, check_shots},
};

pub(crate) struct HumanPlayer {
    name: String,
    shots_in_salvo: usize,
    /// The cells of the latest move. A salvo is typed whole, and then given out one cell at a time.
    cells: Vec<Coord>,
}

impl HumanPlayer {
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), shots_in_salvo: 1, cells: Vec::new() }
    }

    /// Asks until `accept` succeeds. The person may always quit or resign.
    fn ask<T>(
        &self,
        what: &str,
        rules: &Rules,
        mut accept: impl FnMut(&[Action]) -> Result<T, Refused>,
    ) -> Result<Reply<T>, PlayerError> {
        let reply = ask(&words::question(&self.name, what), |answer| {
            match &read_move(answer, rules.fleet())?[..] {
                [Action::Resign] => Ok(Reply::Forfeit(Forfeit::resignation())),
                actions => accept(actions).map(Reply::Move).map_err(|refused| refused.to_string()),
            }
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
            match self.ask(&what, &rules, |actions| {
                draft.edit(actions).map(|_| actions == [Action::Ready])
            })? {
                Reply::Move(false) => say(&words::own_board(draft.layout())),
                last => return Ok(last.map(|_| layout.clone_from(draft.layout()))),
            }
        }
    }

    fn next_shot(&mut self, view: &View) -> Result<Reply<Coord>, PlayerError> {
        if view.called().is_empty() {
            say(&words::target(view));
            let what = words::shots_wanted(view, view.shots_to_call(self.shots_in_salvo));
            let reply = self.ask(&what, view.rules(), |actions| {
                let cells = cells_of(actions)?;
                check_shots(view, self.shots_in_salvo, &cells).map(|()| cells)
            });
            match reply? {
                Reply::Move(cells) => self.cells = cells,
                Reply::NoMore => return Ok(Reply::NoMore),
                Reply::Forfeit(forfeit) => return Ok(Reply::Forfeit(forfeit)),
            }
        }
        Ok(self.cells.get(view.called().len()).map_or(Reply::NoMore, |&cell| Reply::Move(cell)))
    }

    fn hear(&mut self, news: News) {
        if let News::Salvo(shots) = news {
            self.shots_in_salvo = shots;
        }
    }
}
