//! Series: what learners are told, hiders, and the error bars.

mod common;

use std::sync::{Arc, Mutex};

use battleship::{arena::*, *};
use common::Desk;

type Diary = Arc<Mutex<Vec<Vec<News>>>>;

/// Plays as `hunt` does, and leaves all that it heard in a diary.
struct Listener {
    inner: Box<dyn Player>,
    heard: Vec<News>,
    diary: Diary,
}

impl Player for Listener {
    fn name(&self) -> &str {
        "Listener"
    }

    fn new_game(&mut self, seed: i64) -> Result<(), PlayerError> {
        self.inner.new_game(seed)
    }

    fn put_crafts(&mut self, layout: &mut Layout) -> Result<Reply<()>, PlayerError> {
        self.inner.put_crafts(layout)
    }

    fn next_shot(&mut self, view: &View) -> Result<Reply<Coord>, PlayerError> {
        self.inner.next_shot(view)
    }

    fn hear(&mut self, news: News) {
        self.heard.push(news);
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.diary.lock().unwrap().push(std::mem::take(&mut self.heard));
    }
}

fn listener() -> (Entrant, Diary) {
    let diary = Diary::default();
    let shared = Arc::clone(&diary);
    let make = move || Listener {
        inner: "hunt".parse::<PlayerSpec>().unwrap().create("").unwrap(),
        heard: Vec::new(),
        diary: Arc::clone(&shared),
    };
    (Entrant::new("listener", make), diary)
}

fn entrant(spec: &str) -> Entrant {
    Entrant::from_spec(&spec.parse().unwrap()).unwrap()
}

/// Each series in a letter for each piece of news but the shots, and a digit for each game's number.
fn outlines(diary: &Diary) -> Vec<String> {
    let letter = |news: &News| match news {
        News::Meeting { number, .. } => number.to_string(),
        News::Revealed(_) => "r".to_owned(),
        News::Won | News::Lost => ".".to_owned(),
        _ => String::new(),
    };
    diary.lock().unwrap().iter().map(|heard| heard.iter().map(letter).collect()).collect()
}

#[test]
fn a_tournament_keeps_a_pair_together_for_a_series() {
    let (listener, diary) = listener();
    let tournament = Tournament::new(Rules::classic()).unwrap().with_games(6).with_series(3);
    let entrants = [entrant("hunt"), listener, entrant("density")];
    tournament.run(&Arena::new(1).with_threads(1), &entrants).unwrap();
    let (long, short) = ("1rrrrr.2rrrrr.3rrrrr.4rrrrr.", "1rrrrr.2rrrrr.");
    assert_eq!(outlines(&diary), [long, long, short, short]);

    let opponent = |news: &News| match *news {
        News::Meeting { opponent, .. } => Some(opponent),
        _ => None,
    };
    let mut opponents: Vec<_> =
        diary.lock().unwrap().iter().flatten().filter_map(opponent).collect();
    opponents.dedup();
    assert_eq!(opponents.len(), 4);
}

#[test]
fn a_hider_hears_the_shots_and_its_fleet_is_revealed() {
    let ((hider, hidden), (shooter, shot)) = (listener(), listener());
    let sim = Sim::new(Rules::classic()).unwrap().with_games(2).with_series(2).with_hider(hider);
    sim.run(&Arena::new(1), &[shooter]).unwrap();
    assert_eq!(outlines(&hidden), ["1.2."]);
    assert_eq!(outlines(&shot), ["1rrrrr.2rrrrr."]);

    let (mut hits, mut cells) = (Vec::new(), Vec::new());
    for news in hidden.lock().unwrap()[0].iter().chain(&shot.lock().unwrap()[0]) {
        match news {
            News::Incoming(shot) if shot.result() != ShotResult::Water => {
                hits.push(shot.coord().label());
            }
            News::Revealed(craft) => cells.extend(craft.cells().map(Coord::label)),
            _ => {}
        }
    }
    hits.sort();
    cells.sort();
    assert_eq!((hits.len(), hits), (34, cells));
}

#[test]
fn series_change_nothing_for_players_without_memory() {
    let desk = Desk::new();
    let run = |command: &str, flags: &str| {
        let mut summary = desk.run(&format!("{command} --games 60 --seed 3 --json {flags}")).json();
        let results = summary["results"].as_array_mut().into_iter().flatten();
        results.for_each(|result| result["seconds"] = 0.into());
        summary
    };
    for command in ["sim hunt density", "sim hunt --hider expert", "tournament hunt density hunt"] {
        assert_eq!(run(command, "--threads 1"), run(command, "--series 4 --threads 3"));
    }
}

#[test]
fn the_difference_is_paired() {
    let desk = Desk::new();
    let sweep: String = (0..100).map(|at| format!("shoot {} {}\n", at % 10, at / 10)).collect();
    desk.write("sweep.txt", format!("endput\n{sweep}"));
    desk.write("late.txt", format!("endput\nshoot 0 0\n{sweep}"));
    let results = &desk.run("sim sweep.txt late.txt --games 150 --json").json()["results"];
    assert!(results[0].get("difference").is_none() && results[1]["stderr"].as_f64() > Some(0.1));
    assert_eq!(results[1]["difference"], serde_json::json!({"mean": 1.0, "stderr": 0.0}));
    assert!(desk.run("sim sweep.txt late.txt").ok().contains("+1.00 ± 0.00 against the first"));
}

#[cfg(unix)]
#[test]
fn a_bot_is_started_for_each_series_and_series_that_repeat_count_once() {
    let desk = Desk::new();
    // It wastes a shot for each earlier game, so its games differ and its series do not.
    let bot = r#"while read -r word rest; do case $word in
        game) n=${rest#*number=}; n=${n%% *} ;; turn) n=$((n - 1)); echo shoot $((n > 0)) 0 ;;
    esac; done"#;
    desk.write("bot.sh", bot);
    desk.write("corner.txt", "put Boat NORTH -2 -2\nendput\n");
    let sim = "sim 'exec:sh bot.sh' --hider corner.txt --fleet Boat --series 3 --move-ms 20000";
    let result =
        |flags: &str| desk.run(&format!("{sim} --json {flags}")).json()["results"][0].take();
    let (many, two) = (result("--games 30 --log log"), result("--games 6"));
    assert_eq!(desk.text("log").matches("# started").count(), 10);
    assert_eq!(desk.text("log").matches("> reveal Boat NORTH -2 -2").count(), 30);
    assert_eq!(many["mean"], 2.0);
    let errors = [&many, &two].map(|result| result["stderr"].as_f64().unwrap());
    assert!(errors[0] > 0.4 && (errors[0] / errors[1] - 1.0).abs() < 0.1, "{errors:?}");
}

#[test]
fn games_that_never_vary_claim_no_error() {
    let desk = Desk::new();
    desk.write("corner.txt", "put Boat NORTH -2 -2\nendput\nshoot 0 0\n");
    let text = desk.run("sim corner.txt --hider corner.txt --fleet Boat").ok();
    assert!(text.contains("1.00") && !text.contains('±'), "{text}");
}

#[test]
fn bad_series_and_hiders_are_refused() {
    let desk = Desk::new();
    desk.run("sim hunt --series 0").fails(2, "--series");
    desk.run("sim hunt --hider human").fails(2, "`human`");
    desk.run("sim hunt --hider moves.txt --rules classic").fails(1, "moves.txt:8");
    #[cfg(unix)]
    desk.run("sim hunt --hider 'exec:echo exit'").fails(1, "the hider placed no fleet: resigned");
}

#[test]
fn admiral_learns_within_a_series_on_any_number_of_threads() {
    let desk = Desk::new();
    let command = "tournament admiral density --rules classic --games 300 --seed 1 --json";
    let pair = |flags: &str| desk.run(&format!("{command} {flags}")).json()["pairs"][0].clone();
    let long = pair("--series 100 --threads 1");
    assert_eq!(long, pair("--series 100 --threads 3"));
    assert!(long["wins_a"].as_u64() > Some(220), "{long}");
    assert!(pair("--series 2")["wins_a"].as_u64() < Some(200));
}

#[test]
fn a_lesson_is_as_good_as_the_match_itself() {
    let player = |spec: &str| spec.parse::<PlayerSpec>().unwrap().create("").unwrap();
    let desk = Desk::new();
    desk.run(
        "tournament admiral hunt --rules classic --games 4 --series 4 --seed 1 --records kept",
    )
    .ok();
    let battle = |number| {
        let record: Record = desk.text(&format!("kept/game-{number}.record")).parse().unwrap();
        record.battle().clone()
    };
    let third = battle(3);
    let [mut admiral, hunt] =
        [Side::One, Side::Two].map(|side| player(third.contestant(side).spec()));
    teach(&mut *admiral, &battle(1), Side::One).unwrap();
    teach(&mut *admiral, &battle(2), Side::Two).unwrap();
    let mut game = Game::new(*third.rules(), admiral, hunt);
    while game.play_next().unwrap() {}
    assert_eq!(game.battle().shots(), third.shots());
}
