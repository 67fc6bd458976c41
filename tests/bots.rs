//! Bots, good and bad. The mocks are shell scripts.

#![cfg(target_os = "linux")]

mod common;

use common::{Desk, bots::RULES, wait_until};
use serde_json::{Value, json};

/// Hides a Boat at (4, 4) and sweeps a 5×5 board. A mock redefines `on_turn` or another hook.
const SWEEPER: &str = r#"
on_place() { echo "put Boat NORTH 2 2"; echo endput; }
sweep() { echo "shoot $((n % 5)) $((n / 5))"; n=$((n + 1)); }
on_turn() { sweep; }
on_end() { :; }
on_quit() { exit; }
MOCK
while read -r word rest; do
  case $word in
    game) n=0 ;; place) on_place ;; turn) on_turn ;; end) on_end ;; quit) on_quit ;;
  esac
done
"#;

/// A desk with the mock as `bot.sh`, and an opponent `idle.txt` who never hits.
fn desk(mock: &str) -> Desk {
    let desk = Desk::new();
    desk.write("bot.sh", SWEEPER.replace("MOCK", mock));
    desk.write("idle.txt", format!("put Boat NORTH 2 -2\nendput\n{}", "shoot 0 0\n".repeat(600)));
    desk
}

#[track_caller]
fn assert_all_gone(desk: &Desk) {
    assert_eq!(desk.processes(), [""; 0]);
}

/// Waits until the mock runs `sleep 601`.
fn wait_for_the_long_sleep(desk: &Desk) {
    wait_until(|| desk.processes().contains(&"sleep 601".to_owned()));
}

/// Plays the mock, and checks that it leaves no process and that its record replays.
fn play(mock: &str, flags: &str) -> Value {
    let desk = desk(mock);
    let summary = desk
        .run(&format!("--p1 'exec:sh bot.sh' --p2 idle.txt {RULES} --json --record r {flags}"))
        .json();
    assert_all_gone(&desk);
    assert_eq!(desk.run("replay r --json").json(), summary);
    summary
}

#[track_caller]
fn plays(mock: &str, flags: &str) {
    let summary = play(mock, flags);
    assert_eq!((&summary["status"], &summary["shots"]), (&json!("won"), &json!(9)), "{summary}");
}

#[track_caller]
fn forfeits(mock: &str, flags: &str, reason: &str, words: &str) {
    let summary = play(mock, flags);
    assert_eq!((&summary["winner"], &summary["reason"]), (&json!(2), &json!(reason)), "{summary}");
    assert!(summary["detail"].as_str().unwrap().contains(words), "{summary}");
}

#[test]
fn a_slow_start_is_allowed() {
    plays(
        "on_place() { sleep 0.3; printf 'put Boat NORTH 2 2\\nendput\\n'; for x in 0 1 2 3 4; do echo shoot $x 0; done; }; on_turn() { :; }",
        "--move-ms 100",
    );
}

#[test]
fn untidy_bots_play() {
    plays("on_turn() { head -c 1000000 /dev/zero >&2; sweep; }", "--move-ms 20000");
    plays(
        r#"on_turn() { printf '\r\n# thinking\r\n%s\r\n' "$(sweep)"; n=$((n + 1)); }"#,
        "--move-ms 20000",
    );
    plays("on_quit() { trap '' TERM; sleep 600; }", "--move-ms 20000");
    plays("sleep 600 & :", "--move-ms 20000");
    plays("sleep 600 & :", "--move-ms 20000 --no-sandbox");
}

#[test]
fn a_child_that_leaves_the_group_is_ended_too() {
    plays("setsid sleep 600 & :", "--move-ms 20000 --no-sandbox");
}

#[test]
fn a_bot_need_not_read_its_input() {
    let desk = desk("");
    // The referee's messages are many times what a pipe holds.
    let stall = "shoot 1 1 1\n".repeat(20_000);
    desk.write("deaf.txt", format!("put Boat NORTH 2 2 0\nendput\n{stall}shoot 4 4 0\n"));
    desk.write("stall.txt", desk.read("deaf.txt"));
    let run = desk.run(
        "--p1 'exec:sh -c \"cat deaf.txt; sleep 600\"' --p2 stall.txt --size 20 --fleet Boat --json",
    );
    assert_eq!(run.json()["shots"], 40_001);
}

#[test]
fn silence_and_floods_are_time_outs() {
    forfeits(
        "on_turn() { echo 'deep thought' >&2; sleep 600; }",
        "--move-ms 500",
        "timeout",
        "`turn` within 500 ms; its last lines on standard error: `deep thought`",
    );
    forfeits("on_turn() { yes ''; }", "--move-ms 200", "timeout", "`turn`");
    forfeits("on_turn() { yes '# hmm'; }", "--move-ms 200 --log log", "timeout", "`turn`");
    forfeits("on_turn() { yes >&2; }", "--move-ms 200 --log log", "timeout", "`turn`");
}

#[test]
fn bad_answers_are_named() {
    for (mock, reason, words) in [
        (r"on_turn() { printf 'boom\033[2J\n' >&2; exit 3; }", "crashed", "`boom\\u{1b}[2J`"),
        ("on_turn() { yes; }", "malformed", "unknown command `y`"),
        ("on_turn() { yes | tr -d '\\n'; }", "malformed", "over 4 KiB"),
        (r"on_turn() { printf 'shoot \377\376 1\n'; }", "malformed", "not a whole number"),
        (
            "on_place() { echo put Cruiser NORTH 0 0; }",
            "illegal_move",
            "no Cruiser left to place, in `put Cruiser NORTH 0 0`",
        ),
        ("on_place() { echo endput; }", "illegal_move", "no craft"),
        ("on_turn() { echo shoot 5 0; }", "illegal_move", "outside the 5×5 board, in `shoot 5 0`"),
        (
            "on_turn() { echo shoot 1 1; }",
            "too_many_shots",
            "500 shots, the last being `shoot 1 1`",
        ),
        ("on_turn() { echo exit; }", "resigned", "`exit`"),
    ] {
        forfeits(mock, "--move-ms 20000", reason, words);
    }
}

#[test]
fn a_forfeit_gets_a_showing_even_before_the_fleets() {
    let desk = desk("on_place() { echo exit; }");
    let run = desk.run(&format!("--p1 1 --p2 'exec:sh bot.sh' {RULES} --record r --gif a.gif"));
    assert!(run.out.ends_with("0\nPlayer 2 (PlayerBot) forfeits: resigned: it gave up, in `exit`\nPlayer 1 (PlayerRandom) wins\n"));
    assert_eq!(run, desk.run("replay r --gif b.gif"));
    assert!(desk.read("a.gif") == desk.read("b.gif"));
}

#[test]
fn a_wrong_command_is_a_set_up_error() {
    let desk = desk("");
    desk.run("--p1 exec:no-such-bot --p2 1").fails(1, "cannot start the bot `no-such-bot`");
    desk.run("--p1 \"exec:sh 'bot.sh\" --p2 1").fails(1, "quote");
    let run = desk.run("tournament 'exec:sh bto.sh' hunt");
    run.fails(1, "ended without writing a line; it left with exit status");
    run.fails(1, "; its last lines on standard error: `sh: ");
    assert_eq!(run.out, "");
}

#[test]
fn the_exchange_is_as_documented() {
    let desk = desk("");
    std::fs::create_dir(desk.path("my bots")).unwrap();
    desk.write("my bots/a bot.sh", desk.read("bot.sh"));
    desk.write("b.txt", "put Boat NORTH -1 -2\nendput\nshoot 3 3\n");
    desk.run(&format!("--p1 \"exec:sh 'my bots/a bot.sh'\" --p2 b.txt {RULES} --log log")).ok();
    let log = desk.text("log");
    let lines: Vec<_> = log
        .lines()
        .map(|line| line.split_once("] ").unwrap().1.split(" seed=").next().unwrap())
        .collect();
    insta::assert_snapshot!(lines.join("\n"));
}

#[test]
fn a_record_never_runs_a_command_but_a_named_bot_may_go_on() {
    let desk = desk("echo $$ >> pids; on_turn() { echo shoot 4 0; }");
    desk.write("b.txt", "put Boat NORTH 2 -2\nendput\n");
    desk.run(&format!("--p1 b.txt --p2 'exec:sh bot.sh' {RULES} --record r --no-sandbox")).ok();
    desk.run("resume r --p1 idle.txt --no-sandbox").fails(1, "--p2");
    assert_eq!(desk.text("pids").lines().count(), 1);
    assert_eq!(desk.run("resume r --p1 idle.txt --p2 'exec:sh bot.sh' --json").json()["winner"], 2);
}

#[test]
fn one_process_serves_many_games_unless_it_leaves_or_babbles() {
    for (mock, processes) in [
        ("", 1),
        ("on_end() { sleep 0.05; exit; }", 6),
        ("on_end() { sleep 0.05; echo gg; }", 6),
        (
            "on_turn() { n=0; while [ $n -lt 26 ]; do sweep; done >$TMPDIR/out; cat $TMPDIR/out; }",
            6,
        ),
    ] {
        let desk = desk(mock);
        let summary = desk
            .run(&format!(
                "sim 'exec:sh bot.sh' {RULES} --games 6 --series 6 --move-ms 20000 --json --log log"
            ))
            .json();
        assert_eq!(
            (&summary["results"][0]["forfeits"], desk.text("log").matches("# started").count()),
            (&json!(0), processes),
            "{mock}"
        );
        assert_all_gone(&desk);
    }
}

#[test]
fn forfeits_are_counted_apart() {
    let desk = desk("on_turn() { echo shoot 9 9; }");
    let result =
        &desk.run(&format!("sim 'exec:sh bot.sh' {RULES} --games 3 --json")).json()["results"][0];
    assert_eq!((&result["forfeits"], &result["histogram"]), (&json!(3), &json!({})));
    let last = &desk
        .run(&format!("tournament 'exec:sh bot.sh' idle.txt {RULES} --games 4 --json"))
        .json()["standings"][1];
    assert_eq!(
        (&last["losses"], &last["forfeit_reasons"]),
        (&json!(4), &json!({"illegal_move": 4}))
    );
}

#[test]
fn no_bot_outlives_a_signal_or_an_error() {
    let hang = "sleep 600 & on_turn() { sleep 601; }";
    for (command, signal, code) in [
        ("--p2 1 --p1", "INT", 130),
        ("--p2 1 --p1", "TERM", 143),
        ("--no-sandbox --p2 1 --p1", "TERM", 143),
        ("tournament --json hunt", "INT", 130),
    ] {
        let desk = desk(hang);
        let child = desk.spawn(&format!("{command} 'exec:sh bot.sh' {RULES} --move-ms 500000"));
        wait_for_the_long_sleep(&desk);
        common::signal(&child, signal);
        let run = common::finish(child);
        assert_eq!(
            (run.code, run.out.contains("\"interrupted\":true")),
            (Some(code), command.contains("json"))
        );
        assert_all_gone(&desk);
    }
    let desk = desk(hang);
    desk.run(&format!("--p1 'exec:sh bot.sh' --p2 moves.txt {RULES}")).fails(1, "moves.txt:4");
    assert_all_gone(&desk);
}

#[test]
fn a_crash_is_told_at_once_and_with_its_status_though_a_child_holds_the_pipe() {
    // A wait for the clock would never end.
    let flags = "--move-ms 4000000000";
    let child = "sleep 99999 & :";
    forfeits(&format!("on_turn() {{ {child}; exit 3; }}"), flags, "crashed", "exit status 3");
    forfeits(&format!("on_turn() {{ {child}; kill -9 $$; }}"), flags, "crashed", "signal 9");
    forfeits("on_turn() { exit 4; }", flags, "crashed", "exit status 4");
}

#[test]
fn a_launcher_may_leave_the_bot_to_play() {
    let desk = desk("on_turn() { sleep 0.06; sweep; }");
    desk.write("launch.sh", "exec 3<&0; sh bot.sh <&3 &");
    let args = format!("--p1 'exec:sh launch.sh' --p2 idle.txt {RULES} --move-ms 20000 --json");
    assert_eq!(desk.run(&args).json()["status"], "won");
}

#[test]
fn a_forfeit_is_noted_where_no_view_shows_it() {
    let desk = desk("on_turn() { echo exit; }");
    let run =
        |view| desk.run(&format!("--p1 'exec:sh bot.sh' --p2 idle.txt {RULES} --view {view}"));
    assert!(run("none").err.starts_with("note: Player 1 (PlayerBot) forfeits: resigned"));
    assert_eq!(run("final").err, "");
}

#[test]
fn orphans_are_reaped_as_games_go_by() {
    let count = "ps -o stat= --ppid $PPID | grep -c Z > zombies";
    let desk =
        desk(&format!("on_end() {{ (true &); (setsid true &); }}; on_quit() {{ {count}; exit; }}"));
    desk.run(&format!(
        "sim 'exec:sh bot.sh' {RULES} --games 40 --series 40 --move-ms 20000 --no-sandbox"
    ))
    .ok();
    // Those of the last games may have ended too late.
    assert!(desk.text("zombies").trim().parse::<u32>().unwrap() < 20);
}

#[test]
fn a_signal_that_was_ignored_at_the_start_stays_so() {
    let mut desk = desk("on_turn() { sleep 601; }");
    let program = std::mem::replace(&mut desk.program, "nohup".into());
    let args = format!("--p2 1 --p1 'exec:sh bot.sh' {RULES} --move-ms 500000");
    let child = desk.spawn(&format!("'{}' {args}", program.display()));
    wait_for_the_long_sleep(&desk);
    common::signal(&child, "HUP");
    common::signal(&child, "TERM");
    assert_eq!(common::finish(child).code, Some(143));
}

#[test]
fn ctrl_c_in_sim_leaves_every_player_games_and_no_progress_line() {
    let desk = desk("on_end() { sleep 0.1; }");
    let args =
        format!("sim 'exec:sh bot.sh' hunt {RULES} --games 100000 --series 100000 --move-ms 20000");
    let mut window = common::window::Window::open(&desk, &args);
    window.resize(80, 60).shows("Playing [").press("\x03").shows("results so far");
    let screen = window.text();
    assert!(screen.contains("hunt: cleared"), "{screen}");
    assert!(!screen.contains("cleared 0") && !screen.contains("Playing"), "{screen}");
}
