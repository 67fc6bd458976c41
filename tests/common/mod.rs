//! Helpers for running the program as a user would.

#![allow(dead_code, reason = "each test crate uses some of these")]

pub mod bots;
pub mod http;
pub mod matches;
pub mod terminal;
mod watchdog;
#[cfg(unix)]
pub mod window;

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

/// A scratch folder that holds a copy of the sample scripts, and in which the program runs.
pub struct Desk {
    folder: tempfile::TempDir,
    pub program: PathBuf,
    _watchdog: watchdog::Watchdog,
}

/// What a run left.
#[derive(Debug, PartialEq)]
pub struct Run {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Desk {
    pub fn new() -> Self {
        watchdog::reset_signals_of_children();
        let desk = Self {
            _watchdog: watchdog::Watchdog::start(),
            folder: tempfile::tempdir().unwrap(),
            program: env!("CARGO_BIN_EXE_battleship").into(),
        };
        for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/files")).unwrap().flatten()
        {
            if entry.path().is_file() {
                desk.write(entry.file_name(), fs::read(entry.path()).unwrap());
            }
        }
        desk
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// The bytes of every file under `folder`, joined, as text.
    pub fn all_text(&self, folder: impl AsRef<Path>) -> String {
        let text = |entry: fs::DirEntry| match entry.path() {
            path if path.is_dir() => self.all_text(path),
            path => String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned(),
        };
        fs::read_dir(self.path(folder)).unwrap().flatten().map(text).collect()
    }

    pub fn file_count(&self) -> usize {
        fs::read_dir(self.folder.path()).unwrap().count()
    }

    /// The command lines of the processes that run in this folder or beneath it.
    #[cfg(target_os = "linux")]
    pub fn processes(&self) -> Vec<String> {
        self.process_states().into_iter().map(|(line, _)| line).collect()
    }

    /// The same, each with the letter of its state. `T` means stopped.
    #[cfg(target_os = "linux")]
    pub fn process_states(&self) -> Vec<(String, char)> {
        let folder = self.folder.path().canonicalize().unwrap();
        let describe = |process: fs::DirEntry| {
            let read = |name| fs::read_to_string(process.path().join(name)).ok();
            fs::read_link(process.path().join("cwd"))
                .ok()
                .filter(|cwd| cwd.starts_with(&folder))?;
            let state = read("stat")?.rsplit_once(") ")?.1.chars().next()?;
            Some((read("cmdline")?.replace('\0', " ").trim_end().to_owned(), state))
        };
        fs::read_dir("/proc").unwrap().flatten().filter_map(describe).collect()
    }

    /// Runs a shell script, in which `$0` is the program.
    pub fn shell(&self, script: &str) -> Run {
        let mut shell = self.command_for("sh".as_ref());
        finish(shell.args(["-c", script]).arg(&self.program).spawn().unwrap())
    }

    /// `args` is split as a shell would.
    pub fn command(&self, args: &str) -> Command {
        let mut command = self.command_for(&self.program);
        command.args(shlex::split(args).unwrap());
        command
    }

    fn command_for(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.folder.path());
        command.env("BATTLESHIP_DATA", self.path("data"));
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn spawn(&self, args: &str) -> Child {
        self.command(args).spawn().unwrap()
    }

    pub fn run(&self, args: &str) -> Run {
        self.feed(args, "")
    }

    pub fn feed(&self, args: &str, input: &str) -> Run {
        let mut child = self.spawn(args);
        // The program may rightly exit without reading.
        _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        finish(child)
    }
}

impl Run {
    /// Standard output, after checking that the run succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.code, Some(0), "{}", self.err);
        self.out
    }

    #[track_caller]
    pub fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.ok()).unwrap()
    }

    #[track_caller]
    pub fn fails(&self, code: i32, words: &str) {
        assert!(self.code == Some(code) && self.err.contains(words), "want {words:?} in {self:#?}");
    }
}

pub fn finish(child: Child) -> Run {
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

/// A tournament's JSON without the one figure that depends on the machine.
pub fn without_times(mut summary: serde_json::Value) -> serde_json::Value {
    for standing in summary["standings"].as_array_mut().unwrap() {
        assert!(standing["ms_per_move"].take().is_number());
    }
    summary
}

pub fn signal(child: &Child, name: &str) {
    signal_process(child.id(), name);
}

pub fn signal_process(id: u32, name: &str) {
    let script = format!("kill -{name} {id}");
    assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
}

/// The limit is no speed target: it only stops a broken test from hanging.
#[track_caller]
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(30), "it never happened");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// One frame of a GIF as a viewer shows it.
pub struct Picture {
    pub width: usize,
    pub height: usize,
    pub delay_ms: u32,
    pub pixels: Vec<u32>,
}

impl Picture {
    pub fn at(&self, x: usize, y: usize) -> u32 {
        self.pixels[y * self.width + x]
    }
}

pub fn pictures(gif: &[u8]) -> Vec<Picture> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    options.check_frame_consistency(true);
    let mut decoder = options.read_info(gif).unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    let (width, height) = (usize::from(decoder.width()), usize::from(decoder.height()));
    let mut pixels = vec![u32::MAX; width * height];
    let mut pictures = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let [left, top, across] = [frame.left, frame.top, frame.width].map(usize::from);
        for (at, rgba) in frame.buffer.chunks(4).enumerate().filter(|(_, rgba)| rgba[3] != 0) {
            pixels[(top + at / across) * width + left + at % across] =
                u32::from_be_bytes([0, rgba[0], rgba[1], rgba[2]]);
        }
        let delay_ms = u32::from(frame.delay) * 10;
        pictures.push(Picture { width, height, delay_ms, pixels: pixels.clone() });
    }
    pictures
}
