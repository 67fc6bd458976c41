//! A list of crafts to place, and the errors for invalid rules.

use std::{fmt, ops::Deref, str::FromStr};

use super::CraftKind;

/// Why a set of rules is invalid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// The side of the board is out of range.
    #[error("a board's side is 5 to 20, not {0}")]
    Size(i64),
    /// The fleet is empty or too large.
    #[error("a fleet has 1 to 32 crafts, not {0}")]
    FleetSize(usize),
}

/// One to [`Fleet::MAX`] crafts in order. Stored inline, so that rules are `Copy`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Fleet {
    kinds: [CraftKind; Self::MAX],
    len: u8,
}

impl Fleet {
    pub const MAX: usize = 32;

    pub fn new(crafts: &[CraftKind]) -> Result<Self, RulesError> {
        if !(1..=Self::MAX).contains(&crafts.len()) {
            return Err(RulesError::FleetSize(crafts.len()));
        }
        let mut kinds = [CraftKind::Boat; Self::MAX];
        kinds[..crafts.len()].copy_from_slice(crafts);
        Ok(Self { kinds, len: crafts.len() as u8 })
    }
}

impl Deref for Fleet {
    type Target = [CraftKind];

    fn deref(&self) -> &[CraftKind] {
        &self.kinds[..usize::from(self.len)]
    }
}

impl fmt::Debug for Fleet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.deref().fmt(f)
    }
}

impl FromStr for Fleet {
    type Err = Box<dyn std::error::Error + Send + Sync>;

    /// Reads `Carrier,Cruiser,Cruiser`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let names = text.split([',', ' ']).filter(|name| !name.is_empty());
        Ok(Self::new(&names.map(str::parse).collect::<Result<Vec<_>, _>>()?)?)
    }
}
