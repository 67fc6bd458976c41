//! Looking up the game's words, and quoting text that came from outside.

use std::fmt;

/// A word that is none of those expected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}; {}", self.cause(), self.advice())]
pub struct UnknownWord {
    what: &'static str,
    word: String,
    choices: Vec<&'static str>,
}

impl UnknownWord {
    pub(crate) fn new(
        what: &'static str,
        word: &str,
        choices: impl IntoIterator<Item = &'static str>,
    ) -> Self {
        Self { what, word: word.to_owned(), choices: choices.into_iter().collect() }
    }

    /// The expected word that this one most resembles, if any is close.
    pub fn suggestion(&self) -> Option<&'static str> {
        if let [only] = self.choices[..] {
            return Some(only);
        }
        let word = self.word.to_lowercase();
        let distance = |choice: &str| {
            let choice = choice.to_lowercase();
            let edits = strsim::damerau_levenshtein(&word, &choice);
            let abbreviated = !word.is_empty() && choice.starts_with(&word);
            (abbreviated || edits <= choice.len().div_ceil(3)).then_some(edits)
        };
        // Edit distance costs time and memory for each letter, and a word may be megabytes long.
        let length = word.chars().count();
        let near = self.choices.iter().filter(|choice| length <= 2 * choice.len());
        let close = near.filter_map(|&choice| Some((distance(choice)?, choice)));
        close.min_by_key(|&(edits, _)| edits).map(|(_, choice)| choice)
    }

    pub(crate) fn is_only_miscased(&self) -> bool {
        self.choices.iter().any(|choice| choice.eq_ignore_ascii_case(&self.word))
    }

    pub(crate) fn cause(&self) -> String {
        format!("unknown {} {}", self.what, quoted(&self.word))
    }

    pub(crate) fn advice(&self) -> String {
        match self.suggestion() {
            Some(word) => format!("did you mean `{word}`?"),
            None => format!("expected one of {}", self.choices.join(", ")),
        }
    }
}

pub(crate) fn look_up<T: Copy>(
    what: &'static str,
    word: &str,
    all: &[T],
    name: impl Fn(T) -> &'static str,
) -> Result<T, UnknownWord> {
    let found = all.iter().copied().find(|&item| name(item) == word);
    found.ok_or_else(|| UnknownWord::new(what, word, all.iter().map(|&item| name(item))))
}

/// Escapes the characters that could control a terminal or reorder a line.
pub(crate) fn printable(text: &str) -> String {
    escape_where(text, is_control, char::escape_default)
}

/// Escapes invisible characters too, for error messages where one of them may be the mistake. Names
/// use [`printable`] instead, since emoji and some alphabets need such characters.
pub(crate) fn visible(text: &str) -> String {
    escape_where(text, is_invisible, char::escape_default)
}

/// `value` as JSON that is safe to print, and that parses to the same value.
pub(crate) fn printable_json(value: &serde_json::Value) -> String {
    escape_where(&value.to_string(), is_control, |c| format!("\\u{:04x}", u32::from(c)))
}

fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Whether `c` shows as nothing or looks like a space. The list is Unicode's default ignorables.
pub(crate) fn is_invisible(c: char) -> bool {
    let is_ignorable = matches!(
        u32::from(c),
        0xad | 0x34f | 0x61c | 0x115f | 0x1160 | 0x17b4 | 0x17b5 | 0x180b..=0x180f
            | 0x200b..=0x200f | 0x2060..=0x206f | 0x3164 | 0xfe00..=0xfe0f | 0xfeff | 0xffa0
            | 0xfff0..=0xfff8 | 0x1bca0..=0x1bca3 | 0x1d173..=0x1d17a | 0xe0000..=0xe0fff
    );
    is_ignorable || is_control(c) || c.is_whitespace() && c != ' '
}

fn escape_where<E: fmt::Display>(
    text: &str,
    needs_escape: fn(char) -> bool,
    escape: fn(char) -> E,
) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if needs_escape(c) {
            safe += &escape(c).to_string();
        } else {
            safe.push(c);
        }
    }
    safe
}

/// Quotes `text` for a message: escaped, in backticks, and truncated if it is long.
pub(crate) fn quoted(text: &str) -> String {
    const MAX_CHARS: usize = 100;
    match text.char_indices().nth(MAX_CHARS) {
        Some((end, _)) => format!("`{}…`", visible(&text[..end])),
        None => format!("`{}`", visible(text)),
    }
}

pub(crate) fn joined(
    items: impl IntoIterator<Item = impl fmt::Display>,
    separator: &str,
) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// Lists up to `max` items, followed by `…` if there are more.
pub(crate) fn first_few(items: &[impl fmt::Display], max: usize) -> String {
    joined(items.iter().take(max), ", ") + if items.len() > max { ", …" } else { "" }
}

/// Lists crafts, as in `Cruiser, Boat ×2`. Those of one kind must stand together.
pub(crate) fn crafts_in_words(crafts: &[impl fmt::Display + PartialEq]) -> String {
    let entries = crafts.chunk_by(PartialEq::eq).map(|alike| match alike.len() {
        1 => alike[0].to_string(),
        count => format!("{} ×{count}", alike[0]),
    });
    joined(entries, ", ")
}

/// `1 shot`, `2 shots`.
pub(crate) fn counted<N: fmt::Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    let ending = if count == N::from(1) { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

/// The names of players 1 and 2. If they are the same, each gets its player's number.
pub(crate) fn told_apart([one, two]: [&str; 2]) -> [String; 2] {
    match one == two {
        true => [format!("{one} (1)"), format!("{two} (2)")],
        false => [one, two].map(str::to_owned),
    }
}

/// If `text` has a letter of another alphabet, says so. Some of those look just like Latin ones.
pub(crate) fn other_alphabet(text: &str) -> Option<String> {
    let letter = text.chars().find(|&c| c.is_alphabetic() && c > '\u{2ff}')?;
    Some(format!(
        "{} is not a Latin letter, so switch your keyboard to Latin",
        quoted(&letter.to_string())
    ))
}
