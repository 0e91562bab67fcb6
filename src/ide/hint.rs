//! The arguments still to come, found by matching what is typed against a command's forms.

use std::ops::Range;

use super::completion::{CompletionChoices, completions};
use super::typed::{arguments, last_statement, names_before, progress};
use crate::compile::Names;
use crate::syntax::commands::{Form, FormPart, command, spelled};
use crate::syntax::mistakes::{Role, Vocabulary};
use crate::syntax::{Token, TokenKind};

/// What to show after the cursor.
#[derive(Default)]
pub struct Suggestion {
    pub text: String,
    /// How much of the text finishes the word being typed.
    pub completes: usize,
}

impl Suggestion {
    /// The rest of the word that `typed` ends in, if it has one completion, and what is `to_come` after that.
    pub fn new(
        typed: &str,
        completions: &CompletionChoices,
        to_come: impl FnOnce(&str) -> Option<String>,
    ) -> Option<Self> {
        let rest_of_word = match completions {
            CompletionChoices::Words { start, words }
                if typed.ends_with(char::is_alphabetic) && words.len() == 1 =>
            {
                words[0].text.get(typed.len() - start..)?
            }
            _ => "",
        };
        let to_come = to_come(&format!("{typed}{rest_of_word}")).unwrap_or_default();
        let gap = if to_come.is_empty() || typed.ends_with(' ') { "" } else { " " };
        let text = format!("{rest_of_word}{gap}{to_come}");
        (!text.is_empty()).then_some(Self { text, completes: rest_of_word.len() })
    }
}

pub fn suggestion(typed: &str, known: &Names) -> Option<Suggestion> {
    Suggestion::new(typed, &completions(typed, known), still_to_come)
}

fn still_to_come(typed: &str) -> Option<String> {
    let statement = last_statement(typed);
    match statement.as_slice() {
        [.., last] if last.kind == TokenKind::Comment => None,
        [first, rest @ ..] => {
            let arguments = arguments(typed, rest)?;
            command(first.text)?
                .forms
                .iter()
                .find_map(|form| progress(form, &arguments))
                .map(|progress| spelled(progress.rest))
        }
        [] => None,
    }
}

/// One way to write the statement that is being typed.
#[derive(Debug)]
pub struct Signature {
    pub text: String,
    /// Where in the text each of its parts is.
    pub parts: Vec<Range<usize>>,
    /// The index of the part that the cursor is at.
    pub next: usize,
    pub summary: Option<&'static str>,
}

impl Signature {
    fn new(start: &str, parts: impl Iterator<Item = String>, between: &str, next: usize) -> Self {
        let (mut text, mut places) = (start.to_owned(), Vec::new());
        for part in parts {
            text += if places.is_empty() { "" } else { between };
            places.push(text.len()..text.len() + part.len());
            text += &part;
        }
        Self { text, parts: places, next, summary: None }
    }
}

/// The forms that fit the statement that `typed` ends in.
pub fn signatures(typed: &str, known: &Names) -> Vec<Signature> {
    let statement = last_statement(typed);
    let Some((first, rest)) = statement.split_first() else { return Vec::new() };
    if rest.last().is_some_and(|last| last.kind == TokenKind::Comment) {
        return Vec::new();
    }
    if rest.first().is_some_and(|next| next.is("(")) {
        let names = names_before(typed, Some(first), known);
        if names.role(first.text) == Some(Role::Definition) {
            return Vec::from_iter(call_signature(&names.call_form(first.text), rest));
        }
    }
    let Some(command) = command(first.text) else { return Vec::new() };
    // The argument that is still being typed, in parentheses or not, is the one to point out.
    let whole = (0..=rest.len()).rev().find_map(|count| {
        let end = rest[..count].last().map_or(0, |last| last.span.range().end);
        arguments(typed, &rest[..count]).filter(|_| count == 0 || typed[end..].starts_with([' ', '\t', ',']))
    });
    let signature = |form: &Form| {
        let next = progress(form, whole.as_ref()?)?.next;
        let signature =
            Signature::new(&format!("{} ", command.name), form.iter().map(FormPart::to_string), " ", next);
        Some(Signature { summary: Some(command.summary), ..signature })
    };
    command.forms.iter().filter_map(signature).collect()
}

/// For a `def` that is called as `form` says, after `tokens` of its arguments.
fn call_signature(form: &str, tokens: &[Token<'_>]) -> Option<Signature> {
    let (start, parameters) = form.strip_suffix(')')?.split_once('(')?;
    let mut depth = 0;
    let commas = tokens.iter().filter(|token| {
        depth += i32::from(token.is_any(&["(", "["])) - i32::from(token.is_any(&[")", "]"]));
        depth == 1 && token.is(",")
    });
    let mut signature =
        Signature::new(&format!("{start}("), parameters.split(", ").map(str::to_owned), ", ", commas.count());
    signature.text.push(')');
    Some(signature)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hints_show_what_is_still_to_come() {
        let hints = [
            ("rot", "ate R C S [DIR] [by N]"),
            ("rotate 3 ", "C S [DIR] [by N]"),
            ("rotate (n + 1), -2 1", " [DIR] [by N]"),
            ("rotate rings by ", "N [DIR] [SCOPE]"),
            ("quad; turn in 1 1 ", "R2 C2 [DIR] [by N]"),
            ("flip h in row ", "R [by N]"),
            ("turn 180 ", "[DIR] [SCOPE]"),
            ("grid 3 4 random ", "LO..HI|LIST [seed S]"),
            ("for i in 1..n-1 ", "[, NAME in RANGE] { ... }"),
            ("print cell 1 ", "C"),
            ("rotate (1 + ", ""),
            ("quad sideways ", ""),
        ];
        for (typed, expected) in hints {
            let hint = suggestion(typed, &Names::default()).map(|hint| hint.text);
            assert_eq!(hint.unwrap_or_default(), expected, "after `{typed}`");
        }
    }

    #[test]
    fn signatures_point_out_the_argument_at_the_cursor() {
        let cases = [
            ("rotate 3 ", "rotate R C S [DIR] [by N]", "C"),
            ("rotate 3 (1 + ", "rotate R C S [DIR] [by N]", "C"),
            ("rotate 3 4", "rotate R C S [DIR] [by N]", "C"),
            ("rotate rings by ", "rotate rings|border|star [DIR] [by N] [SCOPE]", "[by N]"),
            ("def f(a, b) {}\nf(min(1, 2), ", "f(a, b)", "b"),
        ];
        for (typed, text, part) in cases {
            let [found] = &signatures(typed, &Names::default())[..] else { panic!("after `{typed}`") };
            assert_eq!((&*found.text, &found.text[found.parts[found.next].clone()]), (text, part));
        }
    }
}
