//! Builds `read`, `read grid`, and the head and the labels of `read moves`.

use std::sync::Arc;

use super::error::CompileError;
use super::expression::{expr, range};
use super::items::ItemRules;
use super::names::Meaning;
use super::naming::Naming;
use super::resolver::Resolver;
use crate::base::diagnostic::abridged;
use crate::base::source::Span;
use crate::input::{Label, MoveFormat};
use crate::ir::{
    Action, Block, Cells, Expr, Extent, Form, Formula, GridForm, GridRef, MoveLabel, NamedHole, Operation,
    Range, Read, ReadGrid, ReadMoves, Statement, Steering, Variable,
};
use crate::syntax::mistakes::{Role, Vocabulary};
use crate::syntax::{Node, Nodes, Rule, SyntaxError, is_name};

pub fn read(resolver: &mut Resolver<'_>, parts: Nodes<'_>) -> Read {
    let mut fields: Vec<(Variable, Option<Range>)> = Vec::new();
    for field in parts {
        let mut parts = field.parts();
        let (name, range) = (parts.required(), parts.next().map(|node| range(resolver, &node)));
        fields.push((resolver.variable(&name, fields.iter().map(|(earlier, _)| *earlier)), range));
    }
    Read { fields }
}

/// It reads into the current grid, until it is given a name.
pub fn read_grid(resolver: &mut Resolver<'_>, mut parts: Nodes<'_>) -> ReadGrid {
    let (rows, cols) = (extent(resolver, &parts.required()), parts.required());
    let is_square =
        cols.text().eq_ignore_ascii_case("square") && resolver.names.role(cols.text()) != Some(Role::Value);
    let cols = (!is_square).then(|| extent(resolver, &cols));
    let cells = match parts.optional(Rule::characters).map(|characters| characters.parts()) {
        Some(mut parts) => Cells::Characters {
            allowed: parts.optional(Rule::text).map(|set| set.unquoted()),
            is_spaced: parts.next().is_some(),
        },
        None => Cells::Integers(parts.optional(Rule::range).map(|node| range(resolver, &node))),
    };
    let [is_distinct, is_list] =
        [Rule::distinct, Rule::as_list].map(|rule| parts.clone().any(|part| part.rule() == rule));
    let form = GridForm { rows, cols, cells, is_distinct, is_list, side_conditions: Vec::new() };
    ReadGrid { into: GridRef::Current, form, steering: None }
}

/// The statement that reads `read`, and generates it by `steering`.
pub fn steered(
    resolver: &mut Resolver<'_>,
    read: ReadGrid,
    naming: Option<Naming<'_>>,
    steering: Steering,
) -> Option<Action> {
    match &steering {
        Steering::Near(items) => ItemRules::NEAR.enforce(resolver, items),
        Steering::Drawn(body) => ItemRules::DRAWN.enforce(resolver, body),
    }
    let into = naming.map_or(Some(GridRef::Current), |naming| naming.of_grid(resolver))?;
    Some(Action::ReadGrid(ReadGrid { into, steering: Some(steering), ..read }))
}

fn extent(resolver: &mut Resolver<'_>, node: &Node<'_>) -> Extent {
    if node.rule() != Rule::range {
        return Extent::Stated(expr(resolver, node));
    }
    let range = range(resolver, node);
    Extent::Unstated(Variable { slot: resolver.names.unnamed_slot(), span: node.span() }, range)
}

/// The head of a `read moves`.
pub fn moves_head(resolver: &mut Resolver<'_>, mut parts: Nodes<'_>) -> (Extent, MoveFormat) {
    let count = extent(resolver, &parts.required());
    let format = match parts.next().map(|format| format.rule()) {
        None => MoveFormat::Words,
        Some(Rule::as_chars) => MoveFormat::Chars,
        Some(_) => MoveFormat::List,
    };
    (count, format)
}

pub fn read_moves(resolver: &mut Resolver<'_>, count: Extent, format: MoveFormat, items: Block) -> ReadMoves {
    ItemRules::READ_MOVES.enforce(resolver, &items);
    let labelled = |statement: &Statement| matches!(statement.action(), Some(Action::Labelled(_)));
    if items.statements.iter().any(labelled)
        && let Some(bare) =
            items.statements.iter().find(|statement| !labelled(statement) && !statement.is_declaration())
    {
        let help = "give every item of a `read moves` a label, or none; for several statements, write `\"R\": { ... }`";
        refuse(resolver, "this item has no label, but others have".into(), help.into(), bare.span);
    }
    let labels =
        items.statements.iter().filter_map(Statement::move_label).map(|read| read.label.clone()).collect();
    ReadMoves { count, format, labels, items }
}

/// The label that is `text`, and the ranges in `fields`. Its names are defined in the scope that is open.
pub fn move_label(
    resolver: &mut Resolver<'_>,
    text: &Node<'_>,
    fields: Nodes<'_>,
    format: MoveFormat,
) -> Option<MoveLabel> {
    let label = Label::new(&text.unquoted(), format)
        .map_err(|error| resolver.report(CompileError::Label(error), text.span()));
    let fields: Vec<(Node<'_>, Option<Node<'_>>)> =
        fields.map(|field| field.parts()).map(|mut parts| (parts.required(), parts.next())).collect();
    let Ok(label) = label else {
        fields.iter().for_each(|(name, _)| resolver.names.define(name.text(), Meaning::Broken, None));
        return None;
    };
    let mut holes: Vec<NamedHole> = Vec::new();
    for (index, name) in label.holes().iter().enumerate() {
        if !fields.iter().any(|(field, _)| field.text() == name) {
            holes.push(NamedHole { index, variable: hole_variable(resolver, text, name), range: None });
        }
    }
    for (name, limits) in &fields {
        let (range, shown) = (limits.as_ref().map(|node| range(resolver, node)), abridged(name.text()));
        match label.holes().iter().position(|hole| hole == name.text()) {
            Some(index) if holes.iter().any(|hole| hole.index == index) => {
                resolver.report(CompileError::NamedTwice { name: shown }, name.span());
            }
            Some(index) => {
                holes.push(NamedHole { index, variable: hole_variable(resolver, text, name.text()), range });
                resolver.names.resolve(name.text(), name.span());
            }
            None => {
                let help = format!("write `{{{shown}}}` in the label, where the input has that number");
                refuse(resolver, format!("this label has no `{{{shown}}}`"), help, name.span());
                resolver.names.define(name.text(), Meaning::Broken, None);
            }
        }
    }
    Some(MoveLabel { label, holes })
}

/// Defines `name`, at its hole in the label that is `text`.
fn hole_variable(resolver: &mut Resolver<'_>, text: &Node<'_>, name: &str) -> Variable {
    let start =
        text.span().range().start + text.text().find(&format!("{{{name}}}")).map_or(0, |brace| brace + 1);
    let span = Span::new(start, start + name.len());
    if !is_name(name) {
        resolver.report(SyntaxError::Reserved { word: abridged(name) }, span);
    }
    Variable { slot: resolver.names.define_number(name, Some(span)), span }
}

/// If the `require` of `condition` at `span` follows a `read grid` with an unstated side, in `earlier`,
/// gives that the parts of `condition` that need only its sides.
pub fn pass_on_side_conditions(earlier: &mut [Statement], condition: &Expr, span: Span) {
    /// Only so many are looked past, to keep a long run of them from taking quadratic time.
    const MOST_REQUIRES: usize = 16;
    let is_require = |statement: &&mut Statement| matches!(statement.action(), Some(Action::Require(_)));
    if let Some(Statement { form: Form::Full(full), .. }) =
        earlier.iter_mut().rev().take(MOST_REQUIRES).find(|statement| !is_require(statement))
        && let Some((Action::ReadGrid(ReadGrid { into, form, .. }), _)) = Arc::get_mut(full)
        && let (true, Expr::Formula(formula)) = (form.has_unstated_side(), condition)
    {
        let parts = conjuncts(&formula.operations).filter_map(|part| on_sides_alone(formula, part, *into));
        form.side_conditions.extend(parts.map(|part| (part, span)));
    }
}

/// Where each of A, B and C is among the `operations` of `A and B and C`, from the last.
fn conjuncts(operations: &[(Operation, Span)]) -> impl Iterator<Item = std::ops::Range<usize>> {
    let mut end = operations.len();
    std::iter::from_fn(move || {
        let is_its_and = |(operation, _): &(Operation, Span)| matches!(*operation, Operation::ShortCircuit { decides: false, skip_to } if skip_to as usize == end);
        let (part, rest) =
            operations[..end].iter().rposition(is_its_and).map_or((0..end, 0), |and| (and + 1..end - 1, and));
        end = rest;
        (!part.is_empty()).then_some(part)
    })
}

/// A copy of `part` of `formula` for which `grid` is the current one, unless it needs more of any grid than those sides.
fn on_sides_alone(formula: &Formula, part: std::ops::Range<usize>, grid: GridRef) -> Option<Expr> {
    use Operation::*;
    let mut copy = Formula::default();
    for (operation, span) in &formula.operations[part.clone()] {
        let operation = match *operation {
            Side(of, lines) if of == grid => Side(GridRef::Current, lines),
            Side(GridRef::Named(slot), lines) => Side(GridRef::Named(slot), lines),
            ShortCircuit { decides, skip_to } => {
                ShortCircuit { decides, skip_to: skip_to - part.start as u32 }
            }
            Number(number) => Number(number),
            Name(slot) => Name(slot),
            Binary(operator) => Binary(operator),
            Negate => Negate,
            Not => Not,
            Abs => Abs,
            Truth => Truth,
            _ => return None,
        };
        copy.push(operation, *span);
    }
    Some(Expr::Formula(Box::new(copy)))
}

pub fn refuse(resolver: &mut Resolver<'_>, problem: String, help: String, span: Span) {
    resolver.report(SyntaxError::Unexpected { problem, help }, span);
}
