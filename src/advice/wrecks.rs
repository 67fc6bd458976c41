//! Works out which crafts have sunk, where the position does not say.

use super::position::Position;
use crate::{
    model::{Answers, Coord, CraftKind, Mark, Placement, Shot, ShotResult, View},
    strategy::{Clue, Clues, Inference, Which},
};

/// The limit on the placements tried in the search for wrecks that fit together.
const MAX_TRIES: usize = 10_000;
/// A sum of chances this close to 1 is certain, but for rounding.
const CERTAIN: f64 = 1.0 - 1e-9;

pub(super) struct Wrecks {
    /// The likeliest place of each sunk craft.
    likeliest: Vec<Placement>,
    /// Every place where a sunk craft may be, with its chance. The likeliest come first.
    possible: Vec<(Placement, f64)>,
}

impl Wrecks {
    pub fn new(clues: &Clues, inference: &Inference) -> Self {
        let is_sunk = |cell: Coord| matches!(clues.get(cell), Clue::Sinking(_) | Clue::Wreck);
        let possible = inference.hit_crafts.iter().filter(|(craft, _)| craft.cells().any(is_sunk));
        let mut wrecks = Self { likeliest: Vec::new(), possible: possible.copied().collect() };
        let sunk: Vec<_> = clues.rules().cells().filter(|&cell| is_sunk(cell)).collect();
        wrecks.cover(&sunk, clues.rules().fleet(), &mut { MAX_TRIES });
        wrecks
    }

    /// Adds to `likeliest` until it covers `cells`. At the limit of its tries, it leaves some uncovered.
    fn cover(&mut self, cells: &[Coord], fleet: &[CraftKind], tries: &mut usize) -> bool {
        let Some(&cell) = cells.iter().find(|&&cell| self.craft_on(cell).is_none()) else {
            return true;
        };
        for at in 0..self.possible.len() {
            let (craft, _) = self.possible[at];
            let used = self.likeliest.iter().filter(|own| own.kind() == craft.kind()).count();
            if craft.cells().any(|own| own == cell)
                && craft.cells().all(|own| self.craft_on(own).is_none())
                && used < fleet.iter().filter(|&&kind| kind == craft.kind()).count()
            {
                self.likeliest.push(craft);
                *tries = tries.saturating_sub(1);
                if *tries == 0 || self.cover(cells, fleet, tries) {
                    return true;
                }
                self.likeliest.pop();
            }
        }
        false
    }

    fn craft_on(&self, cell: Coord) -> Option<Placement> {
        self.likeliest.iter().copied().find(|craft| craft.cells().any(|own| own == cell))
    }

    /// Whether every layout has these kinds of craft sunk.
    pub fn are_kinds_certain(&self) -> bool {
        self.likeliest.iter().all(|wreck| {
            let alike = self.possible.iter().filter(|(craft, _)| craft.kind() == wreck.kind());
            let count = self.likeliest.iter().filter(|own| own.kind() == wreck.kind()).count();
            (alike.map(|(_, chance)| chance).sum::<f64>() - count as f64).abs() < 1.0 - CERTAIN
        })
    }

    /// Whether some sinking that named no craft could be of crafts of different sizes.
    pub fn are_sizes_in_doubt(&self) -> bool {
        self.possible.iter().any(|(craft, _)| {
            let size = craft.kind().cell_count();
            let mut overlapped = craft.cells().filter_map(|cell| self.craft_on(cell));
            overlapped.all(|wreck| wreck.kind().cell_count() != size)
        })
    }

    /// The position's marks, in which every hit that must be on a sunk craft is sunk.
    pub fn marks(&self, position: &Position) -> Vec<Mark> {
        let grid = position.rules.grid();
        let mut marks = position.marks();
        let mut chances = vec![0.0; marks.len()];
        for &(craft, chance) in &self.possible {
            for index in craft.cells().filter_map(|cell| grid.index(cell)) {
                chances[index] += chance;
            }
        }
        for craft in &self.likeliest {
            for index in craft.cells().filter_map(|cell| grid.index(cell)) {
                if chances[index] > CERTAIN {
                    marks[index] = Mark::Sunk(craft.kind());
                }
            }
        }
        marks
    }

    /// See [`Position::likeliest_view`].
    pub fn view(&self, position: &Position) -> View {
        let rules = position.rules;
        let mut view = View::new(rules, rules.fleet().to_vec());
        let mut was_shot = vec![false; rules.grid().cell_count()];
        // A picture has no order. Its wrecks go first, one by one, so that each is plain to see.
        let mut told: Vec<_> = position.told().collect();
        let wreck_number =
            |cell| self.likeliest.iter().position(|&own| Some(own) == self.craft_on(cell));
        told.sort_by_cached_key(|&(cell, clue)| match clue {
            Clue::Wreck => wreck_number(cell).unwrap_or(usize::MAX),
            _ => usize::MAX,
        });
        for (cell, clue) in told {
            let sinks =
                |craft: &Placement| clue != Clue::Wreck || craft.cells().last() == Some(cell);
            let guess =
                || self.craft_on(cell).filter(sinks).map(|craft| ShotResult::Sunk(craft.kind()));
            let result = clue.result().or_else(guess).unwrap_or(ShotResult::Hit);
            let shot = Shot::new(cell, result);
            if !std::mem::replace(&mut was_shot[shot.index(rules.grid())], true) {
                view.learn(shot);
            }
        }
        view
    }
}

impl Position {
    /// The view that the shooter would have if the likeliest wrecks had been named. Returns `None` if no
    /// layout fits.
    pub(crate) fn likeliest_view(&self) -> Option<View> {
        let clues = self.clues(self.step_count())?;
        Some(Wrecks::new(&clues, &clues.infer()?).view(self))
    }
}

/// An answer that could have named its craft but did not, where more than one kind fits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Doubt {
    pub cell: Coord,
    /// The kinds that fit, the likeliest first.
    pub kinds: Vec<CraftKind>,
}

pub(super) fn doubts(position: &Position, inference: &Inference) -> Vec<Doubt> {
    let are_hits_named = position.rules.answers() == Answers::Named;
    let unnamed = position.entries.iter().filter(|entry| {
        entry.clue == Clue::Sinking(Which::Any)
            || are_hits_named && entry.clue == Clue::Hit(Which::Any)
    });
    let doubts = unnamed.map(|entry| {
        let mut kinds = Vec::new();
        for (craft, _) in &inference.hit_crafts {
            if !kinds.contains(&craft.kind()) && craft.cells().any(|own| own == entry.cell) {
                kinds.push(craft.kind());
            }
        }
        Doubt { cell: entry.cell, kinds }
    });
    doubts.filter(|doubt| doubt.kinds.len() > 1).collect()
}
