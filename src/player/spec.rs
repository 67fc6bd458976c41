//! A player as text, such as `random:12345`.

use std::{
    fmt,
    path::{Path, PathBuf},
    str::FromStr,
};

use super::{Level, file::STDIN};
use crate::{
    model::{UnknownWord, words::quoted},
    script::spec::{BOT, PERSON},
};

const SCRIPT: &str = "file";

/// Why some text is not a valid spec.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SpecError(String);

impl From<UnknownWord> for SpecError {
    fn from(unknown: UnknownWord) -> Self {
        let path_advice = "; write a script as `file:PATH`";
        Self(format!("{unknown}{}", if unknown.suggestion().is_none() { path_advice } else { "" }))
    }
}

/// Who is to play, as the command line names them. [`PlayerSpec::create`] makes the player.
///
/// ```
/// use battleship::PlayerSpec;
///
/// let spec: PlayerSpec = "-5".parse()?;
/// assert_eq!(spec.to_string(), "random:-5");
/// assert_eq!(spec.create("John")?.kind(), "PlayerRandom");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlayerSpec {
    /// `file:PATH`, a script of moves. The path `-` is standard input.
    Script(PathBuf),
    /// A built-in player, such as `hunt` or `hunt:7`.
    Computer {
        /// How it plays.
        level: Level,
        /// Without one, a seed is drawn when the player is made.
        seed: Option<i64>,
    },
    /// `human`, a person.
    Human,
    /// `exec:COMMAND`, another program.
    Bot(String),
}

impl PlayerSpec {
    pub(crate) fn is_person(&self) -> bool {
        *self == Self::Human
    }

    pub(crate) fn is_bot(&self) -> bool {
        matches!(self, Self::Bot(_))
    }

    pub(crate) fn script(&self) -> Option<&Path> {
        if let Self::Script(path) = self { Some(path) } else { None }
    }

    /// A script's default player name: its file name without the extension.
    pub(crate) fn script_stem(&self) -> Option<String> {
        Some(self.script()?.file_stem()?.to_string_lossy().into_owned())
    }

    pub(crate) fn reads_stdin(&self) -> bool {
        self.is_person() || self.script() == Some(STDIN.as_ref())
    }

    pub(crate) fn seed(&self) -> Option<i64> {
        if let Self::Computer { seed, .. } = self { *seed } else { None }
    }

    /// Whether making the player will draw a seed.
    pub(crate) fn lacks_seed(&self) -> bool {
        matches!(self, Self::Computer { seed: None, .. })
    }

    pub(crate) fn without_seed(&self) -> Self {
        match *self {
            Self::Computer { level, .. } => Self::Computer { level, seed: None },
            _ => self.clone(),
        }
    }

    fn new(word: &str, argument: Option<&str>) -> Result<Self, SpecError> {
        let required = |what: &str| {
            let given = argument.filter(|text| !text.is_empty());
            given.ok_or_else(|| SpecError(format!("write it as `{word}:{what}`")))
        };
        match word {
            SCRIPT => Ok(Self::Script(required("PATH")?.into())),
            BOT => Ok(Self::Bot(required("COMMAND")?.to_owned())),
            PERSON if argument.is_some() => Err(SpecError(format!("write `{word}` alone"))),
            PERSON => Ok(Self::Human),
            _ => {
                let levels = Level::ALL.iter().map(|level| level.name());
                let words = [SCRIPT].into_iter().chain(levels).chain([PERSON, BOT]);
                let level = word.parse().map_err(|_| UnknownWord::new("player", word, words))?;
                Ok(Self::Computer { level, seed: argument.map(parse_seed).transpose()? })
            }
        }
    }
}

pub(crate) fn parse_seed(text: &str) -> Result<i64, SpecError> {
    text.parse().map_err(|_| {
        SpecError(format!("the seed {} is not a signed 64-bit whole number", quoted(text)))
    })
}

impl FromStr for PlayerSpec {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
        match text.split_once(':') {
            // A single letter before the colon is a Windows drive.
            Some((word, argument))
                if word.len() > 1 && word.bytes().all(|b| b.is_ascii_alphabetic()) =>
            {
                Self::new(word, Some(argument))
            }
            _ if !digits.is_empty() && digits.bytes().all(|b| b.is_ascii_digit()) => {
                Self::new("random", Some(text))
            }
            _ if text.contains(['.', '/', '\\']) => Self::new(SCRIPT, Some(text)),
            _ => Self::new(text, None),
        }
    }
}

impl fmt::Display for PlayerSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Script(path) => write!(f, "{SCRIPT}:{}", path.display()),
            Self::Computer { level, seed: Some(seed) } => write!(f, "{level}:{seed}"),
            Self::Computer { level, seed: None } => write!(f, "{level}"),
            Self::Human => f.write_str(PERSON),
            Self::Bot(command) => write!(f, "{BOT}:{command}"),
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
