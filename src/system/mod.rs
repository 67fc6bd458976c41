//! Dealings with the operating system that several parts share.

pub(crate) mod interrupt;
pub(crate) mod output_file;
