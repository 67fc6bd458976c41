//! Jobs that think or use the store. They run on threads that may block, and the heavy kinds wait
//! in queues of their own, so that they never take all the threads from moves.

use std::sync::Arc;

use axum::body::Bytes;
use tokio::sync::{Mutex, Semaphore};

use super::{App, error::ApiError};
use crate::arcade::Export;

/// Further requests wait for one of these to finish.
pub(super) const MOST_AT_WORK: usize = 64;
/// Finding room for a crowded fleet can take a good part of a second.
const MOST_SET_UPS: usize = 8;

/// A file to download.
#[derive(Clone)]
pub(super) struct File {
    pub media_type: &'static str,
    pub bytes: Bytes,
}

pub(super) struct Queues {
    set_ups: Arc<Semaphore>,
    /// Files are made one at a time. The last is kept, with its path, since a shared link brings a crowd.
    last_file: Arc<Mutex<Option<(String, File)>>>,
}

impl Queues {
    pub fn new() -> Self {
        Self { set_ups: Arc::new(Semaphore::new(MOST_SET_UPS)), last_file: Arc::default() }
    }
}

impl App {
    pub async fn work<T: Send + 'static>(
        self: &Arc<Self>,
        job: impl FnOnce(&Self) -> Result<T, ApiError> + Send + 'static,
    ) -> Result<T, ApiError> {
        let app = Arc::clone(self);
        let done = tokio::task::spawn_blocking(move || job(&app)).await;
        done.map_err(|panic| {
            ApiError::internal("the server failed, so nothing has changed", panic)
        })?
    }

    /// Makes a game or a match.
    pub async fn set_up<T: Send + 'static>(
        self: &Arc<Self>,
        job: impl FnOnce(&Self) -> Result<T, ApiError> + Send + 'static,
    ) -> Result<T, ApiError> {
        let place = Arc::clone(&self.queues.set_ups).acquire_owned().await;
        let job = move |app: &Self| {
            let _held_while_it_runs = place;
            job(app)
        };
        self.work(job).await
    }

    /// The file at `path`, which must be of something that has ended and still exists.
    pub async fn make_file(
        self: &Arc<Self>,
        path: String,
        make: impl FnOnce(&Self) -> Result<Export, ApiError> + Send + 'static,
    ) -> Result<File, ApiError> {
        let mut last = Arc::clone(&self.queues.last_file).lock_owned().await;
        if let Some((_, file)) = last.as_ref().filter(|(known, _)| *known == path) {
            return Ok(file.clone());
        }
        let job = move |app: &Self| {
            let (media_type, bytes) = make(app)?.into_parts();
            Ok(last.insert((path, File { media_type, bytes: bytes.into() })).1.clone())
        };
        self.work(job).await
    }
}
