//! What a person in a seat sees and does, whether the table is local or remote.

pub(super) mod export;
pub(super) mod placing;
pub(super) mod shooting;

use super::frame::Key;

const MOVE_KEYS: [Key; 2] = [("←↓↑→ hjkl", "move"), ("B4", "type a cell")];
