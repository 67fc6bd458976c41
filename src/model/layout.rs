//! A fleet being placed.

use super::{Coord, CraftKind, Mark, Placement, Rules};

/// Why a craft cannot be placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlaceError {
    /// This cell of the craft is off the board.
    #[error("its cell {0} is outside the board")]
    Outside(Coord),
    /// This cell already holds that craft.
    #[error("its cell {0} is occupied by the {kind}", kind = .1.kind())]
    Occupied(Coord, Placement),
    /// This cell is next to that craft.
    #[error("its cell {0} is next to the {kind}", kind = .1.kind())]
    NextTo(Coord, Placement),
    /// The required fleet has no craft of this kind left.
    #[error("the required fleet has no {0} left to place")]
    NotInFleet(CraftKind),
}

impl PlaceError {
    /// The same message for someone who wrote cells by name, such as `B4`.
    pub(crate) fn with_cell_names(self) -> String {
        match self {
            Self::Outside(_) => "it would run off the board".to_owned(),
            Self::Occupied(cell, _) | Self::NextTo(cell, _) => {
                self.to_string().replacen(&cell.to_string(), &cell.label(), 1)
            }
            Self::NotInFleet(_) => self.to_string(),
        }
    }
}

/// One side's crafts on a board. Every craft in it is legal, but some may still be missing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    rules: Rules,
    crafts: Vec<Placement>,
    /// For each cell: 0 for water, or else 1 + its craft's index in `crafts`.
    owners: Vec<u16>,
}

impl Layout {
    /// An empty board.
    pub fn new(rules: Rules) -> Self {
        let crafts = Vec::with_capacity(rules.fleet().len());
        Self { rules, crafts, owners: vec![0; rules.grid().cell_count()] }
    }

    /// The rules that it obeys.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The crafts, in the order they were placed.
    pub fn crafts(&self) -> &[Placement] {
        &self.crafts
    }

    /// Checks that [`Layout::put`] would accept `craft`.
    pub fn check(&self, craft: Placement) -> Result<(), PlaceError> {
        let grid = self.rules.grid();
        if let Some(cell) = craft.cells().find(|&cell| grid.index(cell).is_none()) {
            return Err(PlaceError::Outside(cell));
        }
        let craft_in = |index| self.owner(index).map(|owner| self.crafts[owner]);
        for index in self.indices(craft) {
            if let Some(other) = craft_in(index) {
                return Err(PlaceError::Occupied(grid.coord(index), other));
            }
        }
        if !self.rules.touching() {
            for index in self.indices(craft) {
                if let Some(other) = grid.surroundings(index).find_map(craft_in) {
                    return Err(PlaceError::NextTo(grid.coord(index), other));
                }
            }
        }
        if self.rules.is_fleet_required() && !self.lacks(craft.kind()) {
            return Err(PlaceError::NotInFleet(craft.kind()));
        }
        Ok(())
    }

    /// Places `craft`. A refusal changes nothing.
    pub fn put(&mut self, craft: Placement) -> Result<(), PlaceError> {
        self.check(craft)?;
        self.crafts.push(craft);
        self.fill(craft, self.crafts.len() as u16);
        Ok(())
    }

    /// Takes back the last craft placed.
    pub fn undo(&mut self) -> Option<Placement> {
        let craft = self.crafts.pop()?;
        self.fill(craft, 0);
        Some(craft)
    }

    /// Takes back every craft.
    pub fn clear(&mut self) {
        while self.undo().is_some() {}
    }

    /// The crafts of [`Rules::fleet`] that are not placed yet, in its order.
    pub fn missing(&self) -> Vec<CraftKind> {
        let mut missing = self.rules.fleet().to_vec();
        for craft in &self.crafts {
            if let Some(at) = missing.iter().position(|&kind| kind == craft.kind()) {
                missing.remove(at);
            }
        }
        missing
    }

    /// Whether [`Rules::fleet`] has more crafts of this kind than are placed.
    pub(crate) fn lacks(&self, kind: CraftKind) -> bool {
        let placed = self.crafts.iter().filter(|craft| craft.kind() == kind).count();
        placed < self.rules.fleet().iter().filter(|&&wanted| wanted == kind).count()
    }

    /// The index in [`Layout::crafts`] of the craft in a cell.
    #[inline]
    pub(crate) fn owner(&self, index: usize) -> Option<usize> {
        usize::from(self.owners[index]).checked_sub(1)
    }

    /// The indices of the cells of `craft` that are on the board.
    pub(crate) fn indices(&self, craft: Placement) -> impl Iterator<Item = usize> + use<> {
        let grid = self.rules.grid();
        craft.cells().filter_map(move |cell| grid.index(cell))
    }

    /// The mark of every cell, with all crafts showing.
    pub(crate) fn marks(&self) -> Vec<Mark> {
        let mark = |owner: usize| Mark::Craft(self.crafts[owner].kind());
        (0..self.owners.len()).map(|index| self.owner(index).map_or(Mark::Water, mark)).collect()
    }

    fn fill(&mut self, craft: Placement, owner: u16) {
        for index in self.indices(craft) {
            self.owners[index] = owner;
        }
    }
}
