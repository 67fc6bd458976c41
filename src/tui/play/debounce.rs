//! The wait between a match's last shot and its end screen.
//!
//! Cells that were typed ahead begin with letters, which the end screen would take for its own keys.
//! So it opens only once the keyboard has been still for a moment.

use std::time::Duration;

use crate::tui::Input;

const STILLNESS: Duration = Duration::from_millis(450);

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::tui) enum Debounce {
    #[default]
    Still,
    Broken,
    Over,
}

impl Debounce {
    pub fn pause(self) -> Option<Duration> {
        (self != Self::Over).then_some(STILLNESS)
    }

    pub fn tick(&mut self) {
        *self = if *self == Self::Broken { Self::Still } else { Self::Over };
    }

    pub fn swallows(&mut self, input: Input) -> bool {
        if *self == Self::Still && !matches!(input, Input::Point(_)) {
            *self = Self::Broken;
        }
        *self != Self::Over
    }
}
