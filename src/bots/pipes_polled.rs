//! A bot's three pipes, served from one thread without ever blocking on any one of them.

use std::{
    collections::VecDeque,
    fs::File,
    io::{self, Read, Write},
    os::fd::{AsFd, OwnedFd},
    process::{ChildStderr, ChildStdin, ChildStdout},
    time::Duration,
};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::chunk::Chunk;

/// A bot with this many unread bytes is not reading its input, so we close it.
const MAX_UNREAD: usize = 4 << 20;

pub(super) struct Pipes {
    /// Each is `None` once it is closed.
    input: Option<ChildStdin>,
    outputs: [Option<File>; 2],
    unwritten: VecDeque<u8>,
    buffer: Vec<u8>,
}

impl Pipes {
    pub fn new(input: ChildStdin, output: ChildStdout, errors: ChildStderr) -> io::Result<Self> {
        rustix::io::ioctl_fionbio(&input, true)?;
        let outputs = [OwnedFd::from(output), errors.into()].map(|pipe| Some(pipe.into()));
        Ok(Self {
            input: Some(input),
            outputs,
            unwritten: VecDeque::new(),
            buffer: vec![0; 64 << 10],
        })
    }

    /// Writes what fits in the pipe, and queues the rest. An error only closes the input.
    pub fn write(&mut self, bytes: &[u8]) {
        self.unwritten.extend(bytes);
        match self.input.as_mut().map(|input| input.write(self.unwritten.make_contiguous())) {
            Some(Ok(count)) => drop(self.unwritten.drain(..count)),
            Some(Err(error))
                if error.kind() == io::ErrorKind::WouldBlock
                    && self.unwritten.len() < MAX_UNREAD => {}
            _ => self.close_input(),
        }
    }

    pub fn close_input(&mut self) {
        (self.input, self.unwritten) = (None, VecDeque::new());
    }

    /// Reads what the bot has written, waiting up to `wait` for something to arrive.
    pub fn read(&mut self, wait: Duration) -> io::Result<Vec<Chunk>> {
        let readable = self.outputs.iter().flatten().map(|pipe| PollFd::new(pipe, PollFlags::IN));
        let writable = self.input.iter().filter(|_| !self.unwritten.is_empty());
        let mut pipes: Vec<_> = readable
            .chain(writable.map(|pipe| PollFd::from_borrowed_fd(pipe.as_fd(), PollFlags::OUT)))
            .collect();
        match poll(&mut pipes, Some(&Timespec::try_from(wait).map_err(io::Error::other)?)) {
            Ok(_) | Err(rustix::io::Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let mut are_ready =
            pipes.iter().map(|pipe| !pipe.revents().is_empty()).collect::<Vec<_>>().into_iter();

        let mut chunks = Vec::new();
        for (slot, chunk) in self.outputs.iter_mut().zip([Chunk::Output, Chunk::Errors]) {
            if let Some(pipe) = slot
                && are_ready.next() == Some(true)
            {
                let count = pipe.read(&mut self.buffer)?;
                chunks.push(chunk(self.buffer[..count].to_vec()));
                slot.take_if(|_| count == 0);
            }
        }
        if are_ready.next() == Some(true) {
            self.write(&[]);
        }
        Ok(chunks)
    }
}
