//! A tournament's entrants: their names, their folders, and which of them cannot play.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    str::FromStr,
};

use anyhow::{Result, anyhow, bail};

use super::{
    entrants_file::{self, EntrantTable},
    folder,
};
use crate::{
    arena::MAX_ENTRANTS,
    cli::terminal::usage,
    model::{Rules, words::quoted},
    player::{PlayerError, PlayerSpec},
};

#[derive(Clone, Debug)]
pub(crate) struct Candidate {
    name: Option<String>,
    /// For a script from a folder, its path within that.
    default_name: Option<String>,
    pub spec: PlayerSpec,
    /// As the file of entrants gives it.
    pub dir: Option<String>,
    /// A spec that names no player, and why. It is one broken entrant, whose place `spec` only holds.
    misspelt: Option<(String, String)>,
}

impl Candidate {
    pub fn spec_text(&self) -> String {
        self.misspelt.as_ref().map_or_else(|| self.spec.to_string(), |(text, _)| text.clone())
    }

    /// Reads any script into `spec`, so that it can be checked and then played any number of times.
    pub fn prepare(&self, spec: &mut PlayerSpec) -> Result<()> {
        if let Some((_, fault)) = &self.misspelt {
            bail!("{fault}");
        }
        let advice = spec.script().map(advice_for).unwrap_or_default();
        *spec = spec.preloaded().map_err(|error| {
            if advice.is_empty() { error.into() } else { anyhow!("{error}{advice}") }
        })?;
        Ok(())
    }
}

impl FromStr for Candidate {
    type Err = String;

    /// Reads `SPEC` or `NAME=SPEC`.
    fn from_str(text: &str) -> Result<Self, String> {
        let named = text.split_once('=').filter(|(name, _)| !name.contains(':'));
        let (name, spec) = match named {
            Some(_) if Path::new(text).exists() => (None, format!("file:{text}")),
            None if Path::new(text).exists() && text.parse::<PlayerSpec>().is_err() => {
                (None, format!("file:{text}"))
            }
            Some((name, _)) if name.trim().is_empty() => {
                return Err("the name before `=` is missing".to_owned());
            }
            Some((name, spec)) => (Some(name.trim().to_owned()), spec.to_owned()),
            None => (None, text.to_owned()),
        };
        let spec = spec.parse().map_err(|error| format!("{error}{}", advice_for(&spec)))?;
        Ok(Self { name, default_name: None, spec, dir: None, misspelt: None })
    }
}

/// For what was taken for a script or a player, and looks like a command.
fn advice_for(text: &str) -> String {
    match text.trim().contains(' ') && !text.contains(':') {
        true => format!("; to run a program, write {}", quoted(&format!("exec:{text}"))),
        false => String::new(),
    }
}

/// Each entrant's script, or its bot's working folder, starts at its `dir`, and that at the file's folder.
pub(crate) fn read_entrants(path: &Path) -> Result<Vec<Candidate>> {
    let candidate = |(table, number): (EntrantTable, usize)| {
        let EntrantTable { name, spec, dir } = table;
        let (spec, dir) = (spec.into_inner(), dir.map(toml::Spanned::into_inner));
        let (spec, misspelt) = match spec.parse::<PlayerSpec>() {
            Ok(spec) => (spec, None),
            Err(error) => {
                let fault =
                    format!("{}: entrant {number}: {error}{}", path.display(), advice_for(&spec));
                ("random".parse()?, Some((spec, fault)))
            }
        };
        let folder = path.with_file_name(dir.as_deref().unwrap_or("."));
        Ok(Candidate {
            name: name.map(|name| name.trim().to_owned()).filter(|name| !name.is_empty()),
            default_name: None,
            spec: spec.in_folder(folder, dir.is_some()),
            dir,
            misspelt,
        })
    };
    entrants_file::read(path)?.into_iter().zip(1..).map(candidate).collect()
}

/// `candidates` with each folder that has no name replaced by its scripts.
pub(crate) fn with_folders_opened(candidates: Vec<Candidate>) -> Result<Vec<Candidate>> {
    let mut all = Vec::new();
    for candidate in candidates {
        if candidate.spec.script_path().is_some_and(|path| folder::is_download_mark(&path)) {
            continue;
        }
        let is_folder = |path: &PathBuf| candidate.name.is_none() && path.is_dir();
        let Some(folder) = candidate.spec.script_path().filter(is_folder) else {
            all.push(candidate);
            continue;
        };
        let scripts = folder::scripts_in(&folder)?;
        let mut uses: HashMap<_, usize> = HashMap::new();
        scripts.iter().for_each(|path| *uses.entry(path.with_extension("")).or_default() += 1);
        for path in &scripts {
            let stem = path.with_extension("");
            let name = if uses[&stem] > 1 { path } else { &stem }.strip_prefix(&folder)?;
            all.push(Candidate {
                default_name: Some(name.to_string_lossy().into_owned()),
                spec: PlayerSpec::of_script(path)?,
                ..candidate.clone()
            });
        }
    }
    Ok(all)
}

/// A script goes by its file's stem and any other by its spec, with its number if that is not its alone.
pub(crate) fn names(candidates: &[Candidate]) -> Result<Vec<String>> {
    if !(2..=MAX_ENTRANTS).contains(&candidates.len()) {
        let count = candidates.len();
        return Err(usage(format!(
            "a tournament takes from 2 values of SPEC, with those in --entrants, to {MAX_ENTRANTS}, not {count}"
        )));
    }
    let plain = |candidate: &Candidate| {
        let stem = candidate.default_name.clone().or(candidate.spec.script_stem());
        candidate.name.clone().or(stem).unwrap_or_else(|| candidate.spec_text())
    };
    let plain: Vec<_> = candidates.iter().map(plain).collect();
    let name = |at: usize| match &candidates[at].name {
        Some(name)
            if candidates[..at].iter().any(|earlier| earlier.name.as_ref() == Some(name)) =>
        {
            Err(usage(format!("two entrants are named {}", quoted(name))))
        }
        None if plain.iter().filter(|&other| *other == plain[at]).count() > 1 => {
            Ok(format!("{} #{}", plain[at], at + 1))
        }
        _ => Ok(plain[at].clone()),
    };
    (0..candidates.len()).map(name).collect()
}

/// Tries each of `specs`, `threads` at a time, for what would be an error in play.
pub(crate) fn try_out(
    specs: &[Option<&PlayerSpec>],
    rules: Rules,
    threads: usize,
) -> Vec<Result<(), PlayerError>> {
    let together = |specs: &[Option<&PlayerSpec>]| {
        std::thread::scope(|scope| {
            let tries: Vec<_> = specs
                .iter()
                .map(|&spec| scope.spawn(move || spec.map_or(Ok(()), |spec| spec.try_out(rules))))
                .collect();
            tries
                .into_iter()
                .map(|thread| {
                    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                })
                .collect::<Vec<_>>()
        })
    };
    specs.chunks(threads).flat_map(together).collect()
}
