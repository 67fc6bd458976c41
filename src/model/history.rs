//! Rewinding a battle by replaying its log.

use super::{Battle, Outcome, Side, Turns};

impl Battle {
    /// This battle with the fleets placed and no shot fired.
    pub(crate) fn opening(&self) -> Self {
        if !self.has_started() {
            return self.clone();
        }
        let [one, two] = Side::BOTH.map(|side| self.contestant_after(side, 0).clone());
        let mut opening = Self::new(*self.rules(), one, two);
        for side in Side::BOTH {
            opening.place(self.layout(side).clone()).expect("it was accepted before");
        }
        opening
    }

    /// Plays the next step of `whole`, and returns whether there was one. `self` must be an earlier
    /// position of `whole`.
    pub(crate) fn play_next_step_of(&mut self, whole: &Self) -> bool {
        let fired = self.shots().len();
        if self.outcome().is_some() || fired == whole.step_count() {
            return false;
        }
        for side in Side::BOTH {
            self.substitute(side, whole.contestant_after(side, fired + 1));
        }
        if let Some((_, shot)) = whole.shots().get(fired) {
            self.fire(shot.coord()).expect("it was accepted before");
        } else if let Some(Outcome::Forfeited(loser, forfeit)) = whole.outcome() {
            self.forfeit(*loser, forfeit.clone());
        }
        true
    }

    /// The number of steps after the opening: one for each shot, and one for a forfeit in play.
    pub(crate) fn step_count(&self) -> usize {
        let forfeited =
            self.has_started() && matches!(self.outcome(), Some(Outcome::Forfeited(..)));
        self.shots().len() + usize::from(forfeited)
    }

    /// The index of the first shot of the salvo that shot number `at` is in. Under other turns it is `at`.
    pub(crate) fn move_start(&self, at: usize) -> usize {
        let is_salvo = self.rules().turns() == Turns::Salvo;
        let shots = self.shots();
        at - shots[..at].iter().rev().take_while(|shot| is_salvo && shot.0 == shots[at].0).count()
    }

    /// This battle `steps` steps after its opening, or at its end if it has fewer.
    pub(crate) fn rewound_to(&self, steps: usize) -> Self {
        let mut earlier = self.opening();
        while earlier.step_count() < steps && earlier.play_next_step_of(self) {}
        earlier
    }
}
