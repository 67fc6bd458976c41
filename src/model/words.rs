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
        let close = self.choices.iter().filter_map(|&choice| Some((distance(choice)?, choice)));
        close.min_by_key(|&(edits, _)| edits).map(|(_, choice)| choice)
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

/// The one of `all` whose name is `word`.
pub(crate) fn look_up<T: Copy>(
    what: &'static str,
    word: &str,
    all: &[T],
    name: impl Fn(T) -> &'static str,
) -> Result<T, UnknownWord> {
    let found = all.iter().copied().find(|&item| name(item) == word);
    found.ok_or_else(|| UnknownWord::new(what, word, all.iter().map(|&item| name(item))))
}

/// `text` with whatever could steer a terminal, or reorder a line, written as an escape.
pub(crate) fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        let reorders = matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if c.is_control() || reorders {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

/// `text` for a message: printable, in backticks, and cut if it is long.
pub(crate) fn quoted(text: &str) -> String {
    const MOST_CHARS: usize = 100;
    match text.char_indices().nth(MOST_CHARS) {
        Some((end, _)) => format!("`{}…`", printable(&text[..end])),
        None => format!("`{}`", printable(text)),
    }
}

/// The items with `separator` between them.
pub(crate) fn joined(
    items: impl IntoIterator<Item = impl fmt::Display>,
    separator: &str,
) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// `1 shot`, `2 shots`.
pub(crate) fn counted<N: fmt::Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    let ending = if count == N::from(1) { "" } else { "s" };
    format!("{count} {noun}{ending}")
}
