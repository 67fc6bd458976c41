//! Storing a match and loading it again, which for a sealed match takes the keys of its seats.

use serde::{Deserialize, Serialize};

use super::{Match, MatchInfo, SealedFleets, Seat, StoredTable};
use crate::{
    model::{BySide, Scene, Side, Viewer},
    table::Refused,
};

/// The stored form of a match.
#[derive(Serialize, Deserialize)]
struct StoredMatch {
    #[serde(flatten)]
    info: MatchInfo,
    table: StoredTable,
    #[serde(skip_serializing_if = "Option::is_none")]
    sealed: Option<SealedFleets>,
}

impl Match {
    /// The stored form, which is JSON.
    pub fn to_json(&self) -> String {
        let (mut table, mut sealed) = match self.sealed.as_deref().cloned() {
            Some((table, fleets)) => (table, Some(fleets)),
            None => (StoredTable::of(&self.table), None),
        };
        if self.info.seals_fleets && sealed.is_none() && !self.has_ended() {
            let keys = BySide::from_fn(|side| self.info.seats[side].key.as_deref());
            sealed = Some(SealedFleets::take(&mut table, &self.table, keys));
        }
        let stored = StoredMatch { info: self.info.clone(), table, sealed };
        serde_json::to_string(&stored).expect("it is plain data")
    }

    pub fn from_json(id: &str, json: &str) -> Result<Self, Refused> {
        let StoredMatch { info, table: stored, sealed } =
            serde_json::from_str(json).map_err(|error| error.to_string())?;
        let table = info.empty_table(stored.rules);
        let mut loaded = Self { id: id.to_owned(), info, table, sealed: None };
        match sealed {
            Some(fleets) => {
                fleets.show(&stored, None, &mut loaded.table.scene(Viewer::Spectator))?;
                stored.replay_ending(&mut loaded.table);
                loaded.sealed = Some(Box::new((stored, fleets)));
                loaded.unseal()?;
            }
            None => loaded.replay(&stored)?,
        }
        Ok(loaded)
    }

    /// All that the person on `seat` may see, or with `None` a spectator.
    pub fn scene(&self, seat: Option<Side>) -> Scene<'_> {
        let mut scene = self.table.scene(seat.map_or(Viewer::Spectator, Viewer::Seat));
        if let Some((stored, fleets)) = self.sealed.as_deref() {
            let key = seat.and_then(|side| self.info.seats[side].key.as_deref());
            fleets.show(stored, key, &mut scene).expect("it was shown once when it was loaded");
        }
        scene
    }

    /// Whether the match needs to be given the key of `side`, in order to seal or open its fleet.
    pub fn lacks_key(&self, side: Side) -> bool {
        let needs_keys = self.sealed.is_some() || self.info.seals_fleets && !self.has_ended();
        needs_keys && self.info.seats[side].key.is_none()
    }

    /// Keeps the key of `side` in memory, if it is needed. With the last key, a sealed match opens.
    pub fn take_key(&mut self, side: Side, key: &str) -> Result<(), Refused> {
        if self.info.seals_fleets {
            self.info.seats[side].key = Some(key.to_owned());
        }
        self.unseal()
    }

    /// The seat that must come back with its key before a sealed match can go on.
    pub fn missing_seat(&self) -> Option<&Seat> {
        let (_, fleets) = self.sealed.as_deref()?;
        let is_shut =
            |&side: &Side| fleets.open(side, self.info.seats[side].key.as_deref()).is_none();
        Side::BOTH.into_iter().find(is_shut).map(|side| &self.info.seats[side])
    }

    /// Rebuilds a sealed table, if every fleet can be opened.
    fn unseal(&mut self) -> Result<(), Refused> {
        let Some((stored, sealed)) = self.sealed.as_deref() else { return Ok(()) };
        let fleets = Side::BOTH.map(|side| sealed.open(side, self.info.seats[side].key.as_deref()));
        let [Some(one), Some(two)] = fleets else { return Ok(()) };
        let mut whole = stored.clone();
        whole.fleets = BySide([one, two]);
        self.replay(&whole)?;
        self.sealed = None;
        Ok(())
    }

    fn replay(&mut self, stored: &StoredTable) -> Result<(), Refused> {
        let mut table = self.info.empty_table(stored.rules);
        stored.replay(&mut table)?;
        // Each `auto` draws a new fleet, which depends on how many edits came before.
        Side::BOTH
            .into_iter()
            .for_each(|side| table.set_edit_count(side, self.info.seats[side].moves));
        self.table = table;
        Ok(())
    }
}
