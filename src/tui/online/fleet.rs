//! A remote seat's fleet, while it is being placed.

use crate::{
    model::{Action, Layout},
    table::{Draft, Refused},
    tui::seat::placing::Drafting,
};

/// A fleet is placed on this machine, where each key acts at once, and sent when it is accepted.
pub(super) struct LocalFleet {
    pub draft: Draft,
    pub is_accepted: bool,
}

impl Drafting for LocalFleet {
    fn draft(&self) -> Option<Layout> {
        (!self.is_accepted).then(|| self.draft.layout().clone())
    }

    fn edit(&mut self, actions: &[Action]) -> Result<(), Refused> {
        self.draft.edit(actions).map(|_| self.is_accepted = actions == [Action::Ready])
    }
}
