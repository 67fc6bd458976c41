//! Facts that a record holds besides the moves. They are written as comments, so a release that
//! does not know them can still read the record.

use std::fmt;

use crate::model::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Note {
    UsedHints(Side),
    /// This side played from another machine, and its opponent kept the record.
    WasRemote(Side),
}

impl Note {
    pub(super) fn read(line: &str) -> Option<Self> {
        let line = Some(line.trim()).filter(|line| line.starts_with("# player "))?;
        let mut all = Side::BOTH
            .into_iter()
            .flat_map(|side| [Self::UsedHints, Self::WasRemote].map(|note| note(side)));
        all.find(|note| note.to_string() == line)
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UsedHints(side) => write!(f, "# player {} used hints", side.number()),
            Self::WasRemote(side) => write!(f, "# player {} was on another machine", side.number()),
        }
    }
}
