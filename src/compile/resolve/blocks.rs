//! Nests statements into blocks as braces open and close.

use std::sync::Arc;

use super::heads::OpenHead;
use super::resolver::Resolver;
use crate::action::Leave;
use crate::base::diagnostic::abridged;
use crate::base::source::Span;
use crate::compile::error::CompileError;
use crate::input::MoveFormat;
use crate::ir::{Block, Expr, ExprKind, LiteralMove, Statement, StatementKind, Steering};
use crate::syntax::ast::{Else, Follower, ItemLabel, Naming, Opening};
use crate::syntax::{MAX_DEPTH, SyntaxError, mistakes};

/// A block whose closing brace is still to come.
#[derive(Default)]
struct OpenBlock<'a> {
    head: OpenHead,
    /// What the block's result is given to.
    naming: Option<Naming<'a>>,
    span: Span,
    brace: Span,
    body: Block,
    /// How deep blocks and calls nest inside it so far.
    depth: usize,
}

/// The blocks that are open.
#[derive(Default)]
pub struct Nesting<'a> {
    /// The innermost, which at the top level is the script.
    block: OpenBlock<'a>,
    outer: Vec<OpenBlock<'a>>,
    /// The literal moves that the innermost block ends with, which will be one statement.
    run: Vec<LiteralMove>,
}

impl<'a> Nesting<'a> {
    #[inline]
    pub fn add_move(&mut self, step: LiteralMove) {
        self.run.push(step);
        if self.block.head.has_items() {
            self.end_run();
        }
    }

    fn end_run(&mut self) {
        let Some(&LiteralMove { span, .. }) = self.run.first() else { return };
        let mut moves = std::mem::take(&mut self.run);
        moves.shrink_to_fit();
        self.block.body.statements.push(Statement::new(StatementKind::Moves(Arc::new(moves)), span));
    }

    /// Ends the statement at `span`, of which there may be nothing to keep.
    pub fn add(&mut self, resolver: &mut Resolver<'_>, mut statement: Option<StatementKind>, span: Span) {
        self.note_calls(resolver, span);
        match statement {
            Some(StatementKind::Return(_)) if let Err(within) = self.find_exit(Leave::Call) => {
                resolver.report(CompileError::OutsideDef { within }, span);
                statement = None;
            }
            Some(StatementKind::Leave(Leave::Pass | Leave::Loop))
                if let Err(within) = self.find_exit(Leave::Loop) =>
            {
                let word = resolver.text[span.range()].to_lowercase();
                resolver.report(CompileError::OutsideLoop { word, within }, span);
                statement = None;
            }
            _ => {}
        }
        self.end_run();
        self.block.body.statements.extend(statement.map(|kind| Statement::new(kind, span)));
        self.end_label(resolver);
    }

    /// Fails, with whatever is in the way, unless there is a loop or a call here to `leave`.
    fn find_exit(&self, leave: Leave) -> Result<(), Option<&'static str>> {
        use OpenHead::*;
        let mut heads = std::iter::once(&self.block).chain(self.outer.iter().rev()).map(|block| &block.head);
        while let Some(head) = heads.next() {
            match head {
                // Among items, each pass of these is an item.
                Repeat(_) | For(_) if heads.clone().next().is_some_and(OpenHead::has_items) => {}
                Repeat(_) | RepeatUntil(..) | For(_) | While(_) if leave == Leave::Loop => return Ok(()),
                Definition(..) if leave == Leave::Call => return Ok(()),
                Broken => return Ok(()),
                Definition(..) => return Err(Some("`def`")),
                Inverse => return Err(Some("`inverse`")),
                OpenHead::Steering(self::Steering::Drawn, _) => return Err(Some("`drawn`")),
                _ if head.has_items() => return Err(Some("item")),
                _ => {}
            }
        }
        Err(None)
    }

    /// Starts the item that has `label`.
    pub fn label(&mut self, resolver: &mut Resolver<'_>, label: &ItemLabel<'_>) {
        if !self.block.head.has_items() && !matches!(self.block.head, OpenHead::Broken) {
            let help = "labels stand directly in the block of a search or of `read moves`; to show text, use `print`";
            return resolver.refuse("only an item has a label", help, label.text_span);
        }
        resolver.names.open_scope();
        let as_read = match (&self.block.head, label.fields.first()) {
            (OpenHead::ReadMoves(_, format, _), _) => resolver.move_label(label, *format),
            (OpenHead::Broken, _) => resolver.move_label(label, MoveFormat::Words),
            (_, Some(field)) => {
                let help = "for an item for each number, use `for`";
                resolver.refuse("only a label of `read moves` has numbers", help, field.span);
                None
            }
            (_, None) => None,
        };
        self.enter(
            resolver,
            OpenHead::Label(label.text.as_str().into(), as_read),
            label.text_span,
            label.text_span,
        );
    }

    /// Whether the next statement is the one of a label.
    #[inline]
    pub fn awaits_item(&self) -> bool {
        matches!(self.block.head, OpenHead::Label(..))
    }

    /// Closes a label whose statement has just ended.
    pub fn end_label(&mut self, resolver: &mut Resolver<'_>) {
        if self.awaits_item() {
            self.close_innermost(resolver, Span::default(), None);
        }
    }

    /// Notes that something `depth` levels deep stands in the innermost block.
    fn note_depth(&mut self, resolver: &mut Resolver<'_>, depth: usize, span: Span) {
        self.block.depth = self.block.depth.max(depth);
        if self.outer.len() + depth > MAX_DEPTH {
            resolver.report(SyntaxError::TooDeep, span);
        }
    }

    /// The same for the calls that have been resolved since the last statement.
    fn note_calls(&mut self, resolver: &mut Resolver<'_>, span: Span) {
        let depth = std::mem::take(&mut resolver.called_depth);
        self.note_depth(resolver, depth, span);
    }

    pub fn open(&mut self, resolver: &mut Resolver<'_>, Opening { span, naming, head, brace }: Opening<'a>) {
        let head = resolver.head(&head);
        self.enter(resolver, head, span, brace);
        self.block.naming = naming;
    }

    /// Opens a block whose head, at `span`, is no statement.
    pub fn open_broken(&mut self, resolver: &mut Resolver<'_>, span: Span, brace: Span) {
        resolver.names.open_scope();
        self.enter(resolver, OpenHead::Broken, span, brace);
    }

    fn enter(&mut self, resolver: &mut Resolver<'_>, head: OpenHead, span: Span, brace: Span) {
        self.end_run();
        self.note_calls(resolver, span);
        self.note_depth(resolver, 1, brace);
        let block = OpenBlock { head, span, brace, ..OpenBlock::default() };
        self.outer.push(std::mem::replace(&mut self.block, block));
        resolver.open_blocks = self.outer.len();
    }

    /// Closes the innermost block at `brace`.
    pub fn close(&mut self, resolver: &mut Resolver<'_>, brace: Span, follower: Option<Follower<'_>>) {
        if self.awaits_item() {
            let help = "write a statement after it, or `{ }` for none";
            resolver.refuse("this label has no item", help, self.block.span);
            self.end_label(resolver);
        }
        self.close_innermost(resolver, brace, follower);
    }

    fn close_innermost(&mut self, resolver: &mut Resolver<'_>, brace: Span, follower: Option<Follower<'_>>) {
        self.end_run();
        let Some(outer) = self.outer.pop() else {
            resolver.report_mistake(mistakes::stray_brace(brace));
            return self.after_brace(resolver, follower);
        };
        resolver.open_blocks = self.outer.len();
        let OpenBlock { head, naming, span, mut body, depth, .. } = std::mem::replace(&mut self.block, outer);
        body.statements.shrink_to_fit();
        if !matches!(head, OpenHead::Line) {
            close_scope(resolver, &mut body);
        }
        // Each range of a `for` is a level.
        let depth = if let OpenHead::For(counters) = &head { depth + counters.len() - 1 } else { depth };
        if !matches!(head, OpenHead::Definition(..)) {
            self.note_depth(resolver, depth + 1, span);
        }
        match (head, follower) {
            (OpenHead::If(mut arms, Some(condition)), Some(Follower::Else(otherwise))) => {
                arms.push((condition, body));
                self.open_arm(resolver, arms, span, &otherwise);
            }
            (OpenHead::Broken, Some(Follower::Else(otherwise))) => {
                self.open_arm(resolver, Vec::new(), span, &otherwise);
            }
            (head, follower) => {
                let statement = resolver.complete(head, naming, body, depth + 1, span);
                self.add(resolver, statement, span);
                self.after_brace(resolver, follower);
            }
        }
    }

    /// Checks what follows a closing brace that takes no `else`.
    pub fn after_brace(&mut self, resolver: &mut Resolver<'_>, follower: Option<Follower<'_>>) {
        let Some(follower) = follower else { return };
        if let Some(mistake) = mistakes::after_brace(resolver.text, &follower) {
            resolver.report_mistake(mistake);
        }
        if let Follower::Else(otherwise) = follower {
            self.open_arm(resolver, Vec::new(), otherwise.span, &otherwise);
        }
    }

    /// Opens the `else` of an `if` that has already run, and `held` or did not.
    pub fn resume_if(&mut self, resolver: &mut Resolver<'_>, held: bool, otherwise: Else<'_>) {
        let earlier = (Expr { span: otherwise.span, kind: ExprKind::Number(held.into()) }, Block::default());
        self.open_arm(resolver, vec![earlier], otherwise.span, &otherwise);
    }

    fn open_arm(
        &mut self,
        resolver: &mut Resolver<'_>,
        arms: Vec<(Expr, Block)>,
        span: Span,
        otherwise: &Else<'_>,
    ) {
        let condition = otherwise.condition.as_ref().map(|condition| resolver.value(condition));
        let end = otherwise.span.range().end;
        resolver.names.open_scope();
        self.enter(resolver, OpenHead::If(arms, condition), span, Span::new(end - 1, end));
    }

    /// The script's statements, once its text has run out.
    pub fn finish(mut self, resolver: &mut Resolver<'_>) -> Block {
        self.end_run();
        while let Some(outer) = self.outer.pop() {
            let OpenBlock { head, brace, body, span, .. } = std::mem::replace(&mut self.block, outer);
            if !matches!(head, OpenHead::Label(..)) {
                resolver
                    .report(SyntaxError::Unclosed { opener: '{', closer: '}', may_continue: true }, brace);
            }
            // What it holds is still checked.
            self.block.body.statements.push(Statement::new(StatementKind::Group(Box::new(body)), span));
        }
        if let Some((_, check)) = resolver.check
            && let Some(later) = self.block.body.statements.iter().find(|statement| statement.span > check)
        {
            resolver.refuse(
                "this comes after the `check`, which ends a script",
                "move it above the `check`",
                later.span,
            );
        }
        self.block.body
    }
}

/// Ends the scope of `body`, and notes in it which variables it defines.
fn close_scope(resolver: &mut Resolver<'_>, body: &mut Block) {
    let closed = resolver.names.close_scope();
    (body.defines, body.own_grids) = (closed.defines, closed.own_grids);
    for shadow in closed.unused_shadows {
        resolver
            .report(CompileError::UnusedShadow { name: abridged(&resolver.text[shadow.range()]) }, shadow);
    }
}
