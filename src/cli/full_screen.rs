//! Running the full-screen UI: a match and its rematches, or a replay.

use anyhow::Result;

use super::{
    outputs::{OutputArgs, visualiser_failure},
    session::{Session, game_failure, has_person},
    terminal::{Interrupted, is_ascii, note, stdout_has_colour},
};
use crate::{
    arcade::{GameKind, LoggedGame, Options},
    model::{Battle, BySide, Side, Viewer},
    script::record::Record,
    strategy::fresh_seed,
    tui::{
        Arcade, Exit, History, HistoryAction, Inbox, Leaving, Live, Play, Reviewer, Screen,
        Terminal, Theme, Watch, WithReview,
    },
    visualiser::Visualiser,
};
#[cfg(feature = "server")]
use crate::{
    remote::{Link, Position, Remote},
    tui::Online,
};

/// Shows `screen`, and gives the terminal back. `None` after Ctrl-C.
fn show_with<S: Screen>(screen: &mut S, inbox: &Inbox) -> Result<Option<S::Outcome>> {
    let theme = Theme { colour: stdout_has_colour(), ascii: is_ascii() };
    let mut screen = WithReview::new(screen, inbox.post());
    Ok(match Terminal::open(theme)?.run(&mut screen, inbox).map_err(game_failure)? {
        Exit::Closed(outcome) => Some(outcome),
        Exit::Interrupted => None,
    })
}

/// For a screen that has no workers.
pub(super) fn show<S: Screen>(screen: &mut S) -> Result<S::Outcome> {
    Ok(show_with(screen, &Inbox::new())?.ok_or(Interrupted)?)
}

/// Plays a game and its rematches, and returns the seed of the last.
pub(super) fn arcade(kind: &GameKind, mut options: Options) -> Result<i64> {
    loop {
        let mut logged = LoggedGame::start(kind, &options)?;
        match show(&mut Arcade::new(kind, &mut logged))? {
            Leaving::ForGood => return Ok(options.seed),
            Leaving::ForRematch => options.seed = fresh_seed(),
        }
    }
}

pub(super) fn run_session(mut session: Session) -> Result<()> {
    if !has_person(&session.specs) {
        return watch_live(session);
    }
    let mut wins = BySide::default();
    loop {
        let (Session { game, outputs, warning, notes, margin, .. }, inbox) =
            (&mut session, Inbox::new());
        let play =
            Play::new(Live::new(game, outputs, inbox.post()), ".".into()).map_err(game_failure)?;
        let play = play.with_notes(notes.clone(), std::mem::take(margin)).with_earlier_wins(wins);
        let leaving = show_with(&mut play.with_notice(warning.take()), &inbox);
        dismiss_thinking_bots(&session, &inbox);
        let (Session { game, outputs, .. }, leaving) = (&mut session, leaving?);
        if leaving.is_some() || game.has_ended() {
            outputs.close(game.battle()).map_err(visualiser_failure)?;
        }
        let battle = game.battle().clone();
        // The same seed would hide the same fleet.
        let specs = BySide::from_fn(|side| session.specs[side.opponent()].without_seed());
        let bots = session.referee.terms_for_rematch();
        session.finish()?;
        if leaving.ok_or(Interrupted)? == Leaving::ForGood {
            return Ok(());
        }
        // The players change sides, so the other one shoots first.
        let names = Side::BOTH.map(|side| battle.contestant(side.opponent()).name());
        battle.outcome().iter().for_each(|outcome| wins[outcome.winner()] += 1);
        wins.0.reverse();
        // The files that were named hold the first match, so this one writes none of them.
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
    let (Session { game, outputs, .. }, inbox) = (&mut session, Inbox::new());
    game.start()?;
    let (viewer, delay_ms) = outputs.watching_options();
    let watch = Watch::live(Live::new(game, outputs, inbox.post())).map_err(game_failure)?;
    let watched = show_with(&mut watch.with_options(viewer, delay_ms), &inbox);
    if matches!(watched, Ok(Some(()))) && outputs.wants_whole_match() && !game.has_ended() {
        note("playing the rest unseen, for the other outputs");
        if Side::BOTH.into_iter().any(|side| game.is_asking(side))
            && game.take_answer(inbox.next_answer())?
        {
            outputs.show(game.battle()).map_err(visualiser_failure)?;
        }
        while game.step()? {
            outputs.show(game.battle()).map_err(visualiser_failure)?;
        }
    }
    dismiss_thinking_bots(&session, &inbox);
    watched?.ok_or(Interrupted)?;
    session.outputs.close(session.game.battle()).map_err(visualiser_failure)?;
    session.finish()
}

/// A bot that is thinking when its screen closes must still be told to quit, and be seen off.
fn dismiss_thinking_bots(session: &Session, inbox: &Inbox) {
    for side in Side::BOTH.into_iter().filter(|&side| session.game.is_asking(side)) {
        if session.specs[side].is_bot() {
            session.specs[side].call_off();
            inbox.next_answer();
        }
    }
}

pub(super) fn watch_recorded(
    battle: &Battle,
    (viewer, delay_ms): (Viewer, Option<u32>),
) -> Result<()> {
    let inbox = Inbox::new();
    let watch = Watch::recorded(battle, inbox.post());
    Ok(show_with(&mut watch.with_options(viewer, delay_ms), &inbox)?.ok_or(Interrupted)?)
}

/// The match must have ended.
pub(super) fn review(record: &Record) -> Result<()> {
    let inbox = Inbox::new();
    Ok(show_with(&mut Reviewer::new(record, &inbox.post()), &inbox)?.ok_or(Interrupted)?)
}

/// Opens the list at `row`, and leaves that as the list was left.
pub(super) fn history(row: &mut usize, notice: Option<String>) -> Result<Option<HistoryAction>> {
    let inbox = Inbox::new();
    let mut screen = History::new(*row, notice, ".".into(), inbox.post());
    let action = show_with(&mut screen, &inbox)?.ok_or(Interrupted)?;
    *row = screen.selected();
    Ok(action)
}

/// Returns the match as it was left, and whether to go on to its rematch.
/// Even after Ctrl-C, `write_files` is given the match.
#[cfg(feature = "server")]
pub(super) fn remote(
    remote: &Remote,
    position: Position,
    invitation: Option<Link>,
    watch: Link,
    write_files: &mut dyn FnMut(&Position) -> Result<()>,
) -> Result<(Position, bool)> {
    let inbox = Inbox::new();
    let mut screen = Online::new(remote.clone(), position, inbox.post(), ".".into())
        .with_links(invitation, watch);
    let leaving = show_with(&mut screen, &inbox);
    let last = screen.into_position();
    write_files(&last)?;
    Ok((last, leaving?.ok_or(Interrupted)? == Leaving::ForRematch))
}
