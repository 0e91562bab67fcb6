//! Nests statements into blocks as braces open and close.

use std::sync::Arc;

use super::error::CompileError;
use super::expression::{expr, range};
use super::literal::Literal;
use super::names::Meaning;
use super::resolver::{MAX_DEPTH, Resolver};
use super::statement::extreme_of;
use crate::base::diagnostic::abridged;
use crate::base::memory::room_for;
use crate::base::source::{Source, Span};
use crate::grid::{Extreme, Lines};
use crate::ir::{
    Action, Assertion, Block, Definition, Effects, Expr, For, If, NewGrid, Range, ReadMoves, Repeat, Search,
    Statement, Variable,
};
use crate::syntax::{Node, Rule, SyntaxError, mistakes, opens_grid};

/// What came before a block's opening brace.
#[derive(Default)]
enum Head {
    #[default]
    Group,
    /// Something that did not parse, and so may take an `else`.
    Broken,
    Repeat(Expr),
    For(Variable, Range),
    /// The arms before this one, and its condition. An `else` has none.
    If(Vec<(Expr, Block)>, Option<Expr>),
    Definition(Span, Vec<Variable>),
    Search(Extreme, Lines),
    ReadMoves(Expr),
}

/// A block whose closing brace is still to come.
#[derive(Default)]
struct OpenBlock {
    head: Head,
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
pub struct Nesting {
    /// The innermost, which at the top level is the script.
    block: OpenBlock,
    outer: Vec<OpenBlock>,
    /// A grid that is being written out, with its head's rule and place. Nothing nests in one.
    literal: Option<(Literal, Rule, Span)>,
}

impl Nesting {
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
        if let Some(Action::Call(call)) = &action {
            self.note_depth(resolver, call.definition.depth, span);
        }
        match action {
            Some(action) => self.push(resolver.seal(action, span)),
            None => drop(resolver.take_effects()),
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
    pub fn open(&mut self, resolver: &mut Resolver<'_>, node: &Node<'_>, brace: Span) {
        if opens_grid(node) {
            self.literal = Some((Literal::opened_at(brace), node.rule(), node.span()));
        } else {
            let head = head(resolver, node);
            self.enter(resolver, head, node.span(), brace);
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
        if let Some((literal, rule, span)) = self.literal.take() {
            let action = literal.close(resolver, span).map(|grid| match rule {
                Rule::literal => Action::Grid(NewGrid::Literal(grid)),
                _ => Action::Assert(Assertion::Grid(grid)),
            });
            self.add(resolver, action, span);
            return self.after_brace(resolver, follower);
        }
        let Some(outer) = self.outer.pop() else {
            resolver.report_mistake(mistakes::stray_brace(brace));
            return self.after_brace(resolver, follower);
        };
        let OpenBlock { head, span, head_effects, mut body, depth, .. } =
            std::mem::replace(&mut self.block, outer);
        let closed = resolver.names.close_scope();
        body.free = closed.free;
        for shadow in closed.unused_shadows {
            resolver.report(
                CompileError::UnusedShadow { name: abridged(&resolver.text[shadow.range()]) },
                shadow,
            );
        }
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
                let action = complete(resolver, head, body, depth + 1);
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
            let brace = std::mem::replace(&mut self.block, outer).brace;
            resolver.report(SyntaxError::Unclosed { opener: '{', closer: '}', may_continue: true }, brace);
        }
        self.block.body.statements.shrink_to_fit();
        self.block.body
    }
}

/// Compiles a block's head, and opens its scope. Its expressions are outside that, and its names inside.
fn head(resolver: &mut Resolver<'_>, node: &Node<'_>) -> Head {
    let mut parts = node.parts();
    let head = match node.rule() {
        Rule::for_loop => {
            let (name, range) = (parts.required(), range(resolver, &parts.required()));
            resolver.names.open_scope();
            return Head::For(resolver.variable(&name, []), range);
        }
        Rule::definition => {
            let name = parts.required();
            resolver.check_name(&name);
            resolver.names.define(name.text(), Meaning::Unfinished, Some(name.span()));
            resolver.names.open_scope();
            let mut parameters = Vec::new();
            for parameter in parts {
                parameters.push(resolver.variable(&parameter, parameters.iter().copied()));
            }
            return Head::Definition(name.span(), parameters);
        }
        Rule::repeat => Head::Repeat(expr(resolver, &parts.required())),
        Rule::condition => Head::If(Vec::new(), Some(expr(resolver, &parts.required()))),
        Rule::read_moves => Head::ReadMoves(expr(resolver, &parts.required())),
        Rule::search => {
            let extreme = extreme_of(&parts.required());
            Head::Search(extreme, parts.optional(Rule::cols).map_or(Lines::Rows, |_| Lines::Cols))
        }
        Rule::brace => Head::Group,
        _ => Head::Broken,
    };
    resolver.names.open_scope();
    head
}

/// What the `effects` of a block come to, for the statement that `head` starts.
fn seen_from_outside(head: &Head, effects: Effects) -> Effects {
    match head {
        Head::Definition(..) => Effects::empty(),
        Head::Search(..) if effects.contains(Effects::READS_NUMBERS) => {
            (effects - Effects::READS_NUMBERS) | Effects::READS_MORE
        }
        _ => effects,
    }
}

/// The statement that `head` and `body` make. A `def` is none.
fn complete(resolver: &mut Resolver<'_>, head: Head, body: Block, depth: usize) -> Option<Action> {
    Some(match head {
        Head::Group | Head::Broken => Action::Group(body),
        Head::Repeat(count) => Action::Repeat(Repeat { count, body }),
        Head::For(variable, range) => Action::For(For { variable, range, body }),
        Head::If(arms, None) => Action::If(If { arms, otherwise: Some(body) }),
        Head::If(mut arms, Some(condition)) => {
            arms.push((condition, body));
            Action::If(If { arms, otherwise: None })
        }
        Head::Definition(name, parameters) => {
            let text = |span: Span| &resolver.text[span.range()];
            let names: Vec<&str> = parameters.iter().map(|parameter| text(parameter.span)).collect();
            resolver.names.finish(text(name), &names, Arc::new(Definition { parameters, body, depth }));
            return None;
        }
        Head::Search(extreme, lines) => {
            let command = if extreme == Extreme::Min { "permute-min" } else { "permute-max" };
            limit_items(resolver, &body, Effects::MOVES_ALONE | Effects::READS_NUMBERS, command);
            Action::Search(Search { extreme, lines, items: body })
        }
        Head::ReadMoves(count) => {
            limit_items(resolver, &body, Effects::MOVES_ALONE, "read moves");
            Action::ReadMoves(ReadMoves { count, items: body })
        }
    })
}

/// Reports the first statement of `items` that does more than is `allowed`.
fn limit_items(resolver: &mut Resolver<'_>, items: &Block, allowed: Effects, command: &'static str) {
    if let Some(statement) = items.statements.iter().find_map(|item| item.first_with(!allowed)) {
        resolver.report(CompileError::NotAnItem { command }, statement.span);
    }
}
