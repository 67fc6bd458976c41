//! Checking a tournament's entrants before play, to find those that are broken.

use std::io;

use super::{Entrant, TournamentError, roster::advice_for, settings::Entry};
use crate::{
    bots::{PlayerMaker, usual_dims},
    model::{Dims, Rules, words::joined},
    player::PlayerError,
};

enum Condition {
    Working,
    Broken(PlayerError),
    /// It does not play, for this reason.
    Skipped(String),
}

pub(super) struct Field {
    pub entrants: Vec<Entrant>,
    conditions: Vec<Condition>,
}

impl Field {
    /// Reads the scripts. A resumed tournament skips the entrants that it skipped `before`.
    pub fn load(mut entrants: Vec<Entrant>, before: &[Entry]) -> Self {
        let condition = |(at, entrant): (usize, &mut Entrant)| match before
            .get(at)
            .and_then(|entry| entry.skipped.clone())
        {
            Some(reason) => Condition::Skipped(reason),
            None => preload(entrant).map_or_else(Condition::Broken, |()| Condition::Working),
        };
        let conditions = entrants.iter_mut().enumerate().map(condition).collect();
        Self { entrants, conditions }
    }

    pub fn usual_dims(&self) -> Option<Dims> {
        usual_dims(self.working().map(|(_, maker)| maker))
    }

    /// Checks each script in full and asks each bot for a fleet, `threads` at a time.
    pub fn try_out(&mut self, rules: Rules, threads: usize) {
        let working: Vec<_> = self.working().collect();
        let mut failures = Vec::new();
        for batch in working.chunks(threads) {
            std::thread::scope(|scope| {
                let start = |&(at, maker): &(usize, _)| {
                    (at, scope.spawn(move || PlayerMaker::try_out(maker, rules)))
                };
                for (at, thread) in batch.iter().map(start).collect::<Vec<_>>() {
                    let tried =
                        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                    failures.extend(tried.err().map(|cause| (at, cause)));
                }
            });
        }
        failures.into_iter().for_each(|(at, cause)| self.conditions[at] = Condition::Broken(cause));
    }

    pub fn skip_broken(&mut self) {
        for condition in &mut self.conditions {
            if let Condition::Broken(cause) = condition {
                *condition = Condition::Skipped(cause.to_string());
            }
        }
    }

    /// The entrants as a results file lists them. It fails with `advice` if any is broken.
    pub fn finish(self, advice: &str) -> Result<(Vec<Entrant>, Vec<Entry>), TournamentError> {
        let mut entries = Vec::new();
        let mut names = Vec::new();
        let mut causes = Vec::new();
        for (entrant, condition) in self.entrants.iter().zip(self.conditions) {
            match condition {
                Condition::Working => entries.push(entry(entrant, None)?),
                Condition::Skipped(reason) => entries.push(entry(entrant, Some(reason))?),
                Condition::Broken(cause) => {
                    names.push(entrant.name());
                    causes.push(cause);
                }
            }
        }
        if causes.is_empty() {
            return Ok((self.entrants, entries));
        }
        let names = joined(names, ", ");
        let summary =
            format!("nothing was played, since these entrants are broken: {names}; {advice}");
        Err(TournamentError::Broken { summary, causes })
    }

    /// The working entrants that come from a spec, each with its index.
    fn working(&self) -> impl Iterator<Item = (usize, &PlayerMaker)> {
        let is_working = |&at: &usize| matches!(self.conditions[at], Condition::Working);
        let places = (0..self.entrants.len()).filter(is_working);
        places.filter_map(|at| Some((at, self.entrants[at].maker()?)))
    }
}

fn preload(entrant: &mut Entrant) -> Result<(), PlayerError> {
    let script = entrant.maker().and_then(|maker| maker.spec.script());
    let advice = script.map(|path| advice_for(&path.to_string_lossy())).unwrap_or_default();
    entrant.preload().map_err(|error| match advice.is_empty() {
        true => error,
        false => PlayerError::other(format!("{error}{advice}")),
    })
}

fn entry(entrant: &Entrant, skipped: Option<String>) -> io::Result<Entry> {
    let maker = entrant.maker().filter(|_| skipped.is_none());
    Ok(Entry {
        name: entrant.name.clone(),
        spec: entrant.spec_text(),
        dir: entrant.dir.clone(),
        checksum: maker.map(PlayerMaker::checksum).transpose()?.flatten(),
        skipped,
    })
}
