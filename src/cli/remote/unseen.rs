//! A remote match without the full screen: played by line prompts or by a program, or only watched.

use std::{
    io::{self, IsTerminal, Write},
    sync::mpsc::{self, Receiver, Sender},
};

use anyhow::{Result, bail};

use super::{keyboard::Keyboard, narration, program::Program, with_advice};
use crate::{
    api::matches::REMATCH,
    cli::terminal::{Stdout, note, stdout_has_colour},
    model::{Action, Side, words::printable},
    player::prompts,
    remote::{Position, Remote, RemoteSeat, Update},
    system::prompt::{Answer, prompt, say},
    visualiser::showing,
};

pub(super) enum Mover {
    Person,
    Program(Box<Program>),
    Nobody,
}

enum Event {
    Remote(Update),
    Typed(io::Result<Answer>),
}

pub(super) struct Unseen {
    mover: Mover,
    prints_showings: bool,
    post: Sender<Event>,
    events: Receiver<Event>,
    keyboard: Keyboard,
    /// The position of which all has been told.
    told: Option<Position>,
    /// The seat's count of moves when its board was last drawn for a question.
    asked_at: Option<usize>,
    /// Whether the cursor stands after a question.
    is_asking: bool,
}

impl Unseen {
    pub fn new(mover: Mover, prints_showings: bool) -> Self {
        let (post, events) = mpsc::channel();
        let typed = post.clone();
        let keyboard = Keyboard::new(move |answer| _ = typed.send(Event::Typed(answer)));
        Self {
            mover,
            prints_showings,
            post,
            events,
            keyboard,
            told: None,
            asked_at: None,
            is_asking: false,
        }
    }

    pub fn program(&self) -> Option<&Program> {
        if let Mover::Program(program) = &self.mover { Some(program) } else { None }
    }

    pub fn sit(&mut self, remote: Remote, position: Position) -> RemoteSeat {
        (self.told, self.asked_at) = (None, None);
        let post = self.post.clone();
        RemoteSeat::new(remote, position, move |update| _ = post.send(Event::Remote(update)))
    }

    /// Plays until the match ends, or the person leaves it.
    pub fn play(&mut self, seat: &mut RemoteSeat) -> Result<()> {
        loop {
            self.tell_news(&seat.position)?;
            let side = seat.position.seat();
            if let (Mover::Program(program), Some(side)) = (&mut self.mover, side) {
                program.follow(&seat.position, side)?;
                if seat.position.awaits(side) && !seat.is_sending {
                    program.make_move(seat)?;
                }
            }
            if seat.position.has_ended() {
                self.say(&narration::result(&seat.position));
                return Ok(());
            }
            if let (Mover::Person, Some(side)) = (&self.mover, side)
                && !self.let_the_person_move(seat, side)
            {
                return Ok(());
            }
            self.wait(seat)?;
        }
    }

    /// Tells whether both seats want another match. Only a person at a terminal is asked.
    pub fn agree_on_rematch(&mut self, seat: &mut RemoteSeat) -> Result<bool> {
        let may_ask = matches!(self.mover, Mover::Person)
            && io::stdin().is_terminal()
            && seat.position.has_ended();
        let Some(side) = seat
            .position
            .seat()
            .filter(|side| may_ask && seat.position.player(side.opponent()).joined)
        else {
            return Ok(false);
        };
        self.keyboard.drop_moves();
        while seat.position.body.rematch.is_none() {
            self.tell_news(&seat.position)?;
            match self.keyboard.take(|_| !seat.is_sending) {
                Some(Answer::Quit | Answer::Ended) => return Ok(false),
                Some(Answer::Line(line)) if line.eq_ignore_ascii_case(REMATCH) => {
                    seat.send(REMATCH)
                }
                _ if seat.is_sending => {}
                _ if seat.position.player(side).offers_rematch => {
                    self.ask("Waiting for an answer to your offer, or for `quit`:")
                }
                _ => self.ask("Type `rematch` or `quit`:"),
            }
            self.keyboard.listen();
            self.wait(seat)?;
        }
        Ok(true)
    }

    /// Sends what was typed, if its time has come. Tells whether the person stays.
    fn let_the_person_move(&mut self, seat: &mut RemoteSeat, side: Side) -> bool {
        let (position, opponent) = (&seat.position, seat.position.player(side.opponent()));
        let is_due = position.awaits(side) && !seat.is_sending;
        // In a file of moves, `quit` and `resign` wait for their turn like the rest.
        let may_interrupt = io::stdin().is_terminal()
            || opponent.joined && !opponent.online
            || seat.trouble.is_some();
        let is_timely = |answer: &Answer| match answer {
            Answer::Quit => is_due || may_interrupt,
            Answer::Line(line) if Action::parse(line) == Ok(Action::Resign) => {
                is_due || may_interrupt && !seat.is_sending
            }
            Answer::Line(line) => is_due || line.is_empty(),
            Answer::Ended => is_due,
        };
        let typed = self.keyboard.take(is_timely);
        if is_due && (typed.is_none() || self.asked_at != Some(position.body.moves)) {
            self.ask_for_move(position, side);
        }
        match typed {
            Some(Answer::Quit | Answer::Ended) => {
                self.end_question();
                return false;
            }
            Some(Answer::Line(line)) if !line.is_empty() => {
                self.end_question();
                seat.send(line);
            }
            _ => {}
        }
        self.keyboard.listen();
        true
    }

    fn ask_for_move(&mut self, position: &Position, side: Side) {
        let (scene, before) = (&position.scene, self.asked_at.replace(position.body.moves));
        let view = &scene.waters[side.opponent()].view;
        if before != self.asked_at {
            self.say(&match &scene.draft {
                Some(draft) if before.is_none() && draft.crafts().is_empty() => {
                    prompts::how_to_place(&scene.rules)
                }
                Some(draft) => prompts::own_board(draft),
                None => prompts::target(view),
            });
        }
        let what = scene
            .draft
            .as_deref()
            .map_or_else(|| prompts::shot_wanted(view), prompts::craft_wanted);
        let clock = position
            .time_left()
            .map(|left| format!(" ({:.0} s left)", left.as_secs_f64()))
            .unwrap_or_default();
        self.ask(&format!("{}, {what}{clock}:", printable(&position.player(side).name)));
    }

    fn wait(&mut self, seat: &mut RemoteSeat) -> Result<()> {
        match self.events.recv()? {
            Event::Typed(answer) => {
                let answer = answer?;
                // A terminal has echoed the answer and its newline.
                self.is_asking &= !io::stdin().is_terminal() || answer == Answer::Ended;
                self.keyboard.add(answer);
            }
            Event::Remote(update) => {
                let was_lost = seat.trouble.is_some();
                match seat.take(update).map_err(with_advice)? {
                    Some(_) if seat.position.has_ended() && self.program().is_some() => {}
                    Some(refusal) if self.program().is_some() => {
                        bail!("the server refused a move: {refusal}")
                    }
                    Some(refusal) => self.say(&format!("Try again: {refusal}")),
                    None => {}
                }
                if seat.trouble.is_some() != was_lost {
                    self.end_question();
                    note(seat.trouble.as_ref().map_or("connected again".to_owned(), |why| {
                        format!("{why}; trying again")
                    }));
                }
            }
        }
        Ok(())
    }

    fn tell_news(&mut self, now: &Position) -> Result<()> {
        if self.told.as_ref().is_some_and(|told| told.body.version == now.body.version) {
            return Ok(());
        }
        let before = self.told.replace(now.clone());
        narration::presence(before.as_ref(), now).iter().for_each(|line| self.say(line));
        let is_gone = |position: &Position| {
            position
                .seat()
                .map(|own| position.player(own.opponent()))
                .is_some_and(|other| other.joined && !other.online)
        };
        if matches!(self.mover, Mover::Person)
            && is_gone(now)
            && !now.has_ended()
            && !before.as_ref().is_some_and(is_gone)
        {
            self.say("You may wait, or type `resign` or `quit`.");
        }
        let shots = now.scene.shots.len();
        let told = before.as_ref().map_or(shots, |before| before.scene.shots.len());
        if self.program().is_none() {
            narration::shots(now, told).for_each(|line| self.say(&line));
        }

        let stage = |position: &Position| {
            (position.scene.has_started(), position.scene.shots.len(), position.has_ended())
        };
        let has_showing = now.scene.has_started() || now.has_ended();
        if self.prints_showings && has_showing && before.as_ref().map(stage) != Some(stage(now)) {
            self.end_question();
            // Several shots may have come at once, and the opening with them.
            let first = told + usize::from(before.is_some_and(|before| before.scene.has_started()));
            let skipped = (first..shots).filter_map(|shots| now.scene_after(shots));
            for scene in skipped.chain([now.scene.clone()]) {
                Stdout.write_all(showing(&scene, stdout_has_colour()).as_bytes())?;
            }
        }
        Ok(())
    }

    fn ask(&mut self, question: &str) {
        if !std::mem::replace(&mut self.is_asking, true) {
            prompt(question);
        }
    }

    fn say(&mut self, text: &str) {
        self.end_question();
        say(text);
    }

    fn end_question(&mut self) {
        if std::mem::take(&mut self.is_asking) {
            say("");
        }
    }
}
