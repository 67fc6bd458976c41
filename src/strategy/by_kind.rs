//! A small table with a value for each kind of craft.

use std::ops::{Index, IndexMut};

use crate::model::{CraftKind, craft_table::BUILT_IN};

/// A kind that was never given a value has the default one.
#[derive(Debug, Default)]
pub(super) struct ByKind<T> {
    built_in: [T; BUILT_IN],
    custom: Vec<(CraftKind, T)>,
    default: T,
}

impl<T> Index<CraftKind> for ByKind<T> {
    type Output = T;

    #[inline]
    fn index(&self, kind: CraftKind) -> &T {
        self.built_in.get(kind.number()).unwrap_or_else(|| {
            self.custom
                .iter()
                .find(|(own, _)| *own == kind)
                .map_or(&self.default, |(_, value)| value)
        })
    }
}

impl<T: Default> IndexMut<CraftKind> for ByKind<T> {
    #[inline]
    fn index_mut(&mut self, kind: CraftKind) -> &mut T {
        self.built_in.get_mut(kind.number()).unwrap_or_else(|| {
            let at = self.custom.iter().position(|(own, _)| *own == kind).unwrap_or_else(|| {
                self.custom.push((kind, T::default()));
                self.custom.len() - 1
            });
            &mut self.custom[at].1
        })
    }
}
