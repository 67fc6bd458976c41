//! Reduces all the faults of a script to the few errors that its author should read.

use std::collections::HashMap;

use super::{Script, ScriptError, error::Fault, line::Line};
use crate::model::{
    Rules,
    words::{counted, first_few},
};

const MAX_SHOWN_PER_KIND: usize = 3;

/// Returns the errors to show, in line order, and the number of faults that they stand for.
pub(super) fn diagnose(
    script: &Script,
    rules: &Rules,
    mut faults: Vec<(Line, Fault)>,
) -> (Vec<ScriptError>, usize) {
    // Counting from 1 is reported once, however many shots it puts off the board.
    let mut is_explained = false;
    faults.retain_mut(|(_, fault)| {
        !(script.explain_counting_from_1(fault, rules)
            && std::mem::replace(&mut is_explained, true))
    });

    let mut lines_of_kind: HashMap<_, Vec<_>> = HashMap::new();
    for (line, fault) in &faults {
        lines_of_kind.entry(fault.kind()).or_default().push(line.number);
    }
    let count = faults.len();
    let shown = faults.into_iter().filter_map(|(line, mut fault)| {
        let lines = &lines_of_kind[&fault.kind()];
        let (shown, rest) = lines.split_at(lines.len().min(MAX_SHOWN_PER_KIND));
        if shown.last() == Some(&line.number) && !rest.is_empty() {
            let more = counted(rest.len(), "more line");
            fault.fixes.push(format!("the same goes for {more}: {}", first_few(rest, 8)));
        }
        shown.contains(&line.number).then(|| script.error(&line, fault))
    });
    (shown.collect(), count)
}
