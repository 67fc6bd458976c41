//! A cache of the accuracies that reviews have found, so that listing matches needs no review.

use std::{collections::BTreeMap, fs, io, path::PathBuf};

use serde::{Deserialize, Serialize};

use super::folder::save_json;
use crate::{
    model::{Battle, BySide, Side},
    review::Review,
    strategy::derive_seed,
    system::data_folder::data_folder,
};

/// Raise this when the measure of accuracy changes, so that older figures are computed again.
const VERSION: u32 = 1;

/// `docs/formats.md` gives the format.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Accuracies {
    version: u32,
    matches: BTreeMap<String, BySide<Option<f64>>>,
}

impl Accuracies {
    /// A cache that cannot be used is treated as empty.
    pub fn load() -> Self {
        let saved = || serde_json::from_slice::<Self>(&fs::read(path().ok()?).ok()?).ok();
        let empty = || Self { version: VERSION, ..Self::default() };
        saved().filter(|saved| saved.version == VERSION).unwrap_or_else(empty)
    }

    /// `None` if the match with that [`fingerprint`] has not been reviewed.
    pub fn of(&self, fingerprint: &str) -> Option<BySide<Option<f64>>> {
        self.matches.get(fingerprint).copied()
    }

    /// Stores the accuracies from `review`, if a person played `battle`.
    pub fn keep(battle: &Battle, review: &Review) {
        if Side::BOTH.iter().any(|&side| battle.contestant(side).is_person()) {
            let mut all = Self::load();
            all.matches
                .insert(fingerprint(battle), BySide::from_fn(|side| review.player(side).accuracy));
            // Ignore a failure, since the figures can be computed again.
            _ = path().and_then(|path| save_json(&path, &all));
        }
    }
}

/// A hash of the rules, the fleets and the shots. It ignores the players and the file's path.
pub(crate) fn fingerprint(battle: &Battle) -> String {
    let crafts = Side::BOTH.iter().flat_map(|&side| battle.layout(side).crafts());
    let kinds = crafts.clone().map(|craft| craft.kind().symbol()).collect::<String>();
    let words = (battle.rules().settings() + &kinds).into_bytes().into_iter().map(i64::from);
    let shots = battle.shots().iter().map(|(_, shot)| shot.coord());
    let cells = crafts.flat_map(|craft| craft.cells()).chain(shots);
    let numbers =
        cells.filter_map(|cell| battle.rules().grid().index(cell)).map(|index| index as i64);
    format!("{:016x}", derive_seed(&words.chain(numbers).collect::<Vec<_>>()))
}

fn path() -> io::Result<PathBuf> {
    Ok(data_folder()?.join("accuracies.json"))
}
