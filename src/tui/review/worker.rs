//! Computing reviews in the background, for as long as a screen wants them.

use std::{
    sync::{
        Arc, Weak,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use crate::{
    model::Battle,
    review::{Pace, Review},
    storage::accuracies::Accuracies,
    tui::inbox::{Message, Post, Report},
};

/// After this long, the remaining odds are only estimated, and the review says so.
const TIME_BEFORE_HURRYING: Duration = Duration::from_secs(15);

/// The progress in percent. Dropping it cancels the work.
pub(in crate::tui) type Progress = AtomicUsize;

/// Sends a [`Report::Reviewed`] for each of `battles`.
pub(in crate::tui) fn start(
    battles: impl Iterator<Item = Battle> + Send + 'static,
    progress: Weak<Progress>,
    post: &Post,
) {
    let reports = post.clone();
    post.spawn(move || {
        let pace = |start: Instant, done, total: usize| {
            let (Some(progress), percent) = (progress.upgrade(), 100 * done / total.max(1)) else {
                return Pace::Stop;
            };
            if progress.swap(percent, Relaxed) != percent {
                reports.send(Message::Report(Report::Progress));
            }
            if start.elapsed() < TIME_BEFORE_HURRYING { Pace::Thorough } else { Pace::Hurried }
        };
        for battle in battles {
            let start = Instant::now();
            let Ok(review) =
                Review::on_two_threads(&battle, &|done, total| pace(start, done, total))
            else {
                break;
            };
            Accuracies::keep(&battle, &review);
            reports.send(Message::Report(Report::Reviewed(Arc::new(review))));
        }
        Report::Progress
    });
}
