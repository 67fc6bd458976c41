//! A person placing their fleet: the craft in hand, and the actions that their keys mean.

use crate::{
    model::{Action, Coord, Layout, Orientation, Placement, Side},
    tui::{Input, cursor::Cursor, live::Live},
};

pub(super) struct Placing {
    side: Side,
    pub cursor: Cursor,
    /// Quarter turns from facing east.
    turns: usize,
}

impl Placing {
    /// It starts with a random fleet, so that Enter alone gets a newcomer into the battle.
    pub fn new(live: &mut Live<'_>, side: Side) -> Self {
        let placing = Self { side, cursor: Cursor::new(live.scene(side).rules.grid()), turns: 0 };
        placing.reroll(live);
        placing
    }

    /// The next craft, with its top left at the cursor.
    pub fn preview(&self, draft: &Layout) -> Option<Placement> {
        let facing = Orientation::ALL[(1 + self.turns) % 4];
        Some(Placement::from_top_left(*draft.missing().first()?, facing, self.cursor.cell()))
    }

    /// The error says why the key did not do what was asked.
    pub fn handle(&mut self, input: Input, live: &mut Live<'_>) -> Result<(), String> {
        let Some(draft) = self.draft(live) else { return Ok(()) };
        if self.cursor.takes_back('r', input) {
            self.turns += 3;
        }
        match input {
            Input::Enter | Input::Char(' ') => return self.confirm(&draft, live),
            Input::Char('u') => self.undo(&draft, live)?,
            Input::Backspace if self.cursor.typed().is_none() => self.undo(&draft, live)?,
            Input::Char('w') => self.act(live, &[Action::Clear])?,
            Input::Char('z') => self.reroll(live),
            Input::Char('x') => {
                if self.act(live, &[Action::Auto]).is_err() {
                    self.reroll(live);
                    Err("There was no room for the rest, so the whole fleet was placed anew.")?;
                }
            }
            Input::Click(cell) if self.preview(&draft).is_none() => {
                self.pick_up(cell, &draft, live)?
            }
            Input::Click(cell) => {
                self.cursor.jump(cell);
                return self.confirm(&draft, live);
            }
            _ => {
                self.turns += usize::from(matches!(input, Input::Char('r') | Input::Tab));
                self.cursor.handle(input);
                return Ok(());
            }
        }
        self.cursor.jump(self.cursor.cell());
        Ok(())
    }

    fn draft(&self, live: &Live<'_>) -> Option<Layout> {
        live.scene(self.side).draft.map(|draft| draft.into_owned())
    }

    fn act(&self, live: &mut Live<'_>, actions: &[Action]) -> Result<(), String> {
        live.act(self.side, actions).map_err(|refused| refused.to_string())
    }

    fn confirm(&mut self, draft: &Layout, live: &mut Live<'_>) -> Result<(), String> {
        let action = self.preview(draft).map_or(Action::Ready, Action::Place);
        let placed = self.cursor.confirm().and_then(|_| self.act(live, &[action]));
        placed.map_err(|cause| format!("Not placed: {cause}."))?;
        self.draft(live).map_or(Ok(()), |draft| self.find_room(&draft))
    }

    /// Moves the preview on to the next cell where it is legal, turning it if need be.
    fn find_room(&mut self, draft: &Layout) -> Result<(), String> {
        let (grid, start) = (draft.rules().grid(), self.cursor.cell());
        let first = grid.index(start).unwrap_or(0);
        for step in 0..4 * grid.cell_count() {
            self.cursor.jump(grid.coord((first + step) % grid.cell_count()));
            if self.preview(draft).is_none_or(|craft| draft.check(craft).is_ok()) {
                return Ok(());
            }
            self.turns += usize::from((step + 1) % grid.cell_count() == 0);
        }
        Err("There is no room for the next craft: u takes one back, and x places all at random."
            .to_owned())
    }

    fn undo(&mut self, draft: &Layout, live: &mut Live<'_>) -> Result<(), String> {
        self.hold(*draft.crafts().last().ok_or("There is no craft to take back.")?);
        self.act(live, &[Action::Undo])
    }

    fn pick_up(&mut self, cell: Coord, draft: &Layout, live: &mut Live<'_>) -> Result<(), String> {
        let crafts = draft.crafts().iter().copied();
        let Some(picked) = crafts.clone().find(|craft| craft.cells().any(|own| own == cell)) else {
            return Ok(());
        };
        self.hold(picked);
        let others = crafts.filter(|&craft| craft != picked).map(Action::Place);
        self.act(live, &[Action::Clear].into_iter().chain(others).collect::<Vec<_>>())
    }

    /// Moves the preview to where `craft` was.
    fn hold(&mut self, craft: Placement) {
        self.turns = craft.orientation() as usize + 3;
        self.cursor.jump(craft.top_left());
    }

    fn reroll(&self, live: &mut Live<'_>) {
        // Play starts only under rules whose fleet can be placed.
        _ = self.act(live, &[Action::Clear, Action::Auto]);
    }
}
