//! What a shooter knows of a board, with no fleet behind it.

use std::fmt;

use super::Letters;
use crate::{
    model::{Coord, Mark, Rules, RulesError, View, words::joined},
    script::record::rules_line,
    strategy::{Clue, Clues, Which},
};

/// The symbols of a picture.
pub(super) const SYMBOLS: [(char, Clue); 4] =
    [('.', Clue::Unshot), ('o', Clue::Miss), ('x', Clue::Hit(Which::Any)), ('s', Clue::Wreck)];

/// What a shooter knows of a board in a game that is played somewhere else.
///
/// Unlike a [`View`], it need not say which craft sank, and it may be impossible.
/// It parses from, and displays as, the text that `battleship advise` reads.
///
/// ```
/// use battleship::{Position, Rules};
///
/// let position = Position::read("E5 miss\nF6 hit", Rules::classic())?;
/// assert_eq!(position.to_string().parse::<Position>()?.to_string(), position.to_string());
/// assert!(Position::read("Z9 miss", Rules::classic()).is_err());
/// # Ok::<(), battleship::ScriptError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub(super) rules: Rules,
    pub(super) letters: Letters,
    /// The rows of a picture, if it starts from one. Each has the number of its line.
    pub(super) picture: Vec<(Vec<Clue>, usize)>,
    pub(super) entries: Vec<Entry>,
}

/// One shot and its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub cell: Coord,
    /// A miss, a hit or a sinking.
    pub clue: Clue,
    /// The number of its line in the text that it came from, or else 0.
    pub line: usize,
}

impl Position {
    /// A board at which nobody has shot.
    pub fn new(rules: Rules) -> Self {
        Self { rules, letters: Letters::default(), picture: Vec::new(), entries: Vec::new() }
    }

    /// The position of a shooter in one of our own matches. It fails if the opponent placed over 32 crafts.
    pub fn from_view(view: &View) -> Result<Self, RulesError> {
        let has_usual_fleet = view.rules().sorted_fleet() == view.fleet();
        let rules =
            if has_usual_fleet { *view.rules() } else { view.rules().with_fleet(view.fleet())? };
        let mut position = Self::new(rules);
        let mut was_shot = vec![false; rules.grid().cell_count()];
        for shot in view.shots() {
            if !std::mem::replace(&mut was_shot[shot.index(rules.grid())], true) {
                position.add(shot.coord(), shot.result().into());
            }
        }
        Ok(position)
    }

    /// The rules of its game.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// What the letters in its cells' names stand for.
    pub fn letters(&self) -> Letters {
        self.letters
    }

    /// The same board, with its cells named another way.
    #[must_use]
    pub fn with_letters(self, letters: Letters) -> Self {
        Self { letters, ..self }
    }

    pub(crate) fn add(&mut self, cell: Coord, clue: Clue) {
        self.entries.push(Entry { cell, clue, line: 0 });
    }

    pub(crate) fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.step_count() == 0
    }

    /// The rows of the picture and the entries are its *steps*.
    pub(super) fn step_count(&self) -> usize {
        self.picture.len() + self.entries.len()
    }

    /// Each cell that has a clue, with that clue, in order. A cell may come more than once.
    pub(super) fn told(&self) -> impl Iterator<Item = (Coord, Clue)> {
        let picture = self.rules.cells().zip(self.picture.iter().flat_map(|(row, _)| row).copied());
        let entries = self.entries.iter().map(|entry| (entry.cell, entry.clue));
        picture.filter(|&(_, clue)| clue != Clue::Unshot).chain(entries)
    }

    /// The clues of its first `steps`. Returns `None` if two of them disagree about a cell.
    pub(super) fn clues(&self, steps: usize) -> Option<Clues> {
        let mut clues = Clues::new(self.rules, self.rules.fleet());
        let mut cells = self.rules.cells();
        for (at, (row, _)) in self.picture.iter().enumerate() {
            for (&clue, cell) in row.iter().zip(&mut cells) {
                match clue {
                    _ if at >= steps => clues.add(cell, Clue::Unread),
                    Clue::Unshot => {}
                    _ => clues.add(cell, clue),
                }
            }
        }
        for entry in self.entries.iter().take(steps.saturating_sub(self.picture.len())) {
            match clues.get(entry.cell) {
                Clue::Unshot => clues.add(entry.cell, entry.clue),
                known if known == entry.clue => {}
                // A second shot at a damaged cell is often answered with "hit".
                known if known.is_hit() && entry.clue == Clue::Hit(Which::Any) => {}
                _ => return None,
            }
        }
        Some(clues)
    }

    /// Each cell as it was entered, in the grid's order.
    pub(crate) fn marks(&self) -> Vec<Mark> {
        let grid = self.rules.grid();
        let mut marks = vec![Mark::Unseen; grid.cell_count()];
        for (cell, clue) in self.told() {
            marks[grid.index(cell).expect("the cell is on the board")] = match clue {
                Clue::Miss => Mark::Water,
                Clue::Hit(_) => Mark::Hit,
                Clue::Sinking(Which::Kind(kind)) => Mark::Sunk(kind),
                // Nothing draws a wreck differently for its kind.
                _ => Mark::Sunk(self.rules.fleet()[0]),
            };
        }
        marks
    }

    /// An entry as text, such as `H6 sunk Cruiser`.
    pub(crate) fn entry_text(&self, entry: Entry) -> String {
        let (word, which) = match entry.clue {
            Clue::Hit(which) => ("hit", which),
            Clue::Sinking(which) => ("sunk", which),
            _ => ("miss", Which::Any),
        };
        let craft = match which {
            Which::Any => String::new(),
            Which::Kind(kind) => format!(" {kind}"),
            Which::Length(cells) => format!(" {cells}"),
        };
        format!("{} {word}{craft}", self.letters.label(entry.cell))
    }

    /// Each step as a line of text.
    pub(crate) fn lines(&self) -> impl Iterator<Item = String> {
        let symbol =
            |clue: &Clue| SYMBOLS.iter().find(|own| own.1 == *clue).map_or('.', |own| own.0);
        let rows = self.picture.iter().map(move |(row, _)| joined(row.iter().map(symbol), " "));
        rows.chain(self.entries.iter().map(|&entry| self.entry_text(entry)))
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", rules_line(&self.rules))?;
        if self.letters != Letters::default() {
            writeln!(f, "letters {}", self.letters)?;
        }
        self.lines().try_for_each(|line| writeln!(f, "{line}"))
    }
}
