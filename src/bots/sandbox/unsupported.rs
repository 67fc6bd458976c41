//! Stands in for the sandbox on systems other than Linux.

use std::{
    io,
    path::{Path, PathBuf},
    process::Command,
};

use crate::bots::group::Group;

pub(super) fn check() -> io::Result<()> {
    Err(io::Error::other("the sandbox needs Linux"))
}

pub(super) fn start(_: Command, _: &[PathBuf], _: &[PathBuf], _: &Path) -> io::Result<Group> {
    Err(io::ErrorKind::Unsupported.into())
}
