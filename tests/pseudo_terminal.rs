//! The full-screen UI in a real pseudo-terminal.

#![cfg(all(unix, feature = "tui"))]

mod common;

use std::{
    io::{Read, Write},
    sync::{Arc, Mutex},
};

use common::{Desk, wait_until};
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize};

struct Window {
    master: Box<dyn MasterPty>,
    keyboard: Box<dyn Write>,
    emulator: Arc<Mutex<vt100::Parser>>,
    child: Box<dyn Child>,
    settings_before: String,
}

impl Window {
    fn open(desk: &Desk, args: &str) -> Self {
        let pair = portable_pty::native_pty_system().openpty(PtySize::default()).unwrap();
        let settings_before = format!("{:?}", pair.master.get_termios());
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_battleship"));
        command.args(args.split_whitespace());
        command.cwd(desk.path("."));
        command.env("BATTLESHIP_DATA", desk.path("data"));
        command.env("TERM", "xterm");
        let child = pair.slave.spawn_command(command).unwrap();

        let emulator = Arc::new(Mutex::new(vt100::Parser::default()));
        let (mut output, shared) = (pair.master.try_clone_reader().unwrap(), emulator.clone());
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = output.read(&mut bytes) {
                shared.lock().unwrap().process(&bytes[..count]);
            }
        });
        Self {
            keyboard: pair.master.take_writer().unwrap(),
            master: pair.master,
            emulator,
            child,
            settings_before,
        }
    }

    #[track_caller]
    fn shows(&mut self, words: &str) -> &mut Self {
        wait_until(|| self.emulator.lock().unwrap().screen().contents().contains(words));
        self
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    fn signal(&mut self, name: &str) -> &mut Self {
        common::signal_process(self.child.process_id().unwrap(), name);
        self
    }

    #[track_caller]
    fn exits_restored(&mut self, code: u32) {
        assert_eq!(self.child.wait().unwrap().exit_code(), code);
        wait_until(|| {
            let emulator = self.emulator.lock().unwrap();
            let screen = emulator.screen();
            !screen.alternate_screen()
                && !screen.hide_cursor()
                && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
        });
        assert_eq!(format!("{:?}", self.master.get_termios()), self.settings_before);
    }
}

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
        .shows("100% accuracy");
    window
        .press("s")
        .shows("Saved")
        .press("r")
        .shows("Your fleet is ready")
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
