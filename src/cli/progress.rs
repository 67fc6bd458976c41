//! A progress bar on standard error, for work that turns out to be long.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

const PATIENCE: Duration = Duration::from_millis(250);

/// Shows only on a terminal, and clears itself when its last clone is dropped.
#[derive(Clone, Debug)]
pub(super) struct Progress {
    bar: ProgressBar,
    since: std::sync::OnceLock<Instant>,
}

impl Progress {
    pub fn new(what: &'static str) -> Self {
        let bar = ProgressBar::hidden().with_message(what).with_finish(ProgressFinish::AndClear);
        Self { bar, since: Default::default() }
    }

    /// `total` is `None` where nobody knows it yet.
    pub fn tell(&self, done: u64, total: Option<u64>) {
        if self.since.get_or_init(Instant::now).elapsed() < PATIENCE {
            return;
        }
        if self.bar.position() == 0 {
            let template = match total {
                Some(_) => "{msg} {wide_bar} {human_pos}/{human_len}, {eta} left",
                None => "{msg} {spinner} {human_pos}",
            };
            self.bar.set_style(ProgressStyle::with_template(template).expect("a valid template"));
            self.bar.set_length(total.unwrap_or(0));
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.set_position(done);
        if Some(done) == total {
            self.bar.finish_and_clear();
        }
    }
}
