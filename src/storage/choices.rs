//! What was last chosen in the start menu.

use std::{fs, io, path::PathBuf};

use serde::{Deserialize, Serialize};

use super::folder::save_json;
use crate::{
    model::{BySide, RuleOptions, Rules, Side},
    player::Level,
    script::spec::PERSON,
    system::data_folder::data_folder,
};

const VERSION: u32 = 2;
const MAX_NAME_CHARS: usize = 40;

/// `docs/formats.md` gives the format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Choices {
    version: u32,
    /// The person's, and a friend's at the same keyboard.
    pub names: BySide<Option<String>>,
    pub opponent: String,
    pub watched: BySide<String>,
    /// The one that `rules` were changed from.
    pub rule_set: String,
    pub rules: Rules,
}

impl Default for Choices {
    fn default() -> Self {
        Self {
            version: VERSION,
            names: BySide::default(),
            opponent: "hunt".to_owned(),
            watched: BySide(["expert", "density"].map(str::to_owned)),
            rule_set: "classic".to_owned(),
            rules: Rules::classic(),
        }
    }
}

impl Choices {
    /// The defaults, if none were saved.
    pub fn load() -> io::Result<Self> {
        let Some(path) = path().ok().filter(|path| path.is_file()) else {
            return Ok(Self::default());
        };
        fs::read_to_string(&path)
            .and_then(|text| Self::read(&text))
            .map_err(|error| io::Error::other(format!("cannot read {}: {error}", path.display())))
    }

    pub fn save(&self) -> io::Result<()> {
        save_json(&path()?, self)
    }

    pub fn name(&self, side: Side) -> String {
        self.names[side].clone().unwrap_or_else(|| format!("Player {}", side.number()))
    }

    /// The name that was set in the menu for the person, or with side 2 for a friend at the same keyboard.
    pub fn saved_name(side: Side) -> Option<String> {
        Self::load().ok()?.names[side].take()
    }

    /// `None` for a blank one.
    pub fn read_name(typed: &str) -> Result<Option<String>, String> {
        let name = Some(typed.trim()).filter(|name| !name.is_empty());
        match name.is_some_and(|name| name.chars().count() > MAX_NAME_CHARS) {
            true => Err(format!("a name has at most {MAX_NAME_CHARS} characters")),
            false => Ok(name.map(str::to_owned)),
        }
    }

    fn read(text: &str) -> io::Result<Self> {
        let mut value: serde_json::Value =
            serde_json::from_str(text.trim_start_matches('\u{feff}'))?;
        if value["version"].as_u64() > Some(VERSION.into()) {
            return Err(io::Error::other("it needs a newer battleship"));
        }
        if value["version"] == 1 {
            // Version 1 has the rules as the names and values of their flags.
            let options = RuleOptions::read(|name| value["rules"][name].as_str());
            let rules = options.map_err(io::Error::other)?.rules().map_err(io::Error::other)?;
            value["rules"] = serde_json::to_value(rules.as_in_first_release())?;
            value["version"] = VERSION.into();
        }
        let choices: Self = serde_json::from_value(value)?;
        // A spec could be a command, which the menu would run without showing it.
        let mut computers =
            choices.watched.0.iter().chain(Some(&choices.opponent).filter(|spec| *spec != PERSON));
        match computers.find(|spec| spec.parse::<Level>().is_err()) {
            Some(spec) => Err(io::Error::other(format!("`{spec}` is not a level"))),
            None => Ok(choices),
        }
    }
}

fn path() -> io::Result<PathBuf> {
    Ok(data_folder()?.join("menu.json"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Turns;

    /// It must open for ever, so it is never edited.
    const VERSION_1: &str = include_str!("../../tests/fixtures/version-1.menu.json");
    const VERSION_2: &str = include_str!("../../tests/fixtures/version-2.menu.json");

    #[test]
    fn each_versions_fixture_opens_whole() {
        let choices = Choices::read(VERSION_1).unwrap();
        assert_eq!(Side::BOTH.map(|side| choices.name(side)), ["Zoë", "Player 2"]);
        assert_eq!(choices.rules, Rules::classic().with_size(12).unwrap().with_turns(Turns::Burst));
        assert_eq!(serde_json::to_string_pretty(&choices).unwrap() + "\n", VERSION_2);
        assert_eq!(Choices::read(VERSION_2).unwrap(), choices);
    }

    #[test]
    fn a_newer_version_and_a_command_are_refused() {
        let refusal =
            |old, new| Choices::read(&VERSION_1.replace(old, new)).unwrap_err().to_string();
        assert_eq!(refusal("\"version\": 1", "\"version\": 3"), "it needs a newer battleship");
        assert_eq!(refusal("admiral", "exec:bot"), "`exec:bot` is not a level");
    }
}
