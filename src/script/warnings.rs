//! Warnings about a script that is legal but probably does not do what its author meant.

use std::collections::HashSet;

use super::{error::Fault, line::Line};
use crate::model::{
    Coord, CraftKind, Dims, Layout, Rules,
    words::{counted, joined},
};

/// The shots of a script.
#[derive(Default)]
pub(super) struct Shots {
    pub count: usize,
    cells: HashSet<Coord>,
    first_repeat: Option<Line>,
}

impl Shots {
    pub fn add(&mut self, line: &Line, cell: Coord) {
        self.count += 1;
        if !self.cells.insert(cell) {
            self.first_repeat.get_or_insert_with(|| line.clone());
        }
    }

    pub fn mostly_repeats(&self) -> Option<(Line, Fault)> {
        let count = self.count;
        let repeats = self.count - self.cells.len();
        let line = self.first_repeat.clone().filter(|_| 2 * repeats > count)?;
        let cause = format!("{repeats} of the {count} shots repeat an earlier one");
        let fault =
            Fault::new(line.span(), cause).fix("a repeat wastes its turn; this is the first");
        Some((line, fault))
    }

    pub fn too_few(&self, last: &Line, rules: &Rules) -> Option<Fault> {
        let needed: usize = rules.fleet().iter().map(|kind| kind.cell_count()).sum();
        (self.cells.len() < needed).then(|| {
            let cause = format!(
                "it can never sink a fleet of {}: it has only {}",
                counted(needed, "cell"),
                counted(self.cells.len(), "distinct shot")
            );
            Fault::new(last.span(), cause).fix("add shots; in a tournament, running out loses")
        })
    }
}

pub(super) fn unreached_shots(exit: &Line, count: usize) -> Option<Fault> {
    (count > 0).then(|| {
        let cause = format!("{} after `exit` will never be fired", counted(count, "shot"));
        Fault::new(exit.span(), cause).fix("move `exit` to the end, or leave it out")
    })
}

/// Explains why a tournament on a board of `dims` would refuse `layout`, or returns `None` if it
/// would accept it. `last` is the line that closes the fleet.
pub(super) fn tournament_refusal(last: &Line, layout: &Layout, dims: Dims) -> Option<Fault> {
    let rules = layout.rules();
    if rules.dims() != dims {
        let own = rules.dims();
        let cause = format!(
            "a tournament would refuse it: it is {own}, and the others make the board {dims}"
        );
        return Some(Fault::new(last.span(), cause));
    }
    let mut wanted = Layout::new(rules.with_fleet_required());
    let extra: Vec<_> = (layout.crafts().iter())
        .filter_map(|&craft| wanted.put(craft).is_err().then_some(craft.kind()))
        .collect();
    let list = |what, kinds: &[CraftKind]| {
        (!kinds.is_empty()).then(|| format!("{what} {}", joined(kinds, ", ")))
    };
    let flaws = [list("lacks", &wanted.missing()), list("has an extra", &extra)];
    let flaws = joined(flaws.into_iter().flatten(), " and ");
    (!flaws.is_empty()).then(|| {
        Fault::new(last.span(), format!("a tournament would refuse this fleet, which {flaws}"))
            .fix(format!("there the fleet must be {}", joined(rules.fleet(), ", ")))
    })
}
