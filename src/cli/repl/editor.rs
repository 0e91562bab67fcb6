//! Connects completion, hints, colour and open blocks to the line editor.

use std::borrow::Cow;

use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{Context, Helper};

use super::colon::{self, is_command};
use super::entry::is_unfinished;
use crate::compile::Names;
use crate::ide::{self, Class, Completions, Suggestion, Vocabulary};
use crate::render::{Ink, Theme};

/// Longer input, which can only have been pasted, gets no colour or hints, since both are worked
/// out afresh for every key.
const LONGEST_ASSISTED: usize = 8192;

pub struct Assistant {
    vocabulary: Vocabulary,
    theme: Theme,
}

impl Assistant {
    pub fn new(names: &Names, theme: Theme) -> Self {
        Self { vocabulary: Vocabulary::of(names), theme }
    }

    /// `text` with colour added, and nothing else changed.
    fn coloured(&self, text: &str) -> String {
        if is_command(text) {
            let (name, rest) = text.split_at(text.find(' ').unwrap_or(text.len()));
            return self.theme.paint(Ink::Command, name) + rest;
        }
        let (mut painted, mut copied) = (String::new(), 0);
        for (place, class) in ide::highlights(text, &self.vocabulary) {
            let ink = match class {
                Class::Command => Ink::Command,
                Class::Keyword => Ink::Keyword,
                Class::Number => Ink::Number,
                Class::Text => Ink::Text,
                Class::Comment => Ink::Faint,
            };
            painted += &text[copied..place.start];
            copied = place.end;
            painted += &self.theme.paint(ink, &text[place]);
        }
        painted + &text[copied..]
    }
}

impl Helper for Assistant {}

impl Validator for Assistant {
    fn validate(&self, context: &mut ValidationContext<'_>) -> rustyline::Result<ValidationResult> {
        Ok(if is_unfinished(context.input()) {
            ValidationResult::Incomplete
        } else {
            ValidationResult::Valid(None)
        })
    }
}

impl Completer for Assistant {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        context: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let typed = &line[..cursor];
        match if is_command(typed) { colon::completions(typed) } else { self.vocabulary.completions(typed) } {
            Completions::Path => FilenameCompleter::new().complete(line, cursor, context),
            Completions::Words { start, words } => {
                let pair = |word: String| Pair { replacement: format!("{word} "), display: word };
                Ok((start, words.into_iter().map(pair).collect()))
            }
        }
    }
}

impl Hint for Suggestion {
    fn display(&self) -> &str {
        &self.text
    }

    /// The right arrow accepts the rest of a word, and never the names of arguments.
    fn completion(&self) -> Option<&str> {
        Some(&self.text[..self.completes]).filter(|rest| !rest.is_empty())
    }
}

impl Hinter for Assistant {
    type Hint = Suggestion;

    fn hint(&self, line: &str, cursor: usize, _: &Context<'_>) -> Option<Suggestion> {
        (cursor == line.len() && cursor <= LONGEST_ASSISTED).then(|| {
            if is_command(line) { colon::suggestion(line) } else { ide::suggestion(line, &self.vocabulary) }
        })?
    }
}

impl Highlighter for Assistant {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        if line.len() > LONGEST_ASSISTED { Cow::Borrowed(line) } else { Cow::Owned(self.coloured(line)) }
    }

    fn highlight_prompt<'b, 's: 'b, 'p: 'b>(&'s self, prompt: &'p str, _: bool) -> Cow<'b, str> {
        Cow::Owned(self.theme.paint(Ink::Heading, prompt))
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        Cow::Owned(self.theme.paint(Ink::Faint, hint))
    }

    fn highlight_char(&self, line: &str, _: usize, kind: CmdKind) -> bool {
        kind != CmdKind::MoveCursor && line.len() <= LONGEST_ASSISTED
    }
}
