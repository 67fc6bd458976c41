//! A position that a person changes one mark at a time, with undo and redo.

use super::{
    Advice, Doubt, Impossible, Letters, MAX_SHOTS,
    position::{Entry, Position},
};
use crate::{
    model::{Answers, Coord, CraftKind, Turns},
    player::Level,
    strategy::{Clue, Which},
};

#[derive(Clone, Debug)]
struct State {
    position: Position,
    /// The cells of an advised salvo that is partly entered. The rest were fired with it, so they
    /// stay advised whatever the answers are.
    rest_of_salvo: Vec<Coord>,
}

#[derive(Clone, Debug)]
pub(crate) struct Editor {
    now: State,
    past: Vec<State>,
    undone: Vec<State>,
    level: Level,
    shots: usize,
    /// The advice for the present position, once it has been worked out.
    advice: Option<Result<Advice, Impossible>>,
    /// The cell that was marked last, until the person has had the chance to name its craft.
    just_marked: Option<Coord>,
}

/// The work of advising, which another thread can do.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Job {
    pub position: Position,
    pub level: Level,
    pub shots: usize,
}

/// A finished [`Job`].
pub(crate) struct Verdict {
    job: Job,
    /// The job's position, with its entries reordered if only that made it possible.
    pub position: Position,
    pub advice: Result<Advice, Impossible>,
}

impl Job {
    pub fn run(self) -> Verdict {
        let advise = |position: &Position| position.advise_as(self.level, self.shots);
        let advice = advise(&self.position);
        match advice.as_ref().err().and_then(|fault| self.position.mended(fault)) {
            Some(position) => Verdict { advice: advise(&position), position, job: self },
            None => Verdict { advice, position: self.position.clone(), job: self },
        }
    }
}

impl Editor {
    /// Without a number of `shots`, a salvo has one for each craft of the fleet.
    pub fn new(position: Position, level: Level, shots: Option<usize>) -> Self {
        let is_salvo = position.rules.turns() == Turns::Salvo;
        let shots = shots.unwrap_or(if is_salvo { position.rules.fleet().len() } else { 1 });
        let now = State { position, rest_of_salvo: Vec::new() };
        Self {
            now,
            past: Vec::new(),
            undone: Vec::new(),
            level,
            shots,
            advice: None,
            just_marked: None,
        }
    }

    /// Lets undo go back to `earlier`, so that starting on another position loses nothing.
    pub fn after(mut self, earlier: Position) -> Self {
        self.past.push(State { position: earlier, rest_of_salvo: Vec::new() });
        self
    }

    pub fn position(&self) -> &Position {
        &self.now.position
    }

    pub fn advice(&self) -> Option<&Result<Advice, Impossible>> {
        self.advice.as_ref()
    }

    /// The work that is needed before [`Editor::advice`] has an answer.
    pub fn job(&self) -> Option<Job> {
        let Self { level, shots, .. } = *self;
        self.advice.is_none().then(|| Job { position: self.now.position.clone(), level, shots })
    }

    /// Takes the result of a job, unless the position has changed meanwhile.
    pub fn take(&mut self, verdict: Verdict) {
        if self.job() == Some(verdict.job) {
            self.now.position = verdict.position;
            self.advice = Some(verdict.advice);
        }
    }

    /// The cells whose answers are due. The first is the one to enter next.
    pub fn due(&self) -> &[Coord] {
        match &self.advice {
            Some(Ok(advice)) if self.now.rest_of_salvo.is_empty() || advice.shots().is_empty() => {
                advice.shots()
            }
            Some(Ok(_)) => &self.now.rest_of_salvo,
            _ => &[],
        }
    }

    pub fn is_within_salvo(&self) -> bool {
        !self.now.rest_of_salvo.is_empty() && !self.due().is_empty()
    }

    /// The cell that an answer is for if the person names none. If no layout fits, it is the one at fault.
    pub fn selected(&self) -> Option<Coord> {
        match self.advice.as_ref()? {
            Ok(_) => self.due().first().copied(),
            Err(fault) => fault.cell(),
        }
    }

    /// The question to ask about the latest mark, if its craft is in doubt.
    pub fn doubt(&self) -> Option<&Doubt> {
        let advice = self.advice.as_ref()?.as_ref().ok()?;
        advice.doubts.iter().find(|doubt| Some(doubt.cell) == self.just_marked)
    }

    /// The words of [`Editor::doubt`].
    pub fn question(&self) -> Option<String> {
        let cell = self.doubt()?.cell;
        let entry = self.position().entries.iter().find(|entry| entry.cell == cell)?;
        let what = if matches!(entry.clue, Clue::Sinking(_)) { "sank" } else { "was hit" };
        Some(format!("Which craft {what} at {}?", self.position().letters.label(cell)))
    }

    /// Answers [`Editor::doubt`]. `None` means that the person does not know.
    pub fn name_craft(&mut self, kind: Option<CraftKind>) {
        let cell = self.just_marked.take();
        let entry = self.now.position.entries.iter_mut().find(|entry| Some(entry.cell) == cell);
        if let (Some(kind), Some(Entry { clue: Clue::Hit(which) | Clue::Sinking(which), .. })) =
            (kind, entry)
        {
            *which = Which::Kind(kind);
            self.advice = None;
        }
    }

    /// Gives a cell its answer, in place of any that it had.
    pub fn mark(&mut self, cell: Coord, clue: Clue) -> Result<(), &'static str> {
        if self.position().rules.answers() == Answers::Hit && matches!(clue, Clue::Sinking(_)) {
            return Err("these rules tell only hit or miss");
        }
        let due = self.due();
        let rest_of_salvo = match due.contains(&cell) {
            true => due.iter().copied().filter(|&own| own != cell).collect(),
            false => self.now.rest_of_salvo.clone(),
        };
        let mut position = self.position().clone();
        let at = position.forget(cell);
        // A sinking goes last, so that it comes after all of its craft's hits.
        let at = at.filter(|_| !matches!(clue, Clue::Sinking(_))).unwrap_or(position.entries.len());
        position.entries.insert(at, Entry { cell, clue, line: 0 });
        self.change(State { position, rest_of_salvo });
        self.just_marked = Some(cell);
        Ok(())
    }

    /// Takes back a cell's answer. Returns false if it had none.
    pub fn clear(&mut self, cell: Coord) -> bool {
        let mut position = self.position().clone();
        position.forget(cell);
        let has_changed = position != *self.position();
        if has_changed {
            self.change(State { position, rest_of_salvo: Vec::new() });
        }
        has_changed
    }

    /// Returns false if the board was empty already.
    pub fn start_again(&mut self) -> bool {
        let has_marks = !self.position().is_empty();
        if has_marks {
            self.change(State {
                position: Position::new(self.position().rules),
                rest_of_salvo: Vec::new(),
            });
        }
        has_marks
    }

    pub fn set_letters(&mut self, letters: Letters) {
        self.now.position.letters = letters;
        self.advice = None;
    }

    pub fn shots(&self) -> usize {
        self.shots
    }

    pub fn set_shots(&mut self, shots: usize) {
        self.shots = shots.clamp(1, MAX_SHOTS);
        self.now.rest_of_salvo.clear();
        self.advice = None;
    }

    /// Goes back one change, or else takes back the last entry. Returns false if there is neither.
    pub fn undo(&mut self) -> bool {
        let without_last = || {
            let mut position = self.now.position.clone();
            position.entries.pop().map(|_| State { position, rest_of_salvo: Vec::new() })
        };
        let Some(earlier) = self.past.pop().or_else(without_last) else { return false };
        let now = self.go_to(earlier);
        self.undone.push(now);
        true
    }

    pub fn redo(&mut self) -> bool {
        let Some(later) = self.undone.pop() else { return false };
        let now = self.go_to(later);
        self.past.push(now);
        true
    }

    fn change(&mut self, state: State) {
        let now = self.go_to(state);
        self.past.push(now);
        self.undone.clear();
    }

    fn go_to(&mut self, mut state: State) -> State {
        state.position.letters = self.now.position.letters;
        self.advice = None;
        self.just_marked = None;
        std::mem::replace(&mut self.now, state)
    }
}

impl Position {
    /// Removes all that is known of a cell. Returns where its first entry was.
    fn forget(&mut self, cell: Coord) -> Option<usize> {
        let grid = self.rules.grid();
        let index = grid.index(cell)?;
        if let Some((row, _)) = self.picture.get_mut(index / grid.columns()) {
            row[index % grid.columns()] = Clue::Unshot;
        }
        let at = self.entries.iter().position(|entry| entry.cell == cell);
        self.entries.retain(|entry| entry.cell != cell);
        at
    }
}
