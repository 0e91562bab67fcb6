//! Builds moves, and checks that their modifiers belong together.

use std::convert::Infallible;

use super::cache::{Digits, Line, Template, literal_move};
use super::expression::{expr, written_area};
use super::resolver::Resolver;
use crate::base::source::Span;
use crate::grid::Lines;
use crate::ir::{Action, Expr, Statement};
use crate::moves::{Count, Direction, Heading, Kind, Mirror, Request, Scope, Subject};
use crate::syntax::{Node, Nodes, Rule, mistakes};

/// The move at `node`, in the line at `line`, and what to remember of that line if it has no names.
pub fn statement(resolver: &mut Resolver<'_>, node: &Node<'_>, line: Span) -> (Statement, Option<Line>) {
    let written = written(resolver, node);
    let Ok(request) = written.try_map(|number| Ok::<_, Infallible>(expr(resolver, number)));
    let Ok(numbers) =
        request.try_map(|number| if let Expr::Number(number) = number { Ok(*number) } else { Err(()) })
    else {
        return (resolver.seal(Action::Move(request), node.span()), None);
    };
    let statement = Statement { span: node.span(), form: literal_move(&numbers) };
    let places = written.try_map(|number| Digits::of(number, line).ok_or(()));
    let line = match places {
        Ok(places) if !places.numbers().is_empty() => {
            Line::Template(Template::Move(places), within(line, node))
        }
        _ => Line::Exact(Some(Statement { span: within(line, node), ..statement.clone() })),
    };
    (statement, Some(line))
}

/// The place of `node`, counted from the start of `line`.
fn within(line: Span, node: &Node<'_>) -> Span {
    let (place, offset) = (node.span().range(), line.range().start);
    Span::new(place.start - offset, place.end - offset)
}

/// What to remember of the line at `line`, if the `cycle` at `node` has only plain digits.
pub fn cycle_line(node: &Node<'_>, line: Span) -> Option<Line> {
    let (mut numbers, mut steps) = (Vec::new(), None);
    for part in node.parts() {
        match part.rule() {
            Rule::by => steps = Some(Digits::of(&part.parts().required(), line)?),
            _ => numbers.push(Digits::of(&part, line)?),
        }
    }
    Some(Line::Template(Template::Cycle { cells: numbers.as_chunks().0.to_vec(), steps }, within(line, node)))
}

/// The move at `node`, with its numbers as they are written.
fn written<'a>(resolver: &mut Resolver<'_>, node: &Node<'a>) -> Request<Node<'a>> {
    let command = node.parts().required();
    let mut parts = command.parts();
    let named_kind = parts.clone().next().and_then(|word| kind_named(word.rule()));
    if named_kind.is_some() {
        parts.next();
    }
    let kind = named_kind.or(kind_named(command.rule())).expect("`kind_named` knows every move's rule");
    let mut request = Request::plain(kind, Direction::Clockwise);
    if command.rule() == Rule::rotate && named_kind.is_none() {
        let [row, col, radius] = next(&mut parts);
        request.subject = Subject::Around { row, col, radius };
    }
    if command.rule() == Rule::swap {
        let first = parts.required();
        request.subject = if first.rule() == Rule::corners {
            Subject::Cells(next(&mut first.parts()))
        } else {
            let [one, other] = next(&mut parts);
            Subject::Lines(if first.rule() == Rule::rows { Lines::Rows } else { Lines::Cols }, one, other)
        };
    }
    let lacks_axis = command.rule() == Rule::flip && named_kind.is_none();
    let mut earlier: Vec<Node<'_>> = Vec::new();
    for modifier in parts {
        match mistakes::misplaced_modifier(&request, lacks_axis, &earlier, &modifier, resolver.names) {
            Some(error) => resolver.report(error, modifier.span()),
            None => {
                modify(&mut request, &modifier);
                earlier.push(modifier);
            }
        }
    }
    request
}

fn next<'a, const N: usize>(parts: &mut Nodes<'a>) -> [Node<'a>; N] {
    std::array::from_fn(|_| parts.required())
}

fn modify<'a>(request: &mut Request<Node<'a>>, modifier: &Node<'a>) {
    let argument = || modifier.parts().required();
    match modifier.rule() {
        Rule::clockwise => request.direction = Direction::Clockwise,
        Rule::counterclockwise => request.direction = Direction::Counterclockwise,
        Rule::by => request.count = Count::By(argument()),
        Rule::degrees => request.count = Count::Degrees(argument()),
        Rule::each => request.scope = Scope::Each(argument()),
        Rule::blocks => request.scope = Scope::Blocks(argument()),
        _ => request.subject = Subject::In(written_area(modifier)),
    }
}

/// The kind that a move's second word names, or that its first word means without one.
pub fn kind_named(keyword: Rule) -> Option<Kind> {
    Some(match keyword {
        Rule::rotate | Rule::rings => Kind::Rings,
        Rule::border => Kind::Border,
        Rule::star => Kind::Star,
        Rule::flip | Rule::vertical => Kind::Flip(Mirror::Vertical),
        Rule::horizontal => Kind::Flip(Mirror::Horizontal),
        Rule::transpose | Rule::diagonal => Kind::Flip(Mirror::Diagonal),
        Rule::antidiagonal => Kind::Flip(Mirror::Antidiagonal),
        Rule::turn => Kind::Turn,
        Rule::quad => Kind::Quad,
        Rule::swap => Kind::Swap,
        Rule::up => Kind::Shift(Heading::Up),
        Rule::down => Kind::Shift(Heading::Down),
        Rule::left => Kind::Shift(Heading::Left),
        Rule::right => Kind::Shift(Heading::Right),
        Rule::forward => Kind::Shift(Heading::Forward),
        Rule::back => Kind::Shift(Heading::Back),
        _ => return None,
    })
}
