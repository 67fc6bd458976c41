//! What expires, and what is kept.

use super::*;

const DAY: u64 = 24 * 3600;

impl Site {
    /// A game against the computer, as a seat with no key.
    fn game(&self, kind: &str, moves: &[&str]) -> Seat {
        let made = self.request("games", "", Some(json!({"kind": kind})));
        let game = (format!("games/{}", made["id"].as_str().unwrap()), String::new());
        moves.iter().for_each(|text| assert!(self.play(&game, &[text])["error"].is_null()));
        game
    }

    fn keeps<const N: usize>(&self, games: &[Seat; N]) -> [bool; N] {
        games.each_ref().map(|game| self.get(game)["error"].is_null())
    }
}

#[test]
fn only_unplayed_games_expire_unless_the_operator_says_otherwise() {
    let mut site = Site::new();
    let unplayed =
        [site.game("tictactoe", &[]), site.game("battleship", &[]), site.invite(json!({})).0];
    let [joined, _] = site.pair(json!({}));
    let played = [site.game("tictactoe", &["B2"]), site.game("battleship", &["resign"]), joined];
    site.restart_after(29 * DAY);
    assert_eq!(site.keeps(&unplayed), [true; 3]);
    site.restart_after(2 * DAY);
    assert_eq!(site.keeps(&unplayed), [false; 3]);
    site.restart_after(3650 * DAY);
    assert_eq!(site.keeps(&played), [true; 3]);
    site.keep_days = Some(365);
    site.restart_after(0);
    assert_eq!(site.keeps(&played), [false; 3]);
}

#[test]
fn a_chain_of_rematches_expires_together() {
    let mut site = Site::new();
    site.keep_days = Some(7);
    let [ana, ben] = site.pair(json!({}));
    site.play(&ana, &["resign", "rematch"]);
    let next = site.play(&ben, &["rematch"])["rematch"].clone();
    let chain = [ana.clone(), (format!("matches/{}", next.as_str().unwrap()), ana.1)];
    site.restart_after(6 * DAY);
    site.play(&chain[1], &["auto"]);
    site.restart_after(6 * DAY);
    assert_eq!(site.keeps(&chain), [true; 2]);
    site.restart_after(2 * DAY);
    assert_eq!(site.keeps(&chain), [false; 2]);
}

#[test]
fn a_row_that_another_program_has_changed_is_not_written_over() {
    let site = Site::new();
    let [ana, _] = site.timed_pair();
    site.run_sql("UPDATE games SET version = version + 1, state = json_set(state, '$.version', version + 1, '$.table.shots', 'A1')");
    assert_eq!(site.play(&ana, &["B1"])["error"], "another request changed the game first");
    assert_eq!(site.get(&ana)["scene"]["shots"][0]["cell"], json!([0, 0, 0]));
}
