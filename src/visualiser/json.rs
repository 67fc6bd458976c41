//! The result of a match as JSON.

use std::io::Write;

use serde_json::json;

use super::{Visualiser, VisualiserError, VisualiserOptions};
use crate::model::{Battle, BySide, Outcome, Scene, Scoring, Side, Viewer, words::printable_json};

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
        let specs = BySide::from_fn(|side| {
            let for_now =
                self.specs_until_the_end[side].as_deref().filter(|_| battle.outcome().is_none());
            for_now.unwrap_or(battle.contestant(side).spec())
        });
        writeln!(self.output, "{}", json_summary(&Scene::new(battle, Viewer::Onlooker), specs))?;
        Ok(self.output.flush()?)
    }
}

pub(crate) fn json_summary(scene: &Scene<'_>, specs: BySide<&str>) -> String {
    let (status, reason, detail) = match (&scene.outcome, &scene.halt_notice) {
        (Some(Outcome::Won(_)), _) => ("won", None, None),
        (Some(Outcome::Forfeited(_, forfeit)), _) => {
            ("forfeit", Some(forfeit.reason().name()), Some(forfeit.detail()))
        }
        (None, Some(notice)) => ("unfinished", Some("out_of_shots"), Some(notice.as_str())),
        (None, None) => ("unfinished", None, None),
    };
    let player = |side: Side| {
        let board = &scene.boards[side.opponent()];
        let view = &board.view;
        json!({
            "name": scene.contestants[side].name(),
            "spec": specs[side],
            "shots": view.shots().len(),
            "hits": view.hits(),
            "sunk": view.fleet().len() - board.afloat().len(),
            "craft_score": board.points(Scoring::Crafts),
        })
    };
    printable_json(&json!({
        "status": status,
        "winner": scene.outcome.as_ref().map(|outcome| outcome.winner().number()),
        "shots": scene.shots.len(),
        "reason": reason,
        "detail": detail,
        "players": Side::BOTH.map(player),
    }))
}
