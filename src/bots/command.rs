//! A bot's command, and the files that it names.

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

/// The suffixes that `python -m NAME`, `java NAME` and `node NAME` add to find the file.
const MODULE_ENDINGS: [&str; 4] = [".py", "/__main__.py", ".class", ".js"];
const SOURCE_EXTENSIONS: [&str; 8] = ["class", "jar", "java", "js", "mjs", "py", "rb", "sh"];

#[derive(Clone, Debug)]
pub(crate) struct BotCommand {
    /// The program, and then its arguments.
    pub words: Vec<String>,
    /// Where it runs, as an absolute path.
    pub folder: PathBuf,
    /// Whether `folder` is the bot's own `dir`, rather than the referee's working folder.
    pub owns_folder: bool,
}

impl BotCommand {
    /// Splits `text` as a shell would. `None` if it is blank, or has a quote that is not closed.
    pub fn parse(text: &str, folder: Option<&Path>, owns_folder: bool) -> Option<Self> {
        // On Windows a backslash is part of a path, and escapes nothing.
        let text = if cfg!(windows) { text.replace('\\', "/") } else { text.to_owned() };
        let words = shlex::split(&text).filter(|words| !words.is_empty())?;
        let folder = folder.unwrap_or(".".as_ref());
        let folder = std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned());
        Some(Self { words, folder, owns_folder })
    }

    pub fn program(&self) -> Option<PathBuf> {
        find_program(&self.words[0], &self.folder)
    }

    /// The files and folders that the command names, in order, leaving out an interpreter.
    pub fn named_paths(&self) -> Vec<PathBuf> {
        let arguments = self.named_by_arguments();
        let is_interpreter = |program: &PathBuf| {
            is_installed(program) && !(arguments.is_empty() && self.inline_files().is_empty())
        };
        let program = self.program().filter(|program| !is_interpreter(program));
        program.into_iter().chain(arguments).collect()
    }

    /// The files that are named within an argument, as in `sh -c "python3 bot.py"`.
    pub fn inline_files(&self) -> Vec<PathBuf> {
        let inline = self.words[1..].iter().filter(|word| word.contains(char::is_whitespace));
        let words = inline.flat_map(|code| code.split([' ', '\t', '\n', ';', '"', '\'']));
        words.map(|word| self.folder.join(word)).filter(|path| path.is_file()).collect()
    }

    /// All the regular files that the command names.
    pub fn files(&self) -> Vec<PathBuf> {
        let all = self.named_paths().into_iter().chain(self.inline_files());
        all.filter(|path| path.is_file()).collect()
    }

    /// The outermost folder of each package that it names, such as `bots` for `python -m bots.ana`.
    pub fn packages(&self) -> Vec<PathBuf> {
        let is_module = |word: &&String| module_files(word, &self.folder).next().is_some();
        let modules = self.words[1..].iter().filter(is_module);
        let outermost = modules.filter_map(|module| module.split('.').next());
        outermost.map(|name| self.folder.join(name)).filter(|path| path.is_dir()).collect()
    }

    /// If the bot is a shell script, the programs beside it that the script mentions.
    pub fn mentioned_programs(&self) -> Vec<PathBuf> {
        let read = |script: &PathBuf| {
            let script = script.canonicalize().ok()?;
            let text = io::read_to_string(File::open(&script).ok()?.take(64 << 10)).ok()?;
            let starts_a_shell = text.starts_with("#!") && text.lines().next()?.ends_with("sh");
            (starts_a_shell || script.extension()? == "sh").then_some((script, text))
        };
        let Some((script, text)) = self.files().first().and_then(read) else { return Vec::new() };
        let names = text.split(|c: char| c.is_whitespace() || "/;\"'".contains(c));
        let beside = names.filter(|name| !name.is_empty()).map(|name| script.with_file_name(name));
        beside.filter(|path| is_program(path)).collect()
    }

    /// A checksum of the bot's code, so that resuming notices an edit.
    pub fn checksum(&self) -> io::Result<String> {
        let mut all = blake3::Hasher::new();
        let in_packages = self.packages().into_iter().flat_map(|folder| programs_in(&folder));
        for path in self.files().into_iter().chain(self.mentioned_programs()).chain(in_packages) {
            let hash = File::open(&path)
                .and_then(|file| Ok(blake3::Hasher::new().update_reader(file)?.finalize()))
                .map_err(|error| {
                    io::Error::other(format!("cannot read {}: {error}", path.display()))
                })?;
            all.update(hash.as_bytes());
        }
        Ok(all.finalize().to_hex()[..32].to_owned())
    }

    fn named_by_arguments(&self) -> Vec<PathBuf> {
        let mut paths: Vec<PathBuf> = Vec::new();
        for word in self.words[1..].iter().filter(|word| !word.is_empty()) {
            // A module is in the working folder, or in one named earlier, as by `java -cp out Bot`.
            let earlier = paths.iter().filter(|path| path.is_dir());
            let modules: Vec<_> = (std::iter::once(&self.folder).chain(earlier))
                .flat_map(|folder| module_files(word, folder))
                .collect();
            paths.extend(self.paths_in(word));
            paths.extend(modules);
        }
        paths
    }

    /// `word` as a path, or else the paths inside it, as in `--weights=a.bin` or `a.jar:b.jar`.
    fn paths_in(&self, word: &str) -> Vec<PathBuf> {
        let existing = |text: &str| Some(self.folder.join(text)).filter(|path| path.exists());
        match existing(word) {
            Some(path) => vec![path],
            None if word.contains(char::is_whitespace) => Vec::new(),
            None => {
                word.split(['=', ':']).filter(|part| !part.is_empty()).flat_map(existing).collect()
            }
        }
    }
}

fn module_files(name: &str, folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let files = MODULE_ENDINGS.map(|ending| folder.join(name.replace('.', "/") + ending));
    let is_name = name.starts_with(char::is_alphabetic);
    files.into_iter().filter(move |file| is_name && file.is_file())
}

/// Whether `path` is source code or an executable, which a bot does not change as it plays.
fn is_program(path: &Path) -> bool {
    let is_source = SOURCE_EXTENSIONS.iter().any(|end| path.extension() == Some(end.as_ref()));
    let is_executable = || {
        let mut start = [0; 4];
        File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && start == *b"\x7fELF"
    };
    path.is_file() && (is_source || is_executable())
}

/// The programs at any depth in `folder`, sorted by path.
fn programs_in(folder: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    entries.map(walkdir::DirEntry::into_path).filter(|path| is_program(path)).collect()
}

/// Where a shell that works in `folder` would find `program`.
pub(super) fn find_program(program: &str, folder: &Path) -> Option<PathBuf> {
    if program.contains('/') {
        return Some(folder.join(program)).filter(|path| path.is_file());
    }
    folders_in("PATH").into_iter().map(|on| folder.join(on).join(program)).find(|at| at.is_file())
}

/// The entries of an environment variable such as `PATH`.
pub(super) fn folders_in(variable: &str) -> Vec<PathBuf> {
    std::env::var_os(variable).iter().flat_map(std::env::split_paths).collect()
}

/// Whether `program` came with the system, a language or a virtual environment.
pub(super) fn is_installed(program: &Path) -> bool {
    let Some(folder) = program.parent() else { return false };
    // A virtual environment has `pyvenv.cfg`, a JDK has `release`, and most others have `include`.
    let has_sign = ["pyvenv.cfg", "release", "include"]
        .iter()
        .any(|sign| folder.ends_with("bin") && folder.with_file_name(sign).exists());
    has_sign || folders_in("PATH").iter().any(|on_path| on_path == folder)
}
