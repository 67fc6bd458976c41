//! The table of crafts. It starts with the built-in ones, and grows by each shape that a user defines.
//!
//! A kind of craft is only a number in this table. That keeps shots, cells and rules small and
//! `Copy`, which the strategies and long matches depend on. In return, an entry is never removed.

use std::{
    cmp::Ordering,
    collections::BTreeMap,
    fmt,
    sync::{Mutex, OnceLock, PoisonError},
};

use super::Shape;

pub(crate) const BUILT_IN: usize = 14;
/// A shot has 14 bits for the number of a craft.
pub(crate) const MAX_CUSTOM: usize = 16_000;

#[derive(Debug)]
pub(super) struct Entry {
    pub name: &'static str,
    pub symbol: char,
    pub value: u32,
    pub cell_count: usize,
    /// Its cells when it faces north, east, south and west.
    pub shapes: [Shape; 4],
}

/// How a craft's other three orientations follow from its rows.
#[derive(Clone, Copy)]
enum Turning {
    /// It is mirrored in the diagonal of its 5×5 box, so SOUTH equals NORTH.
    ShipInBox,
    /// It turns clockwise with its 5×5 box.
    WithBox,
    /// It turns clockwise, and has no box.
    Alone,
}

use Turning::{Alone, ShipInBox, WithBox};

/// They are in the order of [`CraftKind`](super::CraftKind).
#[rustfmt::skip]
static BUILT_IN_ENTRIES: [Entry; BUILT_IN] = [
    Entry::new("Carrier",    '®',  8, ShipInBox, Shape::of_rows("..X../..X../..X../..X../..X..")),
    Entry::new("Battleship", 'O',  6, ShipInBox, Shape::of_rows("...../..X../..X../..X../..X..")),
    Entry::new("Cruiser",    'Ø',  5, ShipInBox, Shape::of_rows("...../..X../..X../..X../.....")),
    Entry::new("Submarine",  '§',  5, ShipInBox, Shape::of_rows("...../..X../..X../..X../.....")),
    Entry::new("Destroyer",  'Ω',  3, ShipInBox, Shape::of_rows("...../..X../..X../...../.....")),
    Entry::new("Boat",       '¤',  1, ShipInBox, Shape::of_rows("...../...../..X../...../.....")),
    Entry::new("Bomber",     '⇶', 15, WithBox,   Shape::of_rows("...../..X../XXXXX/X.X.X/..X..")),
    Entry::new("Fighter",    '⇄', 10, WithBox,   Shape::of_rows("...../..X../.XXX./..X../..X..")),
    Entry::new("Transport",  '⇋', 18, WithBox,   Shape::of_rows("..X../..X../.XXX./X.X.X/..X..")),
    Entry::new("Ship6",      '6',  9, Alone,     Shape::of_rows("X/X/X/X/X/X")),
    Entry::new("Ship7",      '7', 11, Alone,     Shape::of_rows("X/X/X/X/X/X/X")),
    Entry::new("Ship8",      '8', 12, Alone,     Shape::of_rows("X/X/X/X/X/X/X/X")),
    Entry::new("Ship9",      '9', 14, Alone,     Shape::of_rows("X/X/X/X/X/X/X/X/X")),
    Entry::new("Ship10",     '0', 15, Alone,     Shape::of_rows("X/X/X/X/X/X/X/X/X/X")),
];

static CUSTOM_ENTRIES: [OnceLock<Box<Entry>>; MAX_CUSTOM] = [const { OnceLock::new() }; MAX_CUSTOM];
static CUSTOM_CRAFTS: Mutex<BTreeMap<(String, Shape), CustomCraft>> = Mutex::new(BTreeMap::new());

impl Entry {
    const fn new(
        name: &'static str,
        symbol: char,
        value: u32,
        turning: Turning,
        north: Shape,
    ) -> Self {
        let mut shapes = [north; 4];
        let mut turns = 1;
        while turns < 4 {
            let before = shapes[turns - 1];
            shapes[turns] = match turning {
                ShipInBox => before.transposed(),
                WithBox => before.turned(5),
                Alone => before.turned(before.extent().1),
            };
            turns += 1;
        }
        Self { name, symbol, value, cell_count: north.cell_count(), shapes }
    }
}

#[inline]
pub(super) fn entry(number: usize) -> &'static Entry {
    match BUILT_IN_ENTRIES.get(number) {
        Some(entry) => entry,
        None => {
            CUSTOM_ENTRIES[number - BUILT_IN].get().expect("a number is given out with its entry")
        }
    }
}

/// Finds the craft with this name and shape, or adds it. Returns `None` if the table is full.
pub(super) fn add(name: &str, shape: Shape) -> Option<CustomCraft> {
    let mut crafts = CUSTOM_CRAFTS.lock().unwrap_or_else(PoisonError::into_inner);
    let key = (name.to_owned(), shape);
    if let Some(&craft) = crafts.get(&key) {
        return Some(craft);
    }
    CUSTOM_ENTRIES.get(crafts.len())?.get_or_init(|| {
        // Other alphabets have wide letters, which would push a board's columns out of line.
        let initial = name.chars().next().filter(char::is_ascii).unwrap_or('#');
        // This formula also gives the values of the course's four ships.
        let value = (3 * shape.cell_count() as u32).div_ceil(2);
        let name = name.to_owned().leak();
        Box::new(Entry::new(name, initial.to_ascii_uppercase(), value, Alone, shape))
    });
    let craft = CustomCraft::from_number(BUILT_IN + crafts.len());
    crafts.insert(key, craft);
    Some(craft)
}

/// The number of shapes that users have defined in this process.
pub(crate) fn custom_count() -> usize {
    CUSTOM_CRAFTS.lock().unwrap_or_else(PoisonError::into_inner).len()
}

/// A shape of the user's own. Two are equal if they have the same name and the same cells.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct CustomCraft([u8; 2]);

impl CustomCraft {
    pub(super) const fn from_number(number: usize) -> Self {
        Self((number as u16).to_le_bytes())
    }

    pub(super) const fn number(self) -> usize {
        u16::from_le_bytes(self.0) as usize
    }
}

/// The order ignores the number, so that a seed plays the same game in every process.
impl Ord for CustomCraft {
    fn cmp(&self, other: &Self) -> Ordering {
        let [own, other] = [self, other].map(|craft| entry(craft.number()));
        (own.name, own.shapes[0]).cmp(&(other.name, other.shapes[0]))
    }
}

impl PartialOrd for CustomCraft {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Debug for CustomCraft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entry = entry(self.number());
        write!(f, "{}={}", entry.name, entry.shapes[0])
    }
}
