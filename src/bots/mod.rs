//! Players that are other programs. `docs/bots.md` gives their protocol.

mod chunk;
mod clock;
mod command;
#[cfg_attr(unix, path = "group_unix.rs")]
#[cfg_attr(not(unix), path = "group_windows.rs")]
mod group;
mod launch;
mod log;
mod maker;
pub(crate) mod output;
#[cfg_attr(unix, path = "pipes_polled.rs")]
#[cfg_attr(not(unix), path = "pipes_threaded.rs")]
mod pipes;
mod player;
mod process;
mod referee;
mod sandbox;
mod settings;

pub(crate) use command::BotCommand;
pub(crate) use maker::{PlayerMaker, rules_for, usual_dims};
pub use referee::{BotOptions, Confinement};
pub(crate) use referee::{Referee, Stakes};

use crate::player::{PlayerError, PlayerSpec, SendPlayer};

/// Starts a bot that is no part of a run, with the default options.
pub(crate) fn start_alone(name: &str, command: &str) -> Result<Box<SendPlayer>, PlayerError> {
    BotOptions::default().start(name, command)
}

impl BotOptions {
    /// Starts one bot for a [`Game`](crate::Game) of your own.
    ///
    /// ```no_run
    /// use battleship::arena::{BotOptions, Confinement};
    ///
    /// let mut options = BotOptions::default();
    /// options.sandbox = Confinement::Off;
    /// let trainer = options.start("Ana", "python3 trainer.py")?;
    /// # Ok::<(), battleship::PlayerError>(())
    /// ```
    pub fn start(&self, name: &str, command: &str) -> Result<Box<SendPlayer>, PlayerError> {
        let mut maker = PlayerMaker::new(PlayerSpec::Bot(command.to_owned()));
        Referee::new(self, vec![&mut maker], &Stakes::default())?.begin()?;
        maker.create(name)
    }
}
