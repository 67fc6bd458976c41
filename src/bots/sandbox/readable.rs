//! Choosing the files that a bot may read.
//!
//! Landlock can only allow, and cannot hide one file of a folder that it allows. So a folder that
//! holds a secret is allowed entry by entry, and a file that is created in it later stays hidden.

use std::{
    collections::{BTreeSet, VecDeque},
    ffi::OsStr,
    fs,
    ops::Bound,
    path::{Path, PathBuf},
};

use super::{
    interpreters,
    secrets::{Secrets, real_path},
};
use crate::bots::{BotCommand, command::is_installed};

/// The most entries of a bot's own folders that are examined. The rest stay hidden. Each allowed
/// path makes the bot slower to start.
const MAX_OWN_ENTRIES: usize = 10_000;
/// These show other processes, and are never a bot's own, even if it lives in `/`.
const KERNEL_FOLDERS: [&str; 3] = ["/dev", "/proc", "/sys"];

/// The paths that a bot may read, and the folders that it may list.
type Paths = (Vec<PathBuf>, Vec<PathBuf>);

pub(super) fn paths_for_each(bots: &[BotCommand], secrets: &Secrets) -> Vec<Paths> {
    let all: Vec<_> = bots.iter().map(BotFiles::of).collect();
    bots.iter().zip(&all).map(|(bot, own)| paths_for(bot, own, &all, secrets)).collect()
}

/// `all` may include `own`, since nothing that two bots share is hidden.
fn paths_for(bot: &BotCommand, own: &BotFiles, all: &[BotFiles], secrets: &Secrets) -> Paths {
    let system = real_paths(interpreters::system_files());
    let is_system = |path: &PathBuf| system.iter().any(|folder| path.starts_with(folder));
    let hidden = (all.iter().flat_map(|rival| rival.hidden_from(own)))
        .filter(|path| !is_system(path))
        .chain(secrets.scripts.iter().filter(|path| !own.named.contains(path)).cloned())
        .chain(secrets.paths.iter().cloned());
    let own_stems = stems_of(own.named.iter().chain(&own.inline_files));
    let own_mentions = stems_of(&own.mentioned);
    let mentions = all.iter().flat_map(|rival| stems_of(&rival.mentioned));
    // A bot's author controls its script, so a mention there never exposes a rival's main file.
    let their_stems = (all.iter().filter_map(|rival| rival.stem.clone()))
        .chain(mentions.filter(|stem| !own_mentions.contains(stem)));

    let mut allowed = AllowList {
        hidden: hidden.collect(),
        hidden_stems: their_stems.filter(|stem| !own_stems.contains(stem)).collect(),
        secrets,
        readable: BTreeSet::new(),
    };
    // A library folder may be huge, so search it for secrets only if it is in or above the bot's.
    let working_folder = real_path(&bot.folder);
    let is_near =
        |path: &PathBuf| path.starts_with(&working_folder) || working_folder.starts_with(path);
    let (libraries, far_libraries): (Vec<_>, Vec<_>) =
        real_paths(interpreters::search_paths(bot)).into_iter().partition(is_near);
    let installed =
        [real_paths(interpreters::installations(bot, &own.folders)), far_libraries].concat();
    system.iter().chain(&installed).for_each(|path| allowed.allow(path));

    allowed.hidden.extend(KERNEL_FOLDERS.map(PathBuf::from));
    let paths = own.named.iter().chain(&own.folders).chain(&libraries);
    let paths = paths.filter(|path| !is_system(path) && !allowed.is_hidden(path));
    let (folders, files): (Vec<_>, Vec<_>) = paths.cloned().partition(|path| path.is_dir());
    files.iter().for_each(|file| allowed.allow(file));
    allowed.allow_own_folders(&folders);

    let installed_folders = system.into_iter().chain(installed).filter(|path| path.is_dir());
    (allowed.readable.into_iter().collect(), folders.into_iter().chain(installed_folders).collect())
}

/// A bot's own files and folders, as real paths.
struct BotFiles {
    named: Vec<PathBuf>,
    inline_files: Vec<PathBuf>,
    /// The programs that its shell script mentions.
    mentioned: Vec<PathBuf>,
    /// Its `dir`, and the folder of the first file that it names, or else its working folder.
    folders: Vec<PathBuf>,
    /// The [`stem_of`] the first file that it names.
    stem: Option<PathBuf>,
}

impl BotFiles {
    fn of(bot: &BotCommand) -> Self {
        let working_folder = real_path(&bot.folder);
        // A student's `dir` must not open another file by holding a link to it.
        let is_link_out = |path: &PathBuf| {
            let is_inside =
                path.strip_prefix(&bot.folder).is_ok_and(|rest| !rest.starts_with(".."));
            bot.owns_folder && is_inside && !real_path(path).starts_with(&working_folder)
        };
        let named = real_paths(bot.named_paths().into_iter().filter(|path| !is_link_out(path)));
        let main_file = named.first().filter(|path| path.is_file() && !is_installed(path));
        let mut folders = Vec::from_iter(main_file.and_then(|file| Some(file.parent()?.into())));
        if folders.is_empty() || bot.owns_folder || !bot.packages().is_empty() {
            folders.push(working_folder);
        }
        let inline_files = real_paths(bot.inline_files());
        let first_file = named.iter().chain(&inline_files).find(|path| path.is_file());
        let stem = first_file.and_then(|file| stem_of(file));
        Self { stem, named, inline_files, mentioned: bot.mentioned_programs(), folders }
    }

    /// This bot's paths, except those that it shares with `reader`.
    fn hidden_from<'a>(&'a self, reader: &'a Self) -> impl Iterator<Item = PathBuf> {
        let is_shared = |path: &PathBuf| {
            reader.named.iter().chain(&reader.folders).any(|own| own.starts_with(path))
        };
        let inline = self.inline_files.iter().filter(|file| !reader.inline_files.contains(file));
        let all = self.named.iter().chain(&self.folders).chain(inline);
        // A version manager's shim is the same for every bot in its language.
        let is_shim =
            |path: &PathBuf| path.parent().is_some_and(|parent| parent.ends_with("shims"));
        all.filter(move |path| !is_shared(path) && !is_shim(path)).cloned()
    }
}

/// `bots/Ben` for `bots/Ben.java`, `bots/Ben$1.class` and `bots/__pycache__/Ben.cpython-311.pyc`.
fn stem_of(file: &Path) -> Option<PathBuf> {
    let stem = file.file_name()?.to_str()?.split(['.', '$']).next()?;
    let cache = file.parent().filter(|folder| folder.ends_with("__pycache__"));
    Some(cache.unwrap_or(file).with_file_name(stem))
}

fn stems_of<'a>(files: impl IntoIterator<Item = &'a PathBuf>) -> Vec<PathBuf> {
    files.into_iter().filter_map(|file| stem_of(file)).collect()
}

struct AllowList<'a> {
    hidden: BTreeSet<PathBuf>,
    /// A file beside a rival's main file, with the same stem, belongs to the rival too.
    hidden_stems: BTreeSet<PathBuf>,
    secrets: &'a Secrets,
    readable: BTreeSet<PathBuf>,
}

impl AllowList<'_> {
    fn is_hidden(&self, path: &Path) -> bool {
        path.ancestors().any(|above| self.hidden.contains(above))
    }

    fn holds_a_hidden_path(&self, folder: &Path) -> bool {
        let mut later = self.hidden.range::<Path, _>((Bound::Excluded(folder), Bound::Unbounded));
        later.next().is_some_and(|next| next.starts_with(folder))
    }

    /// Allows `path` and all beneath it, except what is hidden.
    fn allow(&mut self, path: &Path) {
        if self.is_hidden(path) {
            return;
        }
        if self.holds_a_hidden_path(path) {
            entries_of(path).iter().for_each(|entry| self.allow(entry));
        } else {
            self.readable.insert(path.to_owned());
        }
    }

    /// Walks `folders` breadth first, and allows each file that is not hidden or secret.
    fn allow_own_folders(&mut self, folders: &[PathBuf]) {
        let mut unread = VecDeque::from(folders.to_vec());
        let mut entries_left = MAX_OWN_ENTRIES;
        while let Some(folder) = unread.pop_front().filter(|_| entries_left > 0) {
            for entry in entries_of(&folder).into_iter().take(entries_left) {
                entries_left -= 1;
                let name = entry.file_name().map(OsStr::to_string_lossy).unwrap_or_default();
                let is_rivals =
                    stem_of(&entry).is_some_and(|stem| self.hidden_stems.contains(&stem));
                if self.is_hidden(&entry) || is_rivals || self.readable.contains(&entry) {
                    continue;
                }
                if interpreters::is_virtual_environment(&entry) {
                    let parts = real_paths(interpreters::installation_around(&entry.join("bin")));
                    parts.iter().for_each(|part| self.allow(part));
                } else if name.starts_with('.') {
                    // Skip dotfiles, which hold a user's keys, shell history and the like.
                } else if entry.is_dir() {
                    unread.push_back(entry);
                } else if !self.secrets.may_be_in(&entry) {
                    self.allow(&entry);
                }
            }
        }
    }
}

/// The regular files and folders in `folder`. A link works only if its target is allowed.
fn entries_of(folder: &Path) -> Vec<PathBuf> {
    let is_plain =
        |entry: &fs::DirEntry| entry.file_type().is_ok_and(|kind| kind.is_file() || kind.is_dir());
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter(is_plain).map(|entry| entry.path()).collect()
}

/// Canonicalises `paths`, and drops those that don't exist.
fn real_paths(paths: impl IntoIterator<Item = PathBuf>) -> Vec<PathBuf> {
    paths.into_iter().filter_map(|path| path.canonicalize().ok()).collect()
}
