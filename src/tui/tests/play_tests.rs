use super::*;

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
    assert!(late.contains("likelier") && late == text(&play));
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
