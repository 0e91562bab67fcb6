//! Nests statements into blocks as braces open and close.

use std::sync::Arc;

use super::ast::{
    Action, Block, Definition, Effects, For, If, Program, ReadMoves, Repeat, Search, Statement,
};
use super::builder::{Builder, MAX_DEPTH};
use super::error::SyntaxError;
use super::grammar::{Node, Rule};
use super::names::Meaning;
use super::open_block::{Head, OpenBlock};
use super::statement_syntax::extreme_of;
use super::{Expr, Mistakes, Slot, Source, Span, mistakes};
use crate::base::diagnostic::abridged;
use crate::base::memory::room_for;
use crate::grid::{Extreme, Lines};

impl Builder<'_> {
    /// Makes room for a statement on each line of `text`, if it is long. A list that has its size from
    /// the start can have huge pages, and page faults are a third of reading millions of lines.
    pub fn expect_statements(&mut self, text: &str) {
        const LONG: usize = 1 << 20;
        if (LONG..=Source::MAX_LENGTH).contains(&text.len()) {
            let lines = memchr::memchr_iter(b'\n', text.as_bytes()).count().min(text.len() / "turn\n".len());
            self.block.body.statements = room_for(lines + 1).unwrap_or_default();
        }
    }

    /// Adds a statement to the innermost block.
    #[inline]
    pub fn push(&mut self, action: Action, span: Span) {
        if !matches!(action, Action::Move(_)) {
            self.note_effects(&action, span);
        }
        self.block.body.statements.push(Statement { span, action });
    }

    fn note_effects(&mut self, action: &Action, span: Span) {
        let effects = match action {
            Action::Move(_) | Action::Let(..) | Action::Require(_) => Effects::default(),
            Action::Group(body) => body.effects,
            Action::Repeat(repeat) => repeat.body.effects,
            Action::For(each) => each.body.effects,
            Action::If(choice) => {
                choice.arms.iter().fold(Effects::default(), |all, (_, arm)| all.and(arm.effects))
            }
            Action::Call(call) => {
                self.note_depth(call.definition.depth, span);
                let Effects { reads, other } = call.definition.body.effects;
                Effects { reads: reads.and(Some(span)), other: other.and(Some(span)) }
            }
            Action::Read(_) => Effects { reads: Some(span), other: None },
            _ => Effects { reads: None, other: Some(span) },
        };
        self.block.body.effects = self.block.body.effects.and(effects);
        self.holds.note(action, span);
    }

    /// Notes that something `depth` levels deep stands in the innermost block.
    fn note_depth(&mut self, depth: usize, span: Span) {
        self.block.depth = self.block.depth.max(depth);
        if self.outer_blocks.len() + depth > MAX_DEPTH {
            self.report(SyntaxError::TooDeep.at(span));
        }
    }

    /// Opens the block that `node` is the head of.
    pub fn open(&mut self, node: &Node<'_>, brace: Span) {
        let mut parts = node.parts();
        // A head's expressions are outside the block's scope, and its variables inside.
        let head = match node.rule() {
            Rule::for_loop => {
                let (name, range) = (parts.required(), self.range(&parts.required()));
                self.names.open_scope();
                Head::For(self.variable(&name, std::iter::empty()), range)
            }
            Rule::definition => {
                let name = parts.required();
                self.check_name(&name);
                self.names.define(name.text(), Meaning::Unfinished);
                self.names.open_scope();
                let mut parameters = Vec::new();
                for parameter in parts {
                    parameters.push(self.variable(&parameter, parameters.iter().copied()));
                }
                Head::Definition(name.span(), parameters)
            }
            rule => {
                let head = match rule {
                    Rule::repeat => Head::Repeat(self.expr(&parts.required())),
                    Rule::condition => Head::If(Vec::new(), Some(self.expr(&parts.required()))),
                    Rule::read_moves => Head::ReadMoves(self.expr(&parts.required())),
                    Rule::search => {
                        let extreme = extreme_of(&parts.required());
                        Head::Search(extreme, parts.optional(Rule::cols).map_or(Lines::Rows, |_| Lines::Cols))
                    }
                    Rule::brace => Head::Group,
                    _ => Head::Broken,
                };
                self.names.open_scope();
                head
            }
        };
        self.enter(head, node.span(), brace);
    }

    fn enter(&mut self, head: Head, span: Span, brace: Span) {
        self.note_depth(1, brace);
        let block = OpenBlock::new(head, span, brace);
        self.outer_blocks.push(std::mem::replace(&mut self.block, block));
    }

    /// Closes the innermost block, at a `closing` node.
    pub fn close(&mut self, node: &Node<'_>) {
        let Some(outer) = self.outer_blocks.pop() else {
            let start = node.span().range().start;
            self.report(mistakes::stray_brace(Span::new(start, start + 1)));
            return self.after_brace(node);
        };
        let OpenBlock { head, span, body, depth, .. } = std::mem::replace(&mut self.block, outer);
        let closed = self.names.close_scope();
        for shadow in closed.unused_shadows {
            self.report(SyntaxError::UnusedShadow { name: abridged(&self.text[shadow.range()]) }.at(shadow));
        }
        if !matches!(head, Head::Definition(..)) {
            self.note_depth(depth + 1, span);
        }
        let otherwise = node.parts().optional(Rule::otherwise);
        match (head, otherwise) {
            (Head::If(mut arms, Some(condition)), Some(otherwise)) => {
                arms.push((condition, body));
                self.open_arm(arms, span, &otherwise);
            }
            (Head::Broken, Some(otherwise)) => self.open_arm(Vec::new(), span, &otherwise),
            (head, _) => {
                self.complete(head, span, body, closed.free, depth + 1);
                self.after_brace(node);
            }
        }
    }

    /// Checks what follows a closing brace that takes no `else`.
    pub fn after_brace(&mut self, closing: &Node<'_>) {
        let Some(follower) = closing.parts().next() else { return };
        if let Some(mistake) = mistakes::after_brace(self.text, &follower) {
            self.report(mistake);
        }
        if follower.rule() == Rule::otherwise {
            self.open_arm(Vec::new(), follower.span(), &follower);
        }
    }

    fn open_arm(&mut self, arms: Vec<(Expr, Block)>, span: Span, otherwise: &Node<'_>) {
        let condition = otherwise.parts().next().map(|condition| self.expr(&condition.parts().required()));
        let end = otherwise.span().range().end;
        self.names.open_scope();
        self.enter(Head::If(arms, condition), span, Span::new(end - 1, end));
    }

    fn complete(&mut self, head: Head, span: Span, body: Block, free: Vec<Slot>, depth: usize) {
        let action = match head {
            Head::Group | Head::Broken => Action::Group(Box::new(body)),
            Head::Repeat(count) => Action::Repeat(Box::new(Repeat { count, body, free })),
            Head::For(variable, range) => Action::For(Box::new(For { variable, range, body })),
            Head::If(mut arms, condition) => {
                arms.push((condition.unwrap_or(Expr::Number(1)), body));
                Action::If(Box::new(If { arms }))
            }
            Head::Definition(name, parameters) => {
                let definition = Arc::new(Definition { parameters, body, free, depth });
                // A line that was a move may be a call of this from now on.
                self.cache.clear();
                return self.names.finish(&self.text[name.range()], Meaning::Definition(definition));
            }
            Head::Search(extreme, lines) => {
                self.forbid(
                    body.effects.other,
                    if extreme == Extreme::Min { "permute-min" } else { "permute-max" },
                );
                Action::Search(Box::new(Search { extreme, lines, items: body }))
            }
            Head::ReadMoves(count) => {
                self.forbid(body.effects.other.or(body.effects.reads), "read moves");
                Action::ReadMoves(Box::new(ReadMoves { count, items: body }))
            }
        };
        self.push(action, span);
    }

    fn forbid(&mut self, statement: Option<Span>, command: &'static str) {
        if let Some(span) = statement {
            self.report(SyntaxError::NotAnItem { command }.at(span));
        }
    }

    /// The script, once its text has run out.
    pub fn finish(mut self) -> Result<Program, Mistakes> {
        while let Some(outer) = self.outer_blocks.pop() {
            let brace = std::mem::replace(&mut self.block, outer).brace;
            self.report(SyntaxError::Unclosed { opener: '{', closer: '}', may_continue: true }.at(brace));
        }
        if self.mistakes.is_empty() {
            let Self { mut block, names, holds, .. } = self;
            block.body.statements.shrink_to_fit();
            return Ok(Program { body: block.body, slots: names.slots(), holds });
        }
        mistakes::note_late_definitions(&mut self.mistakes, self.names);
        self.mistakes.sort_by_key(|mistake| mistake.span);
        Err(Mistakes(self.mistakes))
    }
}
