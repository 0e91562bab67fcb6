//! Builds moves, and checks that their modifiers belong together.

use super::expression::{area, arguments, expr};
use super::resolver::Resolver;
use crate::grid::Lines;
use crate::ir::{Action, Expr, Form, ShortMove, Statement};
use crate::moves::{Count, Direction, Heading, Kind, Mirror, Request, Scope, Subject};
use crate::syntax::{Node, Rule, mistakes};

/// The move at `node`, and whether all its numbers are written out.
pub fn statement(resolver: &mut Resolver<'_>, node: &Node<'_>) -> (Statement, bool) {
    let command = node.parts().required();
    let mut parts = command.parts();
    let named_kind = parts.clone().next().and_then(|word| kind_named(word.rule()));
    if named_kind.is_some() {
        parts.next();
    }
    let kind = named_kind.or(kind_named(command.rule())).expect("`kind_named` knows every move's rule");
    let mut request = Request::plain(kind, Direction::Clockwise);
    if command.rule() == Rule::rotate && named_kind.is_none() {
        let [row, col, radius] = arguments(resolver, &mut parts);
        request.subject = Subject::Around { row, col, radius };
    }
    if command.rule() == Rule::swap {
        let first = parts.required();
        request.subject = if first.rule() == Rule::corners {
            Subject::Cells(arguments(resolver, &mut first.parts()))
        } else {
            let [one, other] = arguments(resolver, &mut parts);
            Subject::Lines(if first.rule() == Rule::rows { Lines::Rows } else { Lines::Cols }, one, other)
        };
    }
    let lacks_axis = command.rule() == Rule::flip && named_kind.is_none();
    let mut earlier: Vec<Node<'_>> = Vec::new();
    for modifier in parts {
        match mistakes::misplaced_modifier(&request, lacks_axis, &earlier, &modifier, resolver.names) {
            Some(error) => resolver.report(error, modifier.span()),
            None => {
                modify(resolver, &mut request, &modifier);
                earlier.push(modifier);
            }
        }
    }
    let is_literal = request.numbers().iter().all(|number| matches!(number, Expr::Number(_)));
    let statement = match short_form(&request) {
        Some(short) => Statement { span: node.span(), form: Form::Short(short) },
        None => resolver.seal(Action::Move(request), node.span()),
    };
    (statement, is_literal)
}

fn modify(resolver: &mut Resolver<'_>, request: &mut Request<Expr>, modifier: &Node<'_>) {
    let mut argument = || expr(resolver, &modifier.parts().required());
    match modifier.rule() {
        Rule::clockwise => request.direction = Direction::Clockwise,
        Rule::counterclockwise => request.direction = Direction::Counterclockwise,
        Rule::by => request.count = Count::By(argument()),
        Rule::degrees => request.count = Count::Degrees(argument()),
        Rule::each => request.scope = Scope::Each(argument()),
        Rule::blocks => request.scope = Scope::Blocks(argument()),
        _ => request.subject = Subject::In(area(resolver, modifier)),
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

fn short_form(request: &Request<Expr>) -> Option<ShortMove> {
    use Expr::Number;
    let Request { kind, direction, .. } = *request;
    match (&request.count, &request.scope, &request.subject) {
        (Count::Once, Scope::Whole, Subject::Grid) => {
            Some(ShortMove::Plain(kind, direction, kind.symmetry(direction.signed(1))))
        }
        (Count::Once, _, &Subject::Around { row: Number(row), col: Number(col), radius: Number(radius) }) => {
            let (row, col, radius) = (row.try_into().ok()?, col.try_into().ok()?, radius.try_into().ok()?);
            Some(ShortMove::Rotate { row, col, radius, direction })
        }
        _ => None,
    }
}
