//! The limit on open files, and the files that this process was started with.

/// For the standard streams, a database and the like.
#[cfg(unix)]
const OTHER_FILES: u64 = 32;

/// Raises the limit to leave room for `wanted` more files, and returns how many of them fit.
#[cfg(unix)]
pub(crate) fn make_room_for(wanted: usize) -> usize {
    use rustix::process::{Resource::Nofile, Rlimit, getrlimit, setrlimit};

    let needed = wanted as u64 + OTHER_FILES;
    let limit = getrlimit(Nofile);
    if limit.current.is_some_and(|soft| soft < needed) {
        let raised = needed.min(limit.maximum.unwrap_or(needed));
        _ = setrlimit(Nofile, Rlimit { current: Some(raised), ..limit });
    }
    getrlimit(Nofile).current.unwrap_or(needed).min(needed).saturating_sub(OTHER_FILES) as usize
}

#[cfg(not(unix))]
pub(crate) fn make_room_for(wanted: usize) -> usize {
    wanted
}

/// Keeps the files that the shell handed us, as for `file:<(…)`, from the programs that we start.
pub(crate) fn keep_inherited_files_private() {
    #[cfg(target_os = "linux")]
    close_fds::set_fds_cloexec_threadsafe(3, &[]);
}
