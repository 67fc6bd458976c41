//! A person who plays without a full screen.

mod common;

use common::Desk;

/// The shots that sink the fleet of `random:12345`.
const WINNING: &str = "c5\nd5\ng4\nh4\ni4\nj4\nf2\ng2\nh2\ni2\nj2\ne9\nf9\ng9\n";

#[test]
fn typos_and_known_cells_cost_nothing() {
    let moves = format!(
        "B4\nendput\nPUT cruiser east a1\nput cruiser east a5\nundo\nAUTO\nendput\nA10\na1\nA10\nk1\nB\n{WINNING}"
    );
    let run = Desk::new().feed("--p1 human --p2 12345 --json", &moves);
    for words in [
        "place your fleet first",
        "still lacks",
        "no Cruiser left",
        "A10 is known to be water",
        "K1 is off the board",
        "not a move",
    ] {
        assert!(run.err.contains(words), "{words}: {}", run.err);
    }
    let summary = run.json();
    assert_eq!((&summary["winner"], &summary["players"][0]["shots"]), (&1.into(), &16.into()));
}

#[test]
fn any_line_end_gives_the_same_questions_and_game() {
    let play = |line_end| {
        let run = Desk::new().feed("tictactoe --seed 1", &["B2", "B2", "A2", "B1"].join(line_end));
        (run.err.clone(), run.ok())
    };
    assert_eq!(play("\n").0.matches("Try again").count(), 1);
    assert_eq!(play("\r\n"), play("\n"));
    assert_eq!(play("\r"), play("\n"));
}

#[test]
fn the_end_of_input_leaves_a_match_that_can_be_resumed() {
    let desk = Desk::new();
    let run = desk.feed("--p1 human --p2 12345", "auto\nendput\na1\n");
    let record =
        run.err.split("battleship resume ").nth(1).unwrap().trim().trim_end_matches('`').to_owned();
    assert!(record.contains("matches") && run.ok().ends_with("Number of shots: 2\n"));
    assert_eq!(desk.feed(&format!("resume {record} --json"), WINNING).json()["shots"], 29);
}

#[test]
fn an_unfinished_match_is_kept_when_its_record_is_replaced() {
    let desk = Desk::new();
    desk.feed("--p1 human --p2 1 --record r", "auto\nendput\na1\n").ok();
    let first = desk.text("r");
    let notes = desk.feed("--p1 human --p2 1 --record r", "auto\nendput\n").err;
    assert_eq!(desk.text(notes.split("kept as ").nth(1).unwrap().lines().next().unwrap()), first);
}

#[test]
fn a_drawn_seed_is_kept_from_a_person_until_the_end() {
    let desk = Desk::new();
    assert!(!desk.feed("--p1 human --p2 expert", "auto\nendput\n").err.contains("expert:"));
    let spec = |args: &str| desk.feed(args, "auto\nendput\n").json()["players"][1]["spec"].clone();
    assert_eq!(spec("--p1 human --p2 expert --json --record r"), "expert");
    assert_eq!(spec("resume r --json"), "expert");
    assert!(spec("replay r --json").as_str().unwrap().starts_with("expert:"));
    assert_eq!(spec("--p1 human --p2 expert:5 --json"), "expert:5");
    let sweep: String = (0..100).map(|at| format!("{} {}\n", at % 10, at / 10)).collect();
    let run = desk.feed("--p1 human --p2 expert", &format!("auto\nendput\n{sweep}"));
    assert!(run.err.lines().last().unwrap().contains("plays as expert:"));
}

#[test]
fn a_person_is_not_shown_which_hits_were_the_sunk_crafts() {
    let desk = Desk::new();
    desk.write(
        "b.txt",
        "put Destroyer EAST -1 -2\nput Boat EAST 5 5\nendput\nshoot 0 0\nshoot 0 0\n",
    );
    let console =
        desk.feed("--p1 human --p2 b.txt --touching --view final", "auto\nendput\na1\nb1\n").ok();
    assert!(console.contains("\n•Ω????????\n"), "{console}");
}

#[test]
fn the_gif_of_an_unfinished_match_does_not_tell_a_person_where_a_wreck_lies() {
    let desk = Desk::new();
    let fleets = [
        "put Destroyer EAST -1 -2\nput Cruiser NORTH 0 -1",
        "put Destroyer EAST 0 -2\nput Cruiser NORTH -2 -1",
    ];
    let gifs = fleets.map(|fleet| {
        desk.write("b.txt", format!("{fleet}\nendput\n{}", "shoot 9 9\n".repeat(3)));
        let moves = "put Cruiser EAST A1\nput Destroyer EAST A3\nendput\na1\nc1\nb1\nquit\n";
        let run = desk
            .feed("--p1 human --p2 b.txt --touching --fleet Cruiser,Destroyer --gif a.gif", moves);
        assert!(run.ok().contains("•Ω•"));
        desk.read("a.gif")
    });
    assert!(gifs[0] == gifs[1]);
}

#[test]
fn a_person_may_resign() {
    let result = Desk::new().feed("--p1 human --p2 1 --json", "auto\nendput\nresign\n").json();
    assert_eq!((&result["winner"], &result["reason"]), (&2.into(), &"resigned".into()));
}

#[test]
fn two_people_share_standard_input_and_no_fleet_is_drawn() {
    let run =
        Desk::new().feed("--p1 human --p2 human --json", "auto\nendput\nauto\nendput\na1\nb1\n");
    assert!(!run.err.contains('®'));
    assert_eq!(run.json()["shots"], 2);
}

#[test]
fn conflicts_exit_2() {
    let desk = Desk::new();
    desk.run("--p1 human --p2 1 --reveal").fails(2, "--reveal");
    desk.run("--p1 human --p2 file:-").fails(2, "standard input");
    desk.run("--p1 1 --p2 2 --view tui").fails(2, "--view tui is not possible");
    desk.run("--size 7").fails(2, "--p1");
    desk.run("sim human").fails(2, "`human`");
    desk.run("--p1 human --p2 1 --size 5").fails(1, "does not fit");
}
