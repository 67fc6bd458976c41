//! What can be chosen when a game is made.

use std::{collections::BTreeMap, ops::RangeInclusive};

use super::Refusal;
use crate::model::{
    UnknownWord,
    words::{look_up, quoted},
};

#[derive(Clone, Debug)]
pub(crate) enum Values {
    Choice(&'static [&'static str]),
    Number(RangeInclusive<i64>),
    /// Any text. The game itself checks it.
    Text,
}

/// One option of a kind of game: a flag on the command line, and a field for the server.
#[derive(Clone, Debug)]
pub struct GameOption {
    pub(crate) name: &'static str,
    pub(crate) help: &'static str,
    pub(crate) values: Values,
    pub(crate) default: Option<&'static str>,
}

impl GameOption {
    /// An option that is one of `choices`.
    pub fn choice(
        name: &'static str,
        help: &'static str,
        choices: &'static [&'static str],
    ) -> Self {
        Self { name, help, values: Values::Choice(choices), default: None }
    }

    /// An option that is a whole number in `range`.
    pub fn number(name: &'static str, help: &'static str, range: RangeInclusive<i64>) -> Self {
        Self { name, help, values: Values::Number(range), default: None }
    }

    /// An option that is any text.
    pub fn text(name: &'static str, help: &'static str) -> Self {
        Self { name, help, values: Values::Text, default: None }
    }

    /// Sets the default value.
    #[must_use]
    pub fn with_default(self, value: &'static str) -> Self {
        Self { default: Some(value), ..self }
    }

    /// Checks `value`, and returns its canonical spelling.
    pub(crate) fn check(&self, value: &str) -> Result<String, Refusal> {
        match &self.values {
            Values::Choice(choices) => {
                let spelt =
                    choices.iter().copied().find(|choice| choice.eq_ignore_ascii_case(value));
                Ok(spelt
                    .ok_or_else(|| UnknownWord::new(self.name, value, choices.iter().copied()))?
                    .to_owned())
            }
            Values::Number(range) => match value.parse() {
                Ok(number) if range.contains(&number) => Ok(i64::to_string(&number)),
                _ => Err(format!(
                    "{} is {} to {}, not {}",
                    self.name,
                    range.start(),
                    range.end(),
                    quoted(value)
                )
                .into()),
            },
            Values::Text => Ok(value.to_owned()),
        }
    }
}

impl From<UnknownWord> for Refusal {
    fn from(unknown: UnknownWord) -> Self {
        unknown.to_string().into()
    }
}

/// The checked options of one game, with defaults filled in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    pub(crate) values: BTreeMap<String, String>,
    pub(crate) seed: i64,
}

impl Options {
    pub(crate) fn check(
        offered: &[GameOption],
        given: &BTreeMap<String, String>,
        seed: i64,
    ) -> Result<Self, Refusal> {
        let defaults = offered
            .iter()
            .filter_map(|option| Some((option.name.to_owned(), option.default?.to_owned())));
        let mut values: BTreeMap<_, _> = defaults.collect();
        let offered: Vec<_> = offered.iter().collect();
        for (name, value) in given {
            values.insert(
                name.clone(),
                look_up("option", name, &offered, |option| option.name)?.check(value)?,
            );
        }
        Ok(Self { values, seed })
    }

    /// An option's value, or `None` if it was not given and has no default.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.values.get(name).map(String::as_str)
    }

    /// The value of a [`GameOption::number`].
    pub fn number(&self, name: &str) -> Option<i64> {
        self.get(name)?.parse().ok()
    }

    /// The seed for the game's random choices. It is secret until the game ends.
    pub fn seed(&self) -> i64 {
        self.seed
    }
}
