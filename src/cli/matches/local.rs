//! A match on this machine, new or resumed: setting it up, running it, and the notes after it.

use std::{path::Path, sync::atomic::Ordering::Relaxed};

use anyhow::{Context, Result, bail};

use super::{
    Prompts,
    players::{
        Makers, add_to_history, check_players, has_bot, has_person, recorded_spec, referee_for,
        teach_learners, withheld_seeds,
    },
    records::{open_record, tell_if_unfinished},
};
use crate::{
    bots::{Referee, rules_for},
    cli::{
        bot_args::BotArgs,
        full_screen,
        outputs::{OutputArgs, Outputs, ViewChoice},
        terminal::{Interrupted, game_failure, note, visualiser_failure},
    },
    game::{Driver, fresh_table},
    handle::{Leaving, LocalMatch},
    model::{BySide, Dims, Rules, Side},
    player::{PlayerSpec, SendPlayer},
    script::record::Note,
    storage::{Recorder, labels::known_as},
    system::output_file::is_same_file,
    visualiser::Visualiser,
};

/// A match whose players are made and whose outputs are open.
pub(in crate::cli) struct MatchRunner {
    game: Driver<SendPlayer>,
    makers: Makers,
    outputs: Outputs,
    view: ViewChoice,
    bots: BotArgs,
    /// Why a person's match is not being recorded, if it isn't.
    warning: Option<String>,
    /// The notes that the record had when it was resumed.
    notes: Vec<Note>,
    /// This comes last, so that it is dropped after the players.
    referee: Referee,
}

impl MatchRunner {
    /// Starts a new match. `rules` gets a function that returns the dimensions the scripts ask for.
    pub fn start(
        specs: BySide<PlayerSpec>,
        names: [&str; 2],
        rules: impl FnOnce(&mut dyn FnMut() -> Option<Dims>) -> Result<Rules>,
        output: &OutputArgs,
        bots: &BotArgs,
    ) -> Result<Self> {
        let (mut makers, view) = check_players(specs, output)?;
        let referee = referee_for(bots, &mut makers, output.files())?;
        let mut one = makers[Side::One].create(names[0])?;
        let mut two = makers[Side::Two].create(names[1])?;
        let rules = rules(&mut || match (one.dims(), two.dims()) {
            (Some(first), Some(second)) if first != second => {
                note(format!(
                    "the scripts disagree: player 1's is {first}, which decides the board, but player 2's is {second}"
                ));
                Some(first)
            }
            (first, second) => first.or(second),
        })?;
        let rules = rules_for(&makers.0, rules)?;
        let players = teach_learners([one, two], &makers, &rules)?;
        let seeds = withheld_seeds(&makers, |side| makers[side].spec.lacks_seed());
        let outputs = output.open(&rules, view, output.recorder()?, seeds)?;
        Self::begin(referee, Driver::new(rules, players), makers, outputs, view, bots)
    }

    /// Resumes the record at `source`. Each of `stand_ins` replaces a recorded player.
    pub fn resume(
        source: &Path,
        stand_ins: [Option<PlayerSpec>; 2],
        output: &OutputArgs,
        bots: &BotArgs,
    ) -> Result<Self> {
        // Lock the record before reading it, so that no other program appends to it in between.
        let target = output.record().unwrap_or(source);
        let recorder = source.is_file().then(|| Recorder::create(target));
        let record = open_record(source)?;
        let battle = record.battle();
        let shown = source.display();
        if battle.outcome().is_some() && record.has_ending {
            bail!("{shown}: the match has ended; `battleship replay` shows it");
        } else if output.gif().is_some_and(|gif| is_same_file(gif, source)) {
            bail!("{shown} is both an input and an output; choose another name");
        }
        let recorder =
            recorder.with_context(|| format!("{shown}: only a regular file can be resumed"))?;
        let spec = |side: Side| {
            stand_ins[side as usize]
                .clone()
                .map_or_else(|| recorded_spec(battle.contestant(side), side), Ok)
        };
        let (mut makers, view) =
            check_players(BySide([spec(Side::One)?, spec(Side::Two)?]), output)?;
        let referee =
            referee_for(bots, &mut makers, [output.files(), vec![source.to_owned()]].concat())?;

        let recorder = recorder?.continuing(source, &record)?;
        let mut outputs = output.open(
            battle.rules(),
            view,
            Some(recorder),
            // A seed that comes from the record may have been drawn.
            withheld_seeds(&makers, |side| {
                stand_ins[side as usize].is_none() || makers[side].spec.lacks_seed()
            }),
        )?;
        let create = |side: Side| -> Result<Box<SendPlayer>> {
            let player = makers[side].create(battle.contestant(side).name());
            player.with_context(|| format!("name another player with --p{}", side.number()))
        };
        let game = Driver::resume(
            fresh_table(battle.clone()),
            teach_learners([create(Side::One)?, create(Side::Two)?], &makers, battle.rules())?,
        )?;
        outputs.catch_up(game.battle()).map_err(visualiser_failure)?;
        let runner = Self::begin(referee, game, makers, outputs, view, bots)?;
        Ok(Self { notes: record.notes.clone(), ..runner })
    }

    fn begin(
        referee: Referee,
        game: Driver<SendPlayer>,
        makers: Makers,
        mut outputs: Outputs,
        view: ViewChoice,
        bots: &BotArgs,
    ) -> Result<Self> {
        referee.begin()?;
        let warning = add_to_history(&mut outputs, &makers);
        let bots = bots.clone();
        Ok(Self { game, makers, outputs, view, bots, warning, notes: Vec::new(), referee })
    }

    /// Plays the match on its view, and on the full screen any rematches too.
    pub fn run(mut self) -> Result<()> {
        // A seed reveals its fleet, so with a person or a bot it is printed only after the match.
        if !has_person(&self.makers) && !has_bot(&self.makers) {
            self.tell_seeds();
        }
        if !has_person(&self.makers) && self.view != ViewChoice::Tui {
            self.game.play(&mut self.outputs).map_err(game_failure)?;
            return self.finish();
        }
        let mut wins = BySide::default();
        loop {
            let leaving = self.show_match(wins)?;
            if leaving.is_some() || self.game.has_ended() {
                self.outputs.close(self.game.battle()).map_err(visualiser_failure)?;
            }
            let battle = self.game.battle().clone();
            // Swap sides, so the other player shoots first. Drop the seeds, so the fleets are new.
            let specs = BySide::from_fn(|side| self.makers[side.opponent()].spec.without_seed());
            let names = Side::BOTH.map(|side| battle.contestant(side.opponent()).name());
            let bots = self.bots.for_rematch();
            self.finish()?;
            if leaving.ok_or(Interrupted)? == Leaving::ForGood {
                return Ok(());
            }
            battle.outcome().iter().for_each(|outcome| wins[outcome.winner()] += 1);
            wins.0.reverse();
            // The files named by flags hold the first match, so a rematch writes none of them.
            self = Self::start(
                specs,
                names,
                |_| Ok(*battle.rules()),
                &OutputArgs::full_screen(),
                &bots,
            )?;
        }
    }

    /// Shows one match on a front end. `None` means Ctrl-C.
    fn show_match(&mut self, earlier_wins: BySide<u32>) -> Result<Option<Leaving>> {
        let is_watched = !has_person(&self.makers);
        if is_watched {
            self.game.start()?;
        }
        let note_writer = self.outputs.note_writer();
        let watching = self.outputs.watching_options();
        let wants_whole_match = self.outputs.wants_whole_match();
        let mut handle = LocalMatch::new(&mut self.game, &mut self.outputs);
        handle.notes.clone_from(&self.notes);
        handle.note_writer = note_writer;
        handle.earlier_wins = earlier_wins;

        let leaving = if self.view != ViewChoice::Tui {
            self.warning.iter().for_each(note);
            Prompts::new().play(&mut handle).map(|()| Some(Leaving::ForGood))
        } else if is_watched {
            full_screen::watch_live(&mut handle, watching)
        } else {
            full_screen::play(&mut handle, self.warning.take())
        };
        let has_stopped_early =
            matches!(leaving, Ok(Some(_))) && handle.battle().outcome().is_none();
        if is_watched && wants_whole_match && has_stopped_early {
            note("playing the rest unseen, for the other outputs");
            handle.play_the_rest().map_err(game_failure)?;
        }
        // Cancel a bot that is still thinking, and wait for its thread to return it.
        for side in Side::BOTH.into_iter().filter(|&side| handle.is_thinking(side)) {
            if let Some(settings) = &self.makers[side].settings {
                settings.is_called_off.store(true, Relaxed);
                handle.next_answer();
            }
        }
        leaving
    }

    /// Prints the notes that follow a match, and dismisses the players.
    fn finish(self) -> Result<()> {
        if has_person(&self.makers) && self.game.has_ended() {
            self.tell_remarks();
            self.tell_seeds();
        } else if !has_person(&self.makers) && has_bot(&self.makers) {
            self.tell_seeds();
        }
        let record = self.outputs.record().filter(|_| has_person(&self.makers));
        tell_if_unfinished(self.game.battle(), record);
        drop(self.game);
        Ok(self.referee.finish()?)
    }

    fn tell_remarks(&self) {
        // The full screen has shown them already, and the person may have chosen "forget" there.
        let is_due = |remarks: &[String]| !remarks.is_empty() && self.view != ViewChoice::Tui;
        let remarks = self.game.remarks().filter(|(_, remarks)| is_due(remarks));
        let Some((side, remarks)) = remarks else { return };
        let names = known_as(Side::BOTH.map(|side| self.game.battle().contestant(side)));
        let (computer, person) = (&names[side], &names[side.opponent()]);
        note(format!("{computer} has noticed: {}", remarks.join(" ")));
        note(format!(
            "`battleship forget {}` makes it forget",
            shlex::try_quote(person).unwrap_or_default()
        ));
    }

    fn tell_seeds(&self) {
        for side in Side::BOTH.into_iter().filter(|&side| self.makers[side].spec.lacks_seed()) {
            let contestant = self.game.battle().contestant(side);
            note(format!("{} plays as {}", contestant.name(), contestant.spec()));
        }
    }
}
