//! What it takes to sit down again in a match with a friend, kept in the data folder.

use std::{
    cmp::Reverse,
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::folder::save_json;
use crate::system::{data_folder::data_folder, private};

const VERSION: u32 = 1;
const HOST_ENDING: &str = "-host.json";
const GUEST_ENDING: &str = "-guest.json";

/// `docs/formats.md` gives the format.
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
    pub path: PathBuf,
}

impl SavedSeat {
    /// A blank seat for the match `id`, which must be safe in a file's name.
    pub fn new(id: &str, is_host: bool) -> io::Result<Self> {
        let ending = if is_host { HOST_ENDING } else { GUEST_ENDING };
        let path = folder()?.join(format!("{id}{ending}"));
        Ok(Self { version: VERSION, is_host, path, ..Self::default() })
    }

    /// The seat that was saved in this one's place, if any was.
    pub fn saved(&self) -> io::Result<Option<Self>> {
        self.path.exists().then(|| Self::read(&self.path)).transpose()
    }

    /// The newest seat, a host's or a guest's, that can be read and whose match is unfinished.
    pub fn last_unfinished() -> Option<Self> {
        let mut seats = files().ok()?.into_iter().filter_map(|path| Self::read(&path).ok());
        seats.find(|seat| !seat.has_ended && seat.seat.is_some())
    }

    /// The newest hosted match that is unfinished, or else the newest of all.
    ///
    /// A file on the way that cannot be read is an error, since it may be the one that is wanted.
    pub fn last_hosted() -> io::Result<Option<Self>> {
        let mut newest = None;
        for path in files()?.iter().filter(|path| path.to_string_lossy().ends_with(HOST_ENDING)) {
            let seat = Self::read(path).map_err(|error| {
                io::Error::other(format!("{error}; to take up an older match, delete that file"))
            })?;
            if !seat.has_ended {
                return Ok(Some(seat));
            }
            newest.get_or_insert(seat);
        }
        Ok(newest)
    }

    /// Keeps any other program from hosting this match, for as long as the result is open.
    pub fn lock_for_hosting(&self) -> io::Result<File> {
        let locks = data_folder()?.join("locks");
        private::create_folder(&locks)?;
        let lock = private::open_file(&locks.join(self.path.file_stem().unwrap_or_default()))?;
        match lock.try_lock() {
            Ok(()) => Ok(lock),
            Err(TryLockError::WouldBlock) => {
                Err(io::Error::other("that match is already being hosted by another battleship"))
            }
            Err(TryLockError::Error(error)) => Err(error),
        }
    }

    /// Fails if no seat could be saved.
    pub fn check_folder() -> io::Result<()> {
        let folder = folder()?;
        private::create_folder(&folder)?;
        tempfile::tempfile_in(folder).map(drop)
    }

    pub fn save(&self) -> io::Result<()> {
        save_json(&self.path, self).map_err(|error| {
            io::Error::other(format!("cannot write {}: {error}", self.path.display()))
        })
    }

    fn read(path: &Path) -> io::Result<Self> {
        let read = || match serde_json::from_slice::<Self>(&fs::read(path)?) {
            Ok(seat) if seat.version == VERSION => Ok(Self { path: path.to_owned(), ..seat }),
            Ok(_) => Err(io::Error::other("it needs a newer battleship")),
            Err(error) => Err(io::Error::other(format!("it is damaged ({error})"))),
        };
        read().map_err(|error| io::Error::other(format!("cannot read {}: {error}", path.display())))
    }
}

/// The files of all seats, the newest first.
fn files() -> io::Result<Vec<PathBuf>> {
    let entries = match fs::read_dir(folder()?) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries?.flatten(),
    };
    let modified = |path: &PathBuf| path.metadata().and_then(|file| file.modified()).ok();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort_by_cached_key(|path| Reverse((modified(path), path.clone())));
    Ok(paths)
}

fn folder() -> io::Result<PathBuf> {
    Ok(data_folder()?.join("seats"))
}
