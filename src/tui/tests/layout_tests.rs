use super::*;

fn cube() -> Rules {
    Rules::course().with_dims(Dims::Three)
}

#[test]
fn a_cube_shows_all_its_layers_or_says_which() {
    let mut setup = Setup::new(cube().with_turns(Turns::Burst), "random:1");
    let mut play = setup.play();
    press(&mut play, "\nb2:3\n]\nb1\nj9:10\n");
    insta::assert_snapshot!("cube", text(&play));
    let mut larger = Setup::new(cube().with_size(12).unwrap(), "random:1");
    assert!(text(&larger.play()).contains("Layers 1–6 of 12, 2 rows a line"));
}

#[test]
fn side_20_fits_80_by_24_and_a_lower_window_says_which_rows_it_shows() {
    let mut setup = Setup::new(Rules::russian().with_size(20).unwrap(), "random:1");
    let mut play = setup.play();
    press(&mut play, "\nt20\n");
    let (buffer, drawn_large) = drawn(&play, (80, 24), Theme { colour: false, ascii: true });
    assert!(
        as_text(&buffer).is_ascii() && buffer.content.iter().all(|cell| cell.fg == Color::Reset)
    );
    insta::assert_snapshot!("large_in_ascii", as_text(&buffer));
    assert_eq!(drawn_large.input_at(Position::new(41, 21)), Some(Input::Click(Coord::new(19, 19))));
    let low = as_text(&drawn(&play, (80, 20), COLOUR).0);
    assert!(low.contains("rows 5–20") && low.contains("\n↑  A B"), "{low}");
}

#[test]
fn a_salvo_is_one_entry_of_the_log() {
    let mut setup = Setup::new(Rules::classic().with_turns(Turns::Burst), "random:1");
    let mut play = setup.play();
    press(&mut play, "\na1\nb2\nc3\nd4\ne5\nf6\n");
    insta::assert_snapshot!("salvo", text(&play));
}

#[test]
fn a_long_name_gives_way_to_the_rest_of_the_title() {
    let rules = Rules::course().with_size(5).unwrap().with_fleet(&[CraftKind::Boat]).unwrap();
    let battle = random_match(rules, ["Bartholomew Featherstonehaugh", "Player 2"]);
    let screen = text(&Watch::recorded(&battle, post()));
    assert!(
        screen.contains("╭ Barthol…’s fleet ╮") && screen.contains("Random’s fleet"),
        "{screen}"
    );
}

#[test]
fn no_board_or_window_breaks_a_replay() {
    for (size, dims) in
        [(7, Dims::Two), (13, Dims::Two), (20, Dims::Two), (5, Dims::Three), (12, Dims::Three)]
    {
        let battle =
            random_match(Rules::classic().with_size(size).unwrap().with_dims(dims), ["A", "B"]);
        let mut watch = Watch::recorded(&battle, post());
        press(&mut watch, "G←");
        for window in [(60, 20), (80, 24), (61, 50), (200, 20), (200, 60)] {
            let screen = as_text(&drawn(&watch, window, COLOUR).0);
            assert!(screen.contains("A’s fleet") && screen.contains("B’s fleet"), "{screen}");
        }
    }
}

#[test]
fn the_least_window_shows_both_scores_whole() {
    for rules in [Rules::classic(), Rules::classic().with_size(20).unwrap(), cube()] {
        let battle = random_match(rules, ["Bartholomew Featherstonehaugh", "Player 2"]);
        let mut setup = Setup::resuming(battle, "hunt:1");
        let mut play = {
            let handle = setup.live();
            handle.note_hint(Side::One).unwrap();
            Play::new(handle, post(), ".".into()).unwrap()
        };
        play.tick().unwrap();
        let screen = as_text(&drawn(&play, (60, 20), COLOUR).0);
        assert!(screen.matches("%)").count() == 2 && screen.contains("hints\n"), "{screen}");
    }
}
