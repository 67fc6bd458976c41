//! What is wrong with a line, and how that is told.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::line::Line;
use crate::model::{UnknownWord, words::visible};

const CAPITALS: &str = "capitals matter, as in `put Cruiser NORTH 0 0`";

/// Something wrong within one line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Fault {
    /// The bytes of the line to mark.
    pub span: Range<usize>,
    pub cause: String,
    pub picture: Option<String>,
    pub fixes: Vec<String>,
    /// The line is well formed, and other rules might take it.
    pub depends_on_rules: bool,
    /// It is a shot beyond the board's edge.
    pub is_stray_shot: bool,
}

impl Fault {
    pub fn new(span: Range<usize>, cause: impl Into<String>) -> Self {
        Self { span, cause: cause.into(), ..Self::default() }
    }

    pub fn against_rules(span: Range<usize>, cause: impl Into<String>) -> Self {
        Self { depends_on_rules: true, ..Self::new(span, cause) }
    }

    pub fn unknown(span: Range<usize>, word: &UnknownWord) -> Self {
        let fault = Self::new(span, word.cause()).fix(word.advice());
        if word.is_only_miscased() { fault.fix(CAPITALS) } else { fault }
    }

    pub fn fix(mut self, fix: impl Into<String>) -> Self {
        self.fixes.push(fix.into());
        self
    }

    pub fn in_one_line(&self) -> String {
        self.fixes.iter().take(1).fold(self.cause.clone(), |cause, fix| format!("{cause}; {fix}"))
    }

    /// What faults have in common that differ only in the words and numbers that they quote.
    pub fn kind(&self) -> String {
        if self.fixes.last().is_some_and(|fix| fix == CAPITALS) {
            return CAPITALS.to_owned();
        }
        let unquoted = self.cause.split('`').step_by(2).flat_map(str::chars);
        unquoted.filter(|c| c.is_alphabetic()).collect::<String>() + &self.fixes.concat()
    }
}

/// A script or record that cannot be read, or a bad line in one.
///
/// It displays as `PATH:LINE: cause`; [`ScriptError::report`] gives the long form.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}: {}", self.place(), self.0.fault.cause)]
pub struct ScriptError(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    path: String,
    line: Option<Line>,
    fault: Fault,
    is_warning: bool,
}

impl ScriptError {
    pub(crate) fn in_file(path: &str, cause: impl Into<String>) -> Self {
        Self(Box::new(Details {
            path: visible(path),
            line: None,
            fault: Fault::new(0..0, cause),
            is_warning: false,
        }))
    }

    pub(crate) fn in_line(path: &str, line: &Line, fault: Fault) -> Self {
        Self(Box::new(Details {
            path: visible(path),
            line: Some(line.clone()),
            fault,
            is_warning: false,
        }))
    }

    pub(super) fn into_warning(mut self) -> Self {
        self.0.is_warning = true;
        self
    }

    pub(crate) fn cause(&self) -> &str {
        &self.0.fault.cause
    }

    /// The cause and the first fix, on one line.
    pub(crate) fn cause_and_fix(&self) -> String {
        self.0.fault.in_one_line()
    }

    pub(crate) fn fixes(&self) -> &[String] {
        &self.0.fault.fixes
    }

    pub(crate) fn add_fix(&mut self, fix: String) {
        self.0.fault.fixes.push(fix);
    }

    /// The number of the bad line, from 1, unless the whole file is at fault.
    pub fn line(&self) -> Option<usize> {
        self.0.line.as_ref().map(|line| line.number)
    }

    /// The message for people: the line with its place marked, the cause, and any known fix.
    pub fn report(&self) -> String {
        self.render(false)
    }

    pub(crate) fn render(&self, colour: bool) -> String {
        let Details { path, line, fault, is_warning } = &*self.0;
        let title = self.0.line.as_ref().map_or_else(|| self.to_string(), |_| fault.cause.clone());
        let level = if *is_warning { Level::WARNING } else { Level::ERROR };
        let mut group = Group::with_title(level.primary_title(title));
        match line {
            Some(line) if line.text.is_empty() => {
                group = group.element(Origin::path(path).line(line.number));
            }
            Some(line) => {
                let shown =
                    |end: usize| visible(&line.text[..end].replace(char::is_whitespace, " "));
                let span = shown(fault.span.start).len()..shown(fault.span.end).len();
                let snippet = Snippet::source(shown(line.text.len())).line_start(line.number);
                let marked = snippet.path(path).annotation(AnnotationKind::Primary.span(span));
                group = group.element(marked);
            }
            None => {}
        }
        let group = group
            .elements(fault.picture.iter().map(|picture| Level::NOTE.message(picture)))
            .elements(fault.fixes.iter().map(|fix| Level::HELP.message(fix)));
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        renderer.render(&[group])
    }

    fn place(&self) -> String {
        match self.line() {
            Some(number) => format!("{}:{number}", self.0.path),
            None => self.0.path.clone(),
        }
    }
}
