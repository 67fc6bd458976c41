//! Where the program keeps what a user would not want to lose.

use std::{io, path::PathBuf};

/// `$BATTLESHIP_DATA`, or else the system's place for a user's data. It may not exist yet.
pub(crate) fn data_folder() -> io::Result<PathBuf> {
    let chosen =
        std::env::var_os("BATTLESHIP_DATA").filter(|path| !path.is_empty()).map(PathBuf::from);
    let usual =
        || directories::BaseDirs::new().map(|folders| folders.data_dir().join("battleship"));
    chosen
        .or_else(usual)
        .ok_or_else(|| io::Error::other("there is no home folder; set BATTLESHIP_DATA"))
}
