use super::*;
use crate::{
    advice::{self, editor::Editor},
    player::Level,
};

fn adviser(rules: Rules) -> Adviser {
    let mut adviser =
        Adviser::new(Editor::new(advice::Position::new(rules), Level::Expert, None), post());
    wait(&mut adviser);
    adviser
}

/// The screen's words, so that a test need not know where the lines wrap.
fn words(adviser: &Adviser) -> String {
    let screen = text(adviser);
    let beside_board =
        screen.lines().map(|line| line.rsplit(['┃', '│', '┓', '╮', '┛', '╯']).next().unwrap());
    beside_board.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_turn_is_one_key_even_when_typed_ahead() {
    let [mut patient, mut hasty] = [(); 2].map(|()| adviser(Rules::course()));
    press(&mut patient, "mmxm");
    type_ahead(&mut hasty, "mmxm");
    wait(&mut hasty);
    assert_eq!(text(&hasty), text(&patient));
    insta::assert_snapshot!(text(&patient));
}

#[test]
fn a_fleet_to_hide_lies_on_a_board_with_no_shots() {
    let mut adviser = adviser(Rules::classic());
    press(&mut adviser, "m\t");
    let screen = text(&adviser);
    assert!(screen.contains("Copy this onto your own board."), "{screen}");
    assert_eq!(screen.matches('·').count(), 100 - 17, "{screen}");
}

#[test]
fn it_asks_which_craft_sank_only_when_that_is_in_doubt() {
    let mut adviser = adviser(Rules::classic());
    press(&mut adviser, "a1xb1s");
    assert!(
        words(&adviser).contains("Afloat: Carrier, Battleship, Cruiser, Submarine."),
        "{}",
        text(&adviser)
    );
    press(&mut adviser, "nc5xd5xe5s");
    assert!(
        words(&adviser)
            .contains("Which craft sank at E5? 1 Cruiser 2 Submarine 3 Destroyer 0 I don't know")
    );
    press(&mut adviser, "0");
    assert!(words(&adviser).contains("Probably afloat"));
}

#[test]
fn an_impossible_mark_hides_the_odds_until_it_is_changed_or_taken_back() {
    let mut adviser = adviser(Rules::course());
    for (mend, latest) in [("x", "Latest: A2 hit"), ("u", "Latest: B1 miss")] {
        press(&mut adviser, "na1xb1ma2m");
        assert!(
            words(&adviser).contains("No layout fits after `A2 miss`")
                && !text(&adviser).contains('%')
        );
        press(&mut adviser, mend);
        assert!(words(&adviser).contains(latest), "{}", text(&adviser));
    }
}

#[test]
fn on_a_large_board_a_command_letter_can_start_a_cell_name() {
    let mut adviser =
        adviser(Rules::course().with_size(20).unwrap().with_fleet(&fleet("3")).unwrap());
    press(&mut adviser, "m5xs12m");
    assert!(words(&adviser).contains("Latest: S12 miss, M5 hit."), "{}", text(&adviser));
    for letter in 'a'..='t' {
        press(&mut adviser, &format!("n{letter}5m"));
        let latest = format!("Latest: {}5 miss.", letter.to_ascii_uppercase());
        assert!(words(&adviser).contains(&latest), "{}", text(&adviser));
    }
}

#[test]
fn h_marks_a_hit_and_a_win_asks_for_no_more_answers() {
    let mut adviser = adviser(Rules::course().with_fleet(&fleet("2")).unwrap());
    press(&mut adviser, "h4hh5s");
    let screen = text(&adviser);
    assert!(screen.contains("You have won!") && screen.contains("Press n"), "{screen}");
}

#[test]
fn no_board_key_or_window_breaks_it() {
    let small = Rules::course().with_fleet(&fleet("3,2")).unwrap();
    for rules in [
        small.with_size(20).unwrap(),
        small.with_size(5).unwrap().with_dims(Dims::Three),
        small.with_rectangle(5, 20).unwrap().with_turns(Turns::Salvo),
    ] {
        let mut adviser = adviser(rules);
        for key in "xst]+m\tn\t-urn".chars() {
            press(&mut adviser, &key.to_string());
            for window in [(60, 20), (80, 24), (61, 50), (200, 20)] {
                assert!(as_text(&drawn(&adviser, window, COLOUR).0).contains("Adviser"));
            }
        }
        assert_eq!(press(&mut adviser, "\u{1b}"), Some(()));
    }
}
