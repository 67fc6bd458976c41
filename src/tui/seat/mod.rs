//! What a person in a seat sees and does, whether the table is local or remote.

pub(super) mod lull;
pub(super) mod placing;
pub(super) mod shooting;

use super::frame::Key;

const MOVE_KEYS: [Key; 2] = [("←↓↑→ hjkl", "move"), ("B4", "go to cell")];

pub(super) const PASTE_NOTICE: &str =
    "Pasted text is ignored. Type a cell, such as B4, and press Enter.";
