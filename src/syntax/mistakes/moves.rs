//! Moves that do not parse.

use super::WrongStatement;
use crate::syntax::commands::Command;
use crate::syntax::error::{Mistake, SyntaxError};
use crate::syntax::grammar::{Rule, matches};
use crate::syntax::{Token, TokenKind, is_reserved};

/// The direction that people mean by a word that is none.
pub fn direction_meant(word: &str) -> Option<&'static str> {
    match word.to_ascii_lowercase().as_str() {
        "right" => Some("cw"),
        "left" | "anticlockwise" | "acw" => Some("ccw"),
        _ => None,
    }
}

fn is_argument(token: &Token<'_>) -> bool {
    match token.kind {
        TokenKind::Number => true,
        TokenKind::Word => !is_reserved(token.text) || token.is_any(&["rows", "cols"]),
        _ => false,
    }
}

impl WrongStatement<'_> {
    /// The usual slips in a move, if `command` is one.
    pub(super) fn move_mistake(&self, command: &Command) -> Option<Mistake> {
        let words = self.arguments();
        let starts_with = |rule: Rule| words.first().is_some_and(|word| matches(rule, word.text));
        let modifiers = match command.name {
            "rotate" if starts_with(Rule::track) => &words[1..],
            "rotate" => match words.iter().take_while(|word| is_argument(word)).count() {
                count @ 0..3 => return self.short_rotate(command, &words, count),
                _ => &words[3..],
            },
            "shift" if starts_with(Rule::heading) => &words[1..],
            "shift" => {
                let (takes, help) = ("the way to slide", self.usage(command));
                let error =
                    SyntaxError::Missing { command: "shift", takes, missing: "it must come first", help };
                return self.misspelt_keyword(command).or(Some(error.at(self.span)));
            }
            "flip" if starts_with(Rule::mirror) => &words[1..],
            "turn" => {
                let after_direction = usize::from(starts_with(Rule::direction));
                &words[after_direction + usize::from(words.get(after_direction).is_some_and(is_argument))..]
            }
            _ if command.is_move() => &words[..],
            _ => return None,
        };
        self.modifier_mistake(command, modifiers)
    }

    /// A `rotate` with only `count` arguments.
    fn short_rotate(&self, command: &Command, words: &[Token<'_>], count: usize) -> Option<Mistake> {
        let is_degrees =
            |word: &Token<'_>| word.text.parse::<i64>().is_ok_and(|number| number != 0 && number % 90 == 0);
        let for_turn = words.iter().map(|word| match direction_meant(word.text) {
            None if matches(Rule::direction, word.text) || is_degrees(word) => Some(word.text),
            meant => meant,
        });
        if let Some(turn) =
            for_turn.collect::<Option<Vec<&str>>>().filter(|turn| (1..=2).contains(&turn.len()) && count < 2)
        {
            let problem = "`rotate` moves rings of cells; the whole grid is turned by `turn`".into();
            return Some(
                SyntaxError::MeantOtherwise { problem, help: format!("write `turn {}`", turn.join(" ")) }
                    .at(self.span),
            );
        }
        let missing =
            ["all three are missing", "the column and the radius are missing", "the radius is missing"]
                [count];
        let takes = "a row, a column and a radius";
        let error = SyntaxError::Missing { command: "rotate", takes, missing, help: self.usage(command) };
        self.misspelt_keyword(command).or(Some(error.at(self.span)))
    }

    /// Walks the modifiers up to the first that is wrong.
    fn modifier_mistake(&self, command: &Command, mut words: &[Token<'_>]) -> Option<Mistake> {
        loop {
            let (word, rest) = words.split_first()?;
            let available = rest.iter().take_while(|word| is_argument(word)).count();
            let is_line =
                rest.first().is_some_and(|word| word.is_any(&["row", "col", "column"])) && available < 4;
            let (command_name, takes, needed) = match word.text.to_ascii_lowercase().as_str() {
                _ if matches(Rule::direction, word.text) => ("", "", 0),
                "by" => ("by", "a number of steps", 1),
                "each" => ("each", "the side of a block", 1),
                "blocks" => ("blocks", "the side of a block", 1),
                "in" => ("in", "`R1 C1 R2 C2`, `row R` or `col C`", if is_line { 2 } else { 4 }),
                _ => return self.stray_word(command, words),
            };
            if available < needed {
                let missing =
                    if needed - available == 1 { "a number is missing" } else { "numbers are missing" };
                let error =
                    SyntaxError::Missing { command: command_name, takes, missing, help: self.usage(command) };
                return Some(error.at(word.span.to(words[available].span)));
            }
            words = &rest[needed..];
        }
    }

    /// A number that seems to be degrees, where `by` before it would make it steps.
    fn stray_degrees(&self, command: &Command, word: &Token<'_>) -> Option<Mistake> {
        let degrees = word.text.parse::<i64>().ok().filter(|degrees| *degrees != 0 && degrees % 45 == 0)?;
        let (problem, step) = match command.name {
            "turn" => {
                let (problem, help) = (
                    "degrees come once, right after `turn` and its direction".to_owned(),
                    self.usage(command),
                );
                return Some(SyntaxError::Modifier { problem, help }.at(word.span));
            }
            "quad" if degrees % 90 == 0 => ("`quad` counts steps of 90 degrees", 90),
            "rotate" if self.tokens[1].is("star") => ("`rotate star` counts steps of 45 degrees", 45),
            _ => return None,
        };
        let help = self.suggestion(&[(word.span, format!("by {}", degrees / step))]);
        Some(SyntaxError::MeantOtherwise { problem: problem.to_owned(), help }.at(word.span))
    }

    /// `n -1`, which is two arguments, in a move that has one too many.
    fn spaced_minus(&self) -> Option<Mistake> {
        let words = self.arguments();
        let pair = words.windows(2).find(|pair| self.defines(&pair[0]) && pair[1].text.starts_with('-'))?;
        let span = pair[0].span.to(pair[1].span);
        let help = self.suggestion(&[(span, format!("({})", &self.text[span.range()]))]);
        Some(SyntaxError::NeedsParentheses { help }.at(span))
    }

    /// `words` start with something that is no modifier.
    fn stray_word(&self, command: &Command, words: &[Token<'_>]) -> Option<Mistake> {
        let word = words.first()?;
        let count = words.iter().take_while(|word| is_argument(word)).count();
        let goes_round = command.keywords().contains(&"cw");
        let (problem, replacement) = match direction_meant(word.text) {
            Some(meant) if goes_round => (format!("`{}` goes `cw` or `ccw`", command.name), meant.to_owned()),
            _ if command.name == "flip" && matches(Rule::mirror, word.text) => {
                let (problem, help) =
                    ("the axis comes once, right after `flip`".to_owned(), self.usage(command));
                return Some(SyntaxError::Modifier { problem, help }.at(word.span));
            }
            _ if count == 1
                && let Some(mistake) = self.stray_degrees(command, word).or_else(|| self.spaced_minus()) =>
            {
                return Some(mistake);
            }
            _ if count == 4 || word.is_any(&["row", "col", "column"]) && count == 2 => {
                ("a region needs `in` before it".to_owned(), format!("in {}", word.text))
            }
            _ if count == 1 && (word.kind == TokenKind::Number || self.defines(word)) => {
                ("a number of steps needs `by` before it".to_owned(), format!("by {}", word.text))
            }
            _ => return self.misspelt_keyword(command).or_else(|| Some(self.unexpected(word, command))),
        };
        let help = self.suggestion(&[(word.span, replacement)]);
        Some(SyntaxError::MeantOtherwise { problem, help }.at(word.span.to(words[count.max(1) - 1].span)))
    }
}
