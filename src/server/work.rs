//! Jobs that think or read the store. They run on threads that may block, and the heavy kinds wait
//! in queues of their own, so that they never take all the threads from moves.

use std::sync::Arc;

use axum::{
    body::Bytes,
    http::header,
    response::{IntoResponse, Response},
};
use tokio::sync::{Mutex, Semaphore, oneshot};

use super::{App, error::ApiError};
use crate::arcade::Export;

/// Further requests wait for one of these to finish.
pub(super) const MAX_AT_WORK: usize = 64;
/// Finding room for a crowded fleet can take a good part of a second.
const MAX_SET_UPS: usize = 8;
/// Counting a crowded board takes tens of megabytes.
const MAX_ADVISING: usize = 2;

/// An answer that takes work to make.
#[derive(Clone)]
pub(super) struct File {
    pub media_type: &'static str,
    pub bytes: Bytes,
}

impl From<Export> for File {
    fn from(export: Export) -> Self {
        let (media_type, bytes) = export.into_parts();
        Self { media_type, bytes: bytes.into() }
    }
}

impl IntoResponse for File {
    fn into_response(self) -> Response {
        ([(header::CONTENT_TYPE, self.media_type)], self.bytes).into_response()
    }
}

/// Its lock has files made one at a time. It keeps the last one, since a shared link brings a crowd.
#[derive(Default)]
pub(super) struct LastFileCache(Arc<Mutex<Option<(String, File)>>>);

pub(super) struct Queues {
    set_ups: Arc<Semaphore>,
    pub advice: Arc<Semaphore>,
    pub downloads: LastFileCache,
    pub reviews: LastFileCache,
}

impl Queues {
    pub fn new() -> Self {
        let [set_ups, advice] =
            [MAX_SET_UPS, MAX_ADVISING].map(|places| Semaphore::new(places).into());
        Self {
            set_ups,
            advice,
            downloads: LastFileCache::default(),
            reviews: LastFileCache::default(),
        }
    }
}

impl App {
    pub async fn work<T: Send + 'static>(
        self: &Arc<Self>,
        job: impl FnOnce(&Self) -> Result<T, ApiError> + Send + 'static,
    ) -> Result<T, ApiError> {
        let app = Arc::clone(self);
        let (reply, answer) = oneshot::channel();
        // With the box, the compiler makes one kind of task for all jobs.
        let job: Box<dyn FnOnce() + Send> = Box::new(move || drop(reply.send(job(&app))));
        tokio::task::spawn_blocking(job);
        answer.await.map_err(ApiError::panicked)?
    }

    /// Makes a game or a match.
    pub async fn set_up<T: Send + 'static>(
        self: &Arc<Self>,
        job: impl FnOnce(&Self) -> Result<T, ApiError> + Send + 'static,
    ) -> Result<T, ApiError> {
        self.work_in(&self.queues.set_ups, job).await
    }

    /// Does `job` once `queue` has a place for it.
    pub async fn work_in<T: Send + 'static>(
        self: &Arc<Self>,
        queue: &Arc<Semaphore>,
        job: impl FnOnce(&Self) -> Result<T, ApiError> + Send + 'static,
    ) -> Result<T, ApiError> {
        let place = Arc::clone(queue).acquire_owned().await;
        let job = move |app: &Self| {
            let _held_while_it_runs = place;
            job(app)
        };
        self.work(job).await
    }

    /// The file at `path`, which must be of something that has ended and still exists.
    pub async fn make_file(
        self: &Arc<Self>,
        cache: &LastFileCache,
        path: String,
        make: impl FnOnce(&Self) -> Result<Export, ApiError> + Send + 'static,
    ) -> Result<File, ApiError> {
        let mut last = Arc::clone(&cache.0).lock_owned().await;
        if let Some((_, file)) = last.as_ref().filter(|(known, _)| *known == path) {
            return Ok(file.clone());
        }
        let job = move |app: &Self| Ok(last.insert((path, make(app)?.into())).1.clone());
        self.work(job).await
    }
}
