//! Drives the screens by keys, and reads them as a person would.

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
    Dims, Game, PlayerSpec, Rules, Side, Turns, Visualiser,
    testing::{random_match, seeded_cases},
};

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

/// Types `keys`, in which a newline is Enter, and returns the result of the last.
fn press<S: Screen>(screen: &mut S, keys: &str) -> Option<S::Outcome> {
    let input = |key| match key {
        '\n' => Input::Enter,
        '\t' => Input::Tab,
        '→' => Input::Arrow(1, 0),
        '←' => Input::Arrow(-1, 0),
        '↓' => Input::Arrow(0, 1),
        key => Input::Char(key),
    };
    keys.chars().map(|key| screen.handle(input(key)).unwrap()).last().flatten()
}

struct Table {
    game: Game,
    outputs: Vec<Box<dyn Visualiser>>,
    folder: tempfile::TempDir,
}

impl Table {
    fn new(rules: Rules, opponent: &str) -> Self {
        let player = |spec: &str, name| spec.parse::<PlayerSpec>().unwrap().create(name).unwrap();
        let game = Game::new(rules, player("human", "Ana"), player(opponent, "山田"));
        Self { game, outputs: Vec::new(), folder: tempfile::tempdir().unwrap() }
    }

    fn play(&mut self) -> Play<'_> {
        Play::new(&mut self.game, &mut self.outputs, self.folder.path().to_owned(), 1).unwrap()
    }

    fn own_shots(&self) -> Vec<String> {
        self.game.battle().view(Side::One).shots().iter().map(|shot| shot.coord().label()).collect()
    }
}

#[test]
fn the_menu_offers_only_sizes_that_fit() {
    let mut menu = Menu::new(vec!["Tic-Tac-Toe", "Catch the Bunny"]);
    menu.reopen(
        vec![("saved".into(), random_match(Rules::course(), ["Ana", "Ben"]).rewound_to(7))],
        String::new(),
    );
    press(&mut menu, "↓→→↓←↓←←←←←");
    insta::assert_snapshot!("menu", text(&menu));
    let rules = Rules::russian().with_size(7).unwrap();
    assert_eq!(
        press(&mut menu, "\n"),
        Some(Choice::Battle { opponent: "expert", name: "Expert", rules })
    );
    assert_eq!(press(&mut menu, "↓↓\n"), Some(Choice::Resume("saved".into())));
}

#[test]
fn enter_alone_gets_a_newcomer_to_a_first_shot() {
    assert!(matches!(press(&mut Menu::new(Vec::new()), "\n"), Some(Choice::Battle { .. })));
    let mut table = Table::new(Rules::course(), "hunt:1");
    press(&mut table.play(), "\n\n");
    assert_eq!(table.own_shots(), ["E5"]);
}

#[test]
fn the_screens_of_a_match() {
    let mut table = Table::new(Rules::course(), "random:12345");
    let mut play = table.play();
    press(&mut play, "wb2\nrc3");
    insta::assert_snapshot!("placing", text(&play));
    press(&mut play, "x\nc5\nd5\ng4\na1\nA1\n");
    insta::assert_snapshot!("aiming", text(&play));
    press(&mut play, "\t");
    insta::assert_snapshot!("hint", text(&play));
    press(&mut play, "?");
    insta::assert_snapshot!("help", text(&play));
    press(&mut play, " h4\ni4\nj4\nf2\ng2\nh2\ni2\nj2\ne9\nf9\ng9\n");
    insta::assert_snapshot!("end", text(&play));

    press(&mut play, "sgs");
    assert_eq!(press(&mut play, "r"), Some(Leaving::ForRematch));
    let saved = |name| table.folder.path().join(name);
    assert!(std::fs::read(saved("battleship-1.gif")).unwrap().starts_with(b"GIF89a"));
    assert_eq!(
        crate::script::record::Record::open(&saved("battleship-2.record")).unwrap().battle,
        *table.game.battle()
    );
}

#[test]
fn cubes_large_boards_and_salvos_fit_80_by_24() {
    let mut cube =
        Table::new(Rules::course().with_dims(Dims::Three).with_turns(Turns::Salvo), "random:1");
    let mut play = cube.play();
    press(&mut play, "\nb2:3\n]\n");
    insta::assert_snapshot!("cube", text(&play));
    let mut large = Table::new(Rules::russian().with_size(20).unwrap(), "random:1");
    let mut play = large.play();
    press(&mut play, "\nt20\n");
    let (buffer, _) = drawn(&play, (80, 24), Theme { colour: false, ascii: true });
    assert!(
        as_text(&buffer).is_ascii() && buffer.content.iter().all(|cell| cell.fg == Color::Reset)
    );
    insta::assert_snapshot!("large_in_ascii", as_text(&buffer));
}

#[test]
fn a_letter_is_a_column_only_if_a_digit_follows() {
    let mut table = Table::new(Rules::course().with_size(20).unwrap(), "random:1");
    let mut play = table.play();
    press(&mut play, "wr1");
    assert!(
        text(&play).contains("at R1: the Battleship would run off the board"),
        "r1 does not rotate"
    );
    press(&mut play, "x\na10\nh\nk\nh4\nL \nq17\nb21\n7\nb\njl\n");
    assert_eq!(table.own_shots(), ["A10", "A9", "H4", "Q17", "C3"]);
}

#[test]
fn a_click_fires_at_the_cell_under_the_mouse() {
    let mut table = Table::new(Rules::course(), "random:1");
    let mut play = table.play();
    press(&mut play, "\n");
    play.tick().unwrap();
    let (_, drawn) = drawn(&play, (80, 24), COLOUR);
    assert_eq!(drawn.input_at(Position::new(50, 5)), None, "one's own board takes no clicks");
    play.handle(drawn.input_at(Position::new(8, 6)).unwrap()).unwrap();
    assert_eq!(table.own_shots(), ["B4"]);
}

#[test]
fn a_typed_cell_holds_while_the_mouse_moves() {
    let mut table = Table::new(Rules::course(), "random:1");
    let mut play = table.play();
    press(&mut play, "\nb4");
    play.handle(Input::Point(Coord::new(8, 6))).unwrap();
    press(&mut play, "\n");
    assert_eq!(table.own_shots(), ["B4"]);
}

#[test]
fn two_people_never_see_each_others_fleet() {
    let mut table = Table::new(Rules::course(), "human");
    let mut play = table.play();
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
    assert!(table.game.battle().shots().len() > 6);
}

#[test]
fn watching_steps_both_ways() {
    let battle = random_match(Rules::classic(), ["Ana", "Ben"]);
    let mut watch = Watch::recorded(&battle);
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
fn arcade_games_are_played_by_keys() {
    use crate::arcade::{Options, Registry, Sitting};

    for (name, keys) in [("tictactoe", "a1\nc3 →a1\n"), ("bunny", "w←WWWWWWWW")] {
        let registry = Registry::default();
        let kind = registry.find(name).unwrap();
        let mut sitting =
            Sitting::start(kind, &Options::check(&kind.options, &Default::default(), 1).unwrap())
                .unwrap();
        let mut screen = Arcade::new(kind, &mut sitting);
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
    assert_eq!(
        terminal::translate(&event(KeyEventKind::Press), &Drawn::default()),
        Some(Input::Enter)
    );
    assert_eq!(terminal::translate(&event(KeyEventKind::Release), &Drawn::default()), None);
}

#[test]
fn a_small_window_says_what_it_needs() {
    assert!(
        as_text(&drawn(&Menu::new(Vec::new()), (40, 10), COLOUR).0)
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
            Rules::classic().with_size(20).unwrap().with_fleet(&crate::CraftKind::ALL.repeat(3)).unwrap(),
        ]),
        opponent in select(vec!["human", "hunt:1"]),
        keys in "w[\n\n\n→↓rruwhjkl?a-f0-9:\\[\\]]{0,60}",
        windows in prop::collection::vec((0..130_u16, 0..50_u16), 61),
    ) {
        let mut table = Table::new(rules, opponent);
        let mut play = table.play();
        for (key, window) in keys.chars().zip(windows) {
            press(&mut play, &key.to_string());
            drawn(&play, window, COLOUR);
            drawn(&play, (60, 20), COLOUR);
        }
        press(&mut play, "←x\n2x\n\n");
        for side in Side::BOTH {
            let layout = table.game.battle().layout(side);
            prop_assert!(layout.missing().is_empty() && layout.crafts().len() == rules.fleet().len());
        }
    }
}
