//! Builds the statements that are neither moves nor blocks.

use super::error::CompileError;
use super::expression::{arguments, expr, forbid_conditions, range};
use super::literal::lists;
use super::movement::area;
use super::names::Meaning;
use super::resolver::Resolver;
use crate::base::diagnostic::abridged;
use crate::grid::{Extreme, Format, Lines};
use crate::ir::{
    Action, Assertion, Call, Cells, Contents, Expr, File, Fill, Measure, NewGrid, Operand, Query, Range,
    Read, ReadGrid, Variable,
};
use crate::moves::Area;
use crate::syntax::mistakes::{Vocabulary, unknown_command};
use crate::syntax::{Node, Nodes, Rule, SyntaxError};

/// The statement at `node`, unless an error left nothing of it.
pub fn action(resolver: &mut Resolver<'_>, node: &Node<'_>) -> Option<Action> {
    let mut parts = node.parts();
    Some(match node.rule() {
        Rule::grid => Action::Grid(new_grid(resolver, parts)?),
        Rule::load => Action::Grid(NewGrid::Load(file(resolver, parts))),
        Rule::save => Action::Save(file(resolver, parts)),
        Rule::fill => {
            let value = operand(resolver, &parts.required());
            Action::Fill(Fill { value, area: optional_area(resolver, parts) })
        }
        Rule::binding => {
            let (name, value) = (parts.required(), expr(resolver, &parts.required()));
            resolver.check_name(&name);
            Action::Let(resolver.names.define_let(name.text(), name.span()), value)
        }
        Rule::require => Action::Require(expr(resolver, &parts.required())),
        Rule::read => Action::Read(read(resolver, parts)),
        Rule::read_grid => Action::ReadGrid(read_grid(resolver, parts)),
        Rule::print => Action::Print(query(resolver, parts)),
        Rule::assert_grid => Action::Assert(Assertion::Grid(lists(resolver, &parts.required())?)),
        Rule::assert => {
            let measure = measure(resolver, &parts.required());
            let expected = parts.required();
            forbid_conditions(resolver, &expected);
            Action::Assert(Assertion::Equal(measure, expr(resolver, &expected)))
        }
        _ => Action::Call(call(resolver, node)?),
    })
}

fn new_grid(resolver: &mut Resolver<'_>, mut parts: Nodes<'_>) -> Option<NewGrid> {
    if let Some(rows) = parts.optional(Rule::lists) {
        return lists(resolver, &rows).map(NewGrid::Literal);
    }
    let [rows, cols] = arguments(resolver, &mut parts);
    let contents = match parts.next().map(|contents| (contents.rule(), contents.parts())) {
        None => Contents::Numbered,
        Some((Rule::filled, mut parts)) => Contents::Filled(operand(resolver, &parts.required())),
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

fn file(resolver: &mut Resolver<'_>, mut parts: Nodes<'_>) -> File {
    let path = parts.required().unquoted();
    let format = parts.next().and_then(|word| {
        let format = Format::named(word.text());
        if format.is_none() {
            resolver.report(SyntaxError::UnknownFormat { word: abridged(word.text()) }, word.span());
        }
        format
    });
    File { path, format }
}

fn operand(resolver: &mut Resolver<'_>, node: &Node<'_>) -> Operand {
    match node.rule() {
        Rule::text => Operand::Text(node.unquoted()),
        _ => Operand::Number(expr(resolver, node)),
    }
}

fn optional_area(resolver: &mut Resolver<'_>, mut parts: Nodes<'_>) -> Option<Area<Expr>> {
    parts.next().map(|node| area(resolver, &node))
}

fn read(resolver: &mut Resolver<'_>, parts: Nodes<'_>) -> Read {
    let mut fields: Vec<(Variable, Option<Range>)> = Vec::new();
    for field in parts {
        let mut parts = field.parts();
        let (name, range) = (parts.required(), parts.next().map(|node| range(resolver, &node)));
        fields.push((resolver.variable(&name, fields.iter().map(|(earlier, _)| *earlier)), range));
    }
    Read { fields }
}

fn read_grid(resolver: &mut Resolver<'_>, mut parts: Nodes<'_>) -> ReadGrid {
    let [rows, cols] = arguments(resolver, &mut parts);
    let cells = match parts.optional(Rule::characters) {
        Some(characters) => Cells::Characters(characters.parts().next().map(|set| set.unquoted())),
        None => Cells::Integers(parts.next().map(|node| range(resolver, &node))),
    };
    ReadGrid { rows, cols, cells }
}

fn query(resolver: &mut Resolver<'_>, mut parts: Nodes<'_>) -> Query {
    let Some(first) = parts.next() else { return Query::Grid(None) };
    let mut inner = first.parts();
    match first.rule() {
        Rule::area => Query::Grid(Some(area(resolver, &first))),
        Rule::shape => Query::Shape,
        Rule::order => Query::Order,
        Rule::find => Query::Find(operand(resolver, &inner.required())),
        Rule::line_sums => Query::LineSums(lines_of(&inner.required()), optional_area(resolver, inner)),
        Rule::cell | Rule::tally | Rule::line_sum | Rule::aggregate => {
            Query::Measure(measure(resolver, &first))
        }
        _ => Query::Values(
            std::iter::once(first).chain(parts).map(|value| operand(resolver, &value)).collect(),
        ),
    }
}

fn measure(resolver: &mut Resolver<'_>, node: &Node<'_>) -> Measure {
    let mut parts = node.parts();
    match node.rule() {
        Rule::cell => {
            let [row, col] = arguments(resolver, &mut parts);
            Measure::Cell { row, col }
        }
        Rule::tally => Measure::Tally(operand(resolver, &parts.required())),
        Rule::line_sum => {
            let (extreme, lines) = (extreme_of(&parts.required()), lines_of(&parts.required()));
            Measure::LineSum { extreme, lines, area: optional_area(resolver, parts) }
        }
        _ => {
            let extreme =
                Some(parts.required()).filter(|word| word.rule() != Rule::sum).map(|word| extreme_of(&word));
            let border_only = parts.optional(Rule::border).is_some();
            Measure::Aggregate { extreme, border_only, area: optional_area(resolver, parts) }
        }
    }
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
        Some(Meaning::Number(_)) => SyntaxError::NotACommand { name: name() }.into(),
        None => unknown_command(word.text(), resolver.names).into(),
    };
    resolver.report(error, word.span());
    None
}

pub fn extreme_of(word: &Node<'_>) -> Extreme {
    if word.rule() == Rule::min { Extreme::Min } else { Extreme::Max }
}

fn lines_of(word: &Node<'_>) -> Lines {
    if word.rule() == Rule::of_rows { Lines::Rows } else { Lines::Cols }
}
