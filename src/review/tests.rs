use super::{forecast::Forecast, *};
use crate::{
    game::Game,
    model::{Contestant, CraftKind::*, Dims, Forfeit, Rules, Turns},
    player::PlayerSpec,
    script::record::Record,
    strategy::{Method, Odds},
};

fn played(rules: Rules, specs: [&str; 2]) -> Battle {
    let [one, two] = specs.map(|spec| spec.parse::<PlayerSpec>().unwrap().create(spec).unwrap());
    let mut game = Game::new(rules, one, two);
    while game.play_next().unwrap() {}
    game.battle().clone()
}

fn review(battle: &Battle) -> Review {
    Review::of(battle).unwrap()
}

/// Ana fires `shots` at a Cruiser on A1 to A3 and a Destroyer on E4 and E5, and then resigns.
fn shooting(touching: &str, shots: &str) -> Review {
    let player = |name| format!(r#"{{"name":"{name}","kind":"PlayerFile","spec":"human"}}"#);
    let fleet = "put Cruiser NORTH -2 -1\nput Destroyer NORTH 2 2\nendput\n";
    let text = format!(
        "battleship record 1\nrules size=5 dims=2 touching={touching} turns=alternate fleet=any\n\
         player 1 {}\nplayer 2 {}\n{fleet}{fleet}",
        player("Ana"),
        player("Ben"),
    );
    let mut battle = text.parse::<Record>().unwrap().into_battle();
    for cell in shots.split(' ').flat_map(|cell| [cell, "C3"]) {
        battle.fire(cell.parse().unwrap()).unwrap();
    }
    battle.forfeit(Side::One, Forfeit::resignation());
    review(&battle)
}

#[test]
fn a_shot_that_could_not_hit_is_wasted_and_says_why() {
    for (touching, shots, reason) in [
        ("no", "A1 A1", "that cell had been hit already"),
        ("no", "C1 C1", "that cell had been shot already"),
        ("no", "E4 E5 D4", "it is next to a sunk craft, and crafts may not touch"),
        ("no", "A1 B2", "a craft there would touch the one that was hit"),
        ("no", "D1 E2 E1", "no craft afloat fits there"),
        ("yes", "E4 E5 A1 C3", "the crafts that fit there are needed for the hits elsewhere"),
    ] {
        let review = shooting(touching, shots);
        let own: Vec<_> = review.shots().iter().filter(|shot| shot.by == Side::One).collect();
        let (last, earlier) = own.split_last().unwrap();
        assert_eq!((last.grade, last.chance, last.reason()), (Grade::Wasted, 0.0, Some(reason)));
        assert!(last.best_chance > 0.0 && earlier.iter().all(|shot| shot.reason().is_none()));
        assert_eq!(review.player(Side::One).costliest[0], review.shots().len() - 2);
    }
}

#[test]
fn leaving_a_hit_is_a_mistake_and_following_it_is_best() {
    let [left, followed] = ["A1 A2 E3", "A1 A2 A3"].map(|shots| shooting("no", shots));
    // The Destroyer has 24 placements, and 3 of them cover E3.
    let verdict = "Mistake: its chance was 12%. A3 was best, with 100%.";
    assert_eq!(left.shots()[4].verdict(), verdict);
    assert_eq!(followed.shots()[4].verdict(), "Best: its chance was 100%.");
}

#[test]
fn chances_are_those_of_the_odds_and_luck_is_their_shortfall() {
    let battle = played(Rules::classic().with_size(6).unwrap(), ["hunt:1", "random:2"]);
    let review = review(&battle);
    for (at, shot) in review.shots().iter().enumerate() {
        let view = battle.rewound_to(at).view(shot.by).clone();
        let is_unseen = view.unseen().any(|cell| cell == shot.shot.coord());
        let odds = Odds::of(&view).unwrap();
        let expected_chance = if is_unseen { odds.chance(shot.shot.coord()).unwrap() } else { 0.0 };
        assert_eq!(
            (shot.chance, shot.grade == Grade::Wasted),
            (expected_chance, expected_chance == 0.0)
        );
        assert_eq!(Some(shot.best_chance), odds.chance(shot.best));
    }
    let expected =
        review.shots().iter().filter(|shot| shot.by == Side::Two).map(|shot| shot.chance);
    let luck = battle.view(Side::Two).hits() as f64 - expected.sum::<f64>();
    assert!((review.player(Side::Two).luck - luck).abs() < 1e-9);
    let has_won = battle.outcome().unwrap().winner() == Side::One;
    assert_eq!(review.win_chances().last(), Some(f64::from(has_won)));
}

#[test]
fn better_players_are_more_accurate_and_expert_hides_well() {
    let rules = Rules::course();
    let [strong, weak] =
        [["expert:1", "hunt:1"], ["hunt:2", "random:2"]].map(|specs| review(&played(rules, specs)));
    let accuracy = |review: &Review, side| review.player(side).accuracy.unwrap();
    assert!(accuracy(&strong, Side::One) >= 95.0);
    assert!(accuracy(&strong, Side::Two) < 95.0);
    assert!(accuracy(&weak, Side::Two) < accuracy(&weak, Side::One) - 30.0);
    let hiding = strong.player(Side::One).hiding.unwrap();
    // `sim` gives `density` 36.2 shots under these rules.
    assert!((hiding.average - 36.2).abs() < 0.7 && hiding.shots > hiding.average, "{hiding:?}");
}

#[test]
fn a_race_is_won_as_the_match_would_be() {
    for (seed, turns) in (0..30).zip([Turns::Alternate, Turns::Streak, Turns::Salvo].repeat(10)) {
        let rules = Rules::russian().with_turns(turns);
        let specs = [format!("hunt:{seed}"), format!("hunt:-{seed}1")];
        let battle = played(rules, [&specs[0], &specs[1]]);
        let winner = battle.outcome().unwrap().winner();
        // Each forecast is the side's real future, so the winner is certain. The loser gets one
        // more shot for each craft that it did not sink.
        let forecasts = BySide::from_fn(|side| {
            let view = battle.view(side);
            let shot = view.shots().iter().map(|shot| shot.result());
            let late = view.afloat().iter().map(|&kind| crate::model::ShotResult::Sunk(kind));
            let answers: Vec<_> = shot.chain(late).collect();
            let rest = |fired| forecast::sinkings(&[answers[fired..].to_vec()], 0.0, turns);
            let fired = 0..=view.shots().len();
            Forecast {
                anchors: fired.clone().map(rest).collect(),
                blends: fired.map(|at| (at, 0)).collect(),
            }
        });
        let chances = race::win_chances(&battle, BySide::from_fn(|side| &forecasts[side]));
        let rounded: Vec<_> = chances.iter().map(|chance| chance.round()).collect();
        assert_eq!(rounded, vec![f64::from(winner == Side::One); battle.shots().len() + 1]);
    }
}

#[test]
fn odds_are_estimated_on_a_board_too_large_to_sample_and_the_review_says_so() {
    let rules = Rules::course().with_dims(Dims::Three).with_size(9).unwrap();
    let battle = played(rules.with_fleet(&[Boat; 6]).unwrap(), ["density:1", "hunt:2"]);
    let review = review(&battle);
    assert!(review.shots().iter().all(|shot| shot.method == Method::Estimated));
    let shots = battle.shots().len();
    let caveat = format!("The odds are estimated for {shots} of the {shots} shots.");
    assert_eq!(review.summary().last(), Some(&caveat));
}

#[test]
fn a_review_is_the_same_on_one_thread_and_on_two() {
    let battle = played(Rules::russian(), ["hunt:1", "density:2"]);
    let parallel = Review::on_two_threads(&battle, &|_, _| true).unwrap();
    let figures = |review: &Review| -> Vec<_> {
        review
            .shots()
            .iter()
            .map(|shot| (shot.chance, shot.best, shot.grade, shot.win_chance))
            .collect()
    };
    assert_eq!(figures(&parallel), figures(&review(&battle)));
}

#[test]
fn the_chance_of_winning_and_the_verdicts_do_not_mislead() {
    for (seed, turns) in (0..).zip(Turns::ALL) {
        let rules = Rules::classic().with_size(7).unwrap().with_turns(turns);
        let review = review(&played(rules, [&format!("hunt:{seed}"), &format!("density:{seed}")]));
        let last = review.shots().len() - 1;
        for ((at, shot), before) in review.shots().iter().enumerate().zip(review.win_chances()) {
            let gain = if shot.by == Side::One {
                shot.win_chance - before
            } else {
                before - shot.win_chance
            };
            assert!(
                if shot.shot.result().is_damage() { gain >= 0.0 } else { gain <= 0.0 },
                "{shot:?}"
            );
            assert_eq!(matches!(whole_percent(shot.win_chance), 0 | 100), at == last);
            let own_chance = format!(" {}.", percent(shot.chance));
            assert!(shot.verdict().matches(&own_chance).count() <= 1, "{}", shot.verdict());
        }
        if let Some((at, [before, after])) = review.turning_point() {
            assert!(at < last && after - before >= MIN_SWING);
        }
    }
}

#[test]
fn a_verdict_tells_two_small_chances_apart() {
    let shot = shooting("no", "C1").shots()[0].clone();
    let shot = Graded { grade: Grade::Good, chance: 0.026, best_chance: 0.034, ..shot };
    let best = shot.best.label();
    assert_eq!(
        shot.verdict(),
        format!("Good: its chance was 3%. {best} was best, being 1.3 times as likely.")
    );
}

#[test]
fn only_an_ended_match_is_reviewed_and_the_work_can_be_called_off() {
    let battle = played(Rules::course(), ["hunt:1", "hunt:2"]);
    let refusal = |battle: &Battle, go_on| Review::on_two_threads(battle, &|_, _| go_on).err();
    assert_eq!(refusal(&battle.rewound_to(9), true), Some(NoReview::Unfinished));
    assert_eq!(refusal(&battle, false), Some(NoReview::CalledOff));
}

#[test]
fn a_match_given_up_before_the_fleets_has_an_empty_review() {
    let [ana, ben] = ["Ana", "Ben"].map(Contestant::person);
    let mut battle = Battle::new(Rules::course(), ana, ben);
    battle.forfeit(Side::Two, Forfeit::resignation());
    let review = review(&battle);
    let Performance { accuracy, hiding, .. } = review.player(Side::One);
    assert_eq!((accuracy, hiding, review.win_chances().collect()), (&None, &None, vec![1.0]));
    assert_eq!(review.summary(), ["Ana won after 0 shots, as Ben forfeited (gave up)."]);
}

#[test]
fn no_shot_of_a_salvo_is_told_that_an_impossible_cell_was_better() {
    let rules = Rules::classic().with_size(7).unwrap().with_turns(Turns::Salvo);
    let mut wasted = 0;
    for seed in 0..8 {
        let [one, two] = [seed, !seed].map(|seed| crate::player::Level::Expert.create("P", seed));
        let mut game = crate::game::Game::new(rules, one, two);
        while game.play_next().unwrap() {}
        for shot in Review::of(game.battle()).unwrap().shots() {
            assert!(shot.grade == Grade::Best || shot.best_chance > 0.0, "{shot:?}");
            wasted += usize::from(shot.grade == Grade::Wasted);
        }
    }
    assert!(wasted <= 2, "{wasted}");
}
