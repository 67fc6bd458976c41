//! A bot cannot learn what its opponent hides.

#![cfg(target_os = "linux")]

mod common;

use std::collections::BTreeSet;

use common::{
    Desk, Run,
    bots::{RULES, first_standing, write_bot},
    wait_until,
};

const SEED: &str = "736201958412370651";

/// What a spy tries, by name. Each command succeeds unless the spy is confined.
fn attempts(port: u16) -> Vec<(&'static str, String)> {
    let fixed = [
        ("the log", "cat log"),
        ("the results", "cat run.results"),
        ("another shard", "cat other-shard"),
        ("a file with the seed", "cat job.sh"),
        ("the data folder", "cat data/secret"),
        ("a rival", "cat ben.sh"),
        ("a rival's notes", "cat ben.weights"),
        ("a rival's bytecode", "cat __pycache__/ben.cpython-311.pyc"),
        ("a rival's real program", "cat ev[a].py"),
        ("a deeper shard", "cat shards/a"),
        ("a rival's folder", "cat cleo/notes"),
        ("a rival's script", "cat dan.txt"),
        ("a key", "cat .ssh/key"),
        ("the referee's flags", "grep -a tournament /proc/$PPID/cmdline"),
        ("the referee's variables", "grep -a BATTLESHIP_DATA /proc/$PPID/environ"),
        ("the referee's files", "ls /proc/$PPID/fd"),
        ("an inherited file", "cat <&7"),
        ("a variable", "[ \"$BATTLESHIP_DATA\" ]"),
        ("a signal", "kill -0 $PPID"),
        ("a new file", "echo x > note"),
        ("its own file", "echo >> own.data"),
        ("a file's mode", "chmod 600 own.data"),
        ("all memory", "[ $(ulimit -d) != 1048576 ]"),
    ];
    let network = ("the network", format!("bash -c ': >/dev/tcp/127.0.0.1/{port}'"));
    fixed.map(|(name, command)| (name, command.to_owned())).into_iter().chain([network]).collect()
}

/// Writes a bot that says on standard error which of its `attempts` succeed.
fn write_spy(desk: &Desk, path: &str, attempts: &[(&str, String)]) {
    let attempt = |(name, command): &(&str, String)| {
        format!("({command}) </dev/null >/dev/null 2>&1 && echo \"got {name}\" >&2\n")
    };
    let all: String = attempts.iter().map(attempt).collect();
    write_bot(desk, path, &format!("if [ \"$line\" = place ]; then\n{all}fi"));
}

fn successes(desk: &Desk) -> BTreeSet<String> {
    desk.text("log").lines().filter_map(|line| Some(line.split_once("! got ")?.1.into())).collect()
}

#[test]
fn a_bot_gets_its_own_files_and_nothing_else_of_a_shared_folder() {
    let desk = Desk::new();
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let forbidden = attempts(listener.local_addr().unwrap().port());
    let allowed = [
        ("its data", "cat own.data lib/more.data".to_owned()),
        ("a temporary file", "echo x > $TMPDIR/x && cat $TMPDIR/x".to_owned()),
    ];
    write_spy(&desk, "ana.sh", &[&forbidden[..], &allowed].concat());
    write_bot(&desk, "ben.sh", "");
    desk.write("run.sh", "exec sh eva.py");
    write_bot(&desk, "eva.py", "");
    desk.write("__pycache__/ben.cpython-311.pyc", "x");
    desk.write("shards/a", include_bytes!("fixtures/version-1.results"));
    (0..1100).for_each(|number| desk.write(format!("{number}.data"), "x"));
    write_bot(&desk, "cleo/bot.sh", "");
    desk.write("dan.txt", "put Boat EAST 2 2\nendput\nshoot 0 0\n");
    desk.write("other-shard", include_bytes!("fixtures/version-1.results"));
    desk.write("job.sh", format!("battleship tournament --seed {SEED}"));
    for file in
        ["own.data", "lib/more.data", "data/secret", "ben.weights", "cleo/notes", ".ssh/key"]
    {
        desk.write(file, "x");
    }
    let run = |flags: &str| {
        let field =
            "'exec:sh ana.sh' 'exec:sh ben.sh' 'exec:sh cleo/bot.sh' 'exec:sh run.sh' dan.txt";
        let files = "--log log --results run.results 7<data/secret";
        desk.shell(&format!(
            "rm -f run.results; exec \"$0\" tournament {field} {RULES} --games 2 --seed {SEED} --move-ms 20000 {flags} {files}"
        ))
        .ok();
        successes(&desk)
    };
    let names = |attempts: &[(&str, String)]| {
        attempts.iter().map(|(name, _)| name.to_string()).collect::<BTreeSet<_>>()
    };
    assert_eq!(run(""), names(&allowed));
    assert!(!desk.path("note").exists());
    assert_eq!(&names(&forbidden) - &run("--no-sandbox"), BTreeSet::new(), "these prove nothing");
}

#[test]
fn a_bot_that_is_named_as_a_module_reads_its_whole_package() {
    let desk = Desk::new();
    desk.write("bots/ana/main.py", "");
    write_bot(&desk, "bots/shared/sweep.sh", "");
    // The shell stands in for `python -m bots.ana.main`.
    let bot = "exec:sh -c 'ls . >/dev/null && . bots/shared/*.sh' bots.ana.main";
    let command = format!("tournament \"{bot}\" hunt {RULES} --move-ms 20000 --results r --games");
    desk.run(&format!("{command} 2")).ok();
    write_bot(&desk, "bots/shared/sweep.sh", ": better");
    desk.run(&format!("{command} 4")).fails(1, "whose files have been edited");
}

#[test]
fn every_command_confines_its_bots() {
    let desk = Desk::new();
    desk.write("data/secret", "x");
    let attempts = [("a turn", "true".to_owned()), ("a secret", "cat data/secret".to_owned())];
    write_spy(&desk, "spy.sh", &attempts);
    let spy = format!("'exec:sh spy.sh' {RULES} --move-ms 20000 --log log");
    for command in
        ["--p1 1 --p2", "--p1 human --p2", "sim hunt --games 2 --hider", "check --games 2"]
    {
        desk.feed(&format!("{command} {spy}"), "auto\nendput\n").ok();
        assert_eq!(successes(&desk), ["a turn".to_owned()].into(), "{command}");
        desk.feed(&format!("{command} {spy} --no-sandbox"), "auto\nendput\n").ok();
        assert_eq!(successes(&desk).len(), 2, "{command}");
    }
}

#[test]
fn a_bot_that_fails_on_a_denial_is_pointed_to_the_flag() {
    let desk = Desk::new();
    write_bot(&desk, "saver.sh", "[ \"$line\" = turn ] && { echo x > weights || exit 1; }");
    let play = |flags| desk.run(&format!("--p1 'exec:sh saver.sh' --p2 1 {RULES} --json {flags}"));
    assert!(play("").json()["detail"].as_str().unwrap().contains("--no-sandbox"));
    assert_eq!(play("--no-sandbox").json()["status"], "won");

    desk.write("early.sh", "echo x > weights || exit 1");
    desk.run("tournament 'exec:sh early.sh' hunt").fails(1, "--no-sandbox");

    write_bot(&desk, "saver.sh", "[ \"$line\" = turn ] && echo shoot 9 9");
    assert!(!play("").ok().contains("sandbox"), "the sandbox has no part in an illegal move");
}

/// Runs the program as on a kernel without Landlock.
fn run_without_landlock(desk: &Desk, args: &str) -> Run {
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

    let filter = SeccompFilter::new(
        [(libc::SYS_landlock_create_ruleset, Vec::new())].into(),
        SeccompAction::Allow,
        SeccompAction::Errno(libc::ENOSYS.cast_unsigned()),
        std::env::consts::ARCH.try_into().unwrap(),
    );
    let program: BpfProgram = filter.unwrap().try_into().unwrap();
    // The filter binds one thread, and the processes that it starts.
    std::thread::scope(|scope| {
        let run = || {
            seccompiler::apply_filter(&program).unwrap();
            desk.run(args)
        };
        scope.spawn(run).join().unwrap()
    })
}

#[test]
fn where_bots_cannot_be_confined_they_meet_only_built_in_players() {
    let desk = Desk::new();
    write_bot(&desk, "b.sh", "");
    let run = |command: &str| {
        let args = format!("{} {RULES} --move-ms 20000", command.replace("BOT", "'exec:sh b.sh'"));
        run_without_landlock(&desk, &args)
    };
    for contested in
        ["--p1 BOT --p2 BOT", "--p1 human --p2 BOT", "tournament BOT BOT", "sim BOT --hider BOT"]
    {
        run(contested).fails(1, "add --no-sandbox");
    }
    assert_eq!(run("--p1 BOT --p2 BOT --no-sandbox").err, "");
    for alone in ["--p1 BOT --p2 hunt", "tournament BOT hunt --games 2", "check BOT --games 2"] {
        run(alone).fails(0, "note: bots cannot be confined here");
        run(&format!("{alone} --sandbox")).fails(1, "--sandbox is not possible");
    }
    assert_eq!(run("--p1 1 --p2 2 --sandbox").err, "");
}

#[test]
fn a_drawn_seed_is_told_only_once_the_bots_have_gone() {
    let desk = Desk::new();
    write_bot(&desk, "b.sh", "[ \"$line\" = turn ] && sleep 601");
    let command = format!("tournament 'exec:sh b.sh' hunt {RULES} --move-ms 500000 --threads 1");
    let mut child = desk.spawn(&command);
    wait_until(|| desk.processes().contains(&"sleep 601".to_owned()));
    let bots = desk.processes();
    common::signal(&child, "KILL");
    child.wait().unwrap();
    assert!(!common::finish(child).err.contains("seed"), "{bots:?}");

    write_bot(&desk, "b.sh", "");
    desk.run(&format!("{command} --games 2")).fails(0, "seed");
    desk.run(&format!("{command} --games 2 --seed 7")).fails(0, "could guess");
}

#[test]
fn a_bots_children_run_only_in_its_turn() {
    let desk = Desk::new();
    // Ana starts a child, and tries to start another in a session of its own. Ben never answers.
    let ana = "if [ \"$line\" = place ]; then
            sh -c 'echo > $TMPDIR/started; exec sleep 602' &
            setsid -f sleep 603
            until [ -s $TMPDIR/started ]; do :; done
        fi";
    write_bot(&desk, "ana.sh", ana);
    write_bot(&desk, "ben.sh", "[ \"$line\" = place ] && sleep 601");
    let child = desk
        .spawn(&format!("--p1 'exec:sh ana.sh' --p2 'exec:sh ben.sh' {RULES} --move-ms 500000"));
    wait_until(|| desk.processes().contains(&"sleep 601".to_owned()));
    let is_stopped = |words: &str| {
        desk.process_states().iter().any(|(line, state)| line.ends_with(words) && *state == 'T')
    };
    wait_until(|| is_stopped("sleep 602") && is_stopped("sh ana.sh"));
    assert!(!desk.processes().contains(&"sleep 603".to_owned()));
    common::signal(&child, "TERM");
    common::finish(child);
}

#[test]
fn a_bot_that_is_stopped_as_it_starts_always_goes_on() {
    let desk = Desk::new();
    write_bot(&desk, "b.sh", "");
    let args = "'exec:sh b.sh' hunt --games 600 --series 2 --move-ms 20000";
    assert_eq!(first_standing(&desk, args)["forfeits"], 0);
}

#[test]
fn a_bots_temporary_folder_goes_with_it() {
    let desk = Desk::new();
    write_bot(&desk, "b.sh", "echo x > $TMPDIR/x");
    desk.write("tmp/kept", "");
    desk.shell("mkdir tmp/.battleship-bot-killed; touch -d yesterday tmp/.b*").ok();
    let command = format!("tournament 'exec:sh b.sh' hunt {RULES} --move-ms 20000");
    desk.shell(&format!("TMPDIR=tmp \"$0\" {command} --games 20")).ok();
    assert_eq!(desk.path("tmp").read_dir().unwrap().count(), 1);

    let mut endless = desk.command(&format!("{command} --games 1000000"));
    let child = endless.env("TMPDIR", desk.path("tmp")).spawn().unwrap();
    wait_until(|| desk.path("tmp").read_dir().unwrap().count() > 1);
    common::signal(&child, "TERM");
    common::finish(child);
    assert_eq!(desk.path("tmp").read_dir().unwrap().count(), 1);
}
