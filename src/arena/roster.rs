//! Listing a tournament's entrants: from the command line, from a file, and from folders of scripts.

use std::{
    collections::HashMap,
    io,
    path::{Path, PathBuf},
};

use super::{
    Entrant, MAX_ENTRANTS, Observer, TournamentError,
    entrants_file::{self, EntrantTable},
    folder,
};
use crate::{bots::PlayerMaker, model::words::quoted, player::PlayerSpec};

/// Reads `SPEC` or `NAME=SPEC`. Text that is no spec but names an existing file is a script.
pub(crate) fn parse_entrant(text: &str) -> Result<Entrant, String> {
    let named = text.split_once('=').filter(|(name, _)| !name.contains(':'));
    let is_spec = named.is_none() && text.parse::<PlayerSpec>().is_ok();
    let entrant = |spec| Entrant::unchecked(PlayerMaker::new(spec));
    match named {
        _ if !is_spec && Path::new(text).exists() => Ok(entrant(PlayerSpec::Script(text.into()))),
        Some((name, _)) if name.trim().is_empty() => Err("the name before `=` is missing".into()),
        Some((name, spec)) => Ok(entrant(parse_spec(spec)?).with_name(name.trim())),
        None => Ok(entrant(parse_spec(text)?)),
    }
}

fn parse_spec(text: &str) -> Result<PlayerSpec, String> {
    text.parse().map_err(|error| format!("{error}{}", advice_for(text)))
}

/// Advice to append to an error, if `text` looks like a command that lacks its `exec:`.
pub(super) fn advice_for(text: &str) -> String {
    match text.trim().contains(' ') && !text.contains(':') {
        true => format!("; to run a program, write {}", quoted(&format!("exec:{text}"))),
        false => String::new(),
    }
}

impl Entrant {
    /// Reads a TOML file of entrants, which `docs/tournaments.md` describes.
    /// A tournament checks each of them before it plays.
    pub fn read_list(path: impl AsRef<Path>) -> io::Result<Vec<Self>> {
        let path = path.as_ref();
        let entrant = |(table, number): (EntrantTable, usize)| {
            let text = table.spec.into_inner();
            let dir = table.dir.map(toml::Spanned::into_inner);
            let folder = path.with_file_name(dir.as_deref().unwrap_or("."));
            let mut entrant = match parse_spec(&text) {
                Ok(spec) => {
                    Self::unchecked(PlayerMaker::new(spec).in_folder(folder, dir.is_some()))
                }
                Err(error) => {
                    Self::misspelt(text, format!("{}: entrant {number}: {error}", path.display()))
                }
            };
            entrant.dir = dir;
            match table.name.as_deref().map(str::trim) {
                None | Some("") => entrant,
                Some(name) => entrant.with_name(name),
            }
        };
        Ok(entrants_file::read(path)?.into_iter().zip(1..).map(entrant).collect())
    }
}

/// The whole list: each folder is replaced by its scripts, and every name is made unique.
pub(super) fn complete(
    given: &[Entrant],
    observer: &dyn Observer,
) -> Result<Vec<Entrant>, TournamentError> {
    let mut entrants = Vec::new();
    for entrant in given {
        match entrant.maker().and_then(PlayerMaker::script_path) {
            Some(path) if folder::is_download_mark(&path) => {}
            Some(path) if path.is_dir() && !entrant.is_named => {
                let scripts = folder::scripts_in(&path, &|note| observer.note(note))?;
                entrants.extend(entrants_of_folder(&path, &scripts, &entrant.dir));
            }
            _ => entrants.push(entrant.clone()),
        }
    }
    if !(2..=MAX_ENTRANTS).contains(&entrants.len()) {
        let count = entrants.len();
        return Err(TournamentError::Roster(format!(
            "a tournament takes 2 to {MAX_ENTRANTS} entrants, not {count}"
        )));
    }
    make_names_unique(&mut entrants).map_err(TournamentError::Roster)?;
    Ok(entrants)
}

/// Each script is named by its path within `folder`. It keeps its extension only if another has the same stem.
fn entrants_of_folder(folder: &Path, scripts: &[PathBuf], dir: &Option<String>) -> Vec<Entrant> {
    let mut uses: HashMap<_, usize> = HashMap::new();
    scripts.iter().for_each(|path| *uses.entry(path.with_extension("")).or_default() += 1);
    let entrant = |path: &PathBuf| {
        let stem = path.with_extension("");
        let name = if uses[&stem] > 1 { path } else { &stem };
        let mut entrant = Entrant::unchecked(PlayerMaker::new(PlayerSpec::Script(path.clone())));
        entrant.name = name.strip_prefix(folder).unwrap_or(name).to_string_lossy().into_owned();
        entrant.dir.clone_from(dir);
        entrant
    };
    scripts.iter().map(entrant).collect()
}

fn make_names_unique(entrants: &mut [Entrant]) -> Result<(), String> {
    let before = entrants.to_vec();
    for (at, entrant) in entrants.iter_mut().enumerate() {
        let others = before.iter().enumerate().filter(|&(other, _)| other != at);
        let mut namesakes =
            others.map(|(_, other)| other).filter(|other| other.name == entrant.name);
        if entrant.is_named {
            if namesakes.any(|other| other.is_named) {
                return Err(format!("two entrants are named {}", quoted(&entrant.name)));
            }
        } else if namesakes.next().is_some() {
            entrant.name = format!("{} #{}", entrant.name, at + 1);
        }
    }
    Ok(())
}

pub(crate) fn obstacle_to_series<'a>(
    specs: impl Iterator<Item = &'a PlayerSpec>,
) -> Option<&'static str> {
    let readers: Vec<_> = specs.filter(|spec| spec.reads_stdin()).collect();
    match readers[..] {
        _ if readers.contains(&&PlayerSpec::Human) => Some("`human` cannot play a series of games"),
        [_, _, ..] => Some("only one player can read standard input"),
        _ => None,
    }
}
