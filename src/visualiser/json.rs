//! The result of a match as JSON.

use std::io::Write;

use serde_json::json;

use super::{Visualiser, VisualiserError, VisualiserOptions};
use crate::model::{Battle, BySide, Outcome, Side};

pub(super) struct JsonSummary<W> {
    output: W,
    specs_until_the_end: BySide<Option<String>>,
}

impl<W> JsonSummary<W> {
    pub fn new(output: W, options: &VisualiserOptions) -> Self {
        Self { output, specs_until_the_end: options.specs_until_the_end.clone() }
    }
}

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
            let for_now =
                self.specs_until_the_end[side].as_deref().filter(|_| battle.outcome().is_none());
            json!({
                "name": contestant.name(),
                "spec": for_now.unwrap_or(contestant.spec()),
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
        writeln!(self.output, "{summary}")?;
        Ok(self.output.flush()?)
    }
}
