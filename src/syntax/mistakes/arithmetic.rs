//! Expressions that do not parse, or that stand where only an argument can.

use super::WrongStatement;
use crate::base::diagnostic::abridged;
use crate::base::source::Span;
use crate::syntax::error::{Mistake, SyntaxError};
use crate::syntax::{Token, TokenKind, is_reserved};

const INFIX: [&str; 15] =
    ["^", "*", "/", "%", "+", "-", "\u{2212}", "==", "!=", "<", "<=", ">", ">=", "and", "or"];
const PREFIX: [&str; 3] = ["-", "\u{2212}", "not"];
/// The words that start a query of one number.
const QUERIES: [&str; 9] =
    ["cell", "tally", "sum", "min", "max", "min-row-sum", "max-row-sum", "min-col-sum", "max-col-sum"];
/// Other languages' operators, and ours.
const FOREIGN: [(&str, &str); 6] =
    [("&&", "and"), ("||", "or"), ("!", "not"), ("**", "^"), ("//", "/"), ("=", "==")];

fn is_operand(token: &Token<'_>) -> bool {
    matches!(token.kind, TokenKind::Number | TokenKind::Text)
        || token.kind == TokenKind::Word
            && (!is_reserved(token.text) || token.is_any(&["rows", "cols", "grid"]))
}

impl WrongStatement<'_> {
    /// The first thing wrong with `tokens` as one expression, which comes after `before`.
    pub(super) fn expression_mistake(&self, before: &Token<'_>, tokens: &[Token<'_>]) -> Option<Mistake> {
        let unexpected = |token: &Token<'_>, problem: String, help: &str| {
            Some(SyntaxError::Unexpected { problem, help: help.to_owned() }.at(token.span))
        };
        // For each open parenthesis, whether it is a function's.
        let (mut open, mut wants_operand, mut previous) = (Vec::new(), true, before);
        for (index, token) in tokens.iter().enumerate() {
            let text = abridged(token.text);
            let is_before = |sign: &str| tokens.get(index + 1).is_some_and(|next| next.is(sign));
            let calls = token.is_any(&self.functions) && is_before("(");
            if let Some((_, ours)) = FOREIGN.iter().find(|(theirs, _)| token.is(theirs)) {
                return unexpected(token, format!("`{text}` is not an operator"), &format!("write `{ours}`"));
            } else if wants_operand && !calls && token.is_any(&QUERIES) {
                // Its arguments are no expression, and cannot be told from what follows them.
                return None;
            } else if token.is("for") && !open.is_empty() || token.is("in") && !wants_operand {
                // So are the clauses of a list, and a region.
                return None;
            } else if !wants_operand
                && token.is_any(&["[", "."])
                && previous.span.range().end < token.span.range().start
            {
                return unexpected(
                    token,
                    format!("no space goes before `{text}`"),
                    "write `grid[R, C]` or `grid.rows`",
                );
            } else if !wants_operand && token.is_any(&["[", "."]) {
                open.extend(token.is("[").then_some(true));
                wants_operand = true;
            } else if previous.is(".") && is_before("(") {
                // A method's parentheses come next.
            } else if previous.is(".") && !token.is_any(&["rows", "cols"]) {
                return unexpected(
                    token,
                    format!("there is no `.{text}`"),
                    "a grid has `.rows` and `.cols`; a list has `.push(v)`, `.pop()` and `len(xs)`",
                );
            } else if wants_operand && token.is("[") {
                open.push(true);
            } else if token.is_any(&[")", "]"])
                && previous.is_any(&["(", "["])
                && open.pop_if(|is_list| *is_list).is_some()
            {
                wants_operand = false;
            } else if wants_operand && token.is("(") {
                open.push(
                    previous.is_any(&self.functions)
                        || index > 1 && tokens[index - 2].is(".")
                        || !previous.is_any(&INFIX) && self.defines(previous) && index == 0,
                );
            } else if wants_operand && !calls && is_operand(token) {
                wants_operand = false;
            } else if wants_operand && !calls && !token.is_any(&PREFIX) {
                let help = match token.kind {
                    TokenKind::Word => {
                        "it is a reserved word; expressions use numbers, texts, names, cells and queries"
                    }
                    _ => "expressions use numbers, texts, names, cells and queries",
                };
                return unexpected(token, format!("a number or a name belongs here, not `{text}`"), help);
            } else if !wants_operand && token.is_any(&[")", "]"]) {
                open.pop();
            } else if !wants_operand
                && (token.is_any(&INFIX)
                    || token.is(",") && open.last().map_or(before.is("="), |&is_list| is_list))
            {
                wants_operand = true;
            } else if !wants_operand && token.is(",") && !open.is_empty() {
                let help = "a command's arguments go without parentheses around them, as in `rotate 3 4 2`";
                return unexpected(token, "these parentheses hold one expression, not a list".into(), help);
            } else if !wants_operand {
                let help = "put an operator before it, or a newline or `;` if it starts another statement";
                return unexpected(token, format!("the expression is complete before `{text}`"), help);
            }
            previous = token;
        }
        let problem = format!("a number or a name must follow `{}`", abridged(previous.text));
        wants_operand
            .then(|| unexpected(previous, problem, "an expression runs over lines only inside parentheses"))?
    }

    /// The first thing wrong inside parentheses, or with a cell or a side of a grid.
    pub(super) fn group_mistake(&self) -> Option<Mistake> {
        let mut index = 1;
        while index < self.tokens.len() {
            let end = self.operand_end(index);
            if self.tokens[index..end].iter().take(2).any(|token| token.is_any(&["(", "[", "."]))
                && let Some(mistake) =
                    self.expression_mistake(&self.tokens[index - 1], &self.tokens[index..end])
            {
                return Some(mistake);
            }
            index = end;
        }
        None
    }

    /// Arithmetic among the first `count` tokens, which are arguments.
    pub(super) fn bare_arithmetic(&self, count: usize) -> Option<Mistake> {
        let tokens = &self.tokens[..count];
        let touches = |left: usize| tokens[left].span.range().end == tokens[left + 1].span.range().start;
        // In `3 -1` the minus is a sign; in `3-1` and `3 - 1` it subtracts.
        let is_sign =
            |at: usize| tokens[at].is_any(&PREFIX[..2]) && at + 1 < count && touches(at) && !touches(at - 1);
        let (mut edits, mut index) = (Vec::new(), 1);
        while index < count {
            let start = index;
            let mut is_bare = tokens[start].is_any(&self.functions)
                && start + 1 < count
                && self.operand_end(start) > start + 1
                && !touches(start);
            loop {
                while index + 1 < count && tokens[index].is_any(&PREFIX) {
                    is_bare |= !is_sign(index) || tokens[index + 1].kind != TokenKind::Number;
                    index += 1;
                }
                let is_value = is_operand(&tokens[index]) || self.operand_end(index) > index + 1;
                index = self.operand_end(index).min(count);
                if !is_value || index + 1 >= count || !tokens[index].is_any(&INFIX) || is_sign(index) {
                    break;
                }
                (is_bare, index) = (true, index + 1);
            }
            if is_bare {
                let span: Span = tokens[start].span.to(tokens[index - 1].span);
                edits.push((span, format!("({})", &self.text[span.range()])));
            }
        }
        let first = edits.first()?.0;
        Some(SyntaxError::NeedsParentheses { help: self.suggestion(&edits) }.at(first))
    }

    /// A query among the arguments of a statement, apart from the one that `print` starts with.
    pub(super) fn bare_query(&self) -> Option<Mistake> {
        let starts = std::iter::successors(Some(1), |&index| {
            (index < self.tokens.len()).then(|| self.operand_end(index))
        });
        let mut arguments = starts.filter_map(|index| Some((index, self.tokens.get(index)?)));
        let (_, query) = arguments.find(|&(index, token)| {
            token.is_any(&QUERIES)
                && self.operand_end(index) == index + 1
                && !(index == 1 && self.tokens[0].is("print"))
        })?;
        let problem = "a query needs parentheses here".into();
        let help = "put them around all of it, as in `(sum in row 1)`".into();
        Some(SyntaxError::MeantOtherwise { problem, help }.at(query.span))
    }

    /// The index after the token, group, function call, cell or side that starts at `index`.
    pub(super) fn operand_end(&self, index: usize) -> usize {
        let is_at =
            |index: usize, signs: &[&str]| self.tokens.get(index).is_some_and(|token| token.is_any(signs));
        let is_grid = self.tokens[index].kind == TokenKind::Word && is_operand(&self.tokens[index]);
        if is_grid && is_at(index + 1, &["."]) {
            return self.tokens.len().min(index + 3);
        }
        let is_cell = is_grid && is_at(index + 1, &["["]);
        let open = index + usize::from(is_cell || is_at(index, &self.functions));
        if !is_cell && !is_at(open, &["(", "["]) {
            return index + 1;
        }
        let mut depth = 0;
        let close = (open..self.tokens.len()).find(|&at| {
            depth += i32::from(is_at(at, &["(", "["])) - i32::from(is_at(at, &[")", "]"]));
            depth == 0 && !(is_cell && is_at(at + 1, &["["]))
        });
        close.map_or(self.tokens.len(), |close| close + 1)
    }
}
