//! A match without the full screen. People play by line prompts, and the news is told as it comes.

use std::{
    io::{self, IsTerminal, Write},
    sync::mpsc::{self, Receiver, Sender},
};

use anyhow::Result;

use super::{keyboard::Keyboard, narration};
use crate::{
    api::matches::{NO_REMATCH, REMATCH},
    cli::terminal::{game_failure, note},
    handle::{Alerts, Leaving, MatchHandle, Online, ROLLBACK_NOTICE},
    model::{Action, Side, Viewer},
    prompt::{Answer, prompt, say, words},
    script::typed::read_move,
};

enum Event {
    MatchNews,
    Typed(io::Result<Answer>),
}

/// It serves a match and its rematches, so that no line is lost between them.
pub(in crate::cli) struct Prompts {
    post: Sender<Event>,
    events: Receiver<Event>,
    keyboard: Keyboard,
    /// Whether the cursor stands after a question.
    is_asking: bool,
    told: Told,
    has_set_title: bool,
}

/// What has been said of the present match.
#[derive(Default)]
struct Told {
    shots: usize,
    alerts: Alerts,
    online: Option<Online>,
    /// The side that was last shown its board, until it makes a move.
    board_shown_to: Option<Side>,
    /// The side that was last told how to place.
    placing_explained_to: Option<Side>,
}

impl Prompts {
    pub fn new() -> Self {
        let (post, events) = mpsc::channel();
        let typed = post.clone();
        let keyboard = Keyboard::new(move |answer| _ = typed.send(Event::Typed(answer)));
        Self {
            post,
            events,
            keyboard,
            is_asking: false,
            told: Told::default(),
            has_set_title: false,
        }
    }

    /// Plays until the match ends, or the person leaves it.
    pub fn play(&mut self, handle: &mut dyn MatchHandle) -> Result<()> {
        let post = self.post.clone();
        handle.wake_with(Box::new(move || _ = post.send(Event::MatchNews)));
        self.told = Told { shots: handle.scene(None).shots.len(), ..Told::default() };
        self.take_news(handle)?;
        loop {
            self.tell_news(handle);
            let scene = handle.scene(None);
            let has_ended = scene.has_ended();
            if has_ended {
                narration::result(handle, &scene).iter().for_each(|line| self.say(line));
            }
            handle.write_outputs().map_err(game_failure)?;
            if has_ended {
                return Ok(());
            }
            let people = handle.people();
            let due = people.iter().copied().find(|&side| handle.awaits(side));
            if due.is_none() {
                handle.ask_computers().map_err(game_failure)?;
            }
            let Some(side) = due.or(people.first().copied()) else {
                self.wait(handle)?;
                continue;
            };
            match self.next_answer(handle, side) {
                Some(Answer::Quit | Answer::Ended) => {
                    self.end_question();
                    handle.halt();
                    return Ok(());
                }
                Some(Answer::Line(line)) if line.is_empty() => self.end_question(),
                Some(Answer::Line(line)) => self.make_move(handle, side, &line),
                None => self.wait(handle)?,
            }
        }
    }

    /// Asks for another match on a server. Only a person at a terminal is asked.
    pub fn agree_on_rematch(&mut self, handle: &mut dyn MatchHandle) -> Result<Leaving> {
        let is_full = handle.online().is_some_and(|online| online.players[Side::Two].joined);
        let may_ask = is_full && handle.scene(None).has_ended() && io::stdin().is_terminal();
        let Some(&side) = handle.people().first().filter(|_| may_ask) else {
            return Ok(Leaving::ForGood);
        };
        self.keyboard.drop_moves();
        while !handle.is_rematch_ready() {
            self.tell_news(handle);
            match self.keyboard.take(|_| !handle.is_busy()) {
                Some(Answer::Quit | Answer::Ended) => return Ok(Leaving::ForGood),
                Some(Answer::Line(line)) if line.eq_ignore_ascii_case(REMATCH) => {
                    handle.ask_for_rematch();
                    continue;
                }
                Some(Answer::Line(line)) if ["no", NO_REMATCH].contains(&&*line.to_lowercase()) => {
                    handle.decline_rematch();
                    continue;
                }
                _ if handle.is_busy() => {}
                _ if handle.online().is_some_and(|online| online.players[side].offers_rematch) => {
                    self.ask("Waiting for an answer to your offer, or for `no` or `quit`:");
                }
                _ => self.ask("Type `rematch`, `no` or `quit`:"),
            }
            self.keyboard.listen();
            self.wait(handle)?;
        }
        Ok(Leaving::ForRematch)
    }

    /// Asks the person on `side` for a move if one is due. Returns what they typed, once its time has come.
    fn next_answer(&mut self, handle: &dyn MatchHandle, side: Side) -> Option<Answer> {
        let is_due = handle.awaits(side);
        // A wait for a friend may be long. But in a file of moves, `quit` and `resign` wait for their turn.
        let may_interrupt = handle.online().is_some_and(|online| {
            io::stdin().is_terminal()
                || online.has_left(side.opponent())
                || online.trouble.is_some()
        });
        let is_timely = |answer: &Answer| match answer {
            Answer::Quit => is_due || may_interrupt,
            Answer::Line(line) if Action::parse(line) == Ok(Action::Resign) => {
                is_due || may_interrupt && !handle.is_busy()
            }
            Answer::Line(line) => is_due || line.is_empty(),
            Answer::Ended => is_due,
        };
        if is_due {
            self.ask_for_move(handle, side);
        }
        let typed = self.keyboard.take(is_timely);
        // A local match reads no further than it must.
        if typed.is_none() && (is_due || handle.online().is_some()) {
            self.keyboard.listen();
        }
        typed
    }

    fn ask_for_move(&mut self, handle: &dyn MatchHandle, side: Side) {
        let scene = handle.scene(Some(side));
        let view = &scene.boards[side.opponent()].view;
        if self.told.board_shown_to.replace(side) != Some(side) {
            let is_explained = self.told.placing_explained_to.replace(side) == Some(side);
            match &scene.draft {
                Some(draft) if !is_explained && draft.crafts().is_empty() => {
                    self.say(&words::how_to_place(&scene.rules));
                }
                // The opponent reads the same screen.
                Some(_) if handle.people().len() == 2 => {}
                Some(draft) => self.say(&words::own_board(draft)),
                None => self.say(&words::target(view)),
            }
        }
        let what = scene
            .draft
            .as_deref()
            .map_or_else(|| words::shots_wanted(view, scene.shots_to_call()), words::craft_wanted);
        let seconds = handle.online().and_then(Online::seconds_left);
        let clock = seconds.map(|left| format!(" ({left:.0} s left)")).unwrap_or_default();
        self.ask(&words::question(scene.contestants[side].name(), &(what + &clock)));
    }

    fn make_move(&mut self, handle: &mut dyn MatchHandle, side: Side, line: &str) {
        self.end_question();
        let actions = read_move(line, handle.scene(Some(side)).rules.fleet());
        match actions.and_then(|actions| handle.act(side, &actions).map_err(|why| why.to_string()))
        {
            Ok(()) => {
                self.told.board_shown_to = None;
                handle.save_draft();
            }
            Err(cause) => self.say(&format!("Try again: {cause}")),
        }
    }

    fn wait(&mut self, handle: &mut dyn MatchHandle) -> Result<()> {
        match self.events.recv()? {
            Event::MatchNews => self.take_news(handle)?,
            Event::Typed(answer) => {
                let answer = answer?;
                // A terminal has echoed the answer and its newline.
                self.is_asking &= !io::stdin().is_terminal() || answer == Answer::Ended;
                self.keyboard.add(answer);
            }
        }
        Ok(())
    }

    fn take_news(&mut self, handle: &mut dyn MatchHandle) -> Result<()> {
        if let Some(refusal) = handle.update().map_err(game_failure)? {
            self.say(&format!("Try again: {refusal}"));
        }
        Ok(())
    }

    fn tell_news(&mut self, handle: &dyn MatchHandle) {
        let scene = handle.scene(None);
        let is_person = !handle.people().is_empty();
        self.alert(handle);
        if let Some(now) = handle.online() {
            let before = self.told.online.replace(now.clone());
            if now.trouble.is_some()
                != before.as_ref().is_some_and(|before| before.trouble.is_some())
            {
                self.end_question();
                note(
                    now.trouble
                        .as_ref()
                        .map_or("connected again".into(), |why| format!("{why}; trying again")),
                );
            }
            if now.rollbacks > before.as_ref().map_or(0, |before| before.rollbacks) {
                self.say(ROLLBACK_NOTICE);
                self.told.board_shown_to = None;
            }
            for side in Side::BOTH.into_iter().filter(|&side| scene.viewer != Viewer::Seat(side)) {
                narration::presence(before.as_ref(), now, side)
                    .iter()
                    .for_each(|line| self.say(line));
                let has_just_left = now.has_left(side)
                    && !before.as_ref().is_some_and(|before| before.has_left(side));
                if is_person && has_just_left && !scene.has_ended() {
                    self.say(match now.time_left {
                        Some(_) => "The clock keeps running, for you too.",
                        None => "You may wait, or type `resign` or `quit`.",
                    });
                }
            }
        }
        let told = std::mem::replace(&mut self.told.shots, scene.shots.len());
        // A program in the seat has nobody to read the shots.
        if is_person || scene.viewer == Viewer::Spectator {
            scene.shots.iter().skip(told).for_each(|shot| self.say(&narration::shot(&scene, shot)));
        }
    }

    fn alert(&mut self, handle: &dyn MatchHandle) {
        let takes_codes = io::stderr().is_terminal()
            && std::env::var_os("TERM").is_some_and(|term| term != "dumb");
        if let Some(alert) = self.told.alerts.update(handle).filter(|_| takes_codes) {
            let is_first = !std::mem::replace(&mut self.has_set_title, true);
            _ = write!(io::stderr(), "{}{alert}", if is_first { Alerts::SAVE_TITLE } else { "" });
        }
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

impl Drop for Prompts {
    fn drop(&mut self) {
        if self.has_set_title {
            _ = write!(io::stderr(), "{}", Alerts::RESTORE_TITLE);
        }
    }
}
