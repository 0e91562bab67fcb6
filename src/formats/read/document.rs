//! The text being read, its lines, and what tools put around it.

use std::iter;
use std::ops::Range;

use miette::Diagnostic;
use thiserror::Error;

use crate::base::diagnostic::{Error, Excerpt, printable};
use crate::base::monitor::Monitor;

/// A decoded file. Every place in it is a byte offset into `text`.
#[derive(Clone, Copy)]
pub struct Document<'a> {
    pub name: &'a str,
    pub text: &'a str,
    pub monitor: &'a Monitor,
}

/// One line, without its ending.
#[derive(Clone, Copy)]
pub struct FileLine<'a> {
    pub start: usize,
    pub text: &'a str,
}

impl FileLine<'_> {
    pub fn place(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub fn is_blank(self) -> bool {
        self.text.chars().all(is_space)
    }
}

impl<'a> Document<'a> {
    /// The name as a message may show it.
    pub fn shown_name(self) -> String {
        printable(self.name).into_owned()
    }

    pub fn excerpt(self, place: Range<usize>, label: impl Into<String>) -> Excerpt {
        Excerpt::new(self.name, self.text, place, label)
    }

    pub fn check_stop(self) -> Result<(), Error> {
        self.monitor.check().map_err(Error::new)
    }

    /// From `start` to the next LF or CR.
    pub fn line_from(self, start: usize) -> FileLine<'a> {
        let rest = &self.text[start..];
        FileLine {
            start,
            text: &rest[..memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len())],
        }
    }

    /// The lines that are not empty, so that LF, CRLF and CR all come to the same.
    pub fn lines(self) -> impl Iterator<Item = FileLine<'a>> {
        let mut at = 0;
        iter::from_fn(move || {
            at += self.text.as_bytes()[at..].iter().position(|byte| !matches!(byte, b'\n' | b'\r'))?;
            let line = self.line_from(at);
            at = line.place().end;
            Some(line)
        })
    }
}

/// White space, and the invisible characters that come along with text pasted from a web page.
pub fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200b}' | '\u{feff}')
}

/// What parts cells in one dialect or another.
pub fn is_separator(character: char) -> bool {
    is_space(character) || matches!(character, ',' | ';')
}

/// Takes off a final Ctrl-Z, which some Windows tools write, and the Markdown code fence around a
/// grid that was copied from a page. Every line that stays keeps its number.
pub fn remove_wrapping(text: &mut String) {
    const FENCE: &str = "```";
    if text.ends_with('\x1a') {
        text.pop();
    }
    let Some(fenced) = text.trim_end().strip_prefix(FENCE).and_then(|rest| rest.strip_suffix(FENCE)) else {
        return;
    };
    let inside = fenced.trim_start_matches(char::is_alphanumeric);
    if inside.starts_with(['\n', '\r']) && inside.ends_with(['\n', '\r']) {
        let end = FENCE.len() + fenced.len();
        let start = end - inside.len();
        text.truncate(end);
        text.drain(..start);
    }
}

#[derive(Debug, Error, Diagnostic)]
#[error("dropped the `{prompt}` that starts each line of {name}; `--grid-format text` keeps it")]
#[diagnostic(code(gridspin::file::prompt), severity(Advice))]
struct DroppedPrompt {
    name: String,
    prompt: &'static str,
}

/// Takes off the prompt or quoting mark that starts every line of pasted output, and gives a note on it.
pub fn remove_prompt(name: &str, text: &mut String) -> Option<Error> {
    /// Each with the form that it has on an entry's later lines.
    const PROMPTS: [(&str, &str); 7] =
        [("#>", "#>"), (">>>", "..."), (">>", ">>"), (">", ">"), ("##", "##"), ("//", "//"), ("#=>", "#=>")];
    let first = text.split_whitespace().next()?;
    let (prompt, continued) = PROMPTS.into_iter().find(|&(prompt, _)| prompt == first)?;
    let mut bare = String::new();
    for line in text.split_inclusive(['\n', '\r']) {
        let marked = line.trim_start_matches(' ');
        let rest = marked.strip_prefix(prompt).or_else(|| marked.strip_prefix(continued));
        let rest = rest.filter(|rest| rest.chars().next().is_none_or(is_space));
        let rest = rest.or_else(|| Some(line).filter(|line| line.trim().is_empty()))?;
        bare.push_str(rest.strip_prefix([' ', '\t']).unwrap_or(rest));
    }
    // A map may have the same mark all down its left edge.
    let count = |is_counted: fn(char) -> bool| bare.matches(is_counted).count();
    let symbols = count(|character| character.is_ascii_punctuation() && !"[]{}(),;\"'".contains(character));
    let is_output = (prompt.starts_with('#') && prompt.ends_with('>'))
        || count(|character| character.is_ascii_digit()) > symbols;
    if !is_output
        || !bare.contains(char::is_alphanumeric)
        || bare.split_whitespace().any(|word| word == prompt)
    {
        return None;
    }
    *text = bare;
    Some(Error::new(DroppedPrompt { name: printable(name).into_owned(), prompt }))
}
