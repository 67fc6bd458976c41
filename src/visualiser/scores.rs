//! The course's scores as text.

use std::io::Write;

use super::{Visualiser, VisualiserError};
use crate::model::{Battle, Ranking, Scene, Score, Scoring, Side, Viewer};

pub(super) struct Scores<W>(pub W);

impl<W: Write> Visualiser for Scores<W> {
    fn show(&mut self, _: &Battle) -> Result<(), VisualiserError> {
        Ok(())
    }

    fn close(&mut self, battle: &Battle) -> Result<(), VisualiserError> {
        self.0.write_all(scores_text(&Scene::new(battle, Viewer::Onlooker)).as_bytes())?;
        Ok(self.0.flush()?)
    }
}

pub(crate) fn scores_text(scene: &Scene<'_>) -> String {
    let score = |side: Side, scoring: Scoring| {
        Score::new(&scene.contestants[side], scene.boards[side.opponent()].points(scoring))
    };
    let of_player = |side: Side| {
        let lines = Scoring::BOTH.map(|scoring| format!("{scoring}: {}\n", score(side, scoring)));
        format!("Player {}\n{}", side.number(), lines.concat())
    };
    let mut text = Side::BOTH.map(of_player).join("--------------\n");
    for scoring in Scoring::BOTH {
        let ranking = Ranking::from_iter(Side::BOTH.map(|side| score(side, scoring)));
        text += &format!("According to {scoring} the winner is: {}\n", ranking.scores()[0]);
    }
    text
}
