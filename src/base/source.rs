//! A script's text, and places in it.

use std::ops::Range;

use crate::base::diagnostic::Excerpt;

/// A stretch of a [`Source`], in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    /// [`Source::MAX_LENGTH`] keeps offsets within 32 bits.
    pub const fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    pub const fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// From the start of this span to the end of `last`.
    pub const fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }

    pub const fn shifted(self, offset: usize) -> Self {
        Self::new(self.start as usize + offset, self.end as usize + offset)
    }
}

/// A script's text, and what messages call it.
#[derive(Clone, Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
    /// The name and length of another file that the text starts with, as a REPL's may.
    pub preface: Option<(String, usize)>,
}

impl Source {
    /// The longest script, in bytes.
    pub const MAX_LENGTH: usize = 1 << 30;

    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into(), preface: None }
    }

    pub fn slice(&self, span: Span) -> &str {
        &self.text[span.range()]
    }

    pub fn excerpt(&self, span: Span, label: impl Into<String>) -> Excerpt {
        let (name, start) = self.file_of(span);
        let place = span.range();
        Excerpt::new(name, &self.text[start..], place.start - start..place.end - start, label)
    }

    /// The line that `span` starts on, from 1.
    pub fn line_of(&self, span: Span) -> usize {
        1 + Excerpt::lines_in(&self.text.as_bytes()[self.file_of(span).1..span.range().start])
    }

    /// The name of the file that `span` is in, and where that starts.
    fn file_of(&self, span: Span) -> (&str, usize) {
        match &self.preface {
            Some((name, length)) if span.range().start < *length => (name, 0),
            Some((_, length)) => (&self.name, *length),
            None => (&self.name, 0),
        }
    }
}
