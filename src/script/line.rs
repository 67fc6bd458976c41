//! One line of a script or a record, and its words.

use std::ops::Range;

/// One line, without its line ending.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Line {
    pub number: usize,
    pub text: String,
}

/// A word, and where it is in its line.
#[derive(Clone, Debug)]
pub(crate) struct Word<'a> {
    pub text: &'a str,
    pub span: Range<usize>,
}

/// Whether `c` separates words. White space does, and so do a stray byte order mark, zero-width
/// characters and DOS's end-of-file mark.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{2060}' | '\x1a')
}

impl Line {
    pub fn new(number: usize, text: impl Into<String>) -> Self {
        Self { number, text: text.into() }
    }

    /// Lists the words before any comment.
    pub fn words(&self) -> impl Iterator<Item = Word<'_>> {
        let code = self.text.split('#').next().unwrap_or_default();
        code.split(is_blank).filter(|text| !text.is_empty()).map(|text| {
            let start = text.as_ptr().addr() - self.text.as_ptr().addr();
            Word { text, span: start..start + text.len() }
        })
    }

    /// Returns the byte range from the start of the first word to the end of the last.
    pub fn span(&self) -> Range<usize> {
        self.words().map(|word| word.span).reduce(|all, next| all.start..next.end).unwrap_or(0..0)
    }
}
