//! A bot's three pipes, with a thread for each, on systems that cannot poll a pipe.

use std::{
    io::{self, Read, Write},
    process::{ChildStderr, ChildStdin, ChildStdout},
    sync::mpsc::{self, Receiver, SyncSender},
    thread,
    time::Duration,
};

use super::chunk::Chunk;

/// A bot with this many unread messages is not reading its input, so we close it.
const MAX_UNREAD: usize = 10_000;

pub(super) struct Pipes {
    input: Option<SyncSender<Vec<u8>>>,
    chunks: Receiver<Chunk>,
}

impl Pipes {
    pub fn new(
        mut input: ChildStdin,
        output: ChildStdout,
        errors: ChildStderr,
    ) -> io::Result<Self> {
        let (to_bot, messages) = mpsc::sync_channel::<Vec<u8>>(MAX_UNREAD);
        thread::Builder::new()
            .spawn(move || messages.iter().try_for_each(|bytes| input.write_all(&bytes)))?;
        let (from_bot, chunks) = mpsc::sync_channel(2);
        forward(output, Chunk::Output, from_bot.clone())?;
        forward(errors, Chunk::Errors, from_bot)?;
        Ok(Self { input: Some(to_bot), chunks })
    }

    /// Never blocks. An error only closes the input.
    pub fn write(&mut self, bytes: &[u8]) {
        self.input.take_if(|input| input.try_send(bytes.to_vec()).is_err());
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// Reads what the bot has written, waiting up to `wait` for something to arrive.
    pub fn read(&mut self, wait: Duration) -> io::Result<Vec<Chunk>> {
        Ok(self
            .chunks
            .recv_timeout(wait)
            .into_iter()
            .chain(self.chunks.try_iter().take(2))
            .collect())
    }
}

fn forward(
    mut pipe: impl Read + Send + 'static,
    chunk: fn(Vec<u8>) -> Chunk,
    to: SyncSender<Chunk>,
) -> io::Result<()> {
    let copy = move || {
        let mut buffer = vec![0; 64 << 10];
        loop {
            let count = pipe.read(&mut buffer).unwrap_or(0);
            if to.send(chunk(buffer[..count].to_vec())).is_err() || count == 0 {
                break;
            }
        }
    };
    thread::Builder::new().spawn(copy).map(drop)
}
