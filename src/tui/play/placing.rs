//! A person placing their fleet.

use crate::{
    model::{Coord, Layout, Orientation, Placement, Rules},
    player::person,
    script::typed::Typed,
    strategy::{Generator, Placer, generator},
    tui::{Input, cursor::Cursor},
};

pub(super) struct Placing {
    pub layout: Layout,
    pub cursor: Cursor,
    /// Quarter turns from facing east.
    turns: usize,
    generator: Generator,
}

impl Placing {
    /// It starts with a random fleet, so that Enter alone gets a newcomer into the battle.
    pub fn new(rules: Rules, seed: &[i64]) -> Self {
        let (layout, cursor) = (Layout::new(rules), Cursor::new(rules.grid()));
        let mut placing = Self { layout, cursor, turns: 0, generator: generator(seed) };
        placing.reroll();
        placing
    }

    /// The next craft, with its top left at the cursor.
    pub fn preview(&self) -> Option<Placement> {
        let facing = Orientation::ALL[(1 + self.turns) % 4];
        Some(Placement::from_top_left(*self.layout.missing().first()?, facing, self.cursor.cell()))
    }

    /// The fleet, once it is accepted; or why the key did nothing.
    pub fn handle(&mut self, input: Input) -> Result<Option<Layout>, String> {
        if self.cursor.takes_back('r', input) {
            self.turns += 3;
        }
        match input {
            Input::Enter | Input::Char(' ') => return self.confirm(),
            Input::Char('u') => self.undo()?,
            Input::Backspace if self.cursor.typed().is_none() => self.undo()?,
            Input::Char('w') => self.layout.clear(),
            Input::Char('z') => self.reroll(),
            Input::Char('x') => {
                if Placer::complete(&mut self.layout, &mut self.generator).is_err() {
                    self.reroll();
                    return Err(
                        "There was no room for the rest, so the whole fleet was placed anew."
                            .to_owned(),
                    );
                }
            }
            Input::Click(cell) if self.preview().is_none() => self.pick_up(cell),
            Input::Click(cell) => {
                self.cursor.jump(cell);
                return self.confirm();
            }
            _ => {
                self.turns += usize::from(matches!(input, Input::Char('r') | Input::Tab));
                self.cursor.handle(input);
                return Ok(None);
            }
        }
        self.cursor.jump(self.cursor.cell());
        Ok(None)
    }

    fn confirm(&mut self) -> Result<Option<Layout>, String> {
        let chosen = self.cursor.confirm().map(drop);
        let typed = self.preview().map_or(Typed::EndPut, Typed::Put);
        match chosen.and_then(|()| person::place(&mut self.layout, typed, &mut self.generator)) {
            Ok(true) => Ok(Some(self.layout.clone())),
            Ok(false) => self.find_room().map(|()| None),
            Err(cause) => Err(format!("Not placed: {cause}.")),
        }
    }

    /// Moves the preview on to the next cell where it is legal, turning it if need be.
    fn find_room(&mut self) -> Result<(), String> {
        let (grid, start) = (self.layout.rules().grid(), self.cursor.cell());
        let first = grid.index(start).unwrap_or(0);
        for step in 0..4 * grid.cell_count() {
            self.cursor.jump(grid.coord((first + step) % grid.cell_count()));
            if self.preview().is_none_or(|craft| self.layout.check(craft).is_ok()) {
                return Ok(());
            }
            self.turns += usize::from((step + 1) % grid.cell_count() == 0);
        }
        Err("There is no room for the next craft: u takes one back, and x places all at random."
            .to_owned())
    }

    fn undo(&mut self) -> Result<(), String> {
        let craft = self.layout.undo().ok_or("There is no craft to take back.")?;
        self.hold(craft);
        Ok(())
    }

    fn pick_up(&mut self, cell: Coord) {
        let mut crafts = self.layout.crafts().to_vec();
        if let Some(at) = crafts.iter().position(|craft| craft.cells().any(|own| own == cell)) {
            self.hold(crafts.remove(at));
            self.layout.clear();
            crafts.into_iter().for_each(|craft| {
                self.layout.put(craft).expect("it was legal with one craft more")
            });
        }
    }

    /// Moves the preview to where `craft` was.
    fn hold(&mut self, craft: Placement) {
        self.turns = craft.orientation() as usize + 3;
        self.cursor.jump(craft.top_left());
    }

    fn reroll(&mut self) {
        self.layout.clear();
        // Play starts only under rules whose fleet can be placed.
        _ = Placer::complete(&mut self.layout, &mut self.generator);
    }
}
