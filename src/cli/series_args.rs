//! The flags and set-up that `sim` and `tournament` share.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::Result;

use super::{
    bot_args::BotArgs,
    progress::Progress,
    rule_args::RuleArgs,
    terminal::{Interrupted, note, usage},
};
use crate::{
    arena::{Arena, MAX_GAMES},
    model::{Dims, Rules},
    player::{PlayerSpec, usual_dims},
    system::{interrupt, open_files},
};

#[derive(Debug, clap::Args)]
pub(super) struct SeriesArgs {
    /// The seed that all games derive from [default: drawn]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    pub seed: Option<i64>,

    /// How many games one pair of players play in order, before fresh ones take over [default: a tenth of --games, at most 100]
    #[arg(long = "series", value_name = "N", value_parser = game_count())]
    pub length: Option<u64>,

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
    /// Unless a flag gives the dimensions, they are those `known`, or else those of most of the scripts.
    pub fn rules_for<'a>(
        &self,
        specs: impl Iterator<Item = &'a PlayerSpec>,
        known: Option<Dims>,
    ) -> Result<Rules> {
        self.rules.rules(|| known.or_else(|| usual_dims(specs.cloned())))
    }

    /// How many threads to use if each runs `bots` bots. It raises the limit on open files for them.
    pub fn threads(&self, bots: usize) -> usize {
        const FILES_FOR_A_BOT: usize = 4;
        const FILES_FOR_A_RECORD: usize = 3;

        let wanted = self.threads.map_or_else(Arena::cores, usize::from);
        let files_each = bots * FILES_FOR_A_BOT + FILES_FOR_A_RECORD;
        let threads = (open_files::make_room_for(wanted * files_each) / files_each).max(1);
        if threads < wanted {
            note(format!(
                "the hard limit on open files leaves room for {threads} of the {wanted} threads; `ulimit -Hn` sets it"
            ));
        }
        threads
    }

    /// Runs `play` with a progress bar over `games`, and lets a signal cut it short.
    pub fn run<T>(
        &self,
        Plan { seed, threads, games, has_bot }: Plan,
        play: impl FnOnce(&Arena) -> Result<T>,
    ) -> Result<Finished<T>> {
        let stop = interrupt::ask_first();
        let tell_seed = || self.seed.is_none().then(|| note(format!("the seed is {seed}")));
        // A bot might be able to read wherever our output is being saved.
        if !has_bot {
            tell_seed();
        }
        let (bar, done) = (Progress::new("Playing"), AtomicU64::new(0));
        let progress = move |more| bar.tell(done.fetch_add(more, Relaxed) + more, Some(games));
        let results = play(&Arena::new(seed).with_threads(threads).watched(stop, progress));
        if has_bot {
            tell_seed();
        }
        Ok(Finished { results: results?, interrupted: stop.load(Relaxed) })
    }
}

pub(super) struct Plan {
    pub seed: i64,
    pub threads: usize,
    /// How many there are to play.
    pub games: u64,
    pub has_bot: bool,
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

pub(super) fn game_count() -> clap::builder::RangedU64ValueParser {
    clap::value_parser!(u64).range(1..=MAX_GAMES)
}
