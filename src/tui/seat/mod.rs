//! What a person in a seat sees and does, whether the table is local or remote.

pub(super) mod debounce;
pub(super) mod placing;
pub(super) mod shooting;

use debounce::Debounce;

use super::{Input, frame::Key};

const MOVE_KEYS: [Key; 2] = [("←↓↑→ hjkl", "move"), ("B4", "go to cell")];

pub(super) const PASTE_NOTICE: &str =
    "Pasted text is ignored. Type a cell, such as B4, and press Enter.";

/// What lies over the page until the next key.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Overlay {
    Help,
    ConfirmLeaving,
}

pub(super) fn asks_for_review(input: Input, debounce: Debounce, overlay: Option<Overlay>) -> bool {
    input == Input::Char('v') && debounce == Debounce::Over && overlay.is_none()
}
