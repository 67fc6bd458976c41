use super::*;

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
    press(&mut watch, "e");
    assert!(text(&watch).contains("shot 422\n") && text(&watch).contains("山田 wins!"));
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
    press(&mut watch, "e");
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
