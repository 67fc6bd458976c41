//! A person placing their fleet: the craft in hand, what their keys mean, and how it looks.

use ratatui::{style::Stylize, text::Line};

use super::shooting::MOVE_KEYS;
use crate::{
    handle::MatchHandle,
    model::{Action, Coord, Layout, Mark, Orientation, Placement, Rules, Side},
    table::check_craft,
    tui::{
        Input,
        board::BoardView,
        cursor::Cursor,
        frame::{Frame, Key, flow},
        panels,
    },
};

pub(in crate::tui) struct Placing {
    side: Side,
    pub cursor: Cursor,
    /// Quarter turns from facing east.
    turns: usize,
}

impl Placing {
    /// It starts with a random fleet, so that Enter alone gets a newcomer into the battle.
    pub fn new(rules: &Rules, handle: &mut dyn MatchHandle, side: Side) -> Self {
        let placing = Self { side, cursor: Cursor::new(rules.grid()), turns: 0 };
        if placing.draft(handle).is_some_and(|draft| draft.crafts().is_empty()) {
            placing.reroll(handle);
        }
        placing
    }

    /// The next craft, with its top left at the cursor.
    pub fn preview(&self, draft: &Layout) -> Option<Placement> {
        let facing = Orientation::ALL[(1 + self.turns) % 4];
        Some(Placement::from_top_left(*draft.missing().first()?, facing, self.cursor.cell()))
    }

    /// The error says why the key did not do what was asked.
    pub fn handle(&mut self, input: Input, handle: &mut dyn MatchHandle) -> Result<(), String> {
        let Some(draft) = self.draft(handle) else { return Ok(()) };
        if self.cursor.makes_a_column_of('r', input) {
            self.turns += 3;
        }
        match input {
            Input::Enter | Input::Char(' ') => return self.confirm(&draft, handle),
            Input::Char('u') => self.undo(&draft, handle)?,
            Input::Backspace if self.cursor.typed().is_none() => self.undo(&draft, handle)?,
            Input::Char('w') => self.act(handle, &[Action::Clear])?,
            Input::Char('z') => self.reroll(handle),
            Input::Char('x') => {
                if self.act(handle, &[Action::Auto]).is_err() {
                    self.reroll(handle);
                    Err("There was no room for the rest, so the whole fleet was placed anew.")?;
                }
            }
            Input::Click(cell) if self.preview(&draft).is_none() => {
                self.pick_up(cell, &draft, handle)?
            }
            Input::Click(cell) => {
                self.cursor.jump(cell);
                return self.confirm(&draft, handle);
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

    fn confirm(&mut self, draft: &Layout, handle: &mut dyn MatchHandle) -> Result<(), String> {
        let action = self.preview(draft).map_or(Action::Ready, Action::Place);
        let placed = self.cursor.confirm().and_then(|_| self.act(handle, &[action]));
        placed.map_err(|cause| format!("Not placed: {cause}."))?;
        self.draft(handle).map_or(Ok(()), |draft| self.find_room(&draft))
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

    fn undo(&mut self, draft: &Layout, handle: &mut dyn MatchHandle) -> Result<(), String> {
        self.hold(*draft.crafts().last().ok_or("There is no craft to take back.")?);
        self.act(handle, &[Action::Undo])
    }

    fn pick_up(
        &mut self,
        cell: Coord,
        draft: &Layout,
        handle: &mut dyn MatchHandle,
    ) -> Result<(), String> {
        let crafts = draft.crafts().iter().copied();
        let Some(picked) = crafts.clone().find(|craft| craft.cells().any(|own| own == cell)) else {
            return Ok(());
        };
        self.hold(picked);
        let others = crafts.filter(|&craft| craft != picked).map(Action::Place);
        self.act(handle, &[Action::Clear].into_iter().chain(others).collect::<Vec<_>>())
    }

    /// Moves the preview to where `craft` was.
    fn hold(&mut self, craft: Placement) {
        self.turns = craft.orientation() as usize + 3;
        self.cursor.jump(craft.top_left());
    }

    pub fn message(&self, draft: &Layout) -> String {
        let cell = self.cursor.label();
        match self.preview(draft).map(|craft| (craft.kind(), check_craft(draft, craft))) {
            None => "Your fleet is ready. Enter accepts it; w places it by hand.".to_owned(),
            Some((kind, Ok(()))) => format!("{kind} at {cell}: it fits."),
            Some((kind, Err(cause))) => format!("{kind} at {cell}: {cause}."),
        }
    }

    pub fn keys(draft: &Layout) -> Vec<Key> {
        if draft.missing().is_empty() {
            return vec![
                ("Enter", "accept"),
                ("z", "reroll"),
                ("u", "undo"),
                ("w", "place by hand"),
            ];
        }
        let others = [("u", "undo"), ("x", "rest at random"), ("z", "reroll")];
        [&[("Enter", "place"), ("r", "rotate")], &MOVE_KEYS[..], &others].concat()
    }

    pub fn draw(&self, layout: &Layout, owner: &str, frame: &mut Frame<'_>) {
        let preview = self.preview(layout).map_or((Vec::new(), true), |craft| {
            (craft.cells().collect(), check_craft(layout, craft).is_ok())
        });
        let unveiled = layout
            .marks()
            .into_iter()
            .map(|mark| if mark == Mark::Water { Mark::Unseen } else { mark });
        let board = BoardView::new(owner.to_owned(), layout.rules().grid(), unveiled.collect());
        let board = BoardView { cursor: Some(self.cursor.cell()), preview: Some(preview), ..board };
        if panels::is_tall(frame, board.grid) {
            let form = panels::draw_tall(frame, &board, frame.area.width - 18);
            panels::label_tall(frame, &board, form, "left");
        } else if board.grid.layers() > 1 {
            panels::draw_cube(frame, &board);
        } else {
            let [left, right] = panels::columns(frame.area, board.grid);
            board.draw(frame, left);
            frame.area = right;
        }
        let right = frame.area;

        let placed = layout
            .crafts()
            .iter()
            .map(|craft| vec!["■ ".green(), format!("{:<14}", craft.kind()).into()]);
        let missing = layout.missing().into_iter().enumerate().map(|(at, kind)| match at {
            0 => vec![format!("> {:<14}", kind).bold()],
            _ => vec![format!("  {:<14}", kind).into()],
        });
        let entries = placed.chain(missing);
        let list = match layout.rules().fleet().len() + 2 > right.height.into() {
            true => flow(entries, right.width),
            false => entries.map(Line::from).collect(),
        };
        frame.write(
            right,
            ["Place your fleet".bold().into(), Line::default()].into_iter().chain(list),
        );
    }

    /// `None` once the fleet is closed.
    fn draft(&self, handle: &dyn MatchHandle) -> Option<Layout> {
        handle.scene(Some(self.side)).draft.map(|draft| draft.into_owned())
    }

    fn act(&self, handle: &mut dyn MatchHandle, actions: &[Action]) -> Result<(), String> {
        handle.act(self.side, actions).map_err(|refused| refused.to_string())
    }

    fn reroll(&self, handle: &mut dyn MatchHandle) {
        // Play starts only under rules whose fleet can be placed.
        _ = self.act(handle, &[Action::Clear, Action::Auto]);
    }
}
