//! The rule sets and their variations.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use super::{Coord, CraftKind, Dims, Fleet, Grid, RulesError, UnknownWord, words::look_up};
use CraftKind::*;

/// The course's fleet. A 2D board gets the four ships alone.
const COURSE_FLEET: [CraftKind; 7] =
    [Battleship, Carrier, Cruiser, Destroyer, Bomber, Fighter, Transport];
const CLASSIC_FLEET: [CraftKind; 5] = [Carrier, Battleship, Cruiser, Submarine, Destroyer];
const RUSSIAN_FLEET: [CraftKind; 10] =
    [Battleship, Cruiser, Cruiser, Destroyer, Destroyer, Destroyer, Boat, Boat, Boat, Boat];

/// When the turn passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Turns {
    /// After every shot.
    Alternate,
    /// After a shot that neither hits nor sinks.
    Streak,
    /// After one shot for each of the shooter's crafts afloat.
    Salvo,
}

impl Turns {
    const ALL: [Self; 3] = [Self::Alternate, Self::Streak, Self::Salvo];
    pub(crate) const NAMES: [&str; 3] = ["alternate", "streak", "salvo"];

    fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

impl fmt::Display for Turns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Turns {
    type Err = UnknownWord;

    fn from_str(word: &str) -> Result<Self, UnknownWord> {
        look_up("turn order", word, &Self::ALL, Self::name)
    }
}

/// The board, the fleet, whether crafts may touch, and the turn order. It is always valid.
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
}

impl Rules {
    pub(crate) const SIZES: RangeInclusive<u8> = 5..=20;
    pub(crate) const NAMES: [&str; 3] = ["course", "classic", "russian"];

    /// The course's rules: any fleet, no touching, alternate turns.
    pub fn course() -> Self {
        Self {
            grid: Grid { size: 10, dims: Dims::Two },
            required_fleet: None,
            touching: false,
            turns: Turns::Alternate,
        }
    }

    /// The board game's rules: five ships, which may touch.
    pub fn classic() -> Self {
        Self { required_fleet: Fleet::new(&CLASSIC_FLEET).ok(), touching: true, ..Self::course() }
    }

    /// The Russian rules: ten ships, no touching, and a hit earns another shot.
    pub fn russian() -> Self {
        let required_fleet = Fleet::new(&RUSSIAN_FLEET).ok();
        Self { required_fleet, turns: Turns::Streak, ..Self::course() }
    }

    /// These rules on a board of side `size`, which must be 5 to 20.
    pub fn with_size(self, size: u8) -> Result<Self, RulesError> {
        if !Self::SIZES.contains(&size) {
            return Err(RulesError::Size(size.into()));
        }
        Ok(Self { grid: Grid { size, ..self.grid }, ..self })
    }

    /// These rules on a square or a cube.
    #[must_use]
    pub fn with_dims(self, dims: Dims) -> Self {
        Self { grid: Grid { dims, ..self.grid }, ..self }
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

    /// These rules with [`Rules::fleet`] required of everyone.
    pub(crate) fn with_fleet_required(self) -> Self {
        Self { required_fleet: Fleet::new(self.fleet()).ok(), ..self }
    }

    /// These rules at this board size, and then at each larger one.
    pub(crate) fn at_growing_sizes(self) -> impl Iterator<Item = Self> {
        (self.size()..).map_while(move |size| self.with_size(size).ok())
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

    /// The side of the board.
    pub fn size(&self) -> u8 {
        self.grid.size
    }

    /// Whether the board is a square or a cube.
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
        let (size, dims, turns) = (self.size(), self.dims().count(), self.turns);
        let touching = if self.touching { "yes" } else { "no" };
        format!("size={size} dims={dims} touching={touching} turns={turns}")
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

impl FromStr for Rules {
    type Err = UnknownWord;

    /// Reads the name of a rule set: `course`, `classic` or `russian`.
    fn from_str(word: &str) -> Result<Self, UnknownWord> {
        match word {
            "course" => Ok(Self::course()),
            "classic" => Ok(Self::classic()),
            "russian" => Ok(Self::russian()),
            _ => Err(UnknownWord::new("rule set", word, Self::NAMES)),
        }
    }
}
