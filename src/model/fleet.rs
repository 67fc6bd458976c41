//! A list of crafts to place.

use std::{fmt, ops::Deref, str::FromStr};

use super::{CraftKind, RulesError, words::quoted};

/// One to [`Fleet::MAX`] crafts in order. Stored inline, so that rules are `Copy`.
///
/// It displays as `--fleet` reads it.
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
        for (at, kind) in crafts.iter().enumerate().filter(|(_, kind)| kind.is_custom()) {
            let is_rival = |other: &&CraftKind| *other != kind && other.is_called(kind.name());
            if let Some(other) = crafts[..at].iter().find(is_rival) {
                return Err(RulesError::Craft(match other.rows() == kind.rows() {
                    true => format!("`{other}` and `{kind}` are one name; spell it one way"),
                    false => format!("the name `{kind}` is used for two shapes"),
                }));
            }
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

impl fmt::Display for Fleet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (at, kind) in self.iter().enumerate() {
            write!(f, "{}{kind}", if at == 0 { "" } else { "," })?;
            if kind.is_custom() && !self[..at].contains(kind) {
                write!(f, "={}", kind.rows())?;
            }
        }
        Ok(())
    }
}

impl FromStr for Fleet {
    type Err = RulesError;

    /// Reads names in any letter case, lengths and shapes: `carrier,4,3,Hook=X./X./XX,Hook`.
    fn from_str(text: &str) -> Result<Self, RulesError> {
        let text = text.split('=').map(str::trim).collect::<Vec<_>>().join("=");
        let is_separator = |c: char| c == ',' || c.is_whitespace();
        let items: Vec<_> = text.split(is_separator).filter(|item| !item.is_empty()).collect();
        if items.len() > Self::MAX {
            return Err(RulesError::FleetSize(items.len()));
        }
        let define =
            |item: &str| item.split_once('=').map(|(name, rows)| CraftKind::from_shape(name, rows));
        let shapes = items.iter().copied().filter_map(define).collect::<Result<Vec<_>, _>>()?;
        let craft = |item: &str| define(item).unwrap_or_else(|| length_or_name(item, &shapes));
        Self::new(&items.into_iter().map(craft).collect::<Result<Vec<_>, _>>()?)
    }
}

fn length_or_name(word: &str, shapes: &[CraftKind]) -> Result<CraftKind, RulesError> {
    let found = if word.chars().all(|c| c.is_ascii_digit()) {
        let ship = word.parse().ok().and_then(CraftKind::from_length);
        ship.ok_or_else(|| format!("a ship's length is 1 to 10, not {}", quoted(word)))
    } else if word.chars().all(|c| matches!(c, 'X' | 'x' | '.' | '/')) {
        let advice = || format!("the shape {} needs a name, as in `Hook=X./X./XX`", quoted(word));
        CraftKind::read_typed(word, shapes).map_err(|_| advice())
    } else {
        CraftKind::read_typed(word, shapes).map_err(|unknown| unknown.to_string())
    };
    found.map_err(RulesError::Craft)
}
