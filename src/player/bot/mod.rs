//! A player that is another program. `docs/bots.md` gives the protocol.

mod chunk;
mod command;
#[cfg_attr(unix, path = "group_unix.rs")]
#[cfg_attr(not(unix), path = "group_windows.rs")]
mod group;
mod launch;
mod log;
pub(crate) mod output;
#[cfg_attr(unix, path = "pipes_polled.rs")]
#[cfg_attr(not(unix), path = "pipes_threaded.rs")]
mod pipes;
mod process;
mod sandbox;
mod terms;

use std::{
    sync::{Arc, atomic::Ordering::Relaxed},
    time::{Duration, Instant},
};

pub(crate) use command::BotCommand;
pub(crate) use log::Log;
pub(crate) use sandbox::{DEFAULT_MEMORY_MIB, Sandbox, Secrets};
pub(crate) use terms::{Clocks, Terms};

use super::{News, Player, PlayerError, Reply};
use crate::{
    model::{
        Coord, CraftKind, Forfeit, ForfeitReason, Layout, Rules, View,
        words::{joined, quoted},
    },
    script::{Command, Fault, Line, judge, spec::BOT},
    strategy::fresh_seed,
};
use output::{Offence, judge_line};
use process::{Process, Silence};

/// The extra time for a process's first answer.
const START_UP: Duration = Duration::from_secs(10);
/// The extra time for the first answer of each later game, before which a bot may work on the last.
const LEARNING: Duration = Duration::from_secs(5);
/// A bot that has neither answered nor ended by then can at least be started.
const TRY_OUT_MS: u32 = 3000;

/// Why a bot gave no move.
enum Failure {
    Forfeit(ForfeitReason, String),
    Error(PlayerError),
}

impl From<PlayerError> for Failure {
    fn from(error: PlayerError) -> Self {
        Self::Error(error)
    }
}

impl From<Offence> for Failure {
    fn from((reason, cause): Offence) -> Self {
        Self::Forfeit(reason, cause)
    }
}

pub(super) struct Bot {
    name: String,
    command: String,
    terms: Arc<Terms>,
    /// `None` after a forfeit, until the next game.
    process: Option<Process>,
    is_first_process: bool,
    seed: u32,
    /// The game's number in its series, and the word for the opponent there.
    meeting: (u64, u64),
    is_in_game: bool,
    /// The time that its answers in this game have taken; `None` before the first.
    time_used: Option<Duration>,
    /// False once a first answer has timed out, or each game would wait for that again.
    gets_extra_time: bool,
    /// What a process left over from the last game was sent in this one, until it shows that it is still there.
    unconfirmed: Option<String>,
}

impl Bot {
    pub fn start(name: &str, command: &str, terms: Arc<Terms>) -> Result<Self, PlayerError> {
        Ok(Self {
            name: name.to_owned(),
            command: command.to_owned(),
            process: Some(Process::start(command, Arc::clone(&terms))?),
            terms,
            is_first_process: true,
            seed: fresh_seed() as u32,
            meeting: (1, fresh_seed().cast_unsigned()),
            is_in_game: false,
            time_used: None,
            gets_extra_time: true,
            unconfirmed: None,
        })
    }

    /// Fails for a command that cannot be started, or that ends without writing a line.
    /// After this, whatever goes wrong with the bot is a forfeit.
    pub fn try_out(command: &str, terms: &Terms, rules: Rules) -> Result<(), PlayerError> {
        let clocks = Clocks { move_ms: Some(TRY_OUT_MS), game_ms: None };
        let trial = Terms {
            clocks,
            folder: terms.folder.clone(),
            sandbox: terms.sandbox.clone(),
            ..Terms::default()
        };
        let mut bot = Self { gets_extra_time: false, ..Self::start("", command, Arc::new(trial))? };
        bot.put_crafts(&mut Layout::new(rules))?;
        bot.hear(News::Unfinished);
        terms.has_spoken.store(true, Relaxed);
        Ok(())
    }

    fn restart(&mut self) -> Result<&mut Process, PlayerError> {
        (self.process, self.is_first_process) = (None, false);
        self.terms.was_restarted.store(true, Relaxed);
        Ok(self.process.insert(Process::start(&self.command, Arc::clone(&self.terms))?))
    }

    fn send(&mut self, line: &str) {
        if let Some(sent) = &mut self.unconfirmed {
            *sent += &format!("{line}\n");
        }
        self.process.iter_mut().for_each(|process| process.send(line));
    }

    fn begin_game(&mut self, rules: &Rules, fleet: &[CraftKind]) {
        if !std::mem::replace(&mut self.is_in_game, true) {
            let (settings, seed, (number, opponent)) = (rules.settings(), self.seed, self.meeting);
            self.send(&format!(
                "game {settings} seed={seed} number={number} opponent={opponent:016x}"
            ));
            self.send(&format!("fleet {}", joined(fleet, " ")));
        }
    }

    /// Sends `question`, and hands each line of the answer to `take` until that has a move.
    fn ask<T>(
        &mut self,
        question: &str,
        take: impl FnMut(&Line, Command) -> Result<Option<T>, Fault>,
    ) -> Result<Reply<T>, PlayerError> {
        self.send(question);
        match self.read_answer(question, take) {
            Ok(answer) => Ok(Reply::Move(answer)),
            Err(Failure::Forfeit(reason, cause)) => self.forfeit(reason, cause),
            Err(Failure::Error(error)) => Err(error),
        }
    }

    fn read_answer<T>(
        &mut self,
        question: &str,
        mut take: impl FnMut(&Line, Command) -> Result<Option<T>, Fault>,
    ) -> Result<T, Failure> {
        let Some(process) = &mut self.process else {
            return Err(PlayerError::other("the bot was asked to move after its forfeit").into());
        };
        let extra = match (self.gets_extra_time, process.has_answered, self.time_used) {
            (true, false, _) => START_UP,
            (true, true, None) => LEARNING,
            _ => Duration::ZERO,
        };
        let (used, start, is_first) =
            (self.time_used.unwrap_or_default(), Instant::now(), !process.has_answered);
        let (allowed, is_game_clock) = self.terms.clocks.allowance(used);
        let deadline = start + allowed + extra;
        let limit = || {
            let what =
                if is_game_clock { ", all that was left of its time for the game" } else { "" };
            let advice =
                if is_first { "; does it flush its output after each answer?" } else { "" };
            format!("{} ms{what}{advice}", (allowed + extra).as_millis())
        };
        loop {
            let line = process.next_line(deadline);
            self.terms.has_spoken.fetch_or(process.has_written_a_line(), Relaxed);
            let unconfirmed = self.unconfirmed.take();
            match line
                .map_err(|silence| failure_from(silence, question, &limit))
                .and_then(|line| Ok(judge_line(&line, &mut take)?))
            {
                Ok(None) => {}
                Ok(Some(answer)) => {
                    process.has_answered = true;
                    process.pause();
                    self.time_used = Some(used + start.elapsed().saturating_sub(extra));
                    return Ok(answer);
                }
                // It may have left or babbled after the last game, with the news only coming late.
                Err(Failure::Forfeit(ForfeitReason::Crashed | ForfeitReason::Malformed, _))
                    if unconfirmed.is_some() =>
                {
                    let process = self.restart()?;
                    unconfirmed
                        .iter()
                        .flat_map(|sent| sent.lines())
                        .for_each(|line| process.send(line));
                    return self.read_answer(question, take);
                }
                Err(failure) => {
                    self.gets_extra_time &= extra.is_zero()
                        || !matches!(failure, Failure::Forfeit(ForfeitReason::Timeout, _));
                    return Err(failure);
                }
            }
        }
    }

    /// Ends the process, and returns words to add to its forfeit.
    fn dismiss(&mut self, reason: ForfeitReason, cause: &str) -> String {
        self.process.take().map(|process| process.dismiss(reason, cause)).unwrap_or_default()
    }

    fn forfeit<T>(
        &mut self,
        reason: ForfeitReason,
        cause: String,
    ) -> Result<Reply<T>, PlayerError> {
        let last_words = self.dismiss(reason, &cause);
        if reason == ForfeitReason::Crashed
            && self.is_first_process
            && !self.terms.has_spoken.load(Relaxed)
        {
            let command = quoted(&self.command);
            return Err(PlayerError::other(format!(
                "the bot {command} ended without writing a line{last_words}"
            )));
        }
        Ok(Reply::Forfeit(Forfeit::new(reason, &(cause + &last_words))))
    }
}

fn failure_from(silence: Silence, question: &str, limit: &dyn Fn() -> String) -> Failure {
    let (reason, cause) = match silence {
        Silence::Late => {
            (ForfeitReason::Timeout, format!("no answer to `{question}` within {}", limit()))
        }
        Silence::Ended => (
            ForfeitReason::Crashed,
            format!("its output ended while an answer to `{question}` was due"),
        ),
        Silence::Unreadable(offence) => offence,
        Silence::Broken(error) => return Failure::Error(error.into()),
    };
    Failure::Forfeit(reason, cause)
}

impl Player for Bot {
    fn name(&self) -> &str {
        &self.name
    }

    fn kind(&self) -> &str {
        "PlayerBot"
    }

    fn spec(&self) -> String {
        format!("{BOT}:{}", self.command)
    }

    fn new_game(&mut self, seed: i64) -> Result<(), PlayerError> {
        (self.seed, self.is_in_game, self.unconfirmed) = (seed as u32, false, None);
        self.time_used = None;
        match &mut self.process {
            Some(process) if !process.has_answered => {}
            Some(process) => match process.is_idle() {
                true => self.unconfirmed = Some(String::new()),
                false => drop(self.restart()?),
            },
            None => drop(self.restart()?),
        }
        #[cfg(target_os = "linux")]
        crate::system::orphans::reap();
        Ok(())
    }

    fn put_crafts(&mut self, layout: &mut Layout) -> Result<Reply<()>, PlayerError> {
        let rules = *layout.rules();
        self.begin_game(&rules, rules.fleet());
        self.ask("place", |line, command| Ok(judge::place(line, command, layout)?.then_some(())))
    }

    fn rejoin(&mut self, view: &View) -> Result<(), PlayerError> {
        let rules = view.rules();
        self.begin_game(
            rules,
            if rules.is_fleet_required() || view.fleet().is_empty() {
                rules.fleet()
            } else {
                view.fleet()
            },
        );
        Ok(())
    }

    fn next_shot(&mut self, view: &View) -> Result<Reply<Coord>, PlayerError> {
        self.rejoin(view)?;
        self.ask("turn", |line, command| judge::aim(line, command, view.rules()))
    }

    fn learns(&self) -> bool {
        true
    }

    fn disqualified(&mut self, forfeit: Forfeit) -> Forfeit {
        let last_words = self.dismiss(forfeit.reason(), forfeit.detail());
        Forfeit::new(forfeit.reason(), &format!("{}{last_words}", forfeit.detail()))
    }

    fn hear(&mut self, news: News) {
        let ending = match news {
            News::Meeting { number, opponent } => return self.meeting = (number, opponent),
            _ if !self.is_in_game => return,
            News::Revealed(craft) => {
                let (kind, facing, corner) = (craft.kind(), craft.orientation(), craft.corner());
                return self.send(&format!("reveal {kind} {facing} {}", corner.words()));
            }
            News::Result(shot) => {
                return self.send(&format!("result {} {}", shot.coord().words(), shot.result()));
            }
            News::Incoming(shot) => {
                return self.send(&format!("incoming {} {}", shot.coord().words(), shot.result()));
            }
            News::Won => "end win",
            News::Lost => "end loss",
            News::Unfinished => "end unfinished",
        };
        self.meeting.0 += 1;
        self.send(ending);
        self.process.iter_mut().for_each(Process::flush);
    }
}
