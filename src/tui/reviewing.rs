//! Showing a review on top of the screen that offered it.

use std::time::Duration;

use super::{
    Flow, Input, Screen,
    frame::Frame,
    inbox::{Post, Report},
    review::Reviewer,
};

pub(crate) struct WithReview<'a, S> {
    screen: &'a mut S,
    post: Post,
    /// It is kept when closed, so that its work is not lost.
    reviewer: Option<Reviewer>,
    is_open: bool,
}

impl<'a, S> WithReview<'a, S> {
    pub fn new(screen: &'a mut S, post: Post) -> Self {
        Self { screen, post, reviewer: None, is_open: false }
    }

    fn open_reviewer(&self) -> Option<&Reviewer> {
        self.reviewer.as_ref().filter(|_| self.is_open)
    }
}

impl<S: Screen> Screen for WithReview<'_, S> {
    type Outcome = S::Outcome;

    fn draw(&self, frame: &mut Frame<'_>) {
        match self.open_reviewer() {
            Some(reviewer) => reviewer.draw(frame),
            None => self.screen.draw(frame),
        }
    }

    fn handle(&mut self, input: Input) -> Flow<S::Outcome> {
        if let Some(reviewer) = self.reviewer.as_mut().filter(|_| self.is_open) {
            self.is_open = reviewer.handle(input)?.is_none();
        } else if let Some(record) = self.screen.record_to_review(input) {
            self.reviewer.take_if(|reviewer| !reviewer.is_of(&record));
            self.reviewer.get_or_insert_with(|| Reviewer::new(&record, &self.post));
            self.is_open = true;
        } else {
            return self.screen.handle(input);
        }
        Ok(None)
    }

    fn paste(&mut self, text: &str) {
        self.screen.paste(text);
    }

    fn reads_text(&self) -> bool {
        self.screen.reads_text()
    }

    fn take_alert(&mut self) -> Option<String> {
        self.screen.take_alert()
    }

    fn takes_mouse(&self) -> bool {
        self.screen.takes_mouse()
    }

    fn pause(&self) -> Option<Duration> {
        self.screen.pause()
    }

    fn tick(&mut self) -> Flow<S::Outcome> {
        self.screen.tick()
    }

    #[cfg(test)]
    fn awaits_report(&self) -> bool {
        self.screen.awaits_report() || self.open_reviewer().is_some_and(Screen::awaits_report)
    }

    fn receive(&mut self, report: Report) -> Flow<S::Outcome> {
        match (&report, &mut self.reviewer) {
            (Report::Reviewed(review), Some(reviewer)) => {
                reviewer.receive(Report::Reviewed(review.clone()))?;
            }
            (Report::Advice(_) | Report::Fleet(_), Some(reviewer)) => {
                return reviewer.receive(report).map(|_| None);
            }
            _ => {}
        }
        self.screen.receive(report)
    }
}
