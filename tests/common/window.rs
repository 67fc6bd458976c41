//! The program in a pseudo-terminal, read through a terminal emulator.

use std::{
    io::{Read, Write},
    sync::{Arc, Mutex},
};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize};

use super::{Desk, wait_until};

pub struct Window {
    master: Box<dyn MasterPty>,
    keyboard: Box<dyn Write>,
    emulator: Arc<Mutex<vt100::Parser<Alerts>>>,
    pub child: Box<dyn Child>,
    settings_before: String,
}

#[derive(Default)]
struct Alerts {
    title: String,
    bells: usize,
}

impl vt100::Callbacks for Alerts {
    fn audible_bell(&mut self, _: &mut vt100::Screen) {
        self.bells += 1;
    }

    fn set_window_title(&mut self, _: &mut vt100::Screen, title: &[u8]) {
        self.title = String::from_utf8_lossy(title).into_owned();
    }
}

struct PrintOnPanic(Arc<Mutex<vt100::Parser<Alerts>>>);

impl Drop for PrintOnPanic {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{}", self.0.lock().unwrap().screen().contents());
        }
    }
}

impl Window {
    pub fn open(desk: &Desk, args: &str) -> Self {
        let mut command = CommandBuilder::new(&desk.program);
        command.args(shlex::split(args).unwrap());
        Self::running(desk, command)
    }

    /// In `script`, the program is `$0`.
    pub fn in_shell(desk: &Desk, script: &str) -> Self {
        let mut command = CommandBuilder::new("sh");
        command.args(["-c".as_ref(), script.as_ref(), desk.program.as_os_str()]);
        Self::running(desk, command)
    }

    fn running(desk: &Desk, mut command: CommandBuilder) -> Self {
        let pair = portable_pty::native_pty_system().openpty(PtySize::default()).unwrap();
        let settings_before = format!("{:?}", pair.master.get_termios());
        command.cwd(desk.path("."));
        command.env("BATTLESHIP_DATA", desk.path("data"));
        command.env("TERM", "xterm");
        command.env_remove("RUST_BACKTRACE");
        let child = pair.slave.spawn_command(command).unwrap();

        let [rows, columns] = [24, 80].map(|count| std::num::NonZero::new(count).unwrap());
        let emulator = vt100::Parser::new_with_callbacks(rows, columns, 0, Alerts::default());
        let emulator = Arc::new(Mutex::new(emulator));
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
    pub fn shows(&mut self, words: &str) -> &mut Self {
        let _if_it_never_does = PrintOnPanic(self.emulator.clone());
        wait_until(|| self.text().contains(words));
        self
    }

    /// Waits until the title starts with `title`, and the bell has rung `bells` times in all.
    #[track_caller]
    pub fn is_titled(&mut self, title: &str, bells: usize) -> &mut Self {
        let _if_it_never_is = PrintOnPanic(self.emulator.clone());
        wait_until(|| {
            let emulator = self.emulator.lock().unwrap();
            emulator.callbacks().title.starts_with(title) && emulator.callbacks().bells == bells
        });
        self
    }

    pub fn text(&self) -> String {
        self.emulator.lock().unwrap().screen().contents()
    }

    pub fn screen(&self) -> vt100::Screen {
        self.emulator.lock().unwrap().screen().clone()
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    pub fn signal(&mut self, name: &str) -> &mut Self {
        super::signal_process(self.child.process_id().unwrap(), name);
        self
    }

    #[track_caller]
    pub fn exits_restored(&mut self, code: u32) {
        assert_eq!(self.child.wait().unwrap().exit_code(), code);
        self.is_restored();
    }

    #[track_caller]
    pub fn is_restored(&self) {
        wait_until(|| {
            let screen = self.screen();
            !screen.alternate_screen()
                && !screen.hide_cursor()
                && !screen.bracketed_paste()
                && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
                && format!("{:?}", self.master.get_termios()) == self.settings_before
        });
    }
}
