//! A `host` or a `join` that is played by lines.

use std::{
    io::{BufRead, BufReader, Read, Write},
    process::{Child, ChildStderr},
};

use super::{Desk, Run, finish};

/// A running `host` or `join`, whose standard error is read as it comes.
pub struct Terminal {
    pub child: Option<Child>,
    errors: BufReader<ChildStderr>,
    pub heard: String,
}

impl Terminal {
    pub fn open(desk: &Desk, args: &str) -> Self {
        let mut child = desk.spawn(args);
        Self {
            errors: BufReader::new(child.stderr.take().unwrap()),
            child: Some(child),
            heard: String::new(),
        }
    }

    /// Returns the rest of the next line that has `words`.
    #[track_caller]
    pub fn says(&mut self, words: &str) -> String {
        loop {
            let start = self.heard.len();
            assert!(
                self.errors.read_line(&mut self.heard).unwrap() > 0,
                "no {words:?} in:\n{}",
                self.heard
            );
            if let Some((_, rest)) = self.heard[start..].split_once(words) {
                return rest.trim().to_owned();
            }
        }
    }

    pub fn types(&mut self, lines: &str) -> &mut Self {
        self.child.as_mut().unwrap().stdin.as_mut().unwrap().write_all(lines.as_bytes()).unwrap();
        self
    }

    pub fn finish(mut self) -> Run {
        let run = finish(self.child.take().unwrap());
        self.errors.read_to_string(&mut self.heard).unwrap();
        Run { err: self.heard.clone(), ..run }
    }
}

/// As `kill -9` would.
impl Drop for Terminal {
    fn drop(&mut self) {
        self.child.iter_mut().for_each(|child| drop(child.kill().and_then(|()| child.wait())));
    }
}
