//! Puts a review into sentences, so that every front end uses the same wording.

use super::{
    Review,
    grade::{Grade, Graded},
    performance::{Hiding, Performance},
};
use crate::{
    model::{
        Outcome, Side,
        words::{counted, told_apart},
    },
    strategy::{Method, Waste},
};

/// Formats a chance like `16%` or `0.4%`. It never rounds to `0%` or `100%`.
pub(crate) fn percent(chance: f64) -> String {
    match 100.0 * chance {
        0.0 => "0%".to_owned(),
        ..0.95 => format!("{:.1}%", (100.0 * chance).max(0.1)),
        99.0..100.0 => "99%".to_owned(),
        percent => format!("{percent:.0}%"),
    }
}

/// A chance in whole percent. It is 0 or 100 only if that is exact.
pub(crate) fn whole_percent(chance: f64) -> u8 {
    let rounded = (100.0 * chance).round() as u8;
    if chance > 0.0 && chance < 1.0 { rounded.clamp(1, 99) } else { rounded }
}

impl Grade {
    /// Formats a count of shots with this grade, such as `2 inaccuracies`.
    pub(crate) fn counted(self, count: usize) -> String {
        match self {
            Self::Inaccuracy if count != 1 => format!("{count} inaccuracies"),
            Self::Mistake => counted(count, self.name()),
            _ => format!("{count} {}", self.name()),
        }
    }
}

impl Graded {
    /// Explains why a wasted shot could not hit. Returns `None` for any other shot.
    pub(crate) fn reason(&self) -> Option<&'static str> {
        Some(match self.waste? {
            Waste::AlreadyHit => "that cell had been hit already",
            Waste::AlreadyMissed => "that cell had been shot already",
            Waste::AlreadyCalled => "the salvo already had that cell",
            Waste::BesideWreck => "it is next to a sunk craft, and crafts may not touch",
            Waste::BesideHit => "a craft there would touch the one that was hit",
            Waste::NothingFits => "no craft afloat fits there",
            Waste::HitsElsewhere => "the crafts that fit there are needed for the hits elsewhere",
            Waste::NoRoomForOthers => "a craft there would leave no room for the others",
            Waste::NeverSampled => "none of the sampled layouts has a craft there",
        })
    }

    /// Names the method behind the odds: `exact`, `sampled` or `estimated`.
    pub(crate) fn odds_in_words(&self) -> &'static str {
        match self.method {
            Method::Counted(_) => "exact",
            Method::Sampled | Method::Rough => "sampled",
            Method::Estimated => "estimated",
        }
    }

    /// Describes the grade, as in `Mistake: its chance was 4%. E5 was best, with 52%.`
    pub(crate) fn verdict(&self) -> String {
        let chance = percent(self.chance);
        let name = self.best.label();
        let best = format!("{name} was best, with {}", percent(self.best_chance));
        let is_best_likelier =
            self.best_chance > self.chance && percent(self.best_chance) != chance;
        // Whole percents can hide the difference between two small chances.
        let comparison = match self.best_chance / self.chance {
            _ if is_best_likelier => best.clone(),
            ratio @ 1.05.. => format!("{name} was best, being {ratio:.1} times as likely"),
            _ => format!("{name} was best: it was no likelier, but did more for the search"),
        };
        match (self.grade, self.reason()) {
            (_, Some(reason)) => format!("Wasted: {reason}. {best}."),
            (Grade::Best, _) => format!("Best: its chance was {chance}."),
            (Grade::Good, _) => format!("Good: its chance was {chance}. {comparison}."),
            (Grade::Inaccuracy, _) => format!("Inaccuracy: its chance was {chance}. {comparison}."),
            _ => format!("Mistake: its chance was {chance}. {comparison}."),
        }
    }
}

impl Performance {
    /// Formats the luck, as in `+1.3 hits`.
    pub(crate) fn luck_in_words(&self) -> String {
        // Adding zero turns a rounded -0 into 0.
        format!("{:+.1} hits", (10.0 * self.luck).round() / 10.0 + 0.0)
    }
}

impl Hiding {
    /// Describes how well the fleet was hidden, as in
    /// `well: 49 shots to sink, against 44 on average`.
    pub(crate) fn in_words(self) -> String {
        let how = match self.shots / self.average {
            1.05.. => "well",
            0.95.. => "fairly",
            _ => "poorly",
        };
        format!("{how}: {:.0} shots to sink, against {:.0} on average", self.shots, self.average)
    }
}

impl Review {
    /// Returns sentences that say who won, which shot mattered most, and how many odds are not
    /// exact.
    pub(crate) fn summary(&self) -> Vec<String> {
        [self.result(), self.turning_point_in_words(), self.caveat()]
            .into_iter()
            .flatten()
            .collect()
    }

    fn result(&self) -> Option<String> {
        let after = counted(self.shots.len(), "shot");
        Some(match self.battle.outcome()? {
            Outcome::Forfeited(loser, forfeit) => {
                let (winner, loser) = (self.name(loser.opponent()), self.name(*loser));
                let how = forfeit.detail();
                format!("{winner} won after {after}, as {loser} forfeited ({how}).")
            }
            outcome => format!("{} won after {after}.", self.name(outcome.winner())),
        })
    }

    fn turning_point_in_words(&self) -> Option<String> {
        let (at, chances) = self.turning_point()?;
        let winner = self.name(self.battle.outcome()?.winner());
        let [before, after] = chances.map(percent);
        let shot = self.caption(at);
        Some(format!(
            "The biggest swing was shot {} ({shot}): {winner}'s chance went from {before} to {after}.",
            at + 1
        ))
    }

    /// Describes shot number `at`, as in `Ana: B4, miss`.
    pub(crate) fn caption(&self, at: usize) -> String {
        let Graded { by, shot, .. } = self.shots[at];
        format!("{}: {}, {}", self.name(by), shot.coord().label(), shot.result().in_words())
    }

    fn caveat(&self) -> Option<String> {
        let share = |how: &str| {
            let count = self.shots.iter().filter(|shot| shot.odds_in_words() == how).count();
            (count > 0).then(|| format!("{how} for {count}"))
        };
        let shares: Vec<_> = ["sampled", "estimated"].into_iter().filter_map(share).collect();
        let shares = (!shares.is_empty()).then(|| shares.join(" and "))?;
        let all = self.shots.len();
        Some(format!("The odds are {shares} of the {}.", counted(all, "shot")))
    }

    pub(crate) fn name(&self, side: Side) -> String {
        told_apart(Side::BOTH.map(|side| self.battle.contestant(side).name()))[side as usize]
            .clone()
    }
}
