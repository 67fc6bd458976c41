//! Doing what is chosen in the start menu.

#[cfg(feature = "server")]
mod friends;

use anyhow::Result;

use super::{
    bot_args::BotArgs,
    full_screen::{arcade, run_session, show},
    outputs::OutputArgs,
    session::Session,
    terminal::Interrupted,
};
use crate::{
    arcade::{Options, Registry},
    model::{BySide, words::printable},
    storage::saved,
    strategy::fresh_seed,
    tui::{Choice, Menu},
};

const MOST_RESUMABLE: usize = 4;

pub(super) fn run(registry: &Registry) -> Result<()> {
    let (mut menu, mut message) =
        (Menu::new(registry.side_games().map(|kind| kind.title).collect()), String::new());
    let (output, bots) = (OutputArgs::full_screen(), BotArgs::default());
    loop {
        #[cfg(feature = "server")]
        menu.offer_friends(friends::unfinished().map(|ticket| ticket.is_host));
        menu.reopen(saved::unfinished(MOST_RESUMABLE), message);
        let played = match show(&mut menu)? {
            Choice::Quit => return Ok(()),
            Choice::Arcade(at) => registry.side_games().skip(at).take(1).try_for_each(|kind| {
                arcade(kind, Options::check(&kind.options, &Default::default(), fresh_seed())?)
                    .map(drop)
            }),
            Choice::Resume(path) => {
                Session::resume(&path, [None, None], &output, &bots).and_then(run_session)
            }
            Choice::Battle { opponent, name, rules } => {
                let specs = BySide(["human".parse()?, opponent.parse()?]);
                Session::start(specs, ["Player 1", &name], |_| Ok(rules), &output, &bots)
                    .and_then(run_session)
            }
            #[cfg(feature = "server")]
            Choice::Friend(choice) => friends::run(choice, menu.rules(), registry),
        };
        message = match played {
            Err(error) if error.is::<Interrupted>() => return Err(error),
            Err(error) => printable(&format!("{error:#}")),
            Ok(()) => String::new(),
        };
    }
}
