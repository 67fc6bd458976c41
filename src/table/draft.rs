//! A fleet that a person is placing.

use super::{Refused, check_craft};
use crate::{
    model::{Action, Layout, Rules, words::joined},
    strategy::{Placer, generator},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Draft {
    layout: Layout,
    /// The seed for [`Action::Auto`]. It is as secret as the fleet.
    seed: i64,
    /// The number of edits so far. It is mixed into the seed, so each [`Action::Auto`] differs.
    pub(super) edits: i64,
}

impl Draft {
    pub fn new(rules: Rules, seed: i64) -> Self {
        Self { layout: Layout::new(rules), seed, edits: 0 }
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Applies all of `actions` or none. [`Action::Ready`] only checks that the fleet is complete.
    ///
    /// Returns actions that replay the edit without the seed: `Auto` becomes the crafts it placed.
    pub fn edit(&mut self, actions: &[Action]) -> Result<Vec<Action>, Refused> {
        let mut layout = self.layout.clone();
        let mut done = Vec::new();
        for &action in actions {
            let placed = layout.crafts().len();
            self.apply(&mut layout, action)?;
            match layout.crafts().get(placed..) {
                Some(added @ [_, ..]) => done.extend(added.iter().copied().map(Action::Place)),
                _ => done.push(action),
            }
        }
        (self.layout, self.edits) = (layout, self.edits + 1);
        Ok(done)
    }

    fn apply(&self, layout: &mut Layout, action: Action) -> Result<(), Refused> {
        match action {
            Action::Place(craft) => {
                check_craft(layout, craft)?;
                layout.put(craft).map_err(|refusal| refusal.to_string())?;
            }
            Action::Undo => drop(layout.undo().ok_or("there is no craft to take back")?),
            Action::Clear => layout.clear(),
            Action::Auto => Placer::complete(layout, &mut generator(&[self.seed, self.edits]))
                .map_err(|_| "there is no room for the rest; undo a craft first")?,
            Action::Ready if layout.missing().is_empty() => {}
            Action::Ready => {
                Err(format!("the fleet still lacks {}", joined(layout.missing(), ", ")))?
            }
            Action::Shoot(_) | Action::Resign => {
                Err("place your fleet first: `auto`, then `endput`, is the quickest way")?
            }
        }
        Ok(())
    }
}
