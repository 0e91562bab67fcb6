//! Builds the statements that are neither moves with modifiers nor blocks.

use std::sync::Arc;

use super::error::CompileError;
use super::expression::{
    area, arguments, expr, lines_of, measure, postfix, selection, term, warn_of_loose_arguments,
};
use super::literal::lists;
use super::movement::kind_named;
use super::names::Meaning;
use super::naming::Naming;
use super::precedence::{Level, operator};
use super::reading::{read, read_grid};
use super::resolver::{Resolver, Term};
use crate::base::diagnostic::abridged;
use crate::grid::Format;
use crate::ir::{
    Action, Assertion, Call, Contents, Cycle, Edit, Expr, File, GridRef, Layout, Leave, NewGrid, Paste,
    Query, ReadGrid, Selection, Tilt,
};
use crate::moves::Kind;
use crate::syntax::mistakes::{Role, Vocabulary, unknown_command};
use crate::syntax::{Node, Nodes, Rule, SyntaxError, match_at};

/// The statement at `node`, unless an error left nothing of it.
pub fn action(resolver: &mut Resolver<'_>, node: &Node<'_>) -> Option<Action> {
    let mut parts = node.parts();
    Some(match node.rule() {
        Rule::binding => return binding(resolver, parts),
        Rule::grid | Rule::load | Rule::crop => Action::Grid(GridRef::Current, new_grid(resolver, node)?),
        Rule::cycle => Action::Cycle(cycle(resolver, node)?),
        Rule::fill => {
            Action::Edit(Edit::Fill(expr(resolver, &parts.required()), selection(resolver, parts.next())))
        }
        Rule::tilt => Action::Edit(Edit::Tilt(tilt(resolver, parts)?)),
        Rule::trim => Action::Edit(Edit::Trim(expr(resolver, &parts.required()))),
        Rule::paste => {
            let (piece, [row, col]) = (resolver.grid(&parts.required()), arguments(resolver, &mut parts));
            let except = introduced(resolver, &mut parts, Rule::except);
            Action::Edit(Edit::Paste(Paste { piece, row, col, except }))
        }
        Rule::next_pass => Action::Leave(Leave::Pass),
        Rule::leave_loop => Action::Leave(Leave::Loop),
        Rule::stop => Action::Leave(Leave::Script),
        Rule::require => Action::Require(expr(resolver, &parts.required())),
        Rule::read => Action::Read(read(resolver, parts)),
        Rule::read_grid => Action::ReadGrid(read_grid(resolver, parts)),
        Rule::print => Action::Print(query(resolver, parts.next(), Layout::Line)),
        Rule::write => Action::Print(query(resolver, parts.next(), Layout::Joined)),
        Rule::assert_grid => Action::Assert(Assertion::Grid(lists(resolver, &parts.required())?)),
        Rule::assert => Action::Assert(assertion(resolver, &parts.required())),
        Rule::save => Action::Save(file(resolver, parts)),
        _ => Action::Call(call(resolver, node)?),
    })
}

/// The value after an optional keyword, such as `except`.
pub fn introduced(resolver: &mut Resolver<'_>, parts: &mut Nodes<'_>, keyword: Rule) -> Option<Expr> {
    parts.optional(keyword).map(|node| expr(resolver, &node.parts().required()))
}

fn binding(resolver: &mut Resolver<'_>, mut parts: Nodes<'_>) -> Option<Action> {
    let (naming, source) = (Naming::of(&parts.required()), parts.required());
    let mut parts = source.parts();
    let made = match source.rule() {
        Rule::find => {
            let (value, selection) = (expr(resolver, &parts.required()), selection(resolver, parts.next()));
            return Some(Action::Locate(naming.of_position(resolver)?, value, selection));
        }
        Rule::read_grid => {
            let read = read_grid(resolver, parts);
            return Some(Action::ReadGrid(ReadGrid { into: naming.of_grid(resolver)?, ..read }));
        }
        Rule::expression => match term(resolver, &source) {
            Term::Value(value) => return naming.statement(resolver, value),
            Term::Grid(grid) => Some(NewGrid::Copy(Selection::whole(grid))),
        },
        _ => new_grid(resolver, &source),
    };
    let Some(made) = made else {
        naming.abandon(resolver);
        return None;
    };
    Some(Action::Grid(naming.of_grid(resolver)?, made))
}

/// A `grid`, `load`, `crop` or `part` node.
fn new_grid(resolver: &mut Resolver<'_>, node: &Node<'_>) -> Option<NewGrid> {
    let mut parts = node.parts();
    match node.rule() {
        Rule::load => return Some(NewGrid::Load(file(resolver, parts))),
        Rule::crop => return Some(NewGrid::Copy(Selection::current(Some(area(resolver, node))))),
        Rule::part => {
            let grid = resolver.grid(&parts.required());
            return Some(NewGrid::Copy(Selection { grid, area: Some(area(resolver, &parts.required())) }));
        }
        _ => {}
    }
    if let Some(rows) = parts.optional(Rule::lists) {
        return lists(resolver, &rows).map(|grid| NewGrid::Literal(Arc::new(grid)));
    }
    if parts.clone().nth(1).is_none() {
        return Some(NewGrid::Copy(Selection::whole(resolver.grid(&parts.required()))));
    }
    let [rows, cols] = arguments(resolver, &mut parts);
    let contents = match parts.next().map(|contents| (contents.rule(), contents.parts())) {
        None => Contents::Numbered,
        Some((Rule::filled, mut parts)) => Contents::Filled(expr(resolver, &parts.required())),
        Some((_, mut parts)) => {
            let [low, high] = arguments(resolver, &mut parts);
            Contents::Random {
                low,
                high,
                seed: parts.next().map_or(Expr::Number(0), |seed| expr(resolver, &seed)),
            }
        }
    };
    Some(NewGrid::Sized { rows, cols, contents })
}

fn cycle(resolver: &mut Resolver<'_>, node: &Node<'_>) -> Option<Cycle> {
    let mut parts = node.parts();
    let count = parts.clone().filter(|part| part.rule() != Rule::by).count();
    if count < 4 || count % 2 == 1 {
        let missing = if count % 2 == 1 { "a number is missing" } else { "it has only one" };
        let help = "write `cycle R1 C1, R2 C2, ...`".to_owned();
        let takes = "the row and the column of two or more cells";
        resolver.report(SyntaxError::Missing { command: "cycle", takes, missing, help }, node.span());
        return None;
    }
    let cells = (0..count / 2).map(|_| arguments(resolver, &mut parts)).collect();
    Some(Cycle { cells, steps: introduced(resolver, &mut parts, Rule::by).unwrap_or(Expr::Number(1)) })
}

fn tilt(resolver: &mut Resolver<'_>, mut parts: Nodes<'_>) -> Option<Tilt> {
    let Kind::Shift(heading) = kind_named(parts.required().rule())? else { return None };
    let (empty, wall) = (expr(resolver, &parts.required()), introduced(resolver, &mut parts, Rule::around));
    Some(Tilt { heading, empty, wall, selection: selection(resolver, parts.next()) })
}

fn file(resolver: &mut Resolver<'_>, mut parts: Nodes<'_>) -> File {
    File { path: parts.required().unquoted(), format: parts.next().and_then(|word| format(resolver, &word)) }
}

fn format(resolver: &mut Resolver<'_>, word: &Node<'_>) -> Option<Format> {
    let format = Format::named(word.text());
    if format.is_none() {
        resolver.report(SyntaxError::UnknownFormat { word: abridged(word.text()) }, word.span());
    }
    format
}

/// What follows `print` or `write`.
fn query(resolver: &mut Resolver<'_>, node: Option<Node<'_>>, layout: Layout) -> Query {
    let Some(node) = node else { return Query::Grid(Selection::current(None), None) };
    let mut parts = node.parts();
    match node.rule() {
        Rule::shown => shown(resolver, &node),
        Rule::shape => Query::Shape,
        Rule::order => Query::Order(layout),
        Rule::find => Query::Find(expr(resolver, &parts.required()), selection(resolver, parts.next())),
        Rule::line_sums => Query::LineSums(lines_of(&parts.required()), selection(resolver, parts.next())),
        Rule::cell => Query::Values(vec![expr(resolver, &node)], layout),
        Rule::values if layout == Layout::Line && parts.clone().nth(1).is_none() => {
            match term(resolver, &parts.required()) {
                Term::Value(value) => Query::Values(vec![value], layout),
                Term::Grid(grid) => Query::Grid(Selection::whole(grid), None),
            }
        }
        Rule::values => Query::Values(parts.map(|value| expr(resolver, &value)).collect(), layout),
        _ => Query::Measure(measure(resolver, &node)),
    }
}

/// A grid with a region, a format or both. To a script with a number called `as`, it is a list of values.
fn shown(resolver: &mut Resolver<'_>, node: &Node<'_>) -> Query {
    let mut parts = node.parts();
    let (name, region, as_format) = (parts.optional(Rule::name), parts.optional(Rule::area), parts.next());
    if region.is_none()
        && as_format
            .as_ref()
            .is_some_and(|words| resolver.names.role(&words.text()[..2]) == Some(Role::Value))
        && let Some(values) = match_at(Rule::values, resolver.text, node.span().range().start)
            .and_then(|mut found| found.next())
        && values.span() == node.span()
    {
        return query(resolver, Some(values), Layout::Line);
    }
    let grid = name.map_or(GridRef::Current, |name| resolver.grid(&name));
    let selection = Selection { grid, area: region.map(|region| area(resolver, &region)) };
    Query::Grid(selection, as_format.and_then(|words| format(resolver, &words.parts().required())))
}

fn assertion(resolver: &mut Resolver<'_>, condition: &Node<'_>) -> Assertion {
    let parts: Vec<Node<'_>> = condition.parts().collect();
    let is_loose =
        |part: &Node<'_>| operator(part.rule()).is_some_and(|(level, _)| level <= Level::Comparison);
    let loose: Vec<usize> = (0..parts.len()).filter(|&index| is_loose(&parts[index])).collect();
    let is_grid = |part: &Node<'_>| {
        part.rule() == Rule::current || resolver.names.role(part.text()) == Some(Role::Grid)
    };
    if let [sign] = loose[..]
        && parts[sign].rule() == Rule::equal
        && !parts
            .iter()
            .any(|part| is_grid(part) || part.rule() == Rule::enclosed && is_grid(&part.parts().required()))
    {
        warn_of_loose_arguments(resolver, condition);
        let [found, expected] =
            [&parts[..sign], &parts[sign + 1..]].map(|side| postfix(resolver, side).into_expr(resolver));
        return Assertion::Equal(found, expected);
    }
    if let [.., or, last] = parts.as_slice()
        && (or.rule(), last.rule()) == (Rule::or, Rule::integer)
    {
        let problem =
            format!("`or {}` is a condition of its own, and compares nothing", abridged(last.text()));
        resolver.warn(
            problem,
            "write the comparison out on both sides of `or`".into(),
            or.span().to(last.span()),
        );
    }
    Assertion::Holds(expr(resolver, condition))
}

fn call(resolver: &mut Resolver<'_>, node: &Node<'_>) -> Option<Call> {
    let mut parts = node.parts();
    let word = parts.required();
    let arguments: Vec<Expr> = parts.map(|argument| expr(resolver, &argument)).collect();
    let name = || abridged(word.text());
    let error = match resolver.names.resolve(word.text(), word.span()) {
        Some(Meaning::Definition(definition)) if definition.parameters.len() == arguments.len() => {
            resolver.note(definition.body.effects);
            return Some(Call { definition, arguments });
        }
        Some(Meaning::Definition(definition)) => CompileError::Arguments {
            name: name(),
            expected: definition.parameters.len(),
            found: arguments.len(),
            form: resolver.names.call_form(word.text()),
        },
        Some(Meaning::Broken) => return None,
        Some(Meaning::Unfinished) => CompileError::Recursion { name: name() },
        Some(Meaning::Value(_)) => SyntaxError::NotACommand { name: name(), noun: "number" }.into(),
        Some(Meaning::Grid(_)) => SyntaxError::NotACommand { name: name(), noun: "grid" }.into(),
        None => unknown_command(word.text(), resolver.names).into(),
    };
    resolver.report(error, word.span());
    None
}
