//! Drives the screens by keys, and reads them as a person would.

mod layout_tests;
mod menu_tests;
mod review_tests;
mod salvo_tests;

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
    press(&mut replay, "G");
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
fn enter_alone_gets_a_newcomer_to_a_first_shot() {
    assert!(press(&mut new_menu(), "\n") == Some(Choice::Play));
    let mut setup = Setup::new(Rules::course(), "hunt:1");
    press(&mut setup.play(), "\n\n");
    assert_eq!(setup.own_shots(), ["E5"]);
}

#[test]
fn the_screens_of_a_match() {
    let mut setup = Setup::new(Rules::course(), "random:12345");
    let mut play = setup.play();
    press(&mut play, "wb2\nrc3");
    insta::assert_snapshot!("placing", text(&play));
    press(&mut play, "x\nc5\nd5\ng4\na1\nA1\n");
    insta::assert_snapshot!("aiming", text(&play));
    press(&mut play, "\t");
    insta::assert_snapshot!("hint", text(&play));
    press(&mut play, "?");
    insta::assert_snapshot!("help", text(&play));
    press(&mut play, " h4\ni4\nj4\nf2\ng2\nh2\ni2\nj2\ne9\nf9\ng9\n");
    play.tick().unwrap();
    insta::assert_snapshot!("end", text(&play));

    press(&mut play, "sgs");
    assert!(text(&play).contains("Saved already"));
    press(&mut play, "g");
    assert_eq!(press(&mut play, "r"), Some(Leaving::ForRematch));
    let saved = |name| setup.folder.path().join(name);
    assert!(std::fs::read(saved("battleship-1.gif")).unwrap().starts_with(b"GIF89a"));
    let record = Record::open(saved("battleship-1.record")).unwrap();
    assert_eq!(
        (record.battle(), &record.notes[..]),
        (setup.game.battle(), &[crate::script::record::Note::UsedHints(Side::One)][..])
    );
    assert_eq!(setup.folder.path().read_dir().unwrap().count(), 2);
}

#[test]
fn keys_act_while_a_hint_is_worked_out_and_a_late_one_is_dropped() {
    let mut setup = Setup::new(Rules::course().with_turns(Turns::Burst), "random:1");
    let mut play = setup.play();
    press(&mut play, "\n");
    type_ahead(&mut play, "\tb2");
    assert!(text(&play).contains("B2. Working out the odds…"));
    type_ahead(&mut play, "\n");
    wait(&mut play);
    assert!(text(&play).contains("3 shots left in your turn: B2\n"));
    type_ahead(&mut play, "\tc3\n\t");
    wait(&mut play);
    let late = text(&play);
    press(&mut play, "\t\t");
    assert!(late.contains("the expert's choice") && late == text(&play));
}

#[test]
fn shots_typed_while_the_opponent_thinks_all_count_even_on_leaving() {
    let mut setup = Setup::new(Rules::course(), "expert:1");
    let mut play = setup.play();
    assert_eq!(type_ahead(&mut play, "\na1\nb2\nc3\n?"), None);
    assert!(text(&play).contains("the rules in force"));
    assert_eq!(type_ahead(&mut play, " qy"), None);
    assert_eq!(wait(&mut play), Some(Leaving::ForGood));
    assert_eq!(setup.own_shots(), ["A1", "B2", "C3"]);
}

#[test]
fn a_live_match_is_played_only_as_far_as_it_is_watched() {
    let mut setup = Setup::new(Rules::course(), "human");
    setup.game = Driver::new(Rules::course(), players(["10", "69"]));
    setup.game.start().unwrap();
    let mut watch = Watch::live(setup.live(), post()).unwrap();
    type_ahead(&mut watch, "→→→");
    wait(&mut watch);
    assert!(text(&watch).contains("shot 3\n"));
    assert_eq!(setup.game.battle().shots().len(), 3);
    let mut watch = Watch::live(setup.live(), post()).unwrap();
    press(&mut watch, "G");
    assert!(text(&watch).contains("shot 422\n") && text(&watch).contains("山田 wins!"));
}

#[test]
fn a_letter_is_a_column_only_if_a_digit_follows() {
    let mut setup = Setup::new(Rules::course().with_size(20).unwrap(), "random:1");
    let mut play = setup.play();
    press(&mut play, "wr1");
    assert!(
        text(&play).contains("at R1: the Battleship would run off the board"),
        "r1 does not rotate"
    );
    press(&mut play, "x\na10\nh\nk\nh4\nL \nq17\nb21\n7\nb\njl\n");
    assert_eq!(setup.own_shots(), ["A10", "A9", "H4", "Q17", "C3"]);
}

#[test]
fn a_click_fires_at_the_cell_under_the_mouse() {
    let mut setup = Setup::new(Rules::course(), "random:1");
    let mut play = setup.play();
    press(&mut play, "\n");
    let (_, drawn) = drawn(&play, (80, 24), COLOUR);
    assert_eq!(drawn.input_at(Position::new(50, 5)), None, "one's own board takes no clicks");
    play.handle(drawn.input_at(Position::new(8, 6)).unwrap()).unwrap();
    assert_eq!(setup.own_shots(), ["B4"]);
}

#[test]
fn a_typed_cell_holds_while_the_mouse_moves() {
    let mut setup = Setup::new(Rules::course(), "random:1");
    let mut play = setup.play();
    press(&mut play, "\nb4");
    play.handle(Input::Point(Coord::new(8, 6))).unwrap();
    press(&mut play, "\n");
    assert_eq!(setup.own_shots(), ["B4"]);
}

#[test]
fn two_people_never_see_each_others_fleet() {
    let mut setup = Setup::new(Rules::course(), "human");
    let mut play = setup.play();
    let mut viewer = "Ana";
    for _ in 0..30 {
        let screen = text(&play);
        if let Some((_, rest)) = screen.split_once("Pass the keyboard to ") {
            viewer = if rest.starts_with("Ana") { "Ana" } else { "山田" };
            press(&mut play, "\n\n ");
            assert!(!screen.contains('█') && text(&play) == screen);
            press(&mut play, if viewer == "Ana" { "1" } else { "2" });
            continue;
        } else {
            let titles = screen.lines().nth(1).unwrap();
            assert!(titles.rsplit(['┏', '╭']).next().unwrap().contains(viewer), "{screen}");
            assert!(
                !titles.contains('╭')
                    || !screen.lines().any(|row| row.split('│').next().unwrap().contains('█'))
            );
        }
        press(&mut play, "→\n");
    }
    assert!(setup.game.battle().shots().len() > 6);
}

#[test]
fn watching_steps_both_ways() {
    let battle = random_match(Rules::classic(), ["Ana", "Ben"]);
    let mut watch = Watch::recorded(&battle, post());
    press(&mut watch, &"→".repeat(60));
    let sixty = text(&watch);
    insta::assert_snapshot!("watching", sixty);
    press(&mut watch, "→←");
    assert!(text(&watch) == sixty && watch.pause().is_none());
    press(&mut watch, " +");
    assert_eq!(watch.pause(), Some(Duration::from_millis(250)));
    press(&mut watch, "G");
    assert!(text(&watch).contains("wins!") && watch.pause().is_none());
    press(&mut watch, "g");
    assert!(text(&watch).contains("shot 0 of"));
}

#[test]
fn a_replay_shows_odds_and_fleets_unless_a_person_may_still_play_on() {
    let mut setup = Setup::new(Rules::course(), "hunt:1");
    press(&mut setup.play(), "\n\n");
    let (finished, unfinished) =
        (random_match(Rules::course(), ["Ana", "Ben"]), setup.game.battle());
    for (battle, is_open) in [(&finished, true), (unfinished, false)] {
        let mut watch = Watch::recorded(battle, post());
        press(&mut watch, "→\t");
        assert_eq!(text(&watch).matches("odds in %").count(), 2 * usize::from(is_open));
        press(&mut watch, "f");
        assert_eq!(
            (text(&watch).contains('█'), text(&watch).contains("stay hidden")),
            (is_open, !is_open)
        );
        press(&mut watch, "\tf");
        assert!(!text(&watch).contains('█') && !text(&watch).contains("odds in %"));
    }
}

#[test]
fn cells_typed_past_the_end_do_nothing_on_the_end_screen() {
    let rules = Rules::course().with_size(5).unwrap().with_fleet(&[CraftKind::Boat]).unwrap();
    let mut setup = Setup::new(rules, "random:1");
    let mut play = setup.play();
    let cells: String = rules.cells().map(|cell| format!("\n{}", cell.label())).collect();
    type_ahead(&mut play, &(cells + "\nf9\n"));
    wait(&mut play);
    for keys in ["\ng4\nr5\n", "s1\nq2\n"] {
        assert!(keys.chars().all(|key| press(&mut play, &key.to_string()).is_none()));
        play.tick().unwrap();
        assert!(!text(&play).contains("wins!"));
    }
    play.tick().unwrap();
    assert!(text(&play).contains("wins!") && play.pause().is_none());
    assert_eq!(press(&mut play, "r"), Some(Leaving::ForRematch));
    assert_eq!(setup.folder.path().read_dir().unwrap().count(), 0);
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

proptest! {
    #![proptest_config(seeded_cases(40))]

    #[test]
    fn no_keys_or_window_give_a_wrong_fleet_or_a_dead_end(
        rules in select(vec![
            Rules::russian().with_size(8).unwrap(),
            Rules::course().with_size(6).unwrap(),
            Rules::course().with_dims(Dims::Three).with_size(20).unwrap(),
            Rules::course().with_dims(Dims::Three).with_turns(Turns::Salvo),
            Rules::classic().with_size(20).unwrap().with_fleet(&CraftKind::ALL[..9].repeat(3)).unwrap(),
            Rules::classic().with_rectangle(5, 20).unwrap().with_fleet(&fleet("10,Hook=X./X./XX,3")).unwrap(),
            Rules::classic().with_rectangle(20, 5).unwrap().with_turns(Turns::Salvo),
        ]),
        opponent in select(vec!["human", "hunt:1"]),
        keys in "w[\n\n\n→↓rruwhjkl?a-f0-9:\\[\\]]{0,60}",
        windows in prop::collection::vec((0..130_u16, 0..50_u16), 61),
    ) {
        let mut setup = Setup::new(rules, opponent);
        let mut play = setup.play();
        for (key, window) in keys.chars().zip(windows) {
            press(&mut play, &key.to_string());
            drawn(&play, window, COLOUR);
            drawn(&play, (60, 20), COLOUR);
        }
        press(&mut play, "←x\n2x\n\n");
        for side in Side::BOTH {
            let layout = setup.game.battle().layout(side);
            prop_assert!(layout.missing().is_empty() && layout.crafts().len() == rules.fleet().len());
        }
    }
}
