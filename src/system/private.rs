//! Folders and files for secrets, which other users of a Unix machine cannot read.

use std::{fs, io, path::Path};

/// Any parents that are missing are made likewise. A folder that exists keeps its rights.
pub(crate) fn create_folder(path: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

/// Creates the file if it is missing, and otherwise leaves it as it is.
pub(crate) fn open_file(path: &Path) -> io::Result<fs::File> {
    let mut options = fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true).open(path)
}

/// Takes a file that everyone can read back to its owner. One that was shared with a group alone stays so.
#[cfg_attr(not(unix), expect(unused_variables))]
pub(crate) fn hide(path: &Path) {
    #[cfg(unix)]
    if let Ok(file) = path.metadata() {
        use std::os::unix::fs::PermissionsExt;
        if file.permissions().mode() & 0o004 != 0 {
            // Only its owner can, and anyone else who may write to it still gets to serve.
            _ = fs::set_permissions(path, fs::Permissions::from_mode(0o600));
        }
    }
}
