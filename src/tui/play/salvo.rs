//! The cells that a person marks for a salvo, before firing them together.

use crate::{
    model::{Coord, Scene, Side, Turns, View, words::counted},
    table::check_shot,
};

/// A key or a click on the target, which waits until it is the person's turn.
#[derive(Clone, Copy)]
pub(super) enum Trigger {
    /// Enter on a cell. In a salvo it marks the cell, or fires once all are marked.
    Enter(Coord),
    /// A typed cell. In a salvo it marks the cell.
    Mark(Coord),
    /// Space or a click. In a salvo it marks the cell, or takes its mark back.
    Toggle(Coord),
    /// Takes back the last mark.
    Undo,
}

#[derive(Default)]
pub(super) struct Salvo {
    pub marked: Vec<Coord>,
}

impl Salvo {
    /// Returns the cells to fire at, if `trigger` fires. The error says why it did nothing.
    pub fn pull(
        &mut self,
        trigger: Trigger,
        scene: &Scene<'_>,
        own: Side,
    ) -> Result<Vec<Coord>, String> {
        let is_full = self.marked.len() >= scene.shots_to_call();
        match trigger {
            Trigger::Enter(cell) | Trigger::Mark(cell) | Trigger::Toggle(cell)
                if scene.rules.turns() != Turns::Salvo =>
            {
                return Ok(vec![cell]);
            }
            Trigger::Enter(_) if is_full => return Ok(std::mem::take(&mut self.marked)),
            Trigger::Undo => drop(self.marked.pop().ok_or("There is no mark to take back.")?),
            Trigger::Enter(cell) | Trigger::Mark(cell) if self.marked.contains(&cell) => {
                Err(format!("{} is marked already. Space takes the mark back.", cell.label()))?
            }
            Trigger::Toggle(cell) if self.marked.contains(&cell) => {
                self.marked.retain(|&own| own != cell)
            }
            _ if is_full => Err("The salvo is full. Enter fires it, and u takes a mark back.")?,
            Trigger::Enter(cell) | Trigger::Mark(cell) | Trigger::Toggle(cell) => {
                let target = &scene.boards[own.opponent()].view;
                check_shot(target, cell).map_err(|cause| format!("{cause}. Pick another cell."))?;
                self.marked.push(cell);
            }
        }
        Ok(Vec::new())
    }

    /// `target` with the marked cells as those called, so that a hint chooses another.
    pub fn called_in(&self, target: &View) -> View {
        let mut view = target.clone();
        self.marked.iter().for_each(|&cell| view.call(cell));
        view
    }

    /// What is left to do.
    pub fn message(&self, scene: &Scene<'_>) -> String {
        let all = scene.shots_to_call();
        match all.saturating_sub(self.marked.len()) {
            0 => format!("Enter fires your salvo of {}", counted(all, "shot")),
            left if left == all => format!("Your salvo. Mark {}", counted(all, "cell")),
            left => format!("Mark {left} more of {all}"),
        }
    }
}
