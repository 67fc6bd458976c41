//! The flags and set-up that `sim` and `tournament` share.

use std::sync::{
    OnceLock,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use anyhow::Result;

use super::{
    bot_args::BotArgs,
    progress::Progress,
    rule_args::RuleArgs,
    terminal::{Interrupted, note},
};
use crate::{
    arena::{Arena, MAX_GAMES, Observer},
    system::interrupt,
};

#[derive(Debug, clap::Args)]
pub(super) struct SeriesArgs {
    /// The seed that all games derive from [default: drawn]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<i64>,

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
    pub rules: RuleArgs,

    #[command(flatten)]
    pub bots: BotArgs,
}

impl SeriesArgs {
    /// An arena that prints its notes, shows a progress bar, and stops at a signal.
    pub fn arena(&self) -> Arena {
        let mut arena = self.seed.map_or_else(Arena::default, Arena::new);
        if let Some(threads) = self.threads {
            arena = arena.with_threads(threads.into());
        }
        let bar = Progress::new("Playing");
        arena.with_observer(Console { bar, total: OnceLock::new(), done: AtomicU64::new(0) })
    }
}

struct Console {
    bar: Progress,
    total: OnceLock<u64>,
    done: AtomicU64,
}

impl Observer for Console {
    fn note(&self, message: &str) {
        note(message);
    }

    fn start(&self, games: u64) {
        interrupt::ask_first();
        _ = self.total.set(games);
    }

    fn played(&self, games: u64) {
        self.bar.tell(self.done.fetch_add(games, Relaxed) + games, self.total.get().copied());
    }

    fn wants_stop(&self) -> bool {
        interrupt::is_asked_to_stop()
    }
}

/// Call it after printing the results. It fails with [`Interrupted`] if the run was stopped.
pub(super) fn exit_after_results() -> Result<()> {
    if interrupt::is_asked_to_stop() {
        note("interrupted: these are the results so far");
        return Err(Interrupted.into());
    }
    Ok(())
}

pub(super) fn game_count() -> clap::builder::RangedU64ValueParser {
    clap::value_parser!(u64).range(1..=MAX_GAMES)
}
