//! The kinds of file that the program writes, and how to recognise each.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use crate::script::text::without_byte_order_mark;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OutputKind {
    Csv,
    Gif,
    Html,
    Log,
    Record,
    Results,
}

/// How the first line of a results file starts.
pub(crate) const RESULTS_START: &str = r#"{"battleship_results":"#;
/// How the CSV files of `tournament`, `check` and `--records` start.
const CSV_STARTS: [&str; 3] = ["rank,name,spec,", "name,ok,can_enter,", "game,record,player1,"];

impl OutputKind {
    /// The kind that the extension of `path` names.
    pub fn of_name(path: &Path) -> Option<Self> {
        Some(match &*path.extension()?.to_str()?.to_ascii_lowercase() {
            "csv" => Self::Csv,
            "gif" => Self::Gif,
            "htm" | "html" => Self::Html,
            "log" => Self::Log,
            "record" => Self::Record,
            "results" => Self::Results,
            _ => return None,
        })
    }

    /// The kind that the first lines of a regular file show.
    pub fn of_contents(path: &Path) -> Option<Self> {
        let mut start = Vec::new();
        let file = without_byte_order_mark(File::open(path).ok()?);
        file.take(4096).read_to_end(&mut start).ok()?;
        let start = String::from_utf8_lossy(&start);
        let is_text = |line: &&str| !line.is_empty() && !line.starts_with('#');
        let line = start.lines().map(str::trim).find(is_text)?;

        let is_csv = CSV_STARTS.iter().any(|start| line.replace(';', ",").starts_with(start));
        let signs = [
            (Self::Csv, is_csv),
            (Self::Gif, line.starts_with("GIF87a") || line.starts_with("GIF89a")),
            (Self::Html, line.to_ascii_lowercase().starts_with("<!doctype html")),
            (Self::Log, line.starts_with('[') && line.contains("] # started ")),
            (Self::Record, line.starts_with("battleship record ")),
            (Self::Results, line.starts_with(RESULTS_START)),
        ];
        signs.into_iter().find(|&(_, is_shown)| is_shown).map(|(kind, _)| kind)
    }

    /// Fails unless the regular file at `path` is empty or of this kind.
    /// Its contents decide the kind. Where they show none, its extension does.
    pub(super) fn check_replaceable(self, path: &Path) -> io::Result<()> {
        let found = Self::of_contents(path).or_else(|| Self::of_name(path));
        if found == Some(self) || path.metadata()?.len() == 0 {
            return Ok(());
        }
        let what = match found {
            Some(found) => format!("it is {}, not {}", found.in_words(), self.in_words()),
            None => format!("it exists, and is not {}", self.in_words()),
        };
        let message = format!("{what}; choose another name, or delete that file first");
        Err(io::Error::new(io::ErrorKind::AlreadyExists, message))
    }

    fn in_words(self) -> &'static str {
        match self {
            Self::Csv => "a CSV file",
            Self::Gif => "a GIF",
            Self::Html => "a web page",
            Self::Log => "a bot log",
            Self::Record => "a record",
            Self::Results => "a results file",
        }
    }
}
