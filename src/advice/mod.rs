//! Advice for a game that is played somewhere else: the next shot, the reason, and the odds.

mod choice;
pub(crate) mod editor;
mod fleet;
mod hint;
mod impossible;
mod letters;
mod position;
mod read;
mod wrecks;

pub(crate) use fleet::fleet_in_words;
pub use fleet::suggest_fleet;
pub(crate) use hint::Hint;
pub use impossible::Impossible;
pub use letters::Letters;
pub use position::Position;
pub(crate) use read::{Given, LIMITS, VERSION};
pub(crate) use wrecks::Doubt;

use crate::{
    model::{Coord, CraftKind, Mark, words::crafts_in_words},
    player::Level,
    strategy::{Inference, Odds},
};
use choice::{Choice, Question};
use wrecks::Wrecks;

/// The most shots that one piece of advice may have.
pub(crate) const MAX_SHOTS: usize = 32;

/// What to do in a [`Position`], and why. The same position always gets the same advice.
///
/// ```
/// use battleship::{Position, Rules};
///
/// let advice = Position::read("A1 hit\nB1 miss", Rules::classic())?.advise()?;
/// assert_eq!(advice.shots()[0].label(), "A2");
/// assert_eq!(advice.reason(), "A2 is a certain hit.");
///
/// let impossible = Position::read("A1 hit\nB1 miss\nA2 miss", Rules::classic())?.advise();
/// assert_eq!(impossible.unwrap_err().line(), Some(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Advice {
    choice: Choice,
    odds: Odds,
    afloat: Vec<CraftKind>,
    is_afloat_certain: bool,
    /// Each cell as it was entered, but a hit that must be on a sunk craft is sunk.
    pub(crate) marks: Vec<Mark>,
    pub(crate) doubts: Vec<Doubt>,
}

impl Position {
    /// Advises one shot, as `expert` would choose it.
    pub fn advise(&self) -> Result<Advice, Impossible> {
        self.advise_as(Level::Expert, 1)
    }

    /// Advises a salvo of `shots` cells, as `level` would choose it. It has at least 1 and at most 32.
    ///
    /// ```
    /// use battleship::{Level, Position, Rules};
    ///
    /// let advice = Position::new(Rules::classic()).advise_as(Level::Density, 5)?;
    /// assert_eq!(advice.shots().len(), 5);
    /// # Ok::<(), battleship::Impossible>(())
    /// ```
    pub fn advise_as(&self, level: Level, shots: usize) -> Result<Advice, Impossible> {
        self.advise_after(&[], level, shots)
    }

    /// Advises the rest of a salvo, whose `called` cells have no answer yet.
    pub(crate) fn advise_after(
        &self,
        called: &[Coord],
        level: Level,
        shots: usize,
    ) -> Result<Advice, Impossible> {
        let clues = self.clues(self.step_count());
        let inferred = clues.and_then(|clues| Some((clues.infer()?, clues)));
        let Some((inference, clues)) = inferred else { return Err(self.first_impossible_step()) };
        let wrecks = Wrecks::new(&clues, &inference);
        let doubts = wrecks::doubts(self, &inference);
        let mut view = wrecks.view(self);
        called.iter().for_each(|&cell| view.call(cell));
        let Inference { odds, .. } = inference;
        let question = Question {
            view: &view,
            odds: &odds,
            level,
            shot_count: shots.clamp(1, MAX_SHOTS),
            letters: self.letters,
            is_in_doubt: wrecks.are_sizes_in_doubt(),
        };
        Ok(Advice {
            choice: question.answer(),
            afloat: view.afloat().to_vec(),
            is_afloat_certain: wrecks.are_kinds_certain(),
            marks: wrecks.marks(self),
            doubts,
            odds,
        })
    }
}

impl Advice {
    /// The cells to fire at. It is empty once every craft is sunk.
    pub fn shots(&self) -> &[Coord] {
        &self.choice.shots
    }

    /// One sentence on why those cells were chosen.
    pub fn reason(&self) -> &str {
        &self.choice.reason
    }

    /// The chance of a craft in each cell.
    pub fn odds(&self) -> &Odds {
        &self.odds
    }

    /// The crafts that are not known to be sunk. If a sinking could be one of several kinds, it is
    /// taken to be the likeliest, and [`Advice::is_afloat_certain`] is false.
    pub fn afloat(&self) -> &[CraftKind] {
        &self.afloat
    }

    /// Whether every layout that fits has the same crafts afloat.
    pub fn is_afloat_certain(&self) -> bool {
        self.is_afloat_certain
    }

    /// A sentence that lists the crafts afloat.
    pub(crate) fn afloat_in_words(&self) -> String {
        let list = crafts_in_words(&self.afloat);
        match self.is_afloat_certain {
            _ if list.is_empty() => "Afloat: none.".to_owned(),
            true => format!("Afloat: {list}."),
            false => format!("Probably afloat: {list}."),
        }
    }
}

#[cfg(test)]
mod tests;
