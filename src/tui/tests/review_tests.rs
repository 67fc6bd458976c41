use super::*;
use crate::game::Game;

/// No person plays, so that nothing is written to the data folder.
fn short_match(rules: Rules) -> Battle {
    let fleet = [CraftKind::Cruiser, CraftKind::Destroyer];
    let player = |spec: &str, name| spec.parse::<PlayerSpec>().unwrap().create(name).unwrap();
    let mut game = Game::new(
        rules.with_fleet(&fleet).unwrap(),
        player("random:3", "Ana"),
        player("hunt:1", "Player 2"),
    );
    while game.play_next().unwrap() {}
    game.battle().clone()
}

fn small() -> Rules {
    Rules::course().with_size(6).unwrap()
}

#[test]
fn a_review_opens_at_the_end_alone_and_can_be_left_while_it_is_worked_out() {
    let mut setup = Setup::new(Rules::course(), "hunt:1");
    let mut play = setup.play();
    press(&mut play, "\n\n");
    assert!(play.record_to_review(Input::Char('v')).is_none());

    let battle = short_match(small());
    let mut watch = Watch::recorded(&battle, post());
    let mut screen = WithReview::new(&mut watch, post());
    press(&mut screen, "e←v");
    assert!(!text(&screen).to_lowercase().contains("review"));
    type_ahead(&mut screen, "→v→m");
    assert!(text(&screen).contains("Reviewing the match: "));
    assert_eq!(type_ahead(&mut screen, "q"), None);
    assert!(text(&screen).contains("Hunt wins!"));
    press(&mut screen, "v");
    assert!(text(&screen).contains("Hunt won after"));
    assert_eq!(press(&mut screen, "qq"), Some(()));
}

#[test]
fn the_keys_lead_to_each_shot_mistake_and_costliest_shot() {
    let battle = short_match(small());
    let review = crate::review::Review::of(&battle).unwrap();
    let mut screen = Reviewer::new(&battle.clone().into(), &post());
    wait(&mut screen);
    let summary = text(&screen);
    let accuracy = review.player(Side::Two).accuracy.unwrap();
    assert!(summary.contains(&format!("Hunt: accuracy {accuracy:.1}")), "{summary}");
    assert!(summary.contains("Ana’s chance of winning") && summary.matches("Hidden").count() == 2);

    let mut leads_to = |keys: &str, at: usize| {
        press(&mut screen, keys);
        let (page, shot) = (text(&screen), &review.shots()[at]);
        assert!(page.contains(&format!("shot {} of", at + 1)), "{keys}: {page}");
        assert!(page.contains(&shot.verdict()[..12]) && page.contains("are exact"), "{page}");
        assert!(!page.lines().take(10).any(|line| line.contains('█')), "no fleet hides the odds");
    };
    leads_to("→", 0);
    leads_to("↓→", 3);
    leads_to("↑", 1);
    leads_to("e→", battle.shots().len() - 1);
    let is_mistake = |&at: &usize| review.shots()[at].grade >= crate::review::Grade::Mistake;
    let mistakes: Vec<_> = (0..battle.shots().len()).filter(is_mistake).collect();
    leads_to("g←m", mistakes[0]);
    leads_to("m", mistakes[1]);
    leads_to("pp", *mistakes.last().unwrap());
    leads_to("2", review.player(Side::One).costliest[1]);
    press(&mut screen, "\t");
    assert_eq!(text(&screen), summary);
}

#[test]
fn no_board_window_or_early_forfeit_breaks_a_review() {
    let mut forfeited = short_match(small()).opening();
    forfeited.forfeit(Side::One, crate::model::Forfeit::resignation());
    let boards = [
        small(),
        small().with_size(14).unwrap(),
        small().with_size(5).unwrap().with_dims(Dims::Three),
    ];
    for battle in boards.map(short_match).into_iter().chain([forfeited]) {
        let mut screen = Reviewer::new(&battle.into(), &post());
        for key in "x→me]1".chars() {
            press(&mut screen, &key.to_string());
            for window in [(60, 20), (80, 24), (61, 50), (200, 20), (200, 60)] {
                assert!(as_text(&drawn(&screen, window, COLOUR).0).contains("Ana against Hunt"));
            }
        }
    }
}

#[test]
fn a_key_opens_the_position_before_a_shot_in_the_adviser() {
    let battle = short_match(small());
    let mut screen = Reviewer::new(&battle.clone().into(), &post());
    press(&mut screen, "→↓a");
    let first = battle.shots()[0].1.coord().label();
    assert!(
        text(&screen).contains("Adviser") && text(&screen).contains(&format!("Latest: {first}")),
        "{}",
        text(&screen)
    );
    press(&mut screen, "q");
    assert!(text(&screen).contains("shot 3 of"));
}

#[test]
fn a_wreck_is_drawn_whole_where_crafts_may_touch_and_the_rest_are_listed() {
    let rules = Rules::classic().with_fleet(&fleet("3,2")).unwrap();
    let [ana, ben] = ["Ana", "Ben"].map(crate::model::Contestant::person);
    let mut table = Table::new(Battle::new(rules, ana, ben), [0, 0]);
    for side in Side::BOTH {
        table.play(side, "put Cruiser EAST B1; put Destroyer NORTH A1").unwrap();
        table.play(side, "endput").unwrap();
    }
    for (own, other) in [("A2", "J1"), ("B1", "J3"), ("A1", "J5"), ("C1", "J7")] {
        table.play(Side::One, own).unwrap();
        table.play(Side::Two, other).unwrap();
    }
    table.play(Side::One, "D1").unwrap();
    let mut screen = Reviewer::new(&table.battle().clone().into(), &post());
    press(&mut screen, "e");
    let text = text(&screen);
    assert!(text.contains("Afloat: Cruiser.") && text.contains(" 2 ###"), "{text}");
}
