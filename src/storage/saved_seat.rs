//! What it takes to sit down again in a match with a friend, kept in the data folder.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::folder::save_json;
use crate::system::data_folder::data_folder;

const VERSION: u32 = 1;

/// `docs/friends.md` gives the format.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedSeat {
    version: u32,
    pub is_host: bool,
    /// The invitation that was sent or followed.
    pub invitation: String,
    /// The seat's own link, to the latest of its rematches. `None` until a join has been answered.
    pub seat: Option<String>,
    /// The name and the `Idempotency-Key` of a join, which get the seat again if its reply was lost.
    pub name: Option<String>,
    pub request_key: String,
    /// Where the host's own server listened.
    pub listen: Option<String>,
    pub has_ended: bool,
    #[serde(skip)]
    path: PathBuf,
}

impl SavedSeat {
    /// A blank saved_seat for the match `id`, which must be safe in a file's name.
    pub fn new(id: &str, is_host: bool) -> io::Result<Self> {
        let path = folder()?.join(format!("{id}-{}.json", if is_host { "host" } else { "guest" }));
        Ok(Self { version: VERSION, is_host, path, ..Self::default() })
    }

    /// The saved_seat that was saved in this one's place, if any was.
    pub fn saved(&self) -> io::Result<Option<Self>> {
        self.path.exists().then(|| Self::read(&self.path)).transpose()
    }

    /// The newest first. Any that cannot be read are left out.
    pub fn all() -> Vec<Self> {
        let entries = folder().and_then(fs::read_dir).into_iter().flatten().flatten();
        let mut entries: Vec<_> = entries
            .map(|entry| (entry.metadata().and_then(|file| file.modified()).ok(), entry.path()))
            .collect();
        entries.sort_unstable();
        entries.iter().rev().filter_map(|(_, path)| Self::read(path).ok()).collect()
    }

    pub fn save(&self) -> io::Result<()> {
        save_json(&self.path, self)
    }

    fn read(path: &Path) -> io::Result<Self> {
        let read = || match serde_json::from_slice::<Self>(&fs::read(path)?)? {
            saved_seat if saved_seat.version == VERSION => {
                Ok(Self { path: path.to_owned(), ..saved_seat })
            }
            _ => Err(io::Error::other("it needs a newer battleship")),
        };
        read().map_err(|error| io::Error::other(format!("cannot read {}: {error}", path.display())))
    }
}

fn folder() -> io::Result<PathBuf> {
    Ok(data_folder()?.join("seats"))
}
