//! Dealings with the operating system that several parts share.

pub(crate) mod columns;
pub(crate) mod data_folder;
pub(crate) mod export;
pub(crate) mod interrupt;
#[cfg(feature = "server")]
pub(crate) mod network;
pub(crate) mod open_files;
#[cfg(target_os = "linux")]
pub(crate) mod orphans;
pub(crate) mod output_file;
pub(crate) mod output_kind;
pub(crate) mod private;
pub(crate) mod spreadsheet;
