//! The player that learns. It collects each game's news into a [`Lesson`] for its strategy.

use super::{News, Player, PlayerError, Reply, SendPlayer};
use crate::{
    model::{Coord, Layout, Rules, View},
    strategy::{Admiral, Lesson},
};

pub(super) struct AdmiralPlayer {
    name: String,
    seed: i64,
    /// Created once the rules are known, and replaced when the rules or the opponent change.
    strategy: Option<Admiral>,
    opponent: Option<u64>,
    lesson: Lesson,
}

impl AdmiralPlayer {
    pub fn boxed(name: &str, seed: i64) -> Box<SendPlayer> {
        let name = name.to_owned();
        Box::new(Self { name, seed, strategy: None, opponent: None, lesson: Lesson::default() })
    }

    fn strategy_for(&mut self, rules: &Rules) -> &mut Admiral {
        self.strategy.take_if(|strategy| !strategy.suits(rules));
        self.strategy.get_or_insert_with(|| Admiral::new(rules))
    }

    fn end_game(&mut self, is_finished: bool) {
        let lesson = std::mem::take(&mut self.lesson);
        let Some(strategy) = &mut self.strategy else { return };
        strategy.end_game();
        if is_finished {
            strategy.learn(lesson);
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
        let seed = self.seed;
        let rules = *layout.rules();
        self.strategy_for(&rules).hide(layout, seed).map(Reply::Move).map_err(PlayerError::other)
    }

    fn next_shot(&mut self, view: &View) -> Result<Reply<Coord>, PlayerError> {
        let seed = self.seed;
        Ok(self.strategy_for(view.rules()).aim(view, seed).map_or(Reply::NoMore, Reply::Move))
    }

    fn rejoin(&mut self, view: &View) -> Result<(), PlayerError> {
        self.strategy_for(view.rules());
        Ok(())
    }

    fn hear(&mut self, news: News) {
        match news {
            News::Meeting { opponent, .. } => {
                if self.opponent.replace(opponent).is_some_and(|last| last != opponent) {
                    self.strategy = None;
                }
            }
            News::Salvo(_) => {}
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
        self.strategy.as_ref().map(Admiral::remarks).unwrap_or_default()
    }
}
