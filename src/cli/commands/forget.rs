//! `battleship forget`

use anyhow::{Context, Result, bail};

use crate::{
    cli::terminal::note,
    model::words::{first_few, quoted},
    storage::{history, saved},
};

const MAX_NAMES_TOLD: usize = 20;

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  battleship forget Ana")]
pub(crate) struct ForgetArgs {
    /// The name that they play under [default: everyone]
    name: Option<String>,
}

pub(crate) fn run(args: &ForgetArgs) -> Result<()> {
    args.name.as_deref().map_or(Ok(()), check_is_known)?;
    saved::forget(args.name.as_deref()).context("cannot write to the data folder")?;
    let whom = args.name.as_deref().unwrap_or("anyone");
    note(format!(
        "the computer no longer learns from the earlier matches of {whom}; their records stay"
    ));
    Ok(())
}

fn check_is_known(name: &str) -> Result<()> {
    let mut others = std::collections::BTreeSet::new();
    for entry in history::entries().flatten() {
        for person in entry.people.iter().map(|&side| &entry.names[side]) {
            if person == name {
                return Ok(());
            }
            others.insert(person.clone());
        }
    }
    let mut others = Vec::from_iter(others);
    let name_in_lower_case = name.to_lowercase();
    others.sort_by_cached_key(|other| {
        strsim::levenshtein(&other.to_lowercase(), &name_in_lower_case)
    });
    let others: Vec<_> = others.iter().map(|other| quoted(other)).collect();
    let known = match others[..] {
        [] => "the data folder holds no matches".to_owned(),
        _ => format!("the matches are those of {}", first_few(&others, MAX_NAMES_TOLD)),
    };
    bail!("no match has a person named {}; {known}", quoted(name))
}
