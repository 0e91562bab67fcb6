//! Connects completion, hints, colour and open blocks to the line editor.

use std::borrow::Cow;

use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{Context, Helper};

use super::completion::{Completions, Vocabulary};
use super::entry::is_unfinished;
use super::highlight::highlighted;
use super::hint::{Suggestion, suggestion};
use crate::render::{Ink, Theme};
use crate::syntax::Names;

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
        match self.vocabulary.completions(&line[..cursor]) {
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
        (cursor == line.len() && cursor <= LONGEST_ASSISTED).then(|| suggestion(line, &self.vocabulary))?
    }
}

impl Highlighter for Assistant {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        if line.len() > LONGEST_ASSISTED {
            Cow::Borrowed(line)
        } else {
            Cow::Owned(highlighted(line, &self.vocabulary, self.theme))
        }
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
