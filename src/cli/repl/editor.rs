//! Connects completion, hints, previews, colour and open blocks to the line editor.

use std::borrow::Cow;

use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{Context, Helper};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::colon::{self, is_command};
use super::entry::is_unfinished;
use crate::cli::deadline::briefly;
use crate::ide::{self, Class, CompletionChoices, Suggestion};
use crate::render::{Canvas, Ink, Theme};
use crate::session::Session;

/// Longer input, which can only have been pasted, gets no colour or hints, since both are worked
/// out afresh for every key.
const LONGEST_ASSISTED: usize = 8192;

/// A preview copies what the line changes, and that cannot be stopped half way.
const LARGEST_PREVIEWED: usize = 8 << 20;
const PREVIEW_LINES: usize = 12;

pub struct Assistant {
    pub session: Session,
    pub canvas: Canvas,
}

impl Assistant {
    /// The lines that show what `entry` would do, each after a line end, cut to fit under it.
    fn preview(&self, entry: &str) -> Option<String> {
        let size = self.session.state().current.size() + self.session.source().text.len();
        let room = PREVIEW_LINES.min(self.canvas.rows.saturating_sub(entry.lines().count()));
        if size > LARGEST_PREVIEWED || room < 5 {
            return None;
        }
        let canvas = Canvas { rows: room - 2, theme: Theme::Plain, ..self.canvas };
        let shown = briefly(|monitor| ide::preview(&self.session, entry, canvas, monitor))?;
        let mut lines: Vec<&str> = shown.lines().take(room + 1).collect();
        if lines.len() > room {
            lines.splice(room - 1.., ["..."]);
        }
        let cut = |line: &str| {
            let mut width = 0;
            let end = line.find(|letter: char| {
                width += letter.width().unwrap_or(0);
                width + 3 > canvas.width
            });
            if line.width() > canvas.width {
                format!("\n{}...", &line[..end.unwrap_or(0)])
            } else {
                format!("\n{line}")
            }
        };
        Some(lines.into_iter().map(cut).collect())
    }

    /// `text` with colour added, and nothing else changed.
    fn coloured(&self, text: &str) -> String {
        if is_command(text) {
            let (name, rest) = text.split_at(text.find(' ').unwrap_or(text.len()));
            return self.canvas.theme.paint(Ink::Command, name) + rest;
        }
        let (mut painted, mut copied) = (String::new(), 0);
        for (place, class) in ide::highlights(text, self.session.names()) {
            let ink = match class {
                Class::Name => continue,
                Class::Command | Class::Definition => Ink::Command,
                Class::Keyword => Ink::Keyword,
                Class::Number => Ink::Number,
                Class::Text => Ink::Text,
                Class::Comment => Ink::Faint,
            };
            painted += &text[copied..place.start];
            copied = place.end;
            painted += &self.canvas.theme.paint(ink, &text[place]);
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
        match if is_command(typed) {
            colon::completions(typed)
        } else {
            ide::completions(typed, self.session.names())
        } {
            CompletionChoices::Path => FilenameCompleter::new().complete(line, cursor, context),
            CompletionChoices::Words { start, words } => {
                let pair = |word: ide::CompletionWord| Pair {
                    replacement: format!("{}{}", word.text, if word.is_called() { '(' } else { ' ' }),
                    display: word.text,
                };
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
        if line.len() > LONGEST_ASSISTED {
            return None;
        }
        let suggest = || {
            if is_command(line) {
                colon::suggestion(line)
            } else {
                ide::suggestion(line, self.session.names())
            }
        };
        let mut hint = (cursor == line.len()).then(suggest).flatten().unwrap_or_default();
        hint.text.extend(self.preview(line));
        (!hint.text.is_empty()).then_some(hint)
    }
}

impl Highlighter for Assistant {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        if line.len() > LONGEST_ASSISTED { Cow::Borrowed(line) } else { Cow::Owned(self.coloured(line)) }
    }

    fn highlight_prompt<'b, 's: 'b, 'p: 'b>(&'s self, prompt: &'p str, _: bool) -> Cow<'b, str> {
        Cow::Owned(self.canvas.theme.paint(Ink::Heading, prompt))
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        Cow::Owned(self.canvas.theme.paint(Ink::Faint, hint))
    }

    fn highlight_char(&self, line: &str, _: usize, kind: CmdKind) -> bool {
        kind != CmdKind::MoveCursor && line.len() <= LONGEST_ASSISTED
    }
}
