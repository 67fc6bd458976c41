//! The flags and set-up that `sim` and `tournament` share.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::Result;

use super::{
    bot_args::{BotArgs, Referee},
    progress::Progress,
    rule_args::RuleArgs,
    terminal::{Interrupted, note, usage},
};
use crate::{
    arena::{Arena, Entrant, MOST_GAMES, series},
    model::{Dims, Rules},
    player::{PlayerSpec, usual_dims},
    strategy::fresh_seed,
    system::interrupt,
};

#[derive(Debug, clap::Args)]
pub(super) struct SeriesArgs {
    /// The seed that all games derive from [default: drawn]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    pub seed: Option<i64>,

    /// How many games one pair of players play in order, before fresh ones take over
    #[arg(long = "series", value_name = "N", default_value_t = series::DEFAULT_LENGTH, value_parser = game_count())]
    pub length: u64,

    /// How many series to play at once [default: one for each core]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// Print the results as JSON
    #[arg(long)]
    pub json: bool,

    #[command(flatten)]
    rules: RuleArgs,

    #[command(flatten)]
    pub bots: BotArgs,
}

impl SeriesArgs {
    /// The entrants, ready to play again and again, and the rules for them.
    pub fn prepare(&self, specs: &[PlayerSpec]) -> Result<(Vec<Entrant>, Rules, Referee)> {
        check_specs(specs)?;
        let mut specs: Vec<_> =
            specs.iter().map(PlayerSpec::preloaded).collect::<Result<_, _>>()?;
        let rules = self.rules_for(specs.iter(), None)?;
        let referee = self.bots.engage(&mut specs, &[])?;
        Ok((specs.iter().map(Entrant::from_spec).collect::<Result<_, _>>()?, rules, referee))
    }

    /// Unless a flag gives the dimensions, they are those `known`, or else those of most of the scripts.
    pub fn rules_for<'a>(
        &self,
        specs: impl Iterator<Item = &'a PlayerSpec>,
        known: Option<Dims>,
    ) -> Result<Rules> {
        self.rules.rules(|| known.or_else(|| usual_dims(specs.cloned())))
    }

    pub fn threads(&self) -> usize {
        self.threads.map_or_else(Arena::cores, usize::from)
    }

    /// Runs `play` with a progress bar over `games`, and lets a signal cut it short.
    pub fn run<T>(
        &self,
        games: u64,
        play: impl FnOnce(&Arena) -> Result<T>,
    ) -> Result<Finished<T>> {
        self.run_seeded(self.seed.unwrap_or_else(fresh_seed), games, play)
    }

    pub fn run_seeded<T>(
        &self,
        seed: i64,
        games: u64,
        play: impl FnOnce(&Arena) -> Result<T>,
    ) -> Result<Finished<T>> {
        let stop = interrupt::ask_first();
        if self.seed.is_none() {
            note(format!("the seed is {seed}"));
        }
        let (bar, done) = (Progress::new("Playing"), AtomicU64::new(0));
        let progress = move |more| bar.tell(done.fetch_add(more, Relaxed) + more, Some(games));
        let results = play(&Arena::new(seed).with_threads(self.threads()).watched(stop, progress))?;
        Ok(Finished { results, seed, interrupted: stop.load(Relaxed) })
    }
}

pub(super) fn check_specs(specs: &[PlayerSpec]) -> Result<()> {
    if specs.iter().any(PlayerSpec::is_person) {
        return Err(usage("`human` cannot play a series of games"));
    }
    if specs.iter().filter(|spec| spec.reads_stdin()).count() > 1 {
        return Err(usage("only one player can read standard input"));
    }
    Ok(())
}

pub(super) struct Finished<T> {
    pub results: T,
    pub seed: i64,
    pub interrupted: bool,
}

impl<T> Finished<T> {
    /// How the program ends, once the results are printed.
    pub fn exit(&self) -> Result<()> {
        if self.interrupted {
            note("interrupted: these are the results so far");
            return Err(Interrupted.into());
        }
        Ok(())
    }
}

/// Owns up to error bars that may be too narrow.
pub(super) fn independence_caveat() -> String {
    format!(
        "the error bars assume independent games, which a learner's are not; with {} series or more they come from the series",
        series::ENOUGH_SERIES
    )
}

pub(super) fn game_count() -> clap::builder::RangedU64ValueParser {
    clap::value_parser!(u64).range(1..=MOST_GAMES)
}
