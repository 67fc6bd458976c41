//! Judging a whole script without playing it.

use super::{Script, ScriptError, command::Command, error::Fault, judge, line::Line};
use crate::model::{Layout, Rules};

/// What a script does, as far as it is legal.
pub(crate) struct Summary {
    pub layout: Layout,
    pub shots: usize,
    pub faults: usize,
}

/// Hands every fault of `script` to `report`, in order.
pub(crate) fn check(
    mut script: Script,
    rules: Rules,
    mut report: impl FnMut(ScriptError),
) -> Summary {
    let mut summary = Summary { layout: Layout::new(rules), shots: 0, faults: 0 };
    let mut placing = true;
    // Each fault is held back until the next, so that the last can carry the hint.
    let mut held = None;
    loop {
        let (line, verdict) = match script.next_statement() {
            Ok(Some((line, command))) => {
                let verdict =
                    command.and_then(|command| summary.apply(&line, command, &mut placing));
                (line, verdict)
            }
            Ok(None) if std::mem::take(&mut placing) && summary.faults == 0 => {
                script.judge_open_fleet(&summary.layout)
            }
            Ok(None) => break,
            Err(unreadable) => {
                summary.faults += 1;
                held.into_iter().chain([unreadable]).for_each(report);
                return summary;
            }
        };
        if let Err(fault) = verdict {
            summary.faults += 1;
            held.replace(script.error(&line, fault)).into_iter().for_each(&mut report);
        }
    }
    if let Some(mut last) = held {
        script.hint(&rules).into_iter().for_each(|hint| last.add_fix(hint));
        report(last);
    }
    summary
}

impl Summary {
    fn apply(&mut self, line: &Line, command: Command, placing: &mut bool) -> Result<(), Fault> {
        if !*placing {
            let shot = judge::aim(line, command, self.layout.rules())?;
            self.shots += usize::from(shot.is_some());
            return Ok(());
        }
        // A missing `endput` is one fault, not one for each shot.
        *placing = matches!(command, Command::Put(_));
        // After a bad `put`, the gap that it leaves in the fleet is no new fault.
        if self.faults > 0 && matches!(command, Command::EndPut | Command::Exit) {
            return Ok(());
        }
        judge::place(line, command, &mut self.layout).map(drop)
    }
}
