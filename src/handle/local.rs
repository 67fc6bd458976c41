//! A match whose table is on this machine.

use std::{
    io,
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    thread,
};

use super::{Mailbox, MatchHandle, Wake};
use crate::{
    game::{Answer, Driver, GameError},
    model::{Action, Battle, BySide, Scene, Side, Viewer},
    player::SendPlayer,
    script::record::{Note, Record},
    storage::NoteWriter,
    table::Refused,
    visualiser::Visualiser,
};

pub(crate) struct LocalMatch<'a> {
    game: &'a mut Driver<SendPlayer>,
    outputs: &'a mut dyn Visualiser,
    answers: Mailbox<thread::Result<Answer<SendPlayer>>>,
    /// The step of the battle that `outputs` were last shown.
    step_shown: Option<usize>,
    wants_rematch: bool,
    /// The record's notes so far.
    pub notes: Vec<Note>,
    pub note_writer: NoteWriter,
    /// The wins of each side in the matches of which this is a rematch.
    pub earlier_wins: BySide<u32>,
}

impl<'a> LocalMatch<'a> {
    pub fn new(game: &'a mut Driver<SendPlayer>, outputs: &'a mut dyn Visualiser) -> Self {
        Self {
            game,
            outputs,
            answers: Mailbox::new(),
            step_shown: None,
            wants_rematch: false,
            notes: Vec::new(),
            note_writer: NoteWriter::default(),
            earlier_wins: BySide::default(),
        }
    }

    pub fn battle(&self) -> &Battle {
        self.game.battle()
    }

    /// Whether the answer of `side` is still to come.
    pub fn is_thinking(&self, side: Side) -> bool {
        self.game.is_asking(side)
    }

    /// Waits for the answer of a computer that is thinking. A panic on its thread goes on here.
    pub fn next_answer(&self) -> Answer<SendPlayer> {
        let answer = self.answers.messages.recv().expect("the mailbox holds a sender");
        answer.unwrap_or_else(|panic| resume_unwind(panic))
    }

    /// Plays a match of two computers to its end, without a front end.
    pub fn play_the_rest(&mut self) -> Result<(), GameError> {
        if self.is_busy() {
            self.game.take_answer(self.next_answer())?;
        }
        self.write_outputs()?;
        while self.game.step()? {
            self.write_outputs()?;
        }
        Ok(())
    }
}

impl MatchHandle for LocalMatch<'_> {
    fn wake_with(&mut self, wake: Wake) {
        self.answers.wake_with(wake);
    }

    fn update(&mut self) -> Result<Option<String>, GameError> {
        for answer in self.answers.messages.try_iter() {
            self.game.take_answer(answer.unwrap_or_else(|panic| resume_unwind(panic)))?;
        }
        Ok(None)
    }

    fn write_outputs(&mut self) -> Result<(), GameError> {
        let battle = self.game.battle();
        let step = (battle.has_started() || self.game.has_ended()).then(|| battle.step_count());
        let shown = std::mem::replace(&mut self.step_shown, step);
        // A person's salvo lands all at once, but the outputs get each of its shots.
        for skipped in shown.zip(step).map_or(0..0, |(shown, step)| shown + 1..step) {
            self.outputs.show(&battle.rewound_to(skipped))?;
        }
        if shown != step {
            self.outputs.show(battle)?;
        }
        Ok(())
    }

    fn people(&self) -> Vec<Side> {
        Side::BOTH.into_iter().filter(|&side| self.battle().contestant(side).is_person()).collect()
    }

    fn scene(&self, side: Option<Side>) -> Scene<'_> {
        self.game.table().scene(side.map_or(Viewer::Spectator, Viewer::Seat))
    }

    /// Player 1 places first, as in the course.
    fn awaits(&self, side: Side) -> bool {
        self.game.table().awaits(side) && self.battle().to_move() == Some(side)
    }

    fn act(&mut self, side: Side, actions: &[Action]) -> Result<(), Refused> {
        self.game.act(side, actions)
    }

    fn ask_computers(&mut self) -> Result<(), GameError> {
        for side in Side::BOTH {
            if !self.battle().contestant(side).is_person()
                && let Some(question) = self.game.question(side)
            {
                let answers = self.answers.sender();
                thread::spawn(move || {
                    answers.send(catch_unwind(AssertUnwindSafe(|| question.answer())))
                });
            }
        }
        Ok(())
    }

    fn is_busy(&self) -> bool {
        Side::BOTH.into_iter().any(|side| self.is_thinking(side))
    }

    fn score(&self) -> BySide<u32> {
        let winner = self.battle().outcome().map(|outcome| outcome.winner());
        BySide::from_fn(|side| self.earlier_wins[side] + u32::from(winner == Some(side)))
    }

    fn record(&self) -> Option<Record> {
        Some(Record::from(self.battle().clone()).with_notes(self.notes.clone()))
    }

    fn ask_for_rematch(&mut self) {
        self.wants_rematch = true;
    }

    fn is_rematch_ready(&self) -> bool {
        self.wants_rematch
    }

    fn halt(&mut self) {
        self.game.halt();
    }

    fn remarks(&self) -> Option<Vec<String>> {
        self.game.remarks().map(|(_, remarks)| remarks)
    }

    fn used_hints(&self) -> BySide<bool> {
        BySide::from_fn(|side| self.notes.contains(&Note::UsedHints(side)))
    }

    fn note_hint(&mut self, side: Side) -> io::Result<()> {
        if self.used_hints()[side] {
            return Ok(());
        }
        self.notes.push(Note::UsedHints(side));
        self.note_writer.write(Note::UsedHints(side))
    }
}
