//! Finds the first line at which no layout fits a position, and says why.

use super::position::{Entry, Position};
use crate::{
    model::{Coord, words::counted},
    strategy::{Clue, Placer, Which},
};

/// The error when no layout fits a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{}", self.line().map(|line| format!("line {line}: ")).unwrap_or_default(), self.sentence())]
pub struct Impossible {
    /// The index of the first step at which no layout fits, or `None` if the fleet alone does not fit.
    step: Option<usize>,
    line: usize,
    /// That step, as text.
    text: String,
    cell: Option<Coord>,
    cause: String,
}

impl Impossible {
    /// The number of the first line at which no layout fits, from 1. It is `None` if the fleet does not
    /// fit on the empty board, or if the position did not come from text.
    pub fn line(&self) -> Option<usize> {
        Some(self.line).filter(|&line| line > 0)
    }

    /// The cell of the first shot at which no layout fits. It is `None` for a row of a picture.
    pub fn cell(&self) -> Option<Coord> {
        self.cell
    }

    /// The message without the line's number, and with a capital first.
    pub(crate) fn as_sentence(&self) -> String {
        let sentence = self.sentence();
        sentence[..1].to_uppercase() + &sentence[1..]
    }

    /// The message without the line's number.
    pub(crate) fn sentence(&self) -> String {
        match self.step {
            Some(_) => format!("no layout fits after `{}`: {}", self.text, self.cause),
            None => self.cause.clone(),
        }
    }
}

impl Position {
    fn fits(&self, steps: usize) -> bool {
        self.clues(steps).is_some_and(|clues| clues.are_possible())
    }

    pub(super) fn is_possible(&self) -> bool {
        self.fits(self.step_count())
    }

    /// The position must be impossible.
    pub(super) fn first_impossible_step(&self) -> Impossible {
        let count = self.step_count();
        // The latest step is the usual culprit, so it is tried first.
        let possible = match count.checked_sub(1) {
            Some(earlier) if self.fits(earlier) => count,
            _ => (0..count.saturating_sub(1))
                .collect::<Vec<_>>()
                .partition_point(|&steps| self.fits(steps)),
        };
        let Some(step) = possible.checked_sub(1) else {
            let no_room = Placer::check(self.rules).err().map(|error| error.to_string());
            let cause = no_room.unwrap_or_else(|| "no layout was found for the fleet".to_owned());
            return Impossible { step: None, line: 0, text: String::new(), cell: None, cause };
        };
        let text = self.lines().nth(step).unwrap_or_default();
        match step.checked_sub(self.picture.len()) {
            Some(at) => {
                let Entry { cell, line, .. } = self.entries[at];
                Impossible { step: Some(step), line, text, cell: Some(cell), cause: self.cause(at) }
            }
            None => {
                let cause =
                    "the fleet cannot lie as the picture shows it down to this row".to_owned();
                Impossible { step: Some(step), line: self.picture[step].1, text, cell: None, cause }
            }
        }
    }

    /// Says why entry number `at` is impossible, by trying other answers in its place.
    fn cause(&self, at: usize) -> String {
        let Entry { cell, clue, .. } = self.entries[at];
        let name = self.letters.label(cell);
        let steps = self.picture.len() + at + 1;
        let fits_with = |other: Clue| {
            let mut changed = self.clone();
            changed.entries[at].clue = other;
            other != clue && changed.fits(steps)
        };
        let craft = |which| match which {
            Which::Kind(kind) => format!("a {kind}"),
            Which::Length(cells) => format!("{} long", counted(cells, "cell")),
            Which::Any => unreachable!("a vaguer answer was possible"),
        };
        match clue {
            _ if self.clues(steps).is_none() => format!("{name} already has another answer"),
            Clue::Miss => format!("the earlier answers put a craft on {name}"),
            Clue::Hit(which) if fits_with(Clue::Hit(Which::Any)) => {
                format!("the craft on {name} cannot be {}", craft(which))
            }
            Clue::Sinking(which) if fits_with(Clue::Sinking(Which::Any)) => {
                format!("the craft that sank at {name} cannot be {}", craft(which))
            }
            Clue::Hit(_) if fits_with(Clue::Sinking(Which::Any)) => {
                format!("a hit on {name} would have sunk a craft")
            }
            Clue::Sinking(_) if fits_with(Clue::Hit(Which::Any)) => {
                format!("the hits so far do not make a whole craft with {name}")
            }
            _ => format!("the earlier answers leave no room for a craft on {name}"),
        }
    }

    /// Reorders the entries of an impossible position, if that makes it possible.
    ///
    /// Someone who copies a board halfway through a game may mark a sinking before its hits, or mark
    /// every cell of a wreck as sunk. No other kind of mistake is mended.
    pub(super) fn mended(&self, fault: &Impossible) -> Option<Self> {
        let at = fault.step?.checked_sub(self.picture.len())?;
        let sinking =
            Some(self.entries[at]).filter(|entry| matches!(entry.clue, Clue::Sinking(_)))?;
        let mut moved = self.clone();
        moved.entries.remove(at);
        let mut merged = moved.clone();
        let grid = self.rules.grid();
        let mut wreck = vec![grid.index(sinking.cell)?];
        let mut unjoined: Vec<_> =
            merged.entries.iter_mut().filter(|own| own.clue.is_hit()).collect();
        while let Some(index) = wreck.pop() {
            let is_near = |entry: &mut &mut Entry| {
                grid.surroundings(index).any(|near| grid.coord(near) == entry.cell)
            };
            for entry in unjoined.extract_if(.., is_near) {
                if matches!(entry.clue, Clue::Sinking(_)) {
                    entry.clue = Clue::Hit(Which::Any);
                }
                wreck.extend(grid.index(entry.cell));
            }
        }
        let with_sinking_last = [moved, merged].into_iter().map(|mut position| {
            position.entries.push(sinking);
            position
        });
        with_sinking_last.filter(|position| position != self).find(Self::is_possible)
    }
}
