//! Bots' clocks, their check-up, and their sandbox.

#![cfg(unix)]

mod common;

use common::Desk;
use serde_json::Value;

const RULES: &str = "--size 5 --fleet Boat";

/// Writes a bot that sweeps the board, and runs `extra` on each line that it reads.
fn bot(desk: &Desk, path: &str, extra: &str) {
    std::fs::create_dir_all(desk.path(path).parent().unwrap()).unwrap();
    let script = format!(
        "while read line; do {extra}
            case $line in
                game*) n=0;;
                place) echo put Boat EAST 2 2; echo endput;;
                turn) echo shoot $((n % 5)) $((n / 5)); n=$((n + 1));;
            esac
        done"
    );
    desk.write(path, script);
}

fn standing(desk: &Desk, args: &str) -> Value {
    let summary = desk.run(&format!("tournament {args} {RULES} --threads 1 --json")).json();
    summary["standings"].as_array().unwrap().iter().find(|row| row["entrant"] == 1).unwrap().clone()
}

#[test]
fn check_says_what_is_wrong_with_a_bot_and_how_to_mend_it() {
    let desk = Desk::new();
    let check = |extra: &str| {
        bot(&desk, "b.sh", extra);
        desk.run(&format!("check 'exec:sh b.sh' {RULES} --move-ms 20000"))
    };
    let sound = check("").ok();
    assert!(
        sound.contains("game 2: shooting: ok")
            && sound.contains("quit: ok")
            && !sound.contains("warning"),
        "{sound}"
    );
    assert!(check("[ \"$line\" = quit ] && sleep 30").ok().contains("after `quit`"));
    assert!(check("case $line in end*) exit;; esac").ok().contains("started afresh"));
    for (extra, words) in [
        ("[ \"$line\" = place ] && echo put Boat EAST 4 4", "5×5 box"),
        ("[ \"$line\" = turn ] && echo thinking", "standard error"),
        (
            "case $line in *number=2*) games=2;; turn) [ \"$games\" ] && n=77;; esac",
            "game 2: shooting: FAILED",
        ),
    ] {
        let run = check(extra);
        assert!(run.code == Some(1) && run.out.contains(words), "{run:?}");
    }
    desk.run("check exec:no-such-bot").fails(1, "cannot start");
}

#[test]
fn a_game_has_a_clock_and_a_learner_has_time_after_it() {
    let desk = Desk::new();
    bot(&desk, "slow.sh", "[ \"$line\" = turn ] && sleep 0.3");
    desk.write("far.txt", format!("put Boat EAST 2 2\nendput\n{}", "shoot 0 0\n".repeat(30)));
    let slow = standing(&desk, "'exec:sh slow.sh' far.txt --games 2 --game-ms 1000");
    assert_eq!(slow["forfeit_reasons"]["timeout"], 2);
    assert!(
        slow["forfeit_details"][0]["detail"].as_str().unwrap().contains("its time for the game")
    );
    assert!(slow["ms_per_move"].as_f64().unwrap() >= 300.0);

    bot(&desk, "learner.sh", "case $line in 'end win' | 'end loss') sleep 1.5;; esac");
    assert_eq!(standing(&desk, "'exec:sh learner.sh' far.txt --games 2")["forfeits"], 0);
}

#[test]
fn a_bot_that_never_flushes_gets_its_start_up_time_once() {
    let desk = Desk::new();
    standing(&desk, "'exec:sleep 600' hunt --games 2 --move-ms 50 --records kept");
    let ends = [1, 2].map(|game| desk.text(&format!("kept/game-{game}.record")));
    assert!(
        ends[0].contains("within 10050 ms; does it flush") && ends[1].contains("within 50 ms"),
        "{ends:?}"
    );
}

#[test]
fn many_bots_need_few_files() {
    let desk = Desk::new();
    bot(&desk, "b.sh", "");
    let script = format!(
        "ulimit -n 100; exec \"$0\" tournament {} {RULES} --games 2 --threads 4 --move-ms 20000",
        "'exec:sh b.sh' ".repeat(12)
    );
    let run = std::process::Command::new("sh")
        .args(["-c", &script])
        .arg(&desk.program)
        .current_dir(desk.path("."))
        .output()
        .unwrap();
    assert!(run.status.success(), "{run:?}");
}

fn entrants(desk: &Desk, dirs: [&str; 2]) {
    let table =
        |dir| format!("[[entrant]]\nname = '{dir}'\nspec = 'exec:sh b.sh'\ndir = '{dir}'\n");
    desk.write("e.toml", dirs.map(table).concat());
}

#[test]
fn without_bubblewrap_the_sandbox_is_an_error() {
    let desk = Desk::new();
    let run = common::finish(
        desk.command("tournament hunt density --sandbox")
            .env("PATH", desk.path("."))
            .spawn()
            .unwrap(),
    );
    run.fails(1, "bubblewrap is not installed");
}

#[test]
#[ignore = "needs bubblewrap, which CI installs"]
fn a_sandboxed_bot_sees_its_own_folder_alone() {
    let desk = Desk::new();
    let spy = format!(
        "if [ \"$line\" = place ]; then
            cat {0}/log >/dev/null 2>&1 && echo saw the log >&2
            cat {0}/ben/b.sh >/dev/null 2>&1 && echo saw its rival >&2
            grep -qs tourna[m]ent /proc/[0-9]*/cmdline && echo saw the referee >&2
            touch note 2>/dev/null && echo saw its own writing >&2
            [ \"$BATTLESHIP_DATA\" ] && echo saw the environment >&2
            [ $(ulimit -d) = 1048576 ] || echo saw no limit >&2
            [ $(readlink /proc/self/ns/net) = '{1}' ] && echo saw the network >&2
        fi",
        desk.path(".").display(),
        std::fs::read_link("/proc/self/ns/net").unwrap().display(),
    );
    bot(&desk, "ana/b.sh", &spy);
    bot(&desk, "ben/b.sh", "");
    entrants(&desk, ["ana", "ben"]);
    let sights = |flags| {
        assert_eq!(
            standing(
                &desk,
                &format!("--entrants e.toml --games 2 --log log --move-ms 20000 {flags}")
            )["forfeits"],
            0
        );
        desk.text("log").matches("! saw").count()
    };
    assert_eq!([sights(""), sights("--sandbox")], [14, 0]);

    assert!(desk.run("tournament hunt density --sandbox --seed 7").err.contains("could guess"));
    desk.run("tournament --entrants e.toml --sandbox --results ana/r")
        .fails(1, "could read the output");
    desk.run("tournament 'exec:sh ana/b.sh' hunt --sandbox").fails(1, "needs a `dir`");
    entrants(&desk, [".", "ben"]);
    desk.run("tournament --entrants e.toml --sandbox").fails(1, "could read its rival");
}

#[test]
#[ignore = "needs bubblewrap, which CI installs"]
fn a_sandboxed_bots_children_run_only_in_its_turn() {
    let desk = Desk::new();
    // Ana's children tick for as long as they run, while Ben takes two seconds over his fleet.
    let children = "if [ \"$line\" = place ]; then
            for start in '' setsid; do $start sh -c 'while sleep 0.05; do echo >>/tmp/ticks; done' 2>/dev/null & done
        elif [ \"$line\" = turn ] && [ $n = 0 ]; then echo ticks $(cat /tmp/ticks 2>/dev/null | wc -l) >&2; fi";
    bot(&desk, "ana/b.sh", children);
    bot(&desk, "ben/b.sh", "[ \"$line\" = place ] && sleep 2");
    entrants(&desk, ["ana", "ben"]);
    standing(&desk, "--entrants e.toml --games 2 --log log --move-ms 20000 --sandbox");
    let log = desk.text("log");
    let ticks: u32 = log.split("! ticks ").nth(1).unwrap().lines().next().unwrap().parse().unwrap();
    assert!(ticks < 15, "{ticks} ticks, where 40 fit in Ben's turn");
}

#[test]
#[ignore = "needs bubblewrap, which CI installs"]
fn a_sandboxed_bot_that_is_stopped_as_it_starts_always_goes_on() {
    let desk = Desk::new();
    bot(&desk, "ana/b.sh", "");
    desk.write(
        "e.toml",
        "[[entrant]]\nspec = 'exec:sh b.sh'\ndir = 'ana'\n[[entrant]]\nspec = 'hunt'\n",
    );
    let summary = desk.run(&format!("tournament --entrants e.toml {RULES} --games 600 --series 2 --threads 8 --move-ms 20000 --sandbox --json")).json();
    assert!(
        summary["standings"].as_array().unwrap().iter().all(|row| row["forfeits"] == 0),
        "{summary}"
    );
}
