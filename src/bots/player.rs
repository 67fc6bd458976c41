//! A bot as a [`Player`]: the lines that we send it, and how we judge its answers.

use std::{
    sync::{Arc, atomic::Ordering::Relaxed},
    time::Instant,
};

use super::{
    clock::{Clock, TimeLimits},
    output::{Offence, judge_line},
    process::{Process, ReadError},
    settings::BotSettings,
};
use crate::{
    model::{
        Coord, CraftKind, Forfeit, ForfeitReason, Layout, Rules, View,
        words::{joined, quoted},
    },
    player::{News, Player, PlayerError, Reply},
    script::{Command, Fault, Line, judge, spec::BOT},
    strategy::fresh_seed,
};

/// The time limit for a trial run. A bot that is still running after it passes the trial.
const TRY_OUT_MS: u32 = 3000;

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
    settings: Arc<BotSettings>,
    /// `None` after a forfeit, until the next game.
    process: Option<Process>,
    is_first_process: bool,
    seed: u32,
    /// The game's number in its series, and the opponent's anonymous id.
    meeting: (u64, u64),
    is_in_game: bool,
    /// The size of a salvo that the bot has not been told of yet.
    salvo: Option<usize>,
    clock: Clock,
    /// The lines sent in this game to a process that was reused from the last one, until it
    /// answers. If it turns out to have exited, we send them again to a new process.
    unconfirmed: Option<String>,
}

impl Bot {
    pub fn start(
        name: &str,
        command: &str,
        settings: Arc<BotSettings>,
    ) -> Result<Self, PlayerError> {
        Ok(Self {
            name: name.to_owned(),
            command: command.to_owned(),
            process: Some(Process::start(command, Arc::clone(&settings))?),
            clock: Clock::new(settings.limits),
            settings,
            is_first_process: true,
            seed: fresh_seed() as u32,
            meeting: (1, fresh_seed().cast_unsigned()),
            is_in_game: false,
            salvo: None,
            unconfirmed: None,
        })
    }

    /// Fails for a command that cannot be started, or that ends without writing a line.
    /// After this, whatever goes wrong with the bot is a forfeit.
    pub fn try_out(command: &str, settings: &BotSettings, rules: Rules) -> Result<(), PlayerError> {
        let trial = BotSettings {
            limits: TimeLimits { move_ms: Some(TRY_OUT_MS), game_ms: None },
            folder: settings.folder.clone(),
            sandbox: settings.sandbox.clone(),
            ..BotSettings::default()
        };
        let mut bot = Self::start("", command, Arc::new(trial))?;
        bot.clock.gets_extra_time = false;
        bot.put_crafts(&mut Layout::new(rules))?;
        bot.hear(News::Unfinished);
        settings.has_spoken.store(true, Relaxed);
        Ok(())
    }

    fn restart(&mut self) -> Result<&mut Process, PlayerError> {
        (self.process, self.is_first_process) = (None, false);
        self.settings.was_restarted.store(true, Relaxed);
        Ok(self.process.insert(Process::start(&self.command, Arc::clone(&self.settings))?))
    }

    fn send(&mut self, line: &str) {
        if let Some(sent) = &mut self.unconfirmed {
            *sent += &format!("{line}\n");
        }
        self.process.iter_mut().for_each(|process| process.send(line));
    }

    fn begin_game(&mut self, rules: &Rules, fleet: &[CraftKind]) {
        if !std::mem::replace(&mut self.is_in_game, true) {
            let settings = rules.settings();
            let seed = self.seed;
            let (number, opponent) = self.meeting;
            self.send(&format!(
                "game {settings} seed={seed} number={number} opponent={opponent:016x}"
            ));
            for (at, kind) in fleet.iter().enumerate() {
                if !kind.has_box() && !fleet[..at].contains(kind) {
                    self.send(&format!("shape {kind} {}", kind.rows()));
                }
            }
            self.send(&format!("fleet {}", joined(fleet, " ")));
        }
    }

    /// Sends `question`, and passes each line of the answer to `take` until it returns a move.
    fn ask<T>(
        &mut self,
        question: &str,
        rules: &Rules,
        take: impl FnMut(&Line, Command) -> Result<Option<T>, Fault>,
    ) -> Result<Reply<T>, PlayerError> {
        self.send(question);
        match self.read_answer(question, rules, take) {
            Ok(answer) => Ok(Reply::Move(answer)),
            Err(Failure::Forfeit(reason, cause)) => self.forfeit(reason, cause),
            Err(Failure::Error(error)) => Err(error),
        }
    }

    fn read_answer<T>(
        &mut self,
        question: &str,
        rules: &Rules,
        mut take: impl FnMut(&Line, Command) -> Result<Option<T>, Fault>,
    ) -> Result<T, Failure> {
        let Some(process) = &mut self.process else {
            return Err(PlayerError::other("the bot was asked to move after its forfeit").into());
        };
        let is_first = !process.has_answered;
        let allowance = self.clock.allowance(is_first);
        let start = Instant::now();
        let deadline = start + allowance.total;
        let limit = || {
            let is_rest = allowance.is_rest_of_game;
            let what = if is_rest { ", all that was left of its time for the game" } else { "" };
            let advice =
                if is_first { "; does it flush its output after each answer?" } else { "" };
            format!("{} ms{what}{advice}", allowance.total.as_millis())
        };
        loop {
            let line = process.next_line(deadline);
            self.settings.has_spoken.fetch_or(process.has_written_a_line(), Relaxed);
            let unconfirmed = self.unconfirmed.take();
            match line
                .map_err(|error| failure_from(error, question, &limit))
                .and_then(|line| Ok(judge_line(&line, rules, &mut take)?))
            {
                Ok(None) => {}
                Ok(Some(answer)) => {
                    process.has_answered = true;
                    process.pause();
                    self.clock.answered(allowance, start.elapsed());
                    return Ok(answer);
                }
                // A reused process may have exited, or written extra lines, after the last game.
                Err(Failure::Forfeit(ForfeitReason::Crashed | ForfeitReason::Malformed, _))
                    if unconfirmed.is_some() =>
                {
                    let process = self.restart()?;
                    unconfirmed
                        .iter()
                        .flat_map(|sent| sent.lines())
                        .for_each(|line| process.send(line));
                    return self.read_answer(question, rules, take);
                }
                Err(failure) => {
                    if matches!(failure, Failure::Forfeit(ForfeitReason::Timeout, _)) {
                        self.clock.timed_out(allowance);
                    }
                    return Err(failure);
                }
            }
        }
    }

    /// Ends the process, and returns details to append to the forfeit's message.
    fn dismiss(&mut self, reason: ForfeitReason, cause: &str) -> String {
        self.process.take().map(|process| process.dismiss(reason, cause)).unwrap_or_default()
    }

    fn forfeit<T>(
        &mut self,
        reason: ForfeitReason,
        cause: String,
    ) -> Result<Reply<T>, PlayerError> {
        let details = self.dismiss(reason, &cause);
        if reason == ForfeitReason::Crashed
            && self.is_first_process
            && !self.settings.has_spoken.load(Relaxed)
        {
            let command = quoted(&self.command);
            return Err(PlayerError::other(format!(
                "the bot {command} ended without writing a line{details}"
            )));
        }
        Ok(Reply::Forfeit(Forfeit::new(reason, &(cause + &details))))
    }
}

fn failure_from(error: ReadError, question: &str, limit: &dyn Fn() -> String) -> Failure {
    let (reason, cause) = match error {
        ReadError::Late => {
            (ForfeitReason::Timeout, format!("no answer to `{question}` within {}", limit()))
        }
        ReadError::Ended => (
            ForfeitReason::Crashed,
            format!("its output ended while an answer to `{question}` was due"),
        ),
        ReadError::Unreadable(offence) => offence,
        ReadError::Broken(error) => return Failure::Error(error.into()),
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
        self.clock.new_game();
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
        self.ask("place", &rules, |line, command| {
            Ok(judge::place(line, command, layout)?.then_some(()))
        })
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
        if let Some(shots) = self.salvo.take() {
            self.send(&format!("salvo {shots}"));
        }
        self.ask("turn", view.rules(), |line, command| judge::aim(line, command, view.rules()))
    }

    fn learns(&self) -> bool {
        true
    }

    fn disqualified(&mut self, forfeit: Forfeit) -> Forfeit {
        let details = self.dismiss(forfeit.reason(), forfeit.detail());
        Forfeit::new(forfeit.reason(), &format!("{}{details}", forfeit.detail()))
    }

    fn hear(&mut self, news: News) {
        let ending = match news {
            News::Meeting { number, opponent } => return self.meeting = (number, opponent),
            News::Salvo(shots) => return self.salvo = Some(shots),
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
