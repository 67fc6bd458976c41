//! A match in play behind a screen. Its computers think on other threads.

use super::inbox::{Post, Report};
use crate::{
    game::{Answer, Driver, GameError},
    model::{Action, Battle, Scene, Side, Viewer},
    player::SendPlayer,
    table::Refused,
    visualiser::Visualiser,
};

pub(crate) struct Live<'a> {
    game: &'a mut Driver<SendPlayer>,
    outputs: &'a mut dyn Visualiser,
    /// The showing that `outputs` had last.
    steps_shown: Option<usize>,
    pub(super) post: Post,
}

impl<'a> Live<'a> {
    pub fn new(
        game: &'a mut Driver<SendPlayer>,
        outputs: &'a mut dyn Visualiser,
        post: Post,
    ) -> Self {
        Self { game, outputs, steps_shown: None, post }
    }

    pub(super) fn battle(&self) -> &Battle {
        self.game.battle()
    }

    pub(super) fn scene(&self, side: Side) -> Scene<'_> {
        self.game.table().scene(Viewer::Seat(side))
    }

    pub(super) fn act(&mut self, side: Side, actions: &[Action]) -> Result<(), Refused> {
        self.game.act(side, actions)
    }

    /// Sets to work each computer whose move is due. It answers with a [`Report::Answer`].
    pub(super) fn ask_computers(&mut self) {
        for side in Side::BOTH {
            if !self.battle().contestant(side).is_person()
                && let Some(question) = self.game.question(side)
            {
                self.post.spawn(|| Report::Answer(Box::new(question.answer())));
            }
        }
    }

    /// What a computer that learns has noticed of the person, once the match has ended.
    pub(super) fn remarks(&self) -> Option<Vec<String>> {
        self.game.remarks().map(|(_, remarks)| remarks)
    }

    pub(super) fn is_thinking(&self) -> bool {
        Side::BOTH.into_iter().any(|side| self.game.is_asking(side))
    }

    pub(super) fn take_answer(&mut self, answer: Answer<SendPlayer>) -> Result<(), GameError> {
        self.game.take_answer(answer)?;
        self.update_outputs()
    }

    /// Shows the position to the other outputs, if it is new to them.
    pub(super) fn update_outputs(&mut self) -> Result<(), GameError> {
        let battle = self.game.battle();
        let steps = (battle.has_started() || self.game.has_ended()).then(|| battle.step_count());
        if std::mem::replace(&mut self.steps_shown, steps) != steps {
            self.outputs.show(battle)?;
        }
        Ok(())
    }
}
