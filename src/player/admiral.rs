//! The player that learns: it gathers each game's news into a lesson for its strategy.

use super::{News, Player, PlayerError, Reply, SendPlayer};
use crate::{
    model::{Coord, Layout, Rules, View},
    strategy::{Admiral, Lesson},
};

pub(super) struct AdmiralPlayer {
    name: String,
    seed: i64,
    /// Made once the rules are known, and again for other rules or another opponent.
    mind: Option<Admiral>,
    opponent: Option<u64>,
    lesson: Lesson,
}

impl AdmiralPlayer {
    pub fn boxed(name: &str, seed: i64) -> Box<SendPlayer> {
        let (name, lesson) = (name.to_owned(), Lesson::default());
        Box::new(Self { name, seed, mind: None, opponent: None, lesson })
    }

    fn mind_for(&mut self, rules: &Rules) -> &mut Admiral {
        self.mind.take_if(|mind| !mind.suits(rules));
        self.mind.get_or_insert_with(|| Admiral::new(rules))
    }

    fn end_game(&mut self, is_finished: bool) {
        let lesson = std::mem::take(&mut self.lesson);
        let Some(mind) = &mut self.mind else { return };
        mind.end_game();
        if is_finished {
            mind.learn(lesson);
        }
    }
}

impl Player for AdmiralPlayer {
    fn name(&self) -> &str {
        &self.name
    }

    fn kind(&self) -> &str {
        "PlayerAdmiral"
    }

    fn spec(&self) -> String {
        format!("admiral:{}", self.seed)
    }

    fn new_game(&mut self, seed: i64) -> Result<(), PlayerError> {
        self.seed = seed;
        self.end_game(false);
        Ok(())
    }

    fn put_crafts(&mut self, layout: &mut Layout) -> Result<Reply<()>, PlayerError> {
        let (seed, rules) = (self.seed, *layout.rules());
        self.mind_for(&rules).hide(layout, seed).map(Reply::Move).map_err(PlayerError::other)
    }

    fn next_shot(&mut self, view: &View) -> Result<Reply<Coord>, PlayerError> {
        let seed = self.seed;
        Ok(self.mind_for(view.rules()).aim(view, seed).map_or(Reply::NoMore, Reply::Move))
    }

    fn rejoin(&mut self, view: &View) -> Result<(), PlayerError> {
        self.mind_for(view.rules());
        Ok(())
    }

    fn hear(&mut self, news: News) {
        match news {
            News::Meeting { opponent, .. } => {
                if self.opponent.replace(opponent).is_some_and(|last| last != opponent) {
                    self.mind = None;
                }
            }
            News::Result(shot) => self.lesson.own_shots.push(shot),
            News::Incoming(shot) => self.lesson.incoming.push(shot),
            News::Revealed(craft) => self.lesson.fleet.push(craft),
            News::Won | News::Lost => self.end_game(true),
            News::Unfinished => self.end_game(false),
        }
    }

    fn learns(&self) -> bool {
        true
    }

    fn remarks(&self) -> Vec<String> {
        self.mind.as_ref().map(Admiral::remarks).unwrap_or_default()
    }
}
