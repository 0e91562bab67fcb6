//! Statements that are natural to write, and are spelled another way here.

use super::WrongStatement;
use crate::base::diagnostic::abridged;
use crate::syntax::commands::Command;
use crate::syntax::error::{Mistake, SyntaxError};
use crate::syntax::{Token, TokenKind, is_reserved};

impl WrongStatement<'_> {
    pub(super) fn habit(&self, command: &Command) -> Option<Mistake> {
        let second = self.tokens.get(1)?;
        if let Some(mistake) = self.foreign_symbol() {
            return Some(mistake);
        }
        let (problem, span, replacement) = match command.name {
            "load" | "save"
                if matches!(second.kind, TokenKind::Word | TokenKind::Number)
                    || second.is_any(&[".", "..", "/"]) =>
            {
                let path = self.tokens[1..].iter().take_while(|token| !token.is("as")).last()?;
                let span = second.span.to(path.span);
                ("a path goes in double quotes", span, format!("\"{}\"", abridged(&self.text[span.range()])))
            }
            "print"
                if second.is("grid")
                    && self.tokens.get(2).is_none_or(|third| third.is_any(&["in", "as"])) =>
            {
                ("`print` alone prints the grid", self.tokens[0].span.to(second.span), "print".to_owned())
            }
            "print"
                if self.text[second.span.to(self.tokens.last()?.span).range()]
                    .eq_ignore_ascii_case("group-size") =>
            {
                (
                    "`group-size` needs its items, in braces on this line",
                    self.span,
                    "print group-size { ITEMS }".to_owned(),
                )
            }
            "grid" => {
                let sides = second.span.to(self.tokens.last()?.span);
                let (rows, cols) = self.text[sides.range()].split_once(['x', 'X', '\u{d7}'])?;
                let [rows, cols] = [rows, cols].map(|side| side.trim().parse::<u64>().ok());
                ("the sides have only a space between them", sides, format!("{} {}", rows?, cols?))
            }
            "assert" => (
                "`assert` compares with `==`",
                self.tokens.iter().find(|token| token.is("="))?.span,
                "==".to_owned(),
            ),
            _ => return None,
        };
        let help = self.suggestion(&[(span, replacement)]);
        Some(SyntaxError::MeantOtherwise { problem: problem.to_owned(), help }.at(span))
    }

    /// Python's ways with lists.
    pub(super) fn list_habit(&self) -> Option<Mistake> {
        // For each open bracket, and the statement itself, whether it has had a `for`.
        let mut has_for = vec![false];
        for (index, token) in self.tokens.iter().enumerate() {
            let is_test = |before: &[Token<'_>]| {
                before[0].is_any(&["if", "while", "require", "assert", "and", "or", "not"])
            };
            let (problem, help) = match token.text {
                "[" => {
                    has_for.push(false);
                    continue;
                }
                "]" if has_for.len() > 1 => {
                    has_for.pop();
                    continue;
                }
                "for" if std::mem::replace(has_for.last_mut()?, true) && has_for.len() > 1 => (
                    "a list has one `for`",
                    "join its loops with a comma, as in `[r * c for r in 1..2, c in 1..3]`",
                ),
                "in" if index >= 2
                    && is_test(&self.tokens[index - 2..])
                    && !is_reserved(self.tokens[index - 1].text)
                    && self.tokens.get(index + 1).is_some_and(|next| next.is("[") || self.defines(next)) =>
                {
                    ("`in` does not look into a list", "write `xs.contains(v)`")
                }
                _ => continue,
            };
            return Some(
                SyntaxError::MeantOtherwise { problem: problem.into(), help: help.into() }.at(token.span),
            );
        }
        None
    }

    /// Symbols of other languages that can stand in any statement.
    fn foreign_symbol(&self) -> Option<Mistake> {
        let gap = |pair: &[Token<'_>]| &self.text[pair[0].span.range().end..pair[1].span.range().start];
        let (problem, span, replacement) = self.tokens.windows(3).find_map(|three| match three[1].text {
            "**" => Some(("a power is written with `^`", three[1].span, "^")),
            "=" | "<" if three[0].is("..") => Some(("a range always includes its end", three[1].span, "")),
            "+" if !gap(&three[..2]).is_empty()
                && gap(&three[1..]).is_empty()
                && !self.has_bare_expression() =>
            {
                Some(("a number takes no plus sign", three[1].span, ""))
            }
            _ => None,
        })?;
        let help = self.suggestion(&[(span, replacement.to_owned())]);
        Some(SyntaxError::MeantOtherwise { problem: problem.to_owned(), help }.at(span))
    }

    /// Whether a `+` in it could be an addition.
    fn has_bare_expression(&self) -> bool {
        self.tokens
            .iter()
            .any(|token| token.is_any(&["=", "if", "while", "require", "assert", "..", "(", "["]))
    }
}
