//! The outputs of a remote match, whose fleets are known only at its end.

use std::io::{self, Write};

use crate::{
    cli::{
        outputs::Outputs,
        terminal::{Stdout, note, stdout_has_colour},
    },
    remote::Position,
    visualiser::{Visualiser, VisualiserError, showing},
};

pub(super) struct RemoteOutputs {
    /// The record and the GIF, until they have been written.
    files: Option<Outputs>,
    prints_showings: bool,
    /// How many shots there were at the last position, whether play had begun, and whether it had ended.
    seen: Option<(usize, bool, bool)>,
    is_for_history: bool,
    history_error: Option<io::Error>,
}

impl RemoteOutputs {
    pub fn new(files: Option<Outputs>, prints_showings: bool, is_for_history: bool) -> Self {
        Self { files, prints_showings, seen: None, is_for_history, history_error: None }
    }

    pub fn write(&mut self, position: &Position) -> Result<(), VisualiserError> {
        let shots = position.scene.shots.len();
        let now = (shots, position.scene.has_started(), position.has_ended());
        let before = self.seen.replace(now);
        if before == Some(now) {
            return Ok(());
        }
        if position.has_ended() && self.is_for_history {
            self.history_error = position.add_to_history().err();
        }
        if let Some(battle) = position.battle()
            && let Some(mut files) = self.files.take()
        {
            files.replay(&battle)?;
            files.close(&battle)?;
        }
        if self.prints_showings && (position.scene.has_started() || position.has_ended()) {
            // Several shots may have come at once, and the opening with them.
            let first =
                before.map_or(shots, |(seen, had_started, _)| seen + usize::from(had_started));
            let skipped = (first..shots).filter_map(|shots| position.scene_after(shots));
            for scene in skipped.chain([position.scene.clone()]) {
                Stdout.write_all(showing(&scene, stdout_has_colour()).as_bytes())?;
            }
        }
        Ok(())
    }

    /// Tells what could not be written.
    pub fn finish(self, were_files_asked_for: bool) {
        if let Some(error) = self.history_error {
            note(format!("this match cannot be added to your history: {error}"));
        }
        if self.files.is_some() && were_files_asked_for {
            note(
                "no record or GIF was written, since they need both fleets, which only the end shows",
            );
        }
    }
}
