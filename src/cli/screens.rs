//! Running the full-screen UI: the menu, a match and its rematches, or a replay.

use anyhow::Result;

use super::{
    bot_args::BotArgs,
    outputs::{OutputArgs, explain},
    session::{Session, explain_game, has_person},
    terminal::{Interrupted, is_ascii, note, stdout_has_colour},
};
use crate::{
    Battle, PlayerSpec, Side, Visualiser,
    arcade::{GameKind, Options, Registry, Sitting},
    model::{BySide, words::printable},
    player::fresh_seed,
    saved,
    tui::{Arcade, Choice, Exit, Leaving, Menu, Play, Screen, Terminal, Theme, Watch},
};

/// Shows `screen`, and gives the terminal back. `None` after Ctrl-C.
fn show<S: Screen>(screen: &mut S) -> Result<Option<S::Outcome>> {
    let theme = Theme { colour: stdout_has_colour(), ascii: is_ascii() };
    Ok(match Terminal::open(theme)?.run(screen).map_err(explain_game)? {
        Exit::Closed(outcome) => Some(outcome),
        Exit::Interrupted => None,
    })
}

pub(super) fn menu(registry: &Registry) -> Result<()> {
    const MOST_RESUMABLE: usize = 4;
    let (mut menu, mut message) =
        (Menu::new(registry.side_games().map(|kind| kind.title).collect()), String::new());
    let (output, bots) = (OutputArgs::full_screen(), BotArgs::default());
    loop {
        menu.reopen(saved::unfinished(MOST_RESUMABLE), message);
        let played = match show(&mut menu)?.ok_or(Interrupted)? {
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
                Session::start(specs, ["Player 1", name], |_| Ok(rules), &output, &bots)
                    .and_then(run_session)
            }
        };
        message = match played {
            Err(error) if error.is::<Interrupted>() => return Err(error),
            Err(error) => printable(&format!("{error:#}")),
            Ok(()) => String::new(),
        };
    }
}

/// Plays a game and its rematches, and returns the seed of the last.
pub(super) fn arcade(kind: &GameKind, mut options: Options) -> Result<i64> {
    loop {
        let mut sitting = Sitting::start(kind, &options)?;
        match show(&mut Arcade::new(kind, &mut sitting))?.ok_or(Interrupted)? {
            Leaving::ForGood => return Ok(options.seed),
            Leaving::ForRematch => options.seed = fresh_seed(),
        }
    }
}

pub(super) fn run_session(mut session: Session) -> Result<()> {
    if !has_person(&session.specs) {
        return watch_live(session);
    }
    loop {
        let Session { game, outputs, warning, .. } = &mut session;
        let play = Play::new(game, outputs, ".".into(), fresh_seed()).map_err(explain_game)?;
        let leaving = show(&mut play.with_notice(warning.take()))?;
        if leaving.is_some() || game.has_ended() {
            outputs.close(game.battle()).map_err(explain)?;
        }
        let battle = game.battle().clone();
        // The same seed would hide the same fleet.
        let specs = BySide(session.specs.0.each_ref().map(PlayerSpec::without_seed));
        let bots = session.referee.terms_for_rematch();
        session.finish()?;
        if leaving.ok_or(Interrupted)? == Leaving::ForGood {
            return Ok(());
        }
        // The files that were named hold the first match, so this one writes none of them.
        let names = Side::BOTH.map(|side| battle.contestant(side).name());
        session = Session::start(
            specs,
            names,
            |_| Ok(*battle.rules()),
            &OutputArgs::full_screen(),
            &bots,
        )?;
    }
}

fn watch_live(mut session: Session) -> Result<()> {
    let Session { game, outputs, .. } = &mut session;
    game.start()?;
    outputs.show(game.battle()).map_err(explain)?;
    let (reveal, delay_ms) = outputs.watching_options();
    show(&mut Watch::live(game, outputs).with_options(reveal, delay_ms))?.ok_or(Interrupted)?;
    if outputs.wants_whole_match() && !game.has_ended() {
        note("playing the rest unseen, for the other outputs");
        while game.play_next()? {
            outputs.show(game.battle()).map_err(explain)?;
        }
    }
    outputs.close(game.battle()).map_err(explain)?;
    session.finish()
}

pub(super) fn watch_recorded(
    battle: &Battle,
    (reveal, delay_ms): (bool, Option<u32>),
) -> Result<()> {
    Ok(show(&mut Watch::recorded(battle).with_options(reveal, delay_ms))?.ok_or(Interrupted)?)
}
