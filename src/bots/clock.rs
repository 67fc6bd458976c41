//! How much time a bot has for each answer. The caller measures the time, and passes it in.

use std::time::Duration;

const EXTRA_FOR_START_UP: Duration = Duration::from_secs(10);
/// The extra time for the first answer of each later game, so that a bot can study the last game.
const EXTRA_FOR_LEARNING: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct TimeLimits {
    pub move_ms: Option<u32>,
    pub game_ms: Option<u32>,
}

/// One bot's clock, through a series.
#[derive(Debug)]
pub(super) struct Clock {
    limits: TimeLimits,
    /// The time that its answers in this game have taken, or `None` before the first.
    used: Option<Duration>,
    /// False once the bot has timed out despite extra time, so that later games don't wait again.
    pub gets_extra_time: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct TimeAllowance {
    pub total: Duration,
    /// The part of the total that is not charged to the game.
    extra: Duration,
    /// Whether the game's limit sets the total, rather than the limit for a move.
    pub is_rest_of_game: bool,
}

impl Clock {
    pub fn new(limits: TimeLimits) -> Self {
        Self { limits, used: None, gets_extra_time: true }
    }

    pub fn new_game(&mut self) {
        self.used = None;
    }

    pub fn allowance(&self, is_new_process: bool) -> TimeAllowance {
        let extra = match (self.gets_extra_time, is_new_process, self.used) {
            (true, true, _) => EXTRA_FOR_START_UP,
            (true, false, None) => EXTRA_FOR_LEARNING,
            _ => Duration::ZERO,
        };
        let limit =
            |ms: Option<u32>| ms.map_or(Duration::MAX, |ms| Duration::from_millis(ms.into()));
        let for_move = limit(self.limits.move_ms);
        let left = limit(self.limits.game_ms).saturating_sub(self.used.unwrap_or_default());
        TimeAllowance { total: for_move.min(left) + extra, extra, is_rest_of_game: left < for_move }
    }

    pub fn answered(&mut self, allowance: TimeAllowance, after: Duration) {
        *self.used.get_or_insert_default() += after.saturating_sub(allowance.extra);
    }

    pub fn timed_out(&mut self, allowance: TimeAllowance) {
        self.gets_extra_time &= allowance.extra.is_zero();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Has the bot answer after `ms`, and returns the milliseconds that it was allowed.
    fn answer(clock: &mut Clock, is_new_process: bool, ms: u64) -> u128 {
        let allowance = clock.allowance(is_new_process);
        clock.answered(allowance, Duration::from_millis(ms));
        allowance.total.as_millis()
    }

    #[test]
    fn the_first_answer_of_a_process_and_of_a_game_get_extra_time() {
        let mut clock = Clock::new(TimeLimits { move_ms: Some(100), game_ms: None });
        assert_eq!([true, false].map(|is_new| answer(&mut clock, is_new, 90)), [10_100, 100]);
        clock.new_game();
        assert_eq!([false, false].map(|is_new| answer(&mut clock, is_new, 90)), [5100, 100]);
    }

    #[test]
    fn the_time_for_a_game_runs_down_but_extra_time_is_free() {
        let mut clock = Clock::new(TimeLimits { move_ms: Some(500), game_ms: Some(1000) });
        assert_eq!(answer(&mut clock, true, 10_300), 10_500);
        assert!(!clock.allowance(false).is_rest_of_game);
        assert_eq!([400, 200, 100].map(|ms| answer(&mut clock, false, ms)), [500, 300, 100]);
        assert!(clock.allowance(false).is_rest_of_game);
    }

    #[test]
    fn a_bot_that_never_answers_gets_its_extra_time_once() {
        let mut clock = Clock::new(TimeLimits { move_ms: Some(50), game_ms: None });
        answer(&mut clock, true, 0);
        clock.timed_out(clock.allowance(false));
        assert_eq!(clock.allowance(true).total.as_millis(), 10_050);
        clock.timed_out(clock.allowance(true));
        clock.new_game();
        assert_eq!(clock.allowance(true).total.as_millis(), 50);
    }
}
