//! Nests statements into blocks as braces open and close.

use std::sync::Arc;

use super::error::CompileError;
use super::expression::expr;
use super::heads::{Head, complete, head, seen_from_outside};
use super::literal::Literal;
use super::naming::Naming;
use super::reading;
use super::resolver::{MAX_DEPTH, Resolver};
use crate::base::diagnostic::abridged;
use crate::base::memory::room_for;
use crate::base::source::{Source, Span};
use crate::grid::Grid;
use crate::input::MoveFormat;
use crate::ir::{Action, Assertion, Block, Effects, Expr, GridRef, Leave, NewGrid, Statement};
use crate::syntax::{Node, Rule, SyntaxError, mistakes, opens_grid};

/// A block whose closing brace is still to come.
#[derive(Default)]
struct OpenBlock<'a> {
    head: Head,
    /// What the block's result is given to.
    naming: Option<Naming<'a>>,
    span: Span,
    brace: Span,
    /// Of the head's expressions, and of the earlier arms of an `if`.
    head_effects: Effects,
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
    /// A grid that is being written out, with its head. Nothing nests in one.
    literal: Option<(Literal, Node<'a>)>,
}

impl<'a> Nesting<'a> {
    /// Makes room for a statement on each line of `text`, if it is long. A list that has its size from
    /// the start can have huge pages, and page faults are a third of reading millions of lines.
    pub fn for_text(text: &str) -> Self {
        const LONG: usize = 1 << 20;
        let mut nesting = Self::default();
        if (LONG..=Source::MAX_LENGTH).contains(&text.len()) {
            let lines = memchr::memchr_iter(b'\n', text.as_bytes()).count().min(text.len() / "turn\n".len());
            nesting.block.body.statements = room_for(lines + 1).unwrap_or_default();
        }
        nesting
    }

    /// Adds a statement to the innermost block.
    #[inline]
    pub fn push(&mut self, statement: Statement) {
        self.block.body.effects |= statement.effects();
        self.block.body.statements.push(statement);
    }

    /// Ends the statement that is being compiled, which is `action` unless an error left nothing of it.
    pub fn add(&mut self, resolver: &mut Resolver<'_>, action: Option<Action>, span: Span) {
        match &action {
            Some(Action::Call(call)) => self.note_depth(resolver, call.definition.depth, span),
            Some(Action::Require(condition)) => {
                reading::pass_on_side_conditions(&mut self.block.body.statements, condition, span)
            }
            Some(Action::Leave(Leave::Pass | Leave::Loop)) => {
                if let Err(within) = self.find_loop() {
                    let word = resolver.text[span.range()].to_lowercase();
                    resolver.report(CompileError::OutsideLoop { word, within }, span);
                    return self.add(resolver, None, span);
                }
            }
            _ => {}
        }
        match action {
            Some(action) => self.push(resolver.seal(action, span)),
            None => drop(resolver.take_effects()),
        }
        self.end_label(resolver);
    }

    /// Fails, with whatever is in the way, unless a `break` here has a loop to leave.
    fn find_loop(&self) -> Result<(), Option<&'static str>> {
        let mut heads = std::iter::once(&self.block).chain(self.outer.iter().rev()).map(|block| &block.head);
        while let Some(head) = heads.next() {
            match head {
                // Among items, each pass of these is an item.
                Head::Repeat(_) | Head::For(_) if heads.clone().next().is_some_and(Head::has_items) => {}
                Head::Repeat(_) | Head::For(_) | Head::While(_) | Head::Broken => return Ok(()),
                Head::Definition(..) => return Err(Some("`def`")),
                Head::Inverse => return Err(Some("`inverse`")),
                Head::Drawn(_) => return Err(Some("`drawn`")),
                _ if head.has_items() => return Err(Some("item")),
                _ => {}
            }
        }
        Err(None)
    }

    /// Starts the item that `node` labels.
    pub fn label(&mut self, resolver: &mut Resolver<'_>, node: &Node<'_>) {
        let mut parts = node.parts();
        let text = parts.required();
        if !self.block.head.has_items() && !matches!(self.block.head, Head::Broken) {
            let problem = "only an item has a label".into();
            let help = "labels stand directly in the block of a search or of `read moves`; to show text, use `print`".into();
            return resolver.report(SyntaxError::Unexpected { problem, help }, text.span());
        }
        resolver.names.open_scope();
        let as_read = match (&self.block.head, parts.clone().next()) {
            (Head::ReadMoves(_, format), _) => reading::move_label(resolver, &text, parts, *format),
            (Head::Broken, _) => reading::move_label(resolver, &text, parts, MoveFormat::Words),
            (_, Some(field)) => {
                let (problem, help) =
                    ("only a label of `read moves` has numbers", "for an item for each number, use `for`");
                reading::refuse(resolver, problem.into(), help.into(), field.span());
                None
            }
            (_, None) => None,
        };
        self.enter(resolver, Head::Label(text.unquoted().into(), as_read), text.span(), text.span());
    }

    /// Takes the `compare tokens` at `span`.
    pub fn compare_tokens(&mut self, resolver: &mut Resolver<'_>, span: Span) {
        if !self.outer.is_empty() {
            let (problem, help) =
                ("`compare tokens` holds for the whole script", "move it out of this block");
            reading::refuse(resolver, problem.into(), help.into(), span);
        }
        resolver.compares_tokens = true;
        self.end_label(resolver);
    }

    /// Whether the next statement is the one of a label.
    #[inline]
    pub fn awaits_item(&self) -> bool {
        matches!(self.block.head, Head::Label(..))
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
            resolver.report(CompileError::TooDeep, span);
        }
    }

    /// Opens the block that `node` is the head of.
    pub fn open(&mut self, resolver: &mut Resolver<'_>, node: &Node<'a>, brace: Span) {
        if opens_grid(node) {
            self.literal = Some((Literal::opened_at(brace), node.clone()));
        } else {
            let (naming, unnamed) = split_naming(node);
            let head = head(resolver, &unnamed);
            self.enter(resolver, head, node.span(), brace);
            self.block.naming = naming;
        }
    }

    pub fn row(&mut self, resolver: &mut Resolver<'_>, row: &Node<'_>) {
        if let Some((literal, ..)) = &mut self.literal {
            literal.add_row(resolver, row);
        }
    }

    fn enter(&mut self, resolver: &mut Resolver<'_>, head: Head, span: Span, brace: Span) {
        self.note_depth(resolver, 1, brace);
        let block =
            OpenBlock { head, span, brace, head_effects: resolver.take_effects(), ..OpenBlock::default() };
        self.outer.push(std::mem::replace(&mut self.block, block));
    }

    /// Closes the innermost block at `brace`.
    pub fn close(&mut self, resolver: &mut Resolver<'_>, brace: Span, follower: Option<&Node<'_>>) {
        if let Some((literal, head)) = self.literal.take() {
            let grid = literal.close(resolver, head.span());
            let action = written_out(resolver, &head, grid);
            self.add(resolver, action, head.span());
            return self.after_brace(resolver, follower);
        }
        if self.awaits_item() {
            let (problem, help) =
                ("this label has no item".into(), "write a statement after it, or `{ }` for none".into());
            resolver.report(SyntaxError::Unexpected { problem, help }, self.block.span);
            self.end_label(resolver);
        }
        self.close_innermost(resolver, brace, follower);
    }

    fn close_innermost(&mut self, resolver: &mut Resolver<'_>, brace: Span, follower: Option<&Node<'_>>) {
        let Some(outer) = self.outer.pop() else {
            resolver.report_mistake(mistakes::stray_brace(brace));
            return self.after_brace(resolver, follower);
        };
        let OpenBlock { head, naming, span, head_effects, mut body, depth, .. } =
            std::mem::replace(&mut self.block, outer);
        if !matches!(head, Head::Line) {
            close_scope(resolver, &mut body);
        }
        // Each range of a `for` is a level.
        let depth = if let Head::For(counters) = &head { depth + counters.len() - 1 } else { depth };
        if !matches!(head, Head::Definition(..)) {
            self.note_depth(resolver, depth + 1, span);
        }
        resolver.note(head_effects | seen_from_outside(&head, body.effects));
        match (head, follower.filter(|follower| follower.rule() == Rule::otherwise)) {
            (Head::If(mut arms, Some(condition)), Some(otherwise)) => {
                arms.push((condition, body));
                self.open_arm(resolver, arms, span, otherwise);
            }
            (Head::Broken, Some(otherwise)) => self.open_arm(resolver, Vec::new(), span, otherwise),
            (head, _) => {
                let action = complete(resolver, head, naming, body, depth + 1);
                self.add(resolver, action, span);
                self.after_brace(resolver, follower);
            }
        }
    }

    /// Checks what follows a closing brace that takes no `else`.
    fn after_brace(&mut self, resolver: &mut Resolver<'_>, follower: Option<&Node<'_>>) {
        let Some(follower) = follower else { return };
        if let Some(mistake) = mistakes::after_brace(resolver.text, follower) {
            resolver.report_mistake(mistake);
        }
        if follower.rule() == Rule::otherwise {
            self.open_arm(resolver, Vec::new(), follower.span(), follower);
        }
    }

    /// Opens the `else` of an `if` that has already run, and `held` or did not.
    pub fn resume_if(&mut self, resolver: &mut Resolver<'_>, held: bool, otherwise: &Node<'_>) {
        self.open_arm(
            resolver,
            vec![(Expr::Number(held.into()), Block::default())],
            otherwise.span(),
            otherwise,
        );
    }

    fn open_arm(
        &mut self,
        resolver: &mut Resolver<'_>,
        arms: Vec<(Expr, Block)>,
        span: Span,
        otherwise: &Node<'_>,
    ) {
        let condition =
            otherwise.parts().next().map(|condition| expr(resolver, &condition.parts().required()));
        let end = otherwise.span().range().end;
        resolver.names.open_scope();
        self.enter(resolver, Head::If(arms, condition), span, Span::new(end - 1, end));
    }

    /// The script's statements, once its text has run out.
    pub fn finish(mut self, resolver: &mut Resolver<'_>) -> Block {
        if let Some((literal, ..)) = self.literal {
            resolver.report_mistake(literal.unclosed());
        }
        while let Some(outer) = self.outer.pop() {
            let OpenBlock { head, brace, .. } = std::mem::replace(&mut self.block, outer);
            if !matches!(head, Head::Label(..)) {
                resolver
                    .report(SyntaxError::Unclosed { opener: '{', closer: '}', may_continue: true }, brace);
            }
        }
        self.block.body.statements.shrink_to_fit();
        self.block.body
    }
}

/// Ends the scope of `body`, and notes in it which names it uses.
fn close_scope(resolver: &mut Resolver<'_>, body: &mut Block) {
    let closed = resolver.names.close_scope();
    (body.free, body.assigned, body.own_grids) = (closed.free, closed.assigned, closed.own_grids);
    body.effects.set(Effects::ASSIGNS, !body.assigned.is_empty());
    for shadow in closed.unused_shadows {
        resolver
            .report(CompileError::UnusedShadow { name: abridged(&resolver.text[shadow.range()]) }, shadow);
    }
}

/// The `let NAME =` or the like that `head` starts with, and the rest of it.
fn split_naming<'a>(head: &Node<'a>) -> (Option<Naming<'a>>, Node<'a>) {
    let mut parts = head.parts();
    match parts.optional(Rule::naming) {
        Some(naming) => (Some(Naming::of(&naming)), parts.required()),
        None => (None, head.clone()),
    }
}

/// The statement that `head` makes of the `grid` between its braces.
fn written_out(resolver: &mut Resolver<'_>, head: &Node<'_>, grid: Option<Grid>) -> Option<Action> {
    let (naming, _) = split_naming(head);
    let Some(grid) = grid else {
        naming?.abandon(resolver);
        return None;
    };
    if head.rule() == Rule::assert_literal {
        return Some(Action::Assert(Assertion::Grid(grid)));
    }
    let into = naming.map_or(Some(GridRef::Current), |naming| naming.of_grid(resolver))?;
    Some(Action::Grid(into, NewGrid::Literal(Arc::new(grid))))
}
