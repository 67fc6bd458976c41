//! The player factory: from text such as `random:12345` to a player.

use std::{fmt, path::PathBuf, str::FromStr, sync::Arc};

use super::{
    Player, PlayerError,
    bot::{self, Bot, Terms},
    computer::Computer,
    file::{self, FilePlayer, STDIN},
    human::HumanPlayer,
    random::RandomPlayer,
};
use crate::{
    model::{
        UnknownWord,
        words::{look_up, quoted},
    },
    strategy::{Density, Expert, Hunt, Strategy},
};

type Made = Result<Box<dyn Player>, PlayerError>;

/// What follows the colon for a kind of player, and how one is made.
#[derive(Clone, Copy, Debug)]
enum Maker {
    /// From a name and a spec, with nothing after its word.
    Plain(fn(&str, &PlayerSpec) -> Box<dyn Player>),
    /// From a name and a seed.
    Seeded(fn(&str, i64) -> Box<dyn Player>),
    /// From a name and a spec, whose text is what the first field calls it.
    FromText(&'static str, fn(&str, &PlayerSpec) -> Made),
}

/// Every kind of player.
const KINDS: &[(&str, Maker)] = &[
    (
        "file",
        Maker::FromText("PATH", |name, spec| {
            Ok(Box::new(FilePlayer::open(name, &spec.text, spec.kept.clone())?))
        }),
    ),
    ("random", Maker::Seeded(|name, seed| Box::new(RandomPlayer::new(name, seed)))),
    (Hunt::NAME, Maker::Seeded(Computer::<Hunt>::boxed)),
    (Density::NAME, Maker::Seeded(Computer::<Density>::boxed)),
    (Expert::NAME, Maker::Seeded(Computer::<Expert>::boxed)),
    ("human", Maker::Plain(|name, spec| Box::new(HumanPlayer::new(name, spec.shares_screen)))),
    (
        "exec",
        Maker::FromText("COMMAND", |name, spec| {
            Ok(Box::new(Bot::start(name, &spec.text, spec.terms.clone())?))
        }),
    ),
];

/// Text that names no player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SpecError(String);

impl From<UnknownWord> for SpecError {
    fn from(unknown: UnknownWord) -> Self {
        let path_advice = "; write a script as `file:PATH`";
        Self(format!("{unknown}{}", if unknown.suggestion().is_none() { path_advice } else { "" }))
    }
}

/// A recipe for a player, as the command line takes it.
///
/// ```
/// use battleship::PlayerSpec;
///
/// let spec: PlayerSpec = "-5".parse()?;
/// assert_eq!(spec.to_string(), "random:-5");
/// assert_eq!(spec.create("John")?.kind(), "PlayerRandom");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct PlayerSpec {
    word: &'static str,
    maker: Maker,
    seed: Option<i64>,
    text: String,
    /// A script that has been read already.
    kept: Option<Arc<[u8]>>,
    /// The opponent is a person at the same screen.
    shares_screen: bool,
    terms: Arc<Terms>,
}

impl PlayerSpec {
    /// Makes the player. A seed that was left out is drawn; [`Player::spec`] tells which.
    pub fn create(&self, name: &str) -> Result<Box<dyn Player>, PlayerError> {
        match self.maker {
            Maker::Plain(make) => Ok(make(name, self)),
            Maker::Seeded(make) => Ok(make(name, self.seed.unwrap_or_else(fresh_seed))),
            Maker::FromText(_, make) => make(name, self),
        }
    }

    /// This spec with its script, if any, read now, so that it can play any number of games.
    pub(crate) fn preloaded(&self) -> Result<Self, PlayerError> {
        Ok(Self { kept: self.script().map(file::preload).transpose()?, ..self.clone() })
    }

    pub(crate) fn seed(&self) -> Option<i64> {
        self.seed
    }

    /// Whether [`PlayerSpec::create`] will draw a seed.
    pub(crate) fn lacks_seed(&self) -> bool {
        matches!(self.maker, Maker::Seeded(_)) && self.seed.is_none()
    }

    /// The script's path, for a player that has one.
    pub(crate) fn script(&self) -> Option<&str> {
        (self.word == "file").then_some(&self.text)
    }

    pub(crate) fn reads_stdin(&self) -> bool {
        self.is_person() || self.script() == Some(STDIN)
    }

    /// The files that the player reads, which no output may replace.
    pub(crate) fn input_files(&self) -> Vec<PathBuf> {
        let words = match self.script() {
            _ if self.reads_stdin() => vec!["/dev/stdin".to_owned()],
            Some(path) => vec![path.to_owned()],
            // Any word of a command may be a file.
            None => bot::split(&self.text).unwrap_or_default(),
        };
        words.into_iter().map(PathBuf::from).filter(|path| path.exists()).collect()
    }

    pub(crate) fn is_person(&self) -> bool {
        self.word == "human"
    }

    pub(crate) fn is_bot(&self) -> bool {
        self.word == "exec"
    }

    pub(crate) fn set_terms(&mut self, terms: Terms) {
        self.terms = Arc::new(terms);
    }

    pub(crate) fn share_screen(&mut self) {
        self.shares_screen = true;
    }

    #[cfg(feature = "tui")]
    pub(crate) fn without_seed(&self) -> Self {
        Self { seed: None, ..self.clone() }
    }

    fn new(word: &str, argument: Option<&str>) -> Result<Self, SpecError> {
        let (word, maker) = look_up("player", word, KINDS, |(word, _)| word)?;
        let mut spec = Self {
            word,
            maker,
            seed: None,
            text: String::new(),
            kept: None,
            shares_screen: false,
            terms: Arc::new(Terms::new(Terms::DEFAULT_MOVE_MS, None)),
        };
        match (maker, argument) {
            (Maker::Plain(_), None) => {}
            (Maker::Plain(_), Some(_)) => return Err(SpecError(format!("write `{word}` alone"))),
            (Maker::Seeded(_), seed) => spec.seed = seed.map(parse_seed).transpose()?,
            (Maker::FromText(what, _), None | Some("")) => {
                return Err(SpecError(format!("write it as `{word}:{what}`")));
            }
            (Maker::FromText(..), Some(text)) => spec.text = text.to_owned(),
        }
        Ok(spec)
    }
}

/// A seed that nobody chose.
pub(crate) fn fresh_seed() -> i64 {
    rand::random_range(0..=i64::MAX)
}

fn parse_seed(text: &str) -> Result<i64, SpecError> {
    text.parse().map_err(|_| {
        SpecError(format!("the seed {} is not a signed 64-bit whole number", quoted(text)))
    })
}

impl FromStr for PlayerSpec {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
        match text.split_once(':') {
            // One letter is a Windows drive.
            Some((word, argument))
                if word.len() > 1 && word.bytes().all(|b| b.is_ascii_alphabetic()) =>
            {
                Self::new(word, Some(argument))
            }
            _ if !digits.is_empty() && digits.bytes().all(|b| b.is_ascii_digit()) => {
                Self::new("random", Some(text))
            }
            _ if text.contains(['.', '/', '\\']) => Self::new("file", Some(text)),
            _ => Self::new(text, None),
        }
    }
}

impl fmt::Display for PlayerSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.seed, self.text.as_str()) {
            (Some(seed), _) => write!(f, "{}:{seed}", self.word),
            (None, "") => f.write_str(self.word),
            (None, text) => write!(f, "{}:{text}", self.word),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::PlayerSpec;

    fn read(text: &str) -> String {
        text.parse::<PlayerSpec>()
            .map_or_else(|error| format!("! {error}"), |spec| spec.to_string())
    }

    #[test]
    fn the_courses_bare_forms_are_understood() {
        assert_eq!(read("-5"), "random:-5");
        assert_eq!(read("a.txt"), "file:a.txt");
        assert_eq!(read(r"C:\moves"), r"file:C:\moves");
        assert_eq!(read("./odd:name"), "file:./odd:name");
        assert_eq!(read("random"), "random");
    }

    #[test]
    fn bad_specs_name_their_cause() {
        assert_eq!(read("randon:1"), "! unknown player `randon`; did you mean `random`?");
        assert!(read("http://x/y.txt").starts_with("! unknown player `http`"));
        assert!(read("moves").ends_with("`file:PATH`"));
        assert!(read("9223372036854775808").contains("64-bit"));
        assert_eq!(read("file:"), "! write it as `file:PATH`");
    }
}
