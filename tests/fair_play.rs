//! Bots' clocks, and their check-up.

#![cfg(unix)]

mod common;

use common::{
    Desk,
    bots::{RULES, first_standing, write_bot},
};

#[test]
fn check_says_what_is_wrong_with_a_bot_and_how_to_mend_it() {
    let desk = Desk::new();
    let check = |extra: &str| {
        write_bot(&desk, "b.sh", extra);
        desk.run(&format!("check 'exec:sh b.sh' {RULES} --move-ms 20000 --games 2"))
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
fn a_game_has_a_clock() {
    let desk = Desk::new();
    write_bot(&desk, "slow.sh", "[ \"$line\" = turn ] && sleep 0.06");
    desk.write("far.txt", format!("put Boat EAST 2 2\nendput\n{}", "shoot 0 0\n".repeat(30)));
    let slow = first_standing(&desk, "'exec:sh slow.sh' far.txt --games 2 --game-ms 200");
    assert_eq!(slow["forfeit_reasons"]["timeout"], 2);
    assert!(
        slow["forfeit_details"][0]["detail"].as_str().unwrap().contains("its time for the game")
    );
    assert!(slow["ms_per_move"].as_f64().unwrap() >= 50.0);
}

#[test]
fn check_plays_enough_games_to_meet_a_rare_fault() {
    let desk = Desk::new();
    let misplace = "case $line in
        game*) seed=${line#*seed=}; seed=${seed%% *};;
        place) [ $((seed % 6)) = 0 ] && echo put Boat EAST 4 4;;
    esac";
    write_bot(&desk, "b.sh", misplace);
    let run = desk.run(&format!("check 'exec:sh b.sh' {RULES} --move-ms 20000"));
    assert!(run.code == Some(1) && run.out.contains("5×5 box"), "{run:?}");

    write_bot(&desk, "b.sh", "");
    desk.run(&format!("check 'exec:sh b.sh' {RULES} --move-ms 20000 --games 7 --log log")).ok();
    assert_eq!(desk.text("log").matches("> game ").count(), 7);
}

#[test]
fn a_low_limit_on_open_files_stops_no_tournament() {
    let desk = Desk::new();
    write_bot(&desk, "b.sh", "");
    let bots = "'exec:sh b.sh' ".repeat(12);
    let tournament = format!("exec \"$0\" tournament {bots} {RULES} --games 2 --move-ms 20000");
    // The soft limit can be raised. Under a hard one, fewer threads play.
    desk.shell(&format!("ulimit -S -n 256; {tournament} --threads 48")).ok();
    desk.shell(&format!("ulimit -n 100; {tournament} --threads 48")).ok();
}
