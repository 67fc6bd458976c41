//! A person who plays by line prompts.

use super::{News, Player, PlayerError, Reply, fresh_seed, person};
use crate::{
    model::{
        Coord, Dims, Layout, Mark, Rules, View,
        text::labelled_board,
        words::{joined, printable},
    },
    script::typed::Typed,
    strategy::{Placer, generator},
    system::prompt::{ask, say},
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

    fn ask<T>(
        &mut self,
        what: &str,
        mut accept: impl FnMut(Typed) -> Result<T, String>,
    ) -> Result<Option<T>, PlayerError> {
        self.has_asked = true;
        let question = format!("{}, {what}:", printable(&self.name));
        Ok(ask(&question, |answer| accept(Typed::parse(answer)?))?)
    }
}

fn example_cell(rules: &Rules) -> &'static str {
    if rules.dims() == Dims::Three { "B2:1" } else { "B2" }
}

impl Player for HumanPlayer {
    fn name(&self) -> &str {
        &self.name
    }

    fn kind(&self) -> &str {
        "PlayerHuman"
    }

    fn spec(&self) -> String {
        "human".to_owned()
    }

    fn put_crafts(&mut self, layout: &mut Layout) -> Result<Reply<()>, PlayerError> {
        let rules = *layout.rules();
        Placer::check(rules).map_err(PlayerError::other)?;
        let (first, cell) = (rules.fleet()[0], example_cell(&rules));
        say(&format!(
            "`put {first} EAST {cell}` lays that craft across from {cell}, and SOUTH lays it down.\n\
             `undo` takes one back, `auto` places the rest, and `endput` starts the match.\n\
             `quit` leaves at any time."
        ));
        let mut generator = generator(&[fresh_seed()]);
        loop {
            let what = match &layout.missing()[..] {
                [] => "type `endput` to start".to_owned(),
                missing => format!("place {}", joined(missing, ", ")),
            };
            match self.ask(&what, |typed| person::place(layout, typed, &mut generator))? {
                None => return Ok(Reply::NoMore),
                Some(true) => return Ok(Reply::Move(())),
                Some(false) if self.is_watched => {}
                Some(false) => say(&labelled_board(rules.grid(), &layout.marks())),
            }
        }
    }

    fn next_shot(&mut self, view: &View) -> Result<Reply<Coord>, PlayerError> {
        say(&labelled_board(view.rules().grid(), view.marks()));
        say(&format!("Afloat: {}.", joined(view.afloat(), ", ")));
        let what = match view.marks().iter().all(|&mark| mark == Mark::Unseen) {
            true => format!("your shot, such as {}", example_cell(view.rules())),
            false => "your shot".to_owned(),
        };
        Ok(self.ask(&what, |typed| person::aim(view, typed))?.map_or(Reply::NoMore, Reply::Move))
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
