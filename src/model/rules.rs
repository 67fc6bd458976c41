//! The rules of a match, as one value.

use super::{Answers, Coord, CraftKind, Dims, Fleet, Grid, RulesError, Size, Turns, UnknownWord};
use CraftKind::*;

/// The course's fleet. A 2D board gets the four ships alone.
const COURSE_FLEET: [CraftKind; 7] =
    [Battleship, Carrier, Cruiser, Destroyer, Bomber, Fighter, Transport];

/// The board, the fleet, whether crafts may touch, the turn order, and what an answer tells.
/// It is always valid.
///
/// ```
/// use battleship::{Dims, Rules};
///
/// let rules = Rules::classic().with_size(7)?.with_dims(Dims::Three);
/// assert_eq!(rules.cells().count(), 343);
///
/// let json = serde_json::to_string(&rules).unwrap();
/// assert!(json.starts_with(r#"{"size":7,"dims":3,"touching":true"#));
/// assert_eq!(serde_json::from_str::<Rules>(&json).unwrap(), rules);
/// # Ok::<(), battleship::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    grid: Grid,
    required_fleet: Option<Fleet>,
    touching: bool,
    turns: Turns,
    answers: Answers,
}

impl Rules {
    /// The course's rules: any fleet, no touching, alternate turns.
    pub fn course() -> Self {
        Self {
            grid: Grid { width: 10, height: 10, dims: Dims::Two },
            required_fleet: None,
            touching: false,
            turns: Turns::Alternate,
            answers: Answers::Sunk,
        }
    }

    /// These rules on a square or a cube of side `size`, which must be 5 to 20.
    pub fn with_size(self, size: u8) -> Result<Self, RulesError> {
        self.with_rectangle(size, size)
    }

    /// These rules on a board of `width` columns and `height` rows. Each must be 5 to 20, and in 3D
    /// they must be equal.
    ///
    /// ```
    /// let rules = battleship::Rules::classic().with_rectangle(10, 14)?;
    /// assert!(rules.contains("J14".parse()?) && !rules.contains("K1".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_rectangle(self, width: u8, height: u8) -> Result<Self, RulesError> {
        if !Size::new(width.into(), height.into())?.is_square() && self.dims() == Dims::Three {
            return Err(RulesError::RectangleIn3d);
        }
        Ok(Self { grid: Grid { width, height, ..self.grid }, ..self })
    }

    /// These rules in 2D or in 3D. In 3D, a rectangle becomes a cube of its longer side.
    #[must_use]
    pub fn with_dims(self, dims: Dims) -> Self {
        let grid = match dims {
            Dims::Two => Grid { dims, ..self.grid },
            Dims::Three => Grid { dims, width: self.size(), height: self.size() },
        };
        Self { grid, ..self }
    }

    /// These rules with exactly this fleet required, of 1 to 32 crafts.
    pub fn with_fleet(self, fleet: &[CraftKind]) -> Result<Self, RulesError> {
        Ok(Self { required_fleet: Some(Fleet::new(fleet)?), ..self })
    }

    /// These rules with touching crafts allowed or forbidden.
    #[must_use]
    pub fn with_touching(self, touching: bool) -> Self {
        Self { touching, ..self }
    }

    /// These rules with another turn order.
    #[must_use]
    pub fn with_turns(self, turns: Turns) -> Self {
        Self { turns, ..self }
    }

    /// These rules with answers that tell less or more.
    #[must_use]
    pub fn with_answers(self, answers: Answers) -> Self {
        Self { answers, ..self }
    }

    /// What these rules meant when release 0.1 stored them. Its `salvo` is now called `burst`.
    pub(crate) fn as_in_first_release(self) -> Self {
        if self.turns == Turns::Salvo { self.with_turns(Turns::Burst) } else { self }
    }

    /// These rules with [`Rules::fleet`] required of everyone.
    pub(crate) fn with_fleet_required(self) -> Self {
        Self { required_fleet: Fleet::new(self.fleet()).ok(), ..self }
    }

    /// These rules on this board, and then on each larger square or cube.
    pub(crate) fn at_growing_sizes(self) -> impl Iterator<Item = Self> {
        let larger = (self.size()..).map_while(move |size| self.with_size(size).ok());
        std::iter::once(self).chain(larger.filter(move |rules| *rules != self))
    }

    /// The smallest larger board size on which the fleet fits. A failing search is slow, so `quick`
    /// goes up the sizes until it succeeds, and then `full` comes back down until it fails. `full`
    /// must succeed wherever `quick` does.
    pub(crate) fn smallest_size_that_fits(
        self,
        quick: impl Fn(Self) -> bool,
        full: impl Fn(Self) -> bool,
    ) -> Option<u8> {
        let larger: Vec<_> = self.at_growing_sizes().skip(1).collect();
        let found = larger.iter().position(|&rules| quick(rules)).unwrap_or(larger.len());
        let smaller = larger[..found].iter().rev().take_while(|&&rules| full(rules));
        smaller.last().or(larger.get(found)).map(Self::size)
    }

    /// The side of the board, or the longer side of a rectangle.
    pub fn size(&self) -> u8 {
        self.width().max(self.height())
    }

    /// The number of columns.
    pub fn width(&self) -> u8 {
        self.grid.width
    }

    /// The number of rows.
    pub fn height(&self) -> u8 {
        self.grid.height
    }

    /// Whether the board is flat or a cube.
    pub fn dims(&self) -> Dims {
        self.grid.dims
    }

    /// The fleet that a computer or a person places.
    pub fn fleet(&self) -> &[CraftKind] {
        match (&self.required_fleet, self.dims()) {
            (Some(fleet), _) => fleet,
            (None, Dims::Two) => &COURSE_FLEET[..4],
            (None, Dims::Three) => &COURSE_FLEET,
        }
    }

    /// The craft with this name: a built-in one, or a shape in the fleet.
    pub fn craft(&self, name: &str) -> Result<CraftKind, UnknownWord> {
        CraftKind::read(name, self.fleet())
    }

    pub(crate) fn required_fleet(&self) -> Option<Fleet> {
        self.required_fleet
    }

    pub(crate) fn sorted_fleet(&self) -> Vec<CraftKind> {
        let mut fleet = self.fleet().to_vec();
        fleet.sort_unstable();
        fleet
    }

    /// Whether the two are equal apart from the order of the fleet.
    pub(crate) fn plays_like(&self, other: &Self) -> bool {
        let sorted = |rules: &Self| Self {
            required_fleet: rules.required_fleet.and(Fleet::new(&rules.sorted_fleet()).ok()),
            ..*rules
        };
        sorted(self) == sorted(other)
    }

    /// Whether every player must place exactly [`Rules::fleet`].
    pub fn is_fleet_required(&self) -> bool {
        self.required_fleet.is_some()
    }

    /// Whether crafts may lie next to each other.
    pub fn touching(&self) -> bool {
        self.touching
    }

    /// When the turn passes.
    pub fn turns(&self) -> Turns {
        self.turns
    }

    /// What the answer to a shot tells.
    pub fn answers(&self) -> Answers {
        self.answers
    }

    /// Whether `coord` is a cell of the board.
    pub fn contains(&self, coord: Coord) -> bool {
        self.grid.index(coord).is_some()
    }

    /// Every cell of the board, along x, then y, then z.
    pub fn cells(&self) -> impl Iterator<Item = Coord> + use<> {
        let grid = self.grid;
        (0..grid.cell_count()).map(move |index| grid.coord(index))
    }

    /// The rules without the fleet, as records and the bot protocol write them.
    pub(crate) fn settings(&self) -> String {
        let (size, dims, turns) = (self.grid.size(), self.dims().count(), self.turns);
        let touching = if self.touching { "yes" } else { "no" };
        let answers = match self.answers {
            Answers::Sunk => String::new(),
            other => format!(" answers={other}"),
        };
        format!("size={size} dims={dims} touching={touching} turns={turns}{answers}")
    }

    #[inline]
    pub(crate) fn grid(&self) -> Grid {
        self.grid
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::course()
    }
}
