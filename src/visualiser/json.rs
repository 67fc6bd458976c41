//! The result of a match as JSON.

use std::io::Write;

use serde_json::json;

use super::{Visualiser, VisualiserError};
use crate::model::{Battle, Outcome, Side};

pub(super) struct JsonSummary<W>(pub W);

impl<W: Write> Visualiser for JsonSummary<W> {
    fn show(&mut self, _: &Battle) -> Result<(), VisualiserError> {
        Ok(())
    }

    fn close(&mut self, battle: &Battle) -> Result<(), VisualiserError> {
        let (status, reason, detail) = match (battle.outcome(), battle.halt_notice()) {
            (Some(Outcome::Won(_)), _) => ("won", None, None),
            (Some(Outcome::Forfeited(_, forfeit)), _) => {
                ("forfeit", Some(forfeit.reason().name()), Some(forfeit.detail().to_owned()))
            }
            (None, Some(notice)) => ("unfinished", Some("out_of_shots"), Some(notice)),
            (None, None) => ("unfinished", None, None),
        };
        let player = |side| {
            let (contestant, view) = (battle.contestant(side), battle.view(side));
            json!({
                "name": contestant.name(),
                "spec": contestant.spec(),
                "shots": view.shots().len(),
                "hits": view.hits(),
                "sunk": view.fleet().len() - view.afloat().len(),
            })
        };
        let summary = json!({
            "status": status,
            "winner": battle.outcome().map(|outcome| outcome.winner().number()),
            "shots": battle.shots().len(),
            "reason": reason,
            "detail": detail,
            "players": Side::BOTH.map(player),
        });
        writeln!(self.0, "{summary}")?;
        Ok(self.0.flush()?)
    }
}
