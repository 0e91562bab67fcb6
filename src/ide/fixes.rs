//! Quick fixes. Likely edits are tried out, and one is offered only if it takes an error away, or
//! respells the very word that is wrong.

use std::ops::Range;

use super::analysis::{Analysis, Compilation, Diagnostic, TextEdit, edited, line_around};
use crate::compile::{CompileError, Names};
use crate::syntax::commands::{COMMANDS, command};
use crate::syntax::{SyntaxError, Token, TokenKind, closest, quoted, tokens};

/// Each try compiles a line, so these bound the work.
const MOST_ERRORS: usize = 3;
const LONGEST_LINE: usize = 400;

/// What other languages write, and what scripts do.
const TRANSLATIONS: [(&str, &str); 8] = [
    ("&&", "and"),
    ("||", "or"),
    ("!", "not "),
    ("**", "^"),
    ("//", "/"),
    ("=", "=="),
    ("elif", "else if"),
    ("fn", "def"),
];

pub struct Fix {
    pub title: String,
    pub edit: TextEdit,
    pub mends: Diagnostic,
}

/// For the errors on the lines of `place`.
pub fn fixes(analysis: &Analysis, place: Range<usize>) -> Vec<Fix> {
    let text = analysis.text();
    let lines = line_around(text, place.start).start..=line_around(text, place.end).end;
    let errors = analysis.whole().errors.iter().filter(|(_, span)| lines.contains(&span.range().start));
    let (mut found, mut names, mut compiled) = (Vec::<Fix>::new(), analysis.known().clone(), 0);
    for (error, span) in errors.take(MOST_ERRORS) {
        let line = line_around(text, span.range().start);
        names = Compilation::of(&text[compiled..line.start], names).names;
        compiled = line.start;
        let mends = Diagnostic::of(error, *span);
        let edits = match error {
            _ if line.len() > LONGEST_LINE => Vec::new(),
            CompileError::Syntax(SyntaxError::Unclosed { closer: '}', .. }) => {
                let closing = if text.ends_with('\n') { "}\n" } else { "\n}" };
                vec![TextEdit { place: text.len()..text.len(), text: closing.to_owned() }]
            }
            CompileError::Syntax(SyntaxError::BadCell { .. }) if !text[span.range()].contains('"') => {
                vec![TextEdit { place: span.range(), text: quoted(&text[span.range()]) }]
            }
            _ => tried_edits(text, line, span.range(), &names),
        };
        for edit in edits {
            if found.iter().all(|fix| fix.edit != edit) {
                let verb = if edit.place.is_empty() { "Add" } else { "Write" };
                found.push(Fix {
                    title: format!("{verb} `{}`", edit.text.trim()),
                    edit,
                    mends: mends.clone(),
                });
            }
        }
    }
    found
}

/// The likely edits that leave `line` with fewer errors, when it is compiled alone.
fn tried_edits(text: &str, line: Range<usize>, error: Range<usize>, names: &Names) -> Vec<TextEdit> {
    let errors_after = |edits: &[TextEdit]| {
        let changed = edited(&text[line.start..line.end], edits);
        let errors = Compilation::of(&changed, names.clone()).errors;
        errors
            .iter()
            .filter(|(error, _)| {
                !matches!(error, CompileError::Syntax(SyntaxError::Unclosed { closer: '}', .. }))
            })
            .count()
    };
    let (before, error) = (errors_after(&[]), error.start - line.start..error.end.min(line.end) - line.start);
    let mut edits = likely_edits(&text[line.clone()], error.clone(), names);
    // `rotate` still lacks its numbers, but is better than `rotat`.
    let respells_it = |edit: &TextEdit| edit.place == error && edit.text.starts_with(char::is_alphabetic);
    edits.retain(|edit| errors_after(std::slice::from_ref(edit)) < before + usize::from(respells_it(edit)));
    let in_text =
        |TextEdit { place, text }| TextEdit { place: line.start + place.start..line.start + place.end, text };
    edits.into_iter().map(in_text).collect()
}

fn likely_edits(line: &str, error: Range<usize>, names: &Names) -> Vec<TextEdit> {
    let mut tokens = tokens(line, 0);
    tokens.retain(|token| token.kind != TokenKind::Comment);
    let keywords =
        tokens.iter().filter_map(|token| command(token.text)).flat_map(|command| command.keywords());
    let mut words: Vec<&str> =
        COMMANDS.iter().map(|command| command.name).chain(keywords).chain(["rows", "cols"]).collect();
    let on_this_line = Compilation::of(&line[..error.start], names.clone()).names;
    words.extend(on_this_line.visible().map(|(name, _)| name));
    words.sort_unstable();

    let respelled = |token: &Token<'_>| {
        let is_unknown = token.kind == TokenKind::Word && words.binary_search(&token.text).is_err();
        let translation = TRANSLATIONS.iter().find(|(foreign, _)| token.is(foreign)).map(|(_, ours)| *ours);
        let text =
            translation.or_else(|| closest(token.text, words.iter().copied()).filter(|_| is_unknown))?;
        Some(TextEdit { place: token.span.range(), text: text.to_owned() })
    };
    let mut edits: Vec<TextEdit> = tokens.iter().filter_map(respelled).collect();
    edits.push(TextEdit { text: format!("({})", &line[error.clone()]), place: error });
    let end = tokens.iter().rfind(|token| !token.is("{")).map_or(0, |last| last.span.range().end);
    edits.extend([")", "]", "\""].map(|closer| TextEdit { place: end..end, text: closer.to_owned() }));
    edits
}
