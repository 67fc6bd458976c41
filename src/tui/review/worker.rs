//! Computing reviews in the background, for as long as a screen wants them.

use std::sync::{
    Arc, Weak,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use crate::{
    model::Battle,
    review::Review,
    storage::accuracies::Accuracies,
    tui::inbox::{Message, Post, Report},
};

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
        let go_on = |done: usize, total: usize| {
            let (Some(progress), percent) = (progress.upgrade(), 100 * done / total.max(1)) else {
                return false;
            };
            if progress.swap(percent, Relaxed) != percent {
                reports.send(Message::Report(Report::Progress));
            }
            true
        };
        for battle in battles {
            let Ok(review) = Review::on_two_threads(&battle, &go_on) else { break };
            Accuracies::keep(&battle, &review);
            reports.send(Message::Report(Report::Reviewed(Arc::new(review))));
        }
        Report::Progress
    });
}
