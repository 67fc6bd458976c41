//! Drives the screens by keys, and reads them as a person would.

mod adviser_tests;
mod layout_tests;
mod menu_tests;
mod play_tests;
mod review_tests;
mod salvo_tests;
mod watch_tests;

use proptest::{prelude::*, sample::select};
use ratatui::{
    buffer::Buffer,
    crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers},
    layout::{Position, Rect},
    style::Color,
    text::Span,
};

use super::{
    frame::{Drawn, render},
    *,
};
use crate::{
    game::Driver,
    handle::{LocalMatch, MatchHandle},
    model::{Battle, CraftKind, Dims, Rules, Side, Turns, Viewer},
    player::{PlayerSpec, SendPlayer, contestant},
    script::record::Record,
    storage::Choices,
    table::Table,
    testing::{fleet, random_match, seeded_cases},
    visualiser::Visualiser,
};

thread_local! {
    static INBOX: Inbox = Inbox::new();
}

fn post() -> inbox::Post {
    INBOX.with(Inbox::post)
}

const COLOUR: Theme = Theme { colour: true, ascii: false };

fn drawn(screen: &impl Screen, (width, height): (u16, u16), theme: Theme) -> (Buffer, Drawn) {
    let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
    let drawn = render(screen, &mut buffer, theme);
    (buffer, drawn)
}

fn as_text(buffer: &Buffer) -> String {
    let row = |cells: &[ratatui::buffer::Cell]| {
        let mut text = String::new();
        // A wide character hides the cell after it.
        for (x, cell) in cells.iter().enumerate() {
            if Span::from(&text).width() == x {
                text += cell.symbol();
            }
        }
        text.trim_end().to_owned() + "\n"
    };
    buffer.content.chunks(buffer.area.width.into()).map(row).collect()
}

fn text(screen: &impl Screen) -> String {
    as_text(&drawn(screen, (80, 24), COLOUR).0)
}

fn input(key: char) -> Input {
    match key {
        '\n' => Input::Enter,
        '\t' => Input::Tab,
        '\u{1b}' => Input::Escape,
        '→' => Input::Arrow(1, 0),
        '←' => Input::Arrow(-1, 0),
        '↑' => Input::Arrow(0, -1),
        '↓' => Input::Arrow(0, 1),
        key => Input::Char(key),
    }
}

/// Types `keys`, in which a newline is Enter, before any worker reports. Returns the result of the last.
fn type_ahead<S: Screen>(screen: &mut S, keys: &str) -> Option<S::Outcome> {
    keys.chars().map(|key| screen.handle(input(key)).unwrap()).last().flatten()
}

fn wait<S: Screen>(screen: &mut S) -> Option<S::Outcome> {
    let mut outcome = None;
    while screen.awaits_report() {
        outcome = screen.receive(INBOX.with(Inbox::next_report)).unwrap();
    }
    outcome
}

/// Like [`type_ahead`], but waits for the workers after each key.
fn press<S: Screen>(screen: &mut S, keys: &str) -> Option<S::Outcome> {
    wait(screen);
    keys.chars().map(|key| screen.handle(input(key)).unwrap().or(wait(screen))).last().flatten()
}

/// How player 1 sees `battle` in play, and how `viewer` sees the end of its replay.
pub(crate) fn screens_of(battle: &Battle, viewer: Viewer) -> [String; 2] {
    let mut replay = Watch::recorded(battle, post()).with_options(viewer, None);
    press(&mut replay, "e");
    [text(&Setup::resuming(battle.clone(), "hunt:1").play()), text(&replay)]
}

struct Setup {
    game: Driver<SendPlayer>,
    outputs: Vec<Box<dyn Visualiser>>,
    folder: tempfile::TempDir,
}

fn players(specs: [&str; 2]) -> [Box<SendPlayer>; 2] {
    let player =
        |spec: &str, name| spec.parse::<PlayerSpec>().unwrap().create_sendable(name).unwrap();
    [player(specs[0], "Ana"), player(specs[1], "山田")]
}

impl Setup {
    fn new(rules: Rules, opponent: &str) -> Self {
        let [one, two] = players(["human", opponent]).map(|player| contestant(&*player));
        Self::resuming(Battle::new(rules, one, two), opponent)
    }

    fn resuming(battle: Battle, opponent: &str) -> Self {
        let game =
            Driver::resume(Table::new(battle, [1, 2]), players(["human", opponent])).unwrap();
        Self { game, outputs: Vec::new(), folder: tempfile::tempdir().unwrap() }
    }

    /// The handle is leaked, so that a screen can borrow it for as long as this setup.
    fn live(&mut self) -> &mut LocalMatch<'_> {
        Box::leak(Box::new(LocalMatch::new(&mut self.game, &mut self.outputs)))
    }

    fn play(&mut self) -> Play<'_> {
        let folder = self.folder.path().to_owned();
        Play::new(self.live(), post(), folder).unwrap()
    }

    fn own_shots(&self) -> Vec<String> {
        self.game.battle().view(Side::One).shots().iter().map(|shot| shot.coord().label()).collect()
    }
}

fn new_menu() -> Menu {
    Menu::new(Choices::default(), vec!["Tic-Tac-Toe", "Catch the Bunny"])
}

#[test]
fn arcade_games_are_played_by_keys() {
    use crate::arcade::{LoggedGame, Options, Registry};

    for (name, keys) in [("tictactoe", "a1\nc3 →a1\n"), ("bunny", "w←WWWWWWWW")] {
        let registry = Registry::default();
        let kind = registry.find(name).unwrap();
        let mut logged = LoggedGame::start(
            kind,
            &Options::check(&kind.options, &Default::default(), 1).unwrap(),
        )
        .unwrap();
        let mut screen = Arcade::new(kind, &mut logged);
        press(&mut screen, keys);
        insta::assert_snapshot!(name, text(&screen));
        drawn(&screen, (60, 20), COLOUR);
        assert_eq!(press(&mut screen, "q"), Some(Leaving::ForGood));
    }
}

#[test]
fn a_key_release_is_no_input() {
    let event =
        |kind| Event::Key(KeyEvent::new_with_kind(KeyCode::Enter, KeyModifiers::NONE, kind));
    assert_eq!(keys::translate(&event(KeyEventKind::Press), &Drawn::default()), Some(Input::Enter));
    assert_eq!(keys::translate(&event(KeyEventKind::Release), &Drawn::default()), None);
}

#[test]
fn a_small_window_says_what_it_needs() {
    assert!(
        as_text(&drawn(&new_menu(), (40, 10), COLOUR).0)
            .starts_with("Needs 60x20; this window is 40x10.")
    );
}
