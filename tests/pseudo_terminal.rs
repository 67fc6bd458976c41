//! The full-screen UI in a real pseudo-terminal.

#![cfg(all(unix, feature = "tui"))]

mod common;

use common::{Desk, window::Window};

#[test]
fn a_whole_game_is_played_and_saved() {
    let desk = Desk::new();
    let mut window = Window::open(&desk, "--p1 human --p2 random:12345 --name1 Ana --gif a.gif");
    window.shows("Your fleet is ready").press("\r").shows("Your turn").press("c5\rd5\r");
    window
        .shows("Destroyer sunk")
        .resize(1, 1)
        .resize(50, 24)
        .shows("Needs 60x20")
        .resize(80, 24)
        .shows("Destroyer sunk");
    window
        .press("g4\rh4\ri4\rj4\rf2\rg2\rh2\ri2\rj2\re9\rf9\rg9\r")
        .shows("Ana wins!")
        .shows("14 hits in 14 shots (100%)");
    window
        .press("s")
        .shows("Saved")
        .press("r")
        .shows("Random against Ana, 0–1")
        .press("\r")
        .shows("1  Random: ")
        .press("qy")
        .exits_restored(0);
    assert_eq!(desk.run("replay battleship-1.record --json").json()["shots"], 27);
    assert!(desk.read("a.gif").starts_with(b"GIF89a"));
}

#[test]
fn the_menu_resumes_a_killed_match() {
    let desk = Desk::new();
    let mut killed = Window::open(&desk, "");
    killed
        .shows("Play Battleship")
        .press("\r")
        .shows("Your fleet is ready")
        .press("\r\r")
        .shows("2  Hunt: ");
    killed.signal("KILL").child.wait().unwrap();

    let mut window = Window::open(&desk, "");
    window
        .shows("Resume Player 1 against Hunt: 10×10, 2 shots")
        .press("jjjjj\r")
        .shows("1  Player 1: E5");
    window.press("\x03").exits_restored(130);
}

#[test]
fn the_terminal_is_restored_after_a_signal_or_an_error() {
    let desk = Desk::new();
    Window::open(&desk, "--p1 1 --p2 2 --view tui")
        .shows("fires next")
        .signal("TERM")
        .exits_restored(143);
    desk.write("bad.txt", "put Boat EAST 0 0\nendput\nshoot 99 0\n");
    let mut window = Window::open(&desk, "--p1 bad.txt --p2 2 --view tui");
    window.shows("bad.txt:3").exits_restored(1);
}

#[test]
fn keys_and_ctrl_c_do_not_wait_for_a_silent_bot() {
    let desk = Desk::new();
    let mut window = Window::open(&desk, "--p1 human --p2 'exec:sleep 600' --move-ms 500000");
    window
        .shows("Your fleet is ready")
        .press("\r")
        .shows("is placing")
        .press("?")
        .shows("the rules in force")
        .press("\x03")
        .exits_restored(130);
}

#[test]
fn the_menu_remembers_its_choices() {
    let desk = Desk::new();
    let mut window = Window::open(&desk, "");
    window
        .shows("Play Battleship")
        .press("j\r")
        .shows("Home clear")
        .press("\x1b[200~Zoë\n\x1b[201~\r");
    window.press("jlljl").shows("hasbro 10×10").press("\x03").exits_restored(130);
    let mut window = Window::open(&desk, "");
    window
        .shows("hasbro 10×10")
        .press("\r")
        .shows("Zoë against Expert")
        .press("\x03")
        .exits_restored(130);
}

#[test]
fn a_paste_fires_nothing() {
    let desk = Desk::new();
    let mut window = Window::open(&desk, "--p1 human --p2 expert --record r");
    window.shows("Player 1 against Expert").press("\r").shows("Your turn");
    assert!(window.screen().bracketed_paste());
    window.press("\x1b[200~see you at b4 then\r\x1b[201~").shows("Pasted text is ignored");
    window.press("qy").exits_restored(0);
    assert!(!desk.text("r").contains("shoot"));
}

#[test]
fn colour_that_is_asked_for_beats_no_color() {
    let desk = Desk::new();
    for (flag, has_colour) in [("--color always", true), ("", false)] {
        let script = format!("NO_COLOR=1 exec \"$0\" {flag}");
        let mut window = Window::in_shell(&desk, &script);
        let screen = window.shows("~~~~").screen();
        let waves =
            (0..24).filter_map(|row| screen.cell(row, 20)).find(|cell| cell.contents() == "~");
        assert_eq!(waves.unwrap().fgcolor() != vt100::Color::Default, has_colour);
        window.press("q").exits_restored(0);
    }
}

#[test]
fn a_stopped_match_gives_the_terminal_back_and_takes_it_again() {
    let desk = Desk::new();
    // The stops are numbered because the first one's words are still there at the second.
    // Only the shell's words tell that the program no longer reads the keys.
    let script = r#"set -m; sh -c 'echo $$ > pid; exec "$0" --p1 human --p2 1' "$0"
        for stop in 1 2; do echo "stop $stop"; read line; fg; done"#;
    let mut window = Window::in_shell(&desk, script);
    window.shows("Your fleet is ready").press("\x1a").shows("stop 1").is_restored();
    window.press("\r").shows("Your fleet is ready").press("\r").shows("Your turn");
    common::signal_process(desk.text("pid").trim().parse().unwrap(), "TSTP");
    window.shows("stop 2").is_restored();
    window.press("\r").shows("Your turn").press("b4\r").shows("Player 1: B4");
    window.press("qy").exits_restored(0);
}

#[test]
fn the_menu_opens_the_arcade_games() {
    let desk = Desk::new();
    let mut window = Window::open(&desk, "");
    window
        .shows("Play Catch the Bunny")
        .press("kk\r")
        .shows("20 steps left")
        .press(&"\x1b[Aadsw".repeat(20));
    window.shows("rematch").press("q").shows("Play Battleship").press("q").exits_restored(0);
}

#[test]
fn caps_lock_and_a_hyphen_change_nothing_and_another_alphabet_is_explained() {
    let desk = Desk::new();
    let mut window = Window::open(&desk, "--p1 human --p2 random:1");
    window.shows("Your fleet is ready").press("W").shows("it fits").press("X\r").shows("Your turn");
    window.press("ф").shows("`ф` is not a Latin letter").press("H-4\r").shows("Player 1: H4");
    window.press("QY").exits_restored(0);
}
