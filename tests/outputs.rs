//! No output destroys something else.

mod common;

use common::Desk;

/// Each command ends in a flag for an output, which has this usual extension.
const WRITERS: [(&str, &str); 10] = [
    ("--p1 1 --p2 2 --view none --gif", "gif"),
    ("--p1 1 --p2 2 --view none --record", "record"),
    ("--p1 1 --p2 2 --view none --log", "log"),
    ("replay old.record --view none --gif", "gif"),
    ("replay old.record --view none --record", "record"),
    ("check moves.txt --csv", "csv"),
    ("tournament 1 2 --games 2 --csv", "csv"),
    ("tournament 1 2 --games 2 --html", "html"),
    ("standings old.results --csv", "csv"),
    ("standings old.results --html", "html"),
];

/// A desk with a file of each kind, named `old` with its extension.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.run("--p1 3 --p2 4 --view none --gif old.gif --gif-style plain --record old.record").ok();
    desk.run("tournament 3 4 --games 2 --csv old.csv --html old.html --results old.results").ok();
    desk.write("old.log", "[7] # started sh bot.sh\n");
    desk.write("old.txt", desk.read("moves.txt"));
    desk
}

#[test]
fn an_output_replaces_only_an_empty_file_or_one_of_its_own_kind() {
    let desk = desk();
    for (command, own) in WRITERS {
        let command = command.replace("--gif", "--gif-style plain --gif");
        for kind in ["gif", "record", "log", "csv", "html", "results", "txt"] {
            let before = desk.read(&format!("old.{kind}"));
            for name in [format!("there.{kind}"), "there".to_owned()] {
                desk.write(&name, &before);
                let run = desk.run(&format!("{command} {name}"));
                if kind == own {
                    run.ok();
                } else {
                    run.fails(1, "choose another name");
                    assert!(run.out.is_empty() && desk.read(&name) == before, "{command} {name}");
                }
            }
        }
        desk.write("empty.txt", "");
        desk.run(&format!("{command} empty.txt")).ok();
    }
}

#[test]
fn a_forgotten_file_name_costs_no_student_a_script() {
    let desk = desk();
    desk.run("check --csv ana-2d.txt ben-2d.txt").fails(1, "ana-2d.txt");
    assert_eq!(desk.text("ana-2d.txt"), include_str!("../files/ana-2d.txt"));
}

#[cfg(unix)]
#[test]
fn an_output_may_be_standard_output_wherever_that_leads() {
    let desk = desk();
    for command in ["check moves.txt --csv", "standings old.results --csv"] {
        desk.run(&format!("{command} plain.csv")).ok();
        let wanted = desk.text("plain.csv");
        assert_eq!(desk.run(&format!("{command} /dev/stdout")).ok(), wanted);
        desk.shell(&format!("\"$0\" {command} /dev/stdout > f")).ok();
        assert_eq!(desk.text("f"), wanted);
        desk.shell(&format!("\"$0\" {command} /dev/stdout >> f")).ok();
        assert_eq!(desk.text("f"), wanted.repeat(2));
        desk.run(&format!("{command} /dev/null")).ok();
    }
}

#[test]
fn a_persons_match_outlives_the_file_that_held_it() {
    let desk = desk();
    let play = |shots: &str| {
        let moves = format!("put Boat EAST A1\nendput\n{shots}");
        desk.feed("--p1 human --p2 1 --size 5 --fleet Boat --record mine.record", &moves).ok();
    };
    let kept = || desk.run("history --json").json()["matches"].as_array().unwrap().len();
    play("A1\nexit\n");
    play("B2\n");
    assert_eq!(kept(), 2);

    let unfinished = desk.read("mine.record");
    desk.run("replay old.record --gif mine.record").fails(1, "it is a record");
    assert_eq!(desk.read("mine.record"), unfinished);
    desk.run("replay old.record --record mine.record").fails(0, "held a person's match");
    assert_eq!((kept(), desk.read("mine.record")), (2, desk.read("old.record")));
}

#[cfg(unix)]
#[test]
fn a_refused_run_touches_nothing() {
    let desk = desk();
    common::bots::write_bot(&desk, "b.sh", "");
    let bot = "'exec:sh b.sh'";
    desk.run(&format!("tournament {bot} 1 --size 5 --fleet Boat --games 2 --results r")).ok();
    let state = || desk.shell("find . -type f | sort | xargs cksum; find . -type d").ok();
    let before = state();
    let reports = "--csv old.csv --html new.html --records kept";
    for command in [
        format!("tournament {bot} 1 --size 6 --fleet Boat --results r {reports}"),
        format!("tournament {bot} gone.txt --results new.results {reports}"),
        format!("tournament {bot} 1 --results new.results --records moves.txt"),
        format!("sim {bot} gone.txt"),
        format!("--p1 {bot} --p2 gone.txt --gif old.gif --record old.record"),
        format!("--p1 {bot} --p2 1 --gif moves.txt --record old.record"),
        format!("resume old.record --p1 {bot}"),
        format!("check {bot} --csv moves.txt"),
    ] {
        for log in ["old.log", "new.log"] {
            assert_eq!(desk.run(&format!("{command} --log {log}")).code, Some(1), "{command}");
            assert_eq!(state(), before, "{command}");
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_kill_leaves_no_temporary_files() {
    let desk = Desk::new();
    for attempt in 0..10 {
        let folder = format!("kept-{attempt}");
        let mut child = desk.spawn(&format!("tournament 1 2 --games 9999998 --records {folder}"));
        let names = || {
            let entries = desk.path(&folder).read_dir().into_iter().flatten().flatten();
            entries.map(|entry| entry.file_name().into_string().unwrap()).collect::<Vec<_>>()
        };
        common::wait_until(|| names().len() > 20);
        child.kill().unwrap();
        child.wait().unwrap();
        let is_record = |name: &String| name.starts_with("game-") && name.ends_with(".record");
        assert!(names().iter().all(is_record), "{:?}", names());
    }
}

#[test]
fn a_csv_is_safe_and_readable_with_either_separator() {
    let desk = Desk::new();
    desk.write("class/Darío;=2+2;.txt", desk.read("moves.txt"));
    desk.write("class/Darío;=2+2;.txt:Zone.Identifier", "[ZoneTransfer]\n");
    desk.run("check class --csv a.csv").ok();
    let commas = desk.text("a.csv");
    assert!(commas.starts_with("\u{feff}name,ok,") && commas.lines().count() == 2, "{commas}");
    assert!(commas.contains("\"class/Darío;'=2+2;.txt\","), "{commas}");

    desk.run("tournament class hunt --games 2 --csv a.csv --semicolons").ok();
    let semicolons = desk.text("a.csv");
    assert!(semicolons.starts_with("\u{feff}rank;name;"), "{semicolons}");
    assert!(semicolons.contains(";\"Darío;=2+2;\";"), "{semicolons}");
}
