//! Keeping one player's hint up to date.

use super::{
    board::OddsMap,
    inbox::{Post, Report},
};
use crate::{
    advice::Hint,
    model::{Side, View},
};

#[derive(Default)]
pub(super) struct Hinter {
    hint: Option<Box<Hint>>,
    pub is_coming: bool,
}

impl Hinter {
    /// Drops a stale hint. If one `is_wanted` and none is on its way, it starts a worker.
    pub fn update(&mut self, side: Side, view: &View, is_wanted: bool, post: &Post) {
        self.hint.take_if(|hint| hint.view != *view);
        if is_wanted && self.hint.is_none() && !std::mem::replace(&mut self.is_coming, true) {
            let view = view.clone();
            post.spawn(move || Report::Hint(side, Box::new(Hint::work_out(view))));
        }
    }

    /// Stores a worker's hint. It may be stale, so call [`Hinter::update`] next.
    pub fn take(&mut self, hint: Box<Hint>) {
        (self.hint, self.is_coming) = (Some(hint), false);
    }

    pub fn hint(&self) -> Option<&Hint> {
        self.hint.as_deref()
    }

    pub fn odds(&self) -> Option<OddsMap<'_>> {
        let hint = self.hint()?;
        Some(OddsMap { chances: &hint.chances, choices: &hint.shots })
    }
}
