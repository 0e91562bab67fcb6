//! What comes before a block's opening brace, and the statement that the two make.

use std::sync::Arc;

use super::expression::{expr, extreme_of, range};
use super::items::ItemRules;
use super::names::Meaning;
use super::naming::Naming;
use super::reading;
use super::resolver::Resolver;
use super::statement::introduced;
use crate::base::source::Span;
use crate::grid::{Extreme, Lines};
use crate::input::MoveFormat;
use crate::ir::{
    Action, Aim, Block, Definition, Effects, Expr, Extent, For, If, Labelled, MoveLabel, Range, ReadGrid,
    Repeat, Search, Shortest, Steering, Variable, While,
};
use crate::syntax::{Node, Nodes, Rule};

/// What came before a block's opening brace.
#[derive(Default)]
pub enum Head {
    #[default]
    Group,
    /// Something that did not parse, and so may take an `else`.
    Broken,
    Repeat(Expr),
    For(Vec<(Variable, Range)>),
    While(Expr),
    Inverse,
    /// It has no braces, and ends with the one statement after it.
    Label(Arc<str>, Option<MoveLabel>),
    /// The arms before this one, and its condition. An `else` has none.
    If(Vec<(Expr, Block)>, Option<Expr>),
    Definition(Span, Vec<Variable>),
    Search(Extreme, Lines),
    /// With the most items that count.
    Shortest(Aim, Option<Expr>),
    GroupSize,
    ReadMoves(Extent, MoveFormat),
    Near(Box<ReadGrid>),
    Drawn(Box<ReadGrid>),
    /// It opens no scope, so its names live on.
    Line,
}

impl Head {
    pub fn has_items(&self) -> bool {
        matches!(
            self,
            Self::Search(..) | Self::Shortest(..) | Self::GroupSize | Self::ReadMoves(..) | Self::Near(_)
        )
    }
}

/// Compiles a block's head, and opens its scope. Its expressions are outside that, and its names inside.
pub fn head(resolver: &mut Resolver<'_>, node: &Node<'_>) -> Head {
    let mut parts = node.parts();
    let head = match node.rule() {
        Rule::for_loop => {
            return Head::For(counters(resolver, parts));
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
        Rule::read_moves => {
            let (count, format) = reading::moves_head(resolver, parts);
            Head::ReadMoves(count, format)
        }
        Rule::steered_grid => {
            let read = Box::new(reading::read_grid(resolver, parts.required().parts()));
            let is_drawn = parts.required().rule() == Rule::drawn;
            resolver.drawn_blocks += usize::from(is_drawn);
            if is_drawn { Head::Drawn(read) } else { Head::Near(read) }
        }
        Rule::line => return Head::Line,
        Rule::search => {
            let extreme = extreme_of(&parts.required());
            Head::Search(extreme, parts.optional(Rule::cols).map_or(Lines::Rows, |_| Lines::Cols))
        }
        Rule::shortest => {
            let aim = aim(resolver, &parts.required());
            Head::Shortest(aim, introduced(resolver, &mut parts, Rule::within))
        }
        Rule::group_size => Head::GroupSize,
        Rule::while_loop => Head::While(expr(resolver, &parts.required())),
        Rule::inverse => Head::Inverse,
        Rule::brace => Head::Group,
        _ => Head::Broken,
    };
    resolver.names.open_scope();
    head
}

/// What the `effects` of a block come to, for the statement that `head` starts.
pub fn seen_from_outside(head: &Head, effects: Effects) -> Effects {
    match head {
        Head::Definition(..) | Head::Near(_) | Head::Drawn(_) => Effects::empty(),
        Head::Repeat(_) | Head::For(_) | Head::While(_) => effects - Effects::BREAKS,
        Head::GroupSize => effects - Effects::MOVES,
        Head::Search(..) if effects.contains(Effects::READS_NUMBERS) => {
            (effects - Effects::READS_NUMBERS) | Effects::READS_MORE
        }
        _ => effects,
    }
}

/// The statement that `head` and `body` make. A `def` is none.
pub fn complete(
    resolver: &mut Resolver<'_>,
    head: Head,
    naming: Option<Naming<'_>>,
    body: Block,
    depth: usize,
) -> Option<Action> {
    Some(match head {
        Head::Group | Head::Broken => Action::Group(body),
        Head::Repeat(count) => Action::Repeat(Repeat { count, body }),
        Head::For(counters) => Action::For(For { counters, body }),
        Head::While(condition) => Action::While(While { condition, body }),
        Head::Label(label, as_read) => Action::Labelled(Labelled { label, as_read, body }),
        Head::Inverse => {
            ItemRules::INVERSE.enforce(resolver, &body);
            Action::Inverse(body)
        }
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
            ItemRules::of_orders(command).enforce(resolver, &body);
            let result = naming.and_then(|naming| naming.of_value(resolver));
            Action::Search(Search { extreme, lines, items: body, result })
        }
        Head::Shortest(aim, within) => {
            ItemRules::SHORTEST.enforce(resolver, &body);
            let result = naming.and_then(|naming| naming.of_value(resolver));
            Action::Shortest(Shortest { aim, within, items: body, result })
        }
        Head::GroupSize => {
            ItemRules::GROUP_SIZE.enforce(resolver, &body);
            Action::GroupSize(body)
        }
        Head::ReadMoves(count, format) => {
            Action::ReadMoves(reading::read_moves(resolver, count, format, body))
        }
        Head::Line => Action::Line(body),
        Head::Near(read) => reading::steered(resolver, *read, naming, Steering::Near(body))?,
        Head::Drawn(read) => {
            resolver.drawn_blocks -= 1;
            reading::steered(resolver, *read, naming, Steering::Drawn(body))?
        }
    })
}

/// The names and ranges of a `for`, whose scope this opens. A range sees the names before it.
fn counters(resolver: &mut Resolver<'_>, parts: Nodes<'_>) -> Vec<(Variable, Range)> {
    let mut counters: Vec<(Variable, Range)> = Vec::new();
    resolver.names.open_scope();
    for counter in parts {
        let mut parts = counter.parts();
        let (name, range) = (parts.required(), range(resolver, &parts.required()));
        counters.push((resolver.variable(&name, counters.iter().map(|(earlier, _)| *earlier)), range));
    }
    counters
}

fn aim(resolver: &mut Resolver<'_>, node: &Node<'_>) -> Aim {
    let mut parts = node.parts();
    if node.rule() == Rule::until {
        return Aim::Until(expr(resolver, &parts.required()));
    }
    Aim::To(resolver.grid(&parts.required()), introduced(resolver, &mut parts, Rule::except))
}
