//! A placed fleet under fire.

use super::{Answers, Coord, CraftKind, Layout, Mark, Placement, Shot, ShotResult, View};

/// One side's fleet, its damage, and what the opponent has learnt of it.
///
/// ```
/// use battleship::{Board, Layouts, Rules};
///
/// let mut board = Board::new(Layouts::new(Rules::classic())?.draw(7));
/// for cell in Rules::classic().cells() {
///     board.fire(cell);
/// }
/// assert!(board.is_cleared());
/// # Ok::<(), battleship::NoLayout>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    layout: Layout,
    /// For each craft, how many of its cells are not hit.
    intact_cells: Vec<u8>,
    view: View,
}

impl Board {
    /// A board at which nobody has shot.
    pub fn new(layout: Layout) -> Self {
        let kinds = layout.crafts().iter().map(|craft| craft.kind());
        let intact_cells = kinds.clone().map(|kind| kind.cell_count() as u8).collect();
        let view = View::new(*layout.rules(), kinds.collect());
        Self { layout, intact_cells, view }
    }

    /// Fires at `coord`. If that is off the board, it returns `None` and changes nothing.
    #[inline]
    pub fn fire(&mut self, coord: Coord) -> Option<Shot> {
        let index = self.layout.rules().grid().index(coord)?;
        let result = match self.layout.owner(index) {
            None => ShotResult::Water,
            Some(_) if self.view.marks()[index] != Mark::Unseen => ShotResult::Repeat,
            Some(craft) => {
                self.intact_cells[craft] -= 1;
                let kind = self.layout.crafts()[craft].kind();
                self.layout.rules().answers().for_damage(kind, self.intact_cells[craft] == 0)
            }
        };
        let shot = Shot::new(coord, result);
        self.view.learn_unpacked(shot, index, result);
        Some(shot)
    }

    /// Whether every craft is sunk.
    pub fn is_cleared(&self) -> bool {
        self.view.afloat().is_empty()
    }

    /// The crafts that are really afloat, which the answers may keep from the opponent.
    pub(crate) fn kinds_afloat(&self) -> Vec<CraftKind> {
        let crafts = self.layout.crafts().iter().zip(&self.intact_cells);
        crafts.filter(|&(_, &intact)| intact > 0).map(|(craft, _)| craft.kind()).collect()
    }

    /// Where the crafts lie.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// What the opponent knows.
    pub fn view(&self) -> &View {
        &self.view
    }

    pub(crate) fn sunk_crafts(&self) -> impl Iterator<Item = Placement> {
        let crafts = self.layout.crafts().iter().zip(&self.intact_cells);
        crafts.filter(|&(_, &intact)| intact == 0).map(|(&craft, _)| craft)
    }

    /// The sunk crafts whose place the shooter has been told. They are sorted and normalised, to hide
    /// the order of placing and the way each ship faces.
    pub(crate) fn deduced_wrecks(&self) -> Vec<Placement> {
        let rules = self.layout.rules();
        let is_only_one = |kind| self.view.fleet().iter().filter(|&&own| own == kind).count() == 1;
        let deduced = self.sunk_crafts().filter(|craft| match rules.answers() {
            Answers::Hit => false,
            Answers::Sunk => !rules.touching(),
            Answers::Named => !rules.touching() || is_only_one(craft.kind()),
        });
        let mut wrecks: Vec<_> = deduced.map(Placement::normalised).collect();
        wrecks.sort_by_key(|&wreck| self.layout.indices(wreck).next());
        wrecks
    }
}
