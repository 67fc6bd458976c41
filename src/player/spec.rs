//! The player factory: from text such as `random:12345` to a player.

use std::{
    fmt,
    path::{Path, PathBuf},
    str::FromStr,
    sync::Arc,
};

use super::{
    Player, PlayerError, SendPlayer,
    admiral::AdmiralPlayer,
    bot::{Bot, BotCommand, DEFAULT_MEMORY_MIB, Sandbox, Secrets, Terms},
    computer::Computer,
    file::{self, FilePlayer, STDIN},
    human::HumanPlayer,
    random::RandomPlayer,
};
use crate::{
    model::{
        Dims, Rules, UnknownWord,
        words::{look_up, quoted},
    },
    script::spec::{BOT, PERSON},
    strategy::{Density, Expert, Hunt, NoLayout, Placer, Strategy, derive_seed, fresh_seed},
};

type Made = Result<Box<SendPlayer>, PlayerError>;

/// What follows the colon for a kind of player, and how one is made.
#[derive(Clone, Copy, Debug)]
enum Maker {
    /// From a name and a spec, with nothing after its word.
    Plain(fn(&str, &PlayerSpec) -> Box<SendPlayer>),
    /// From a name and a seed. It is a level to play against, which a menu describes in these words.
    Seeded(&'static str, fn(&str, i64) -> Box<SendPlayer>),
    /// From a name and a spec, whose text is what the first field calls it.
    FromText(&'static str, fn(&str, &PlayerSpec) -> Made),
}

/// Every kind of player: its word, its line in `--help`, and its maker. The menu and the server
/// offer the levels in this order.
const KINDS: &[(&str, &str, Maker)] = &[
    (
        "file",
        "a script; file:- reads standard input",
        Maker::FromText("PATH", |name, spec| {
            Ok(Box::new(FilePlayer::open(name, &spec.text, spec.kept.clone())?))
        }),
    ),
    (
        "random",
        "the course's blind player",
        Maker::Seeded("Beginner: shoots blind", |name, seed| {
            Box::new(RandomPlayer::new(name, seed))
        }),
    ),
    (
        Hunt::NAME,
        "easy: searches on a lattice, and follows up hits",
        Maker::Seeded("Easy: follows up its hits", Computer::<Hunt>::boxed),
    ),
    (
        Density::NAME,
        "strong and instant",
        Maker::Seeded("Strong: plays the odds", Computer::<Density>::boxed),
    ),
    (
        Expert::NAME,
        "the best shot at fleets placed at random",
        Maker::Seeded("Expert: plans ahead and hides well", Computer::<Expert>::boxed),
    ),
    (
        AdmiralPlayer::NAME,
        "the strongest in a match: hard to foresee, and learns its opponent",
        Maker::Seeded("Admiral: learns your habits", AdmiralPlayer::boxed),
    ),
    (
        PERSON,
        "you",
        Maker::Plain(|name, spec| Box::new(HumanPlayer::new(name, spec.shares_screen))),
    ),
    (
        BOT,
        "a bot, in any language",
        Maker::FromText("COMMAND", |name, spec| {
            Ok(Box::new(Bot::start(name, &spec.text, spec.terms())?))
        }),
    ),
];

/// The word of each computer player, easiest first, and how a menu describes it.
pub(crate) fn levels() -> impl Iterator<Item = (&'static str, &'static str)> {
    KINDS.iter().filter_map(|&(word, _, maker)| match maker {
        Maker::Seeded(description, _) => Some((word, description)),
        _ => None,
    })
}

/// A line for each kind of player.
pub(crate) fn usage() -> String {
    let line = |&(word, about, maker): &(&str, &str, Maker)| {
        let form = match maker {
            Maker::Plain(_) => word.to_owned(),
            Maker::Seeded(..) => format!("{word}[:SEED]"),
            Maker::FromText(what, _) => format!("{word}:{what}"),
        };
        format!("  {form:<17}{about}\n")
    };
    KINDS.iter().map(line).collect()
}

/// `rules` as they hold for these players. A bot is told the fleet, which binds its opponent too;
/// and neither a bot nor a person is asked to place a fleet that does not fit.
pub(crate) fn rules_for(specs: &[PlayerSpec], mut rules: Rules) -> Result<Rules, NoLayout> {
    if specs.iter().any(PlayerSpec::is_bot) {
        rules = rules.with_fleet_required();
    }
    if specs.iter().any(|spec| spec.is_bot() || spec.is_person()) {
        Placer::check(rules)?;
    }
    Ok(rules)
}

/// The kind of board that most of the scripts among `specs` are for; in a tie, the first one's.
pub(crate) fn usual_dims(specs: impl Iterator<Item = PlayerSpec>) -> Option<Dims> {
    let scripts = specs.filter(|spec| spec.script().is_some());
    let all: Vec<_> = scripts.filter_map(|spec| spec.create("").ok()?.dims()).collect();
    let votes = |dims: &Dims| all.iter().filter(|&other| other == dims).count();
    all.iter().copied().rev().max_by_key(votes)
}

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
    /// Where the script is, if it was found in a folder: `text` can hold only a Unicode path.
    found_at: Option<PathBuf>,
    /// A script that has been read already.
    kept: Option<Arc<[u8]>>,
    /// The opponent is a person at the same screen.
    shares_screen: bool,
    folder: Option<PathBuf>,
    /// Whether `folder` is this player's own.
    owns_folder: bool,
    /// `None` until a referee or the caller has chosen how a bot is run.
    terms: Option<Arc<Terms>>,
}

impl PlayerSpec {
    /// Makes the player. A seed that was left out is drawn; [`Player::spec`] tells which.
    pub fn create(&self, name: &str) -> Result<Box<dyn Player>, PlayerError> {
        Ok(self.create_sendable(name)?)
    }

    /// This spec with its bot, if it is one, running with your rights.
    ///
    /// Otherwise a bot is confined wherever the system can do so. It can then read only its own
    /// folder and its interpreter, and write only in a temporary folder.
    #[must_use]
    pub fn without_sandbox(self) -> Self {
        Self { terms: Some(Arc::default()), ..self }
    }

    pub(crate) fn create_sendable(&self, name: &str) -> Made {
        match self.maker {
            Maker::Plain(make) => Ok(make(name, self)),
            Maker::Seeded(_, make) => Ok(make(name, self.seed.unwrap_or_else(fresh_seed))),
            Maker::FromText(_, make) => make(name, self),
        }
    }

    /// This spec with its script, if any, read now, so that it can play any number of games.
    pub(crate) fn preloaded(&self) -> Result<Self, PlayerError> {
        let unread = self.script_path().filter(|_| self.kept.is_none());
        let kept = unread.map(|path| file::preload(&path)).transpose()?;
        Ok(Self { kept: kept.or(self.kept.clone()), ..self.clone() })
    }

    /// This spec with its script's path, or its bot's work, starting at `folder`.
    pub(crate) fn in_folder(self, folder: PathBuf, owns_folder: bool) -> Self {
        Self { folder: Some(folder), owns_folder, ..self }
    }

    pub(crate) fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    fn within_folder(&self, path: &str) -> PathBuf {
        self.folder()
            .filter(|_| path != STDIN)
            .map_or(path.into(), |folder| folder.join(path).components().collect())
    }

    /// `None` for any player but a bot whose command can be split into words.
    pub(crate) fn command(&self) -> Option<BotCommand> {
        self.is_bot().then(|| BotCommand::parse(&self.text, self.folder(), self.owns_folder))?
    }

    /// A checksum of a bot's files, or of a script that has been read, so that resuming notices an edit.
    pub(crate) fn checksum(&self) -> std::io::Result<Option<String>> {
        let Some(script) = &self.kept else {
            return self.command().map(|command| command.checksum()).transpose();
        };
        let sum = script.iter().fold(0, |sum, &byte| derive_seed(&[sum, byte.into()]));
        Ok(Some(format!("{sum:016x}")))
    }

    /// Finds now what would be an error in some game under `rules`, and not a forfeit.
    pub(crate) fn try_out(&self, rules: Rules) -> Result<(), PlayerError> {
        match self.script_path() {
            Some(path) => Ok(file::first_error(&path, self.kept.clone(), rules)?),
            None if self.is_bot() => Bot::try_out(&self.text, &self.terms(), rules),
            None => Ok(()),
        }
    }

    /// Those that were set, or else the defaults for a bot that is made by itself.
    pub(crate) fn terms(&self) -> Arc<Terms> {
        self.terms.clone().unwrap_or_else(|| {
            let bot = Vec::from_iter(self.command().filter(|_| Sandbox::check_system().is_ok()));
            let sandbox =
                Sandbox::for_each(&bot, &Secrets::new(&[], &[], None), DEFAULT_MEMORY_MIB);
            Arc::new(Terms {
                sandbox: sandbox.into_iter().next().map(Arc::new),
                ..Terms::default()
            })
        })
    }

    pub(crate) fn seed(&self) -> Option<i64> {
        self.seed
    }

    /// Whether [`PlayerSpec::create`] will draw a seed.
    pub(crate) fn lacks_seed(&self) -> bool {
        matches!(self.maker, Maker::Seeded(..)) && self.seed.is_none()
    }

    /// The script's path, for a player that has one.
    pub(crate) fn script(&self) -> Option<&str> {
        (self.word == "file").then_some(&self.text)
    }

    /// The same, from the working folder.
    pub(crate) fn script_path(&self) -> Option<PathBuf> {
        self.found_at.clone().or_else(|| Some(self.within_folder(self.script()?)))
    }

    /// The player of the script at `path`, which must be [preloaded](Self::preloaded) to play.
    pub(crate) fn of_script(path: &Path) -> Result<Self, SpecError> {
        let spec = Self::new("file", Some(&path.to_string_lossy()))?;
        Ok(Self { found_at: Some(path.to_owned()), ..spec })
    }

    /// What a script goes by when it is given no name.
    pub(crate) fn script_stem(&self) -> Option<String> {
        Some(Path::new(self.script()?).file_stem()?.to_string_lossy().into_owned())
    }

    pub(crate) fn reads_stdin(&self) -> bool {
        self.is_person() || self.script() == Some(STDIN)
    }

    /// The files that the player reads, which no output may replace.
    pub(crate) fn input_files(&self) -> Vec<PathBuf> {
        let mut paths = match self.script_path() {
            _ if self.reads_stdin() => vec!["/dev/stdin".into()],
            Some(path) => vec![path],
            None => self.command().map(|command| command.files()).unwrap_or_default(),
        };
        paths.retain(|path| path.exists());
        paths
    }

    pub(crate) fn is_person(&self) -> bool {
        self.word == PERSON
    }

    pub(crate) fn is_bot(&self) -> bool {
        self.word == BOT
    }

    pub(crate) fn set_terms(&mut self, terms: Terms) {
        self.terms = Some(Arc::new(terms));
    }

    pub(crate) fn share_screen(&mut self) {
        self.shares_screen = true;
    }

    /// Ends any wait for this bot's answer.
    #[cfg(feature = "tui")]
    pub(crate) fn call_off(&self) {
        self.terms().is_called_off.store(true, std::sync::atomic::Ordering::Relaxed);
    }

    pub(crate) fn without_seed(&self) -> Self {
        Self { seed: None, ..self.clone() }
    }

    fn new(word: &str, argument: Option<&str>) -> Result<Self, SpecError> {
        let (word, _, maker) = look_up("player", word, KINDS, |(word, ..)| word)?;
        let mut spec = Self {
            word,
            maker,
            seed: None,
            text: String::new(),
            found_at: None,
            kept: None,
            shares_screen: false,
            folder: None,
            owns_folder: false,
            terms: None,
        };
        match (maker, argument) {
            (Maker::Plain(_), None) => {}
            (Maker::Plain(_), Some(_)) => return Err(SpecError(format!("write `{word}` alone"))),
            (Maker::Seeded(..), seed) => spec.seed = seed.map(parse_seed).transpose()?,
            (Maker::FromText(what, _), None | Some("")) => {
                return Err(SpecError(format!("write it as `{word}:{what}`")));
            }
            (Maker::FromText(..), Some(text)) => spec.text = text.to_owned(),
        }
        Ok(spec)
    }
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
