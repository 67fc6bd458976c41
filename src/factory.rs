//! Making a player from its spec.

use crate::{
    bots,
    player::{Player, PlayerError, PlayerSpec, SendPlayer, file::FilePlayer},
    prompt::HumanPlayer,
    strategy::fresh_seed,
};

impl PlayerSpec {
    /// Makes the player. A seed that was left out is drawn, and [`Player::spec`] tells which.
    ///
    /// A bot needs the `arena` feature. It runs in the sandbox wherever the system has one.
    pub fn create(&self, name: &str) -> Result<Box<dyn Player>, PlayerError> {
        Ok(self.create_sendable(name)?)
    }

    pub(crate) fn create_sendable(&self, name: &str) -> Result<Box<SendPlayer>, PlayerError> {
        Ok(match self {
            Self::Script(path) => Box::new(FilePlayer::open(name, path, None)?),
            Self::Computer { level, seed } => level.create(name, seed.unwrap_or_else(fresh_seed)),
            Self::Human => Box::new(HumanPlayer::new(name)),
            Self::Bot(command) => bots::start_alone(name, command)?,
        })
    }
}
