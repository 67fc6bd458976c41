//! The kinds of craft. Each stands for an entry of the [table of crafts](super::craft_table).

use std::{fmt, str::FromStr};

use unicode_normalization::UnicodeNormalization;

use super::{
    Orientation, RulesError, Shape, UnknownWord,
    craft_table::{self, CustomCraft, Entry},
    words::{look_up, quoted},
};

const MAX_NAME_CHARS: usize = 20;

/// A kind of ship or aircraft.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum CraftKind {
    /// A ship of five cells.
    Carrier,
    /// A ship of four cells.
    Battleship,
    /// A ship of three cells.
    Cruiser,
    /// A ship of three cells.
    Submarine,
    /// A ship of two cells.
    Destroyer,
    /// A ship of one cell.
    Boat,
    /// An aircraft of ten cells.
    Bomber,
    /// An aircraft of six cells.
    Fighter,
    /// An aircraft of nine cells.
    Transport,
    /// A ship of six cells.
    Ship6,
    /// A ship of seven cells.
    Ship7,
    /// A ship of eight cells.
    Ship8,
    /// A ship of nine cells.
    Ship9,
    /// A ship of ten cells.
    Ship10,
    /// A shape of the user's own, from [`CraftKind::from_shape`].
    Custom(CustomCraft),
}

impl CraftKind {
    /// Every built-in kind.
    pub const ALL: &'static [Self] = &[
        Self::Carrier,
        Self::Battleship,
        Self::Cruiser,
        Self::Submarine,
        Self::Destroyer,
        Self::Boat,
        Self::Bomber,
        Self::Fighter,
        Self::Transport,
        Self::Ship6,
        Self::Ship7,
        Self::Ship8,
        Self::Ship9,
        Self::Ship10,
    ];

    /// The straight ship of this length, from 1 to 10. For 3 it is the Cruiser.
    pub fn from_length(length: usize) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| !kind.is_aircraft() && kind.cell_count() == length)
    }

    /// A craft of your own. `rows` draws it facing north, in rows of `X` and `.` joined by `/`. It
    /// must fit in 10×10, and its cells must be joined by sides or corners.
    ///
    /// A process remembers every shape until it ends, and has room for 16,000 different ones.
    ///
    /// ```
    /// use battleship::{CraftKind, Rules};
    ///
    /// let hook = CraftKind::from_shape("Hook", "X./X./XX")?;
    /// assert_eq!((hook.name(), hook.cell_count()), ("Hook", 4));
    /// let rules = Rules::classic().with_fleet(&[CraftKind::Carrier, hook, hook])?;
    /// assert!(CraftKind::from_shape("Apart", "X.X").is_err());
    /// # Ok::<(), battleship::RulesError>(())
    /// ```
    pub fn from_shape(name: &str, rows: &str) -> Result<Self, RulesError> {
        let name: String = name.nfc().collect();
        let refusal =
            |cause: &str| RulesError::Craft(format!("the shape {} {cause}", quoted(&name)));
        let is_word = name.starts_with(char::is_alphabetic)
            && name.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-');
        if !is_word || name.chars().count() > MAX_NAME_CHARS {
            return Err(refusal(
                "needs a name of up to 20 letters and digits, with a letter first",
            ));
        } else if Self::ALL.iter().any(|kind| kind.is_called(&name)) {
            return Err(refusal("has the name of a built-in craft; choose another"));
        }
        let shape = Shape::parse(rows).map_err(refusal)?;
        let added = craft_table::add(&name, shape).map(Self::Custom);
        added.ok_or_else(|| refusal("is one too many: a process has room for 16,000 shapes"))
    }

    /// Its name in scripts.
    pub fn name(self) -> &'static str {
        self.entry().name
    }

    /// The character that draws it.
    pub fn symbol(self) -> char {
        self.entry().symbol
    }

    /// How many cells it fills.
    #[inline]
    pub fn cell_count(self) -> usize {
        self.entry().cell_count
    }

    /// What sinking it adds to the course's `CraftScore`.
    pub fn value(self) -> u32 {
        self.entry().value
    }

    /// Whether it is an aircraft rather than a ship.
    pub const fn is_aircraft(self) -> bool {
        matches!(self, Self::Bomber | Self::Fighter | Self::Transport)
    }

    /// Whether it is one of the nine crafts that lie inside a 5×5 box. A `put` with numbers gives
    /// the corner of that box. For any other craft it gives the corner of the craft itself.
    pub fn has_box(self) -> bool {
        self.number() < Self::Ship6.number()
    }

    /// Its cells when it faces north, as [`CraftKind::from_shape`] reads them.
    ///
    /// ```
    /// assert_eq!(battleship::CraftKind::Fighter.rows(), ".X./XXX/.X./.X.");
    /// ```
    pub fn rows(self) -> String {
        self.shape(Orientation::North).trimmed().to_string()
    }

    pub(crate) fn is_custom(self) -> bool {
        matches!(self, Self::Custom(_))
    }

    /// The cells that it fills, counted from the point that a `put` with numbers gives.
    #[inline]
    pub(crate) fn shape(self, facing: Orientation) -> Shape {
        self.entry().shapes[facing as usize]
    }

    /// Whether `word` is its name, in any letter case.
    pub(crate) fn is_called(self, word: &str) -> bool {
        let folded = word.nfc().flat_map(char::to_lowercase);
        self.name().chars().flat_map(char::to_lowercase).eq(folded)
    }

    /// Reads the name of a built-in craft or of a shape in `fleet`. It also reads the course's
    /// `ship.Cruiser` and `aircraft.Bomber`.
    pub(crate) fn read(word: &str, fleet: &[Self]) -> Result<Self, UnknownWord> {
        let (family, name) = word.split_once('.').map_or((None, word), |(f, n)| (Some(f), n));
        let kind =
            look_up("craft", &name.nfc().collect::<String>(), &Self::known(fleet), Self::name)?;
        let right_family = if kind.is_aircraft() { "aircraft" } else { "ship" };
        match family {
            Some(family) if family != right_family => {
                Err(UnknownWord::new("craft", word, [kind.name()]))
            }
            _ => Ok(kind),
        }
    }

    /// Like [`CraftKind::read`], but in any letter case.
    pub(crate) fn read_typed(word: &str, fleet: &[Self]) -> Result<Self, UnknownWord> {
        let name = word.trim_start_matches("ship.").trim_start_matches("aircraft.");
        let found = Self::known(fleet).into_iter().find(|kind| kind.is_called(name));
        found.map_or_else(|| Self::read(name, fleet), Ok)
    }

    /// The built-in kinds, and then the shapes in `fleet`.
    fn known(fleet: &[Self]) -> Vec<Self> {
        let mut known = Self::ALL.to_vec();
        for kind in fleet {
            if !known.contains(kind) {
                known.push(*kind);
            }
        }
        known
    }

    /// Its place in the table. For a shape, that depends on which shapes the process met first.
    #[inline]
    pub(crate) const fn number(self) -> usize {
        match self {
            Self::Carrier => 0,
            Self::Battleship => 1,
            Self::Cruiser => 2,
            Self::Submarine => 3,
            Self::Destroyer => 4,
            Self::Boat => 5,
            Self::Bomber => 6,
            Self::Fighter => 7,
            Self::Transport => 8,
            Self::Ship6 => 9,
            Self::Ship7 => 10,
            Self::Ship8 => 11,
            Self::Ship9 => 12,
            Self::Ship10 => 13,
            Self::Custom(craft) => craft.number(),
        }
    }

    /// The inverse of [`CraftKind::number`].
    #[inline]
    pub(super) fn from_number(number: usize) -> Self {
        Self::ALL.get(number).copied().unwrap_or(Self::Custom(CustomCraft::from_number(number)))
    }

    #[inline]
    fn entry(self) -> &'static Entry {
        craft_table::entry(self.number())
    }
}

impl fmt::Display for CraftKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for CraftKind {
    type Err = UnknownWord;

    /// Reads the name of a built-in craft: `Cruiser`, or the course's `ship.Cruiser` and
    /// `aircraft.Bomber`. [`Rules::craft`](crate::Rules::craft) also knows a fleet's own shapes.
    fn from_str(word: &str) -> Result<Self, UnknownWord> {
        Self::read(word, &[])
    }
}
