//! What a bot's interpreter needs in order to start: its files and its environment.

use std::{
    ffi::OsString,
    fs::{self, File},
    io::{BufRead, BufReader, Read},
    path::{Path, PathBuf},
};

use crate::bots::{
    BotCommand,
    command::{find_program, folders_in, is_installed},
};

const SYSTEM_ROOTS: [&str; 3] = ["/", "/usr", "/usr/local"];
const SYSTEM_FILES: [&str; 19] = [
    "/usr/share",
    "/usr/local/share",
    "/usr/local/etc",
    "/nix/store",
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
    "/etc/crypto-policies",
    "/etc/group",
    "/etc/nsswitch.conf",
    "/etc/os-release",
    "/etc/passwd",
    "/etc/pki/tls/openssl.cnf",
    "/etc/ssl/openssl.cnf",
    "/etc/timezone",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/proc/stat",
    "/sys/devices/system/cpu",
];
/// Prefixes of the other names in `/etc` that interpreters read.
const SETTINGS: [&str; 8] =
    ["alternatives", "ld.so", "localtime", "java", "python", "perl", "php", "mono"];
/// The entries that make up an installation. The rest of its folder may be a user's own files.
const PARTS: [&str; 18] = [
    "bin",
    "sbin",
    "shims",
    "include",
    "lib",
    "lib32",
    "lib64",
    "libexec",
    "conf",
    "release",
    "pyvenv.cfg",
    // Those of pyenv, rbenv, asdf and Homebrew.
    "versions",
    "version",
    "plugins",
    "pyenv.d",
    "rbenv.d",
    "installs",
    "Cellar",
];
/// What interpreters look for in a bot's folder, and in each folder above it.
const PROJECT_FILES: [&str; 5] =
    [".python-version", ".ruby-version", ".tool-versions", "node_modules", "package.json"];

/// The variables that say where a bot's libraries are.
const SEARCH_PATHS: [&str; 4] = ["CLASSPATH", "LD_LIBRARY_PATH", "NODE_PATH", "PYTHONPATH"];
const OTHER_VARIABLES: [&str; 11] = [
    "PATH",
    "LANG",
    "LC_CTYPE",
    "TZ",
    "CONDA_PREFIX",
    "JAVA_HOME",
    "PYENV_VERSION",
    "PYTHONHASHSEED",
    "PYTHONUNBUFFERED",
    "RUST_BACKTRACE",
    "VIRTUAL_ENV",
];

/// The system's programs, libraries and settings.
pub(super) fn system_files() -> Vec<PathBuf> {
    let is_setting = |entry: &fs::DirEntry| {
        SETTINGS.iter().any(|start| entry.file_name().to_string_lossy().starts_with(start))
    };
    let settings = fs::read_dir("/etc").into_iter().flatten().flatten().filter(is_setting);
    (SYSTEM_ROOTS.iter().flat_map(|root| parts_of(root.as_ref())))
        .chain(SYSTEM_FILES.map(PathBuf::from))
        .chain(settings.map(|entry| entry.path()))
        .collect()
}

/// The installations of all that `bot` may run: its program, and whatever is on the `PATH`.
pub(super) fn installations(bot: &BotCommand, own_folders: &[PathBuf]) -> Vec<PathBuf> {
    let program = bot.program();
    let interpreter = program.as_deref().and_then(|script| interpreter_of(script, &bot.folder));
    let programs = program.filter(|program| is_installed(program)).into_iter().chain(interpreter);
    // An interpreter is often a link to another installation, as in a virtual environment.
    let programs = programs.flat_map(|program| [program.canonicalize().ok(), Some(program)]);

    let on_path = folders_in("PATH").into_iter().filter(|folder| folder.is_absolute());
    let above = own_folders.iter().chain([&bot.folder]).flat_map(|folder| folder.ancestors());
    (programs.flatten())
        .flat_map(|program| with_its_installation(&program))
        .chain(on_path.flat_map(|folder| installation_around(&folder)))
        .chain(python_user_base().map(|base| base.join("lib")))
        .chain(above.flat_map(|folder| PROJECT_FILES.map(|name| folder.join(name))))
        .collect()
}

/// The folders and archives in which the environment tells interpreters to look for libraries.
pub(super) fn search_paths(bot: &BotCommand) -> Vec<PathBuf> {
    let paths = SEARCH_PATHS.into_iter().flat_map(folders_in);
    paths.filter(|path| !path.as_os_str().is_empty()).map(|path| bot.folder.join(path)).collect()
}

/// The parts of the installation that `bin` belongs to, if it is a `bin` or `shims` folder.
pub(super) fn installation_around(bin: &Path) -> Vec<PathBuf> {
    let Some(root) = bin.parent().filter(|_| bin.ends_with("bin") || bin.ends_with("shims")) else {
        return Vec::new();
    };
    let python = bin.join("python").canonicalize().ok().filter(|_| is_virtual_environment(root));
    let base = python.as_deref().and_then(|python| python.parent()?.parent());
    parts_of(root).chain(base.into_iter().flat_map(parts_of)).collect()
}

pub(super) fn is_virtual_environment(folder: &Path) -> bool {
    folder.join("pyvenv.cfg").is_file()
}

fn with_its_installation(program: &Path) -> Vec<PathBuf> {
    let mut paths = program.parent().map(installation_around).unwrap_or_default();
    paths.push(program.to_owned());
    paths
}

fn parts_of(root: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    PARTS.map(|part| root.join(part)).into_iter()
}

/// The program that the `#!` line of a script names.
fn interpreter_of(script: &Path, folder: &Path) -> Option<PathBuf> {
    let line = BufReader::new(File::open(script).ok()?.take(256)).lines().next()?.ok()?;
    let mut words = line.strip_prefix("#!")?.split_whitespace();
    let program = words.find(|word| !word.ends_with("/env") && !word.starts_with('-'))?;
    find_program(program, folder).filter(|program| is_installed(program))
}

/// Where `pip install --user` puts packages.
fn python_user_base() -> Option<PathBuf> {
    let usual = || Some(std::env::home_dir()?.join(".local"));
    std::env::var_os("PYTHONUSERBASE").map(PathBuf::from).or_else(usual)
}

/// All the variables that a bot gets.
pub(super) fn environment(temporary: &Path, memory_mib: u32) -> Vec<(&'static str, OsString)> {
    // Java and the numerical libraries would otherwise size themselves for the whole machine.
    let java = format!("-XX:MaxRAM={memory_mib}m -XX:MaxRAMPercentage=60");
    let own = [
        ("HOME", temporary.into()),
        ("TMPDIR", temporary.into()),
        ("JAVA_TOOL_OPTIONS", format!("{java} '-Djava.io.tmpdir={}'", temporary.display()).into()),
        ("OMP_NUM_THREADS", "1".into()),
        // A denial is recognised by its English wording.
        ("LC_MESSAGES", "C".into()),
    ];
    let names = SEARCH_PATHS.into_iter().chain(OTHER_VARIABLES);
    (names.filter_map(|name| Some((name, std::env::var_os(name)?))))
        .chain(python_user_base().map(|base| ("PYTHONUSERBASE", base.into())))
        .chain(own)
        .collect()
}
