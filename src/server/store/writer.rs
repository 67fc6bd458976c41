//! The thread that writes. It commits all the jobs that are waiting together, so one sync serves them all.

use std::{
    io,
    sync::mpsc::{self, Receiver},
    thread::JoinHandle,
};

use rusqlite::{Connection, TransactionBehavior};
use tokio::sync::oneshot;

use super::StoreError;
use crate::prompt::say;

/// It writes, and returns what to do once that is on disk.
type Job = Box<dyn FnOnce(&Connection) -> rusqlite::Result<Reply> + Send>;
type Reply = Box<dyn FnOnce()>;

/// A longer batch would keep its first job waiting.
const MAX_BATCH: usize = 256;

/// Dropping it waits for the jobs that it has taken.
pub(super) struct Writer(Option<(mpsc::Sender<Job>, JoinHandle<()>)>);

impl Writer {
    pub fn start(connection: Connection) -> io::Result<Self> {
        let (jobs, queue) = mpsc::channel();
        let thread = std::thread::Builder::new().spawn(move || run(connection, &queue))?;
        Ok(Self(Some((jobs, thread))))
    }

    /// Returns once what `job` wrote is on disk. A job that refuses must do so before it writes.
    /// If the database fails, none of the jobs in that batch has changed anything.
    pub async fn write<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Connection) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, StoreError> {
        let (reply, answer) = oneshot::channel();
        let job: Job = Box::new(move |connection| match job(connection) {
            Err(StoreError::Database(error)) => Err(error),
            result => Ok(Box::new(move || drop(reply.send(result)))),
        });
        if let Some((jobs, _)) = &self.0 {
            _ = jobs.send(job);
        }
        answer.await.unwrap_or(Err(StoreError::Unwritten))
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        if let Some((jobs, thread)) = self.0.take() {
            drop(jobs);
            _ = thread.join();
        }
    }
}

fn run(mut connection: Connection, queue: &Receiver<Job>) {
    let mut is_failing = false;
    while let Ok(first) = queue.recv() {
        let batch: Vec<_> = [first].into_iter().chain(queue.try_iter()).take(MAX_BATCH).collect();
        let mut replies = Vec::new();
        let committed = commit(&mut connection, batch, &mut replies);
        match &committed {
            Ok(()) => replies.into_iter().for_each(|reply| reply()),
            // Writes are retried for as long as a disk is full, so only the first failure is logged.
            Err(error) if !is_failing => {
                say(&format!("error: cannot write the data file: {error}"))
            }
            Err(_) => {}
        }
        is_failing = committed.is_err();
    }
}

fn commit(
    connection: &mut Connection,
    batch: Vec<Job>,
    replies: &mut Vec<Reply>,
) -> rusqlite::Result<()> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    for job in batch {
        replies.push(job(&transaction)?);
    }
    transaction.commit()
}

#[test]
fn waiting_jobs_share_one_synced_commit_and_a_failure_undoes_them_all() {
    let folder = tempfile::tempdir().unwrap();
    let opened =
        super::file::open(&folder.path().join("games"), &crate::server::Role::Serve).unwrap();
    let number = |connection: &Connection, query: &str| -> i64 {
        connection.query_one(query, [], |row| row.get(0)).unwrap()
    };
    assert_eq!(number(&opened.writing, "PRAGMA synchronous"), 2, "it must be FULL");

    let (jobs, queue) = mpsc::channel::<Job>();
    let (reply, replies) = mpsc::channel();
    // The last job of the second batch fails.
    for count in 1..=MAX_BATCH + 10 {
        let reply = reply.clone();
        let column = if count == MAX_BATCH + 10 { "missing" } else { "games" };
        let job: Job = Box::new(move |connection| {
            connection.execute(&format!("UPDATE totals SET games = {column} + 1"), [])?;
            Ok(Box::new(move || reply.send(()).unwrap()))
        });
        jobs.send(job).unwrap();
    }
    drop((jobs, reply));
    run(opened.writing, &queue);
    assert_eq!(number(&opened.reading, "SELECT games FROM totals"), MAX_BATCH as i64);
    assert_eq!(replies.iter().count(), MAX_BATCH);
}
