//! Opening each of the full screen's pages.

use std::io::{IsTerminal, stdin, stdout};

use anyhow::Result;

use super::terminal::{Interrupted, game_failure, is_ascii, stdout_has_colour};
use crate::{
    advice::editor::Editor,
    arcade::{GameKind, LoggedGame, Options},
    handle::{Leaving, LocalMatch, MatchHandle},
    model::{Battle, Viewer},
    script::record::Record,
    storage,
    strategy::fresh_seed,
    tui::{
        Adviser, Arcade, Exit, History, HistoryAction, Inbox, Play, Reviewer, Screen, Terminal,
        Theme, Watch, WithReview,
    },
};

/// Why the full screen cannot be used, if it can't.
pub(super) fn obstacle(needs_stdin: bool) -> Option<&'static str> {
    if !stdout().is_terminal() || needs_stdin && !stdin().is_terminal() {
        Some("it needs a terminal")
    } else {
        std::env::var_os("TERM").is_some_and(|term| term == "dumb").then_some("TERM is `dumb`")
    }
}

/// Shows `screen`, and then restores the terminal. `None` means Ctrl-C.
fn show_with<S: Screen>(screen: &mut S, inbox: &Inbox) -> Result<Option<S::Outcome>> {
    let theme = Theme { colour: stdout_has_colour(), ascii: is_ascii() };
    let mut screen = WithReview::new(screen, inbox.post());
    Ok(match Terminal::open(theme)?.run(&mut screen, inbox).map_err(game_failure)? {
        Exit::Closed(outcome) => Some(outcome),
        Exit::Interrupted => None,
    })
}

/// Shows a screen that has no workers.
pub(super) fn show<S: Screen>(screen: &mut S) -> Result<S::Outcome> {
    Ok(show_with(screen, &Inbox::new())?.ok_or(Interrupted)?)
}

pub(super) fn advise(editor: Editor) -> Result<()> {
    let inbox = Inbox::new();
    let mut adviser = Adviser::new(editor, inbox.post()).keeping_with(storage::position::keep);
    Ok(show_with(&mut adviser, &inbox)?.ok_or(Interrupted)?)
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

/// Shows the match screen, with `notice` as its first message. `None` means Ctrl-C.
pub(super) fn play(
    handle: &mut dyn MatchHandle,
    notice: Option<String>,
) -> Result<Option<Leaving>> {
    let inbox = Inbox::new();
    let screen = Play::new(handle, inbox.post(), ".".into()).map_err(game_failure)?;
    show_with(&mut screen.with_notice(notice), &inbox)
}

/// Shows two computers as they play. `None` means Ctrl-C.
pub(super) fn watch_live(
    handle: &mut LocalMatch<'_>,
    (viewer, delay_ms): (Viewer, Option<u32>),
) -> Result<Option<Leaving>> {
    let inbox = Inbox::new();
    let watch = Watch::live(handle, inbox.post()).map_err(game_failure)?;
    Ok(show_with(&mut watch.with_options(viewer, delay_ms), &inbox)?.map(|()| Leaving::ForGood))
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

/// Opens the list at `row`, and updates `row` to the last selection.
pub(super) fn history(row: &mut usize, notice: Option<String>) -> Result<Option<HistoryAction>> {
    let inbox = Inbox::new();
    let mut screen = History::new(*row, notice, ".".into(), inbox.post());
    let action = show_with(&mut screen, &inbox)?.ok_or(Interrupted)?;
    *row = screen.selected();
    Ok(action)
}
