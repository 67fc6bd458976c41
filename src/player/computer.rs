//! A player that follows one of our strategies.

use super::{Player, PlayerError, Reply, SendPlayer};
use crate::{
    model::{Coord, Layout, View},
    strategy::{Shooter, Strategy, generator},
};

/// Gives placing its own random stream, since the opponent can watch the one for shooting.
const PLACING_STREAM: i64 = -1;

pub(super) struct Computer<S> {
    name: String,
    seed: i64,
    /// Made at the first shot, when the opponent's fleet is known.
    strategy: Option<Shooter<S>>,
}

impl<S: Strategy + Send + 'static> Computer<S> {
    pub fn boxed(name: &str, seed: i64) -> Box<SendPlayer> {
        Box::new(Self { name: name.to_owned(), seed, strategy: None })
    }
}

impl<S: Strategy> Player for Computer<S> {
    fn name(&self) -> &str {
        &self.name
    }

    fn kind(&self) -> &str {
        S::KIND
    }

    fn spec(&self) -> String {
        format!("{}:{}", S::NAME, self.seed)
    }

    fn new_game(&mut self, seed: i64) -> Result<(), PlayerError> {
        (self.seed, self.strategy) = (seed, None);
        Ok(())
    }

    fn put_crafts(&mut self, layout: &mut Layout) -> Result<Reply<()>, PlayerError> {
        S::hide(layout, &mut generator(&[self.seed, PLACING_STREAM]))
            .map(Reply::Move)
            .map_err(PlayerError::other)
    }

    fn next_shot(&mut self, view: &View) -> Result<Reply<Coord>, PlayerError> {
        let strategy = self.strategy.get_or_insert_with(|| Shooter::new(S::new(view, self.seed)));
        Ok(strategy.aim(view).map_or(Reply::NoMore, Reply::Move))
    }
}
