//! Running a bot under bubblewrap. `docs/tournaments.md` says what that does and does not protect.

use std::{
    ffi::OsString,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    process::Command,
};

const MEMORY_MIB: usize = 1024;
const SCRATCH_MIB: usize = 64;
const SYSTEM: [&str; 7] = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store"];
/// How the entries of `/etc` that programs need to start begin their names.
const SETTINGS: [&str; 8] =
    ["alternatives", "ld.so", "localtime", "java", "python", "perl", "php", "mono"];
/// The parts of an interpreter's installation. The rest of such a folder may be a person's own.
const INSTALLATION: [&str; 10] = [
    "bin",
    "shims",
    "lib",
    "lib64",
    "libexec",
    "conf",
    "versions",
    "version",
    "plugins",
    "pyvenv.cfg",
];

/// What one bot may see.
#[derive(Debug)]
pub(crate) struct Sandbox {
    folder: PathBuf,
    readable: Vec<PathBuf>,
    filter: File,
}

impl Sandbox {
    /// For a bot that runs `program` in `folder`.
    pub fn new(folder: &Path, program: &str) -> io::Result<Self> {
        let folder = folder.canonicalize()?;
        let settings = fs::read_dir("/etc")?.flatten().filter(|entry| {
            SETTINGS.iter().any(|start| entry.file_name().to_string_lossy().starts_with(start))
        });
        let mut readable: Vec<_> = SYSTEM
            .into_iter()
            .map(PathBuf::from)
            .chain(settings.map(|entry| entry.path()))
            .collect();
        readable.push(folder.clone());
        // A program that the bot brings along is in its folder, and opens no other by being a link.
        let found = find(program).filter(|path| !path.starts_with(&folder));
        for path in found
            .iter()
            .flat_map(|found| [Some(found.clone()), found.canonicalize().ok()])
            .flatten()
        {
            if !readable.iter().any(|known| path.starts_with(known)) {
                readable.extend(installation(&path));
            }
        }
        readable.retain(|path| path.exists());
        Ok(Self { folder, readable, filter: filter()? })
    }

    /// Whether the bot could read `path`, be it there yet or not.
    pub fn shows(&self, path: &Path) -> bool {
        let absolute = std::path::absolute(path).unwrap_or_default();
        let real = absolute.ancestors().find_map(|there| {
            Some(there.canonicalize().ok()?.join(absolute.strip_prefix(there).ok()?))
        });
        let mut readable = self.readable.iter().filter_map(|known| known.canonicalize().ok());
        real.is_some_and(|real| readable.any(|known| real.starts_with(known)))
    }

    /// Tells why no sandbox can be made on this machine, if none can.
    pub fn check_machine() -> io::Result<()> {
        if find("bwrap").is_none() {
            return Err(io::Error::other(
                "bubblewrap is not installed: there is no `bwrap` on the PATH",
            ));
        }
        let folder = tempfile::tempdir()?;
        let sandbox = Self::new(folder.path(), "true")?;
        let run = sandbox.command(&["true".to_owned()]).output()?;
        run.status
            .success()
            .then_some(())
            .ok_or_else(|| io::Error::other(String::from_utf8_lossy(&run.stderr).trim().to_owned()))
    }

    /// The shell sets the limit, and hands bubblewrap the filter as descriptor 3.
    pub(super) fn command(&self, words: &[String]) -> Command {
        let mut command = Command::new("/bin/sh");
        let script =
            format!("ulimit -d {} && ulimit -c 0 && exec bwrap \"$@\" 3<\"$0\"", MEMORY_MIB << 10);
        command.args(["-c", &script]).arg(path_of(&self.filter));
        command.args("--unshare-all --die-with-parent --cap-drop ALL --seccomp 3 --proc /proc --dev /dev --clearenv".split(' '));
        command.args([
            "--size",
            &(SCRATCH_MIB << 20).to_string(),
            "--tmpfs",
            "/tmp",
            "--setenv",
            "HOME",
            "/tmp",
        ]);
        for name in ["PATH", "LANG"] {
            command.args(
                std::env::var_os(name)
                    .into_iter()
                    .flat_map(|value| [OsString::from("--setenv"), name.into(), value]),
            );
        }
        for path in &self.readable {
            command.arg("--ro-bind").args([path, path]);
        }
        command
            .args(["--remount-ro", "/dev", "--remount-ro", "/", "--chdir"])
            .arg(&self.folder)
            .arg("--")
            .args(words);
        command
    }
}

/// Where a program that is named alone, or by its whole path, is.
fn find(program: &str) -> Option<PathBuf> {
    if program.contains('/') {
        return Some(PathBuf::from(program)).filter(|path| path.is_absolute() && path.is_file());
    }
    let folders = std::env::split_paths(&std::env::var_os("PATH")?).collect::<Vec<_>>();
    folders
        .into_iter()
        .map(|folder| folder.join(program))
        .find(|path| path.is_absolute() && path.is_file())
}

fn installation(program: &Path) -> Vec<PathBuf> {
    let folder =
        program.parent().filter(|folder| folder.ends_with("bin") || folder.ends_with("shims"));
    match folder.and_then(Path::parent) {
        Some(root) => INSTALLATION.iter().map(|part| root.join(part)).collect(),
        None => vec![program.to_owned()],
    }
}

/// Refuses the calls by which a process would leave its group, or wake itself, and so run out of turn.
#[cfg(target_os = "linux")]
fn filter() -> io::Result<File> {
    use std::io::Write;

    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

    let calls = [libc::SYS_setsid, libc::SYS_setpgid, libc::SYS_timer_create]
        .map(|call| (call as _, Vec::new()));
    let machine = std::env::consts::ARCH.try_into().map_err(io::Error::other)?;
    let filter = SeccompFilter::new(
        calls.into(),
        SeccompAction::Allow,
        SeccompAction::Errno(libc::EPERM as u32),
        machine,
    );
    let program: BpfProgram = filter.and_then(TryInto::try_into).map_err(io::Error::other)?;
    let mut file = tempfile::tempfile()?;
    for step in program {
        file.write_all(
            &[&step.code.to_ne_bytes()[..], &[step.jt, step.jf], &step.k.to_ne_bytes()].concat(),
        )?;
    }
    Ok(file)
}

#[cfg(not(target_os = "linux"))]
fn filter() -> io::Result<File> {
    Err(io::Error::other("the sandbox needs Linux"))
}

/// A name for a file that has none, so that not even `kill -9` leaves it behind.
#[cfg(unix)]
fn path_of(file: &File) -> String {
    format!("/proc/{}/fd/{}", std::process::id(), std::os::fd::AsRawFd::as_raw_fd(file))
}

#[cfg(not(unix))]
fn path_of(_: &File) -> String {
    String::new()
}
