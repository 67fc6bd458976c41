//! Bad arguments, files and outputs get a clear error, and nothing is lost.

mod common;

use std::io::Read;

use common::{Desk, finish};

#[test]
fn bad_arguments_exit_2() {
    let desk = Desk::new();
    desk.run("").fails(2, "Usage:");
    desk.run("--p1 1").fails(2, "--p2");
    desk.run("--p1 file:- --p2 file:-").fails(2, "standard input");
    for (flags, words) in [
        ("--size 4", "5 to 20, not 4"),
        ("--dims 4", "2 or 3"),
        ("--dims '4\r\nerror: forged'", r"invalid value '4\r\nerror: forged'"),
        ("--fleet Crusier", "did you mean `Cruiser`?"),
        ("--fleet ,", "1 to 32 crafts"),
        ("--json --view final", "--json"),
        ("--gif a.gif --delay 19", "20 ms"),
        ("--gif a.gif --cell 9000", "65535"),
    ] {
        desk.run(&format!("--p1 1 --p2 2 {flags}")).fails(2, words);
    }
}

#[test]
fn files_that_are_no_scripts_exit_1() {
    let desk = Desk::new();
    desk.write("empty.txt", "");
    std::fs::File::create(desk.path("huge.txt")).unwrap().set_len((16 << 20) + 1).unwrap();
    desk.run("--p1 empty.txt --p2 1").fails(1, "empty.txt:1");
    desk.run("--p1 huge.txt --p2 1").fails(1, "16 MiB");
    desk.run("--p1 . --p2 1").fails(1, "folder");
    desk.run("--p1 gone.txt --p2 1").fails(1, "gone.txt: cannot read it");
}

#[test]
fn a_line_is_judged_when_play_reaches_it() {
    let desk = Desk::new();
    let script = desk.text("moves.txt").replace("exit", "nonsense");
    assert_eq!(desk.feed("--p1 file:- --p2 12345 --json", &script).json()["winner"], 1);
    desk.feed("check -", &script).fails(1, &format!("<stdin>:{}", script.lines().count()));
}

#[test]
fn scripts_for_different_boards_are_said_to_disagree() {
    let run = Desk::new().run("--p1 ana-2d.txt --p2 ana-3d.txt");
    run.fails(1, "player 1's is 2D, which decides the board, but player 2's is 3D");
    run.fails(1, "ana-3d.txt:2");
}

#[test]
fn check_draws_legal_fleets() {
    let desk = Desk::new();
    desk.write("mis jugadas ñ.txt", desk.read("moves.txt"));
    insta::assert_snapshot!(desk.run("check 'mis jugadas ñ.txt' ana-3d.txt").ok());
}

#[test]
fn names_cannot_steer_the_terminal() {
    let console = Desk::new().run("--p1 1 --p2 2 --view final --name1 'a\x1b[2J\nb'").ok();
    assert!(console.contains("\na\\u{1b}[2J\\nb (PlayerRandom)\n"));
}

#[test]
fn a_bad_output_fails_before_play() {
    let desk = Desk::new();
    let script = desk.read("moves.txt");
    for (gif, words) in [("no/a.gif", "folder"), (".", "cannot write"), ("./moves.txt", "input")] {
        let run = desk.run(&format!("--p1 moves.txt --p2 1 --gif {gif}"));
        run.fails(1, words);
        assert_eq!(run.out, "");
    }
    assert_eq!(desk.read("moves.txt"), script);
}

#[test]
fn a_failed_run_keeps_the_old_gif() {
    let desk = Desk::new();
    desk.write("a.gif", "old");
    let files = desk.file_count();
    let script = "put Boat EAST 0 0\nendput\nshoot 1 1\nshoot 99 1\n";
    desk.feed("--p1 file:- --p2 1 --gif a.gif --gif-style plain", script).fails(1, "<stdin>:4");
    assert_eq!((desk.text("a.gif"), desk.file_count()), ("old".to_owned(), files));
}

#[test]
fn a_closed_pipe_ends_quietly_and_files_are_still_written() {
    let desk = Desk::new();
    let args = "--p1 1 --p2 2 --size 20 --gif-style plain --gif";
    for args in ["--p1 1 --p2 2 --size 20", &format!("{args} piped.gif")] {
        let mut child = desk.spawn(args);
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let run = finish(child);
        assert_eq!((run.code, &*run.err), (Some(0), ""));
    }
    desk.run(&format!("{args} whole.gif --view none")).ok();
    assert!(desk.read("piped.gif") == desk.read("whole.gif"));
}

#[test]
fn completions_know_the_flags() {
    assert!(Desk::new().run("completions bash").ok().contains("--gif-style"));
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_keeps_the_old_gif() {
    let desk = Desk::new();
    desk.write("a.gif", "old");
    let files = desk.file_count();
    // The unread pipe fills up, which holds the match in mid-play.
    let mut child = desk.spawn("--p1 1 --p2 2 --size 20 --gif a.gif --gif-style plain");
    child.stdout.as_mut().unwrap().read_exact(&mut [0; 10]).unwrap();
    common::signal(&child, "INT");
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!((desk.text("a.gif"), desk.file_count()), ("old".to_owned(), files));
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_and_permissions_are_kept() {
    use std::{fs, os::unix::fs::PermissionsExt};

    let desk = Desk::new();
    desk.write("real.gif", "old");
    fs::set_permissions(desk.path("real.gif"), fs::Permissions::from_mode(0o640)).unwrap();
    std::os::unix::fs::symlink("real.gif", desk.path("link.gif")).unwrap();
    desk.run("--p1 moves.txt --p2 12345 --gif link.gif").ok();
    assert!(desk.path("link.gif").is_symlink() && desk.read("real.gif").starts_with(b"GIF"));
    assert_eq!(fs::metadata(desk.path("real.gif")).unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(target_os = "linux")]
#[test]
fn devices_are_handled() {
    let desk = Desk::new();
    desk.run("--p1 /dev/zero --p2 1").fails(1, "/dev/zero:1");
    desk.run("--p1 1 --p2 2 --gif /dev/full").fails(1, "cannot write /dev/full: No space");
    let full = std::fs::File::create("/dev/full").unwrap();
    let child = desk.command("--p1 1 --p2 2").stdout(full).spawn().unwrap();
    finish(child).fails(1, "cannot write standard output");
}

#[test]
fn json_and_records_escape_what_could_steer_a_terminal() {
    let (desk, name) = (Desk::new(), "a\u{202e}\u{9b}\u{2028}\x7f.txt");
    desk.write(name, desk.read("moves.txt"));
    let outputs = [
        desk.run(&format!("--p1 {name} --p2 12345 --name1 {name} --record r --json")).ok(),
        desk.run(&format!("sim {name} --games 1 --json")).ok(),
        desk.run(&format!("tournament {name} hunt --games 2 --results t --json")).ok(),
        desk.text("r"),
        desk.text("t"),
    ];
    for text in outputs {
        assert!(text.is_ascii() && text.contains(r"a\u202e\u009b\u2028\u007f.txt"), "{text}");
    }
    assert_eq!(desk.run("replay r --json").json()["players"][0]["name"], name);
}

#[test]
fn a_name_that_the_gif_cannot_draw_is_noted() {
    let run = Desk::new()
        .run("--p1 moves.txt --p2 12345 --name1 Zoë --name2 李雷 --view none --gif a.gif");
    assert_eq!(
        run.err,
        "note: the GIF's font cannot draw all of the name `李雷`, so it shows `Player 2`\n"
    );
}

#[test]
fn a_person_who_quits_is_not_said_to_have_run_out() {
    let summary = Desk::new().feed("--p1 human --p2 1 --json", "auto\nendput\nquit\n").json();
    assert_eq!(summary["reason"], "out_of_shots");
    assert_eq!(summary["detail"], "Player 1 (PlayerHuman) stopped playing");
}
