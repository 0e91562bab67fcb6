//! Builds moves, and checks that their modifiers belong together.

use std::sync::Arc;

use super::ast::Movement;
use super::builder::Builder;
use super::grammar::{Node, Nodes, Rule};
use super::{Expr, Slot, mistakes};
use crate::grid::Lines;
use crate::moves::{Area, Count, Direction, Heading, Kind, Mirror, Request, Scope, Subject};

impl Builder<'_> {
    pub fn movement(&mut self, node: &Node<'_>) -> Movement {
        let command = node.parts().required();
        let mut parts = command.parts();
        let named_kind = parts.clone().next().and_then(|word| kind_named(word.rule()));
        if named_kind.is_some() {
            parts.next();
        }
        let kind = named_kind.or(kind_named(command.rule())).expect("`kind_named` knows every move's rule");
        let mut request = Request::plain(kind, Direction::Clockwise);
        if command.rule() == Rule::rotate && named_kind.is_none() {
            let [row, col, radius] = self.arguments(&mut parts);
            request.subject = Subject::Around { row, col, radius };
        }
        let lacks_axis = command.rule() == Rule::flip && named_kind.is_none();
        let mut earlier: Vec<Node<'_>> = Vec::new();
        for modifier in parts {
            match mistakes::misplaced_modifier(&request, lacks_axis, &earlier, &modifier, self.names) {
                Some(error) => self.report(error.at(modifier.span())),
                None => {
                    self.modify(&mut request, &modifier);
                    earlier.push(modifier);
                }
            }
        }
        Movement::of(request)
    }

    fn modify(&mut self, request: &mut Request<Expr>, modifier: &Node<'_>) {
        let mut argument = || self.expr(&modifier.parts().required());
        match modifier.rule() {
            Rule::clockwise => request.direction = Direction::Clockwise,
            Rule::counterclockwise => request.direction = Direction::Counterclockwise,
            Rule::by => request.count = Count::By(argument()),
            Rule::degrees => request.count = Count::Degrees(argument()),
            Rule::each => request.scope = Scope::Each(argument()),
            Rule::blocks => request.scope = Scope::Blocks(argument()),
            _ => request.subject = Subject::In(self.area(modifier)),
        }
    }

    pub fn area(&mut self, node: &Node<'_>) -> Area<Expr> {
        let form = node.parts().required();
        let mut parts = form.parts();
        match form.rule() {
            Rule::row => Area::Line(Lines::Rows, self.expr(&parts.required())),
            Rule::column => Area::Line(Lines::Cols, self.expr(&parts.required())),
            _ => {
                let [top, left, bottom, right] = self.arguments(&mut parts);
                Area::Corners { top, left, bottom, right }
            }
        }
    }

    /// The next `N` parts, which are arguments.
    pub fn arguments<const N: usize>(&mut self, parts: &mut Nodes<'_>) -> [Expr; N] {
        std::array::from_fn(|_| self.expr(&parts.required()))
    }
}

/// The kind that a move's second word names, or that its first word means without one.
fn kind_named(keyword: Rule) -> Option<Kind> {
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
        Rule::up => Kind::Shift(Heading::Up),
        Rule::down => Kind::Shift(Heading::Down),
        Rule::left => Kind::Shift(Heading::Left),
        Rule::right => Kind::Shift(Heading::Right),
        Rule::forward => Kind::Shift(Heading::Forward),
        Rule::back => Kind::Shift(Heading::Back),
        _ => return None,
    })
}

impl Movement {
    /// The smallest form of `request`.
    fn of(request: Request<Expr>) -> Self {
        use Expr::Number;
        let direction = request.direction;
        match (&request.count, &request.scope, &request.subject) {
            (Count::Once, Scope::Whole, Subject::Grid) => {
                return Self::Plain(request.kind, direction, request.kind.symmetry(direction.signed(1)));
            }
            (
                Count::Once,
                _,
                &Subject::Around { row: Number(row), col: Number(col), radius: Number(radius) },
            ) => {
                if let (Ok(row), Ok(col), Ok(radius)) = (row.try_into(), col.try_into(), radius.try_into()) {
                    return Self::Rotate { row, col, radius, direction };
                }
            }
            _ => {}
        }
        Self::General(Arc::new(request))
    }

    /// Its numbers, unless it has a form that holds them all written out.
    fn expressions(&self) -> Vec<&Expr> {
        match self {
            Self::Plain(..) | Self::Rotate { .. } => Vec::new(),
            Self::General(request) => request.numbers(),
        }
    }

    /// Whether all its numbers are written out.
    pub(super) fn is_literal(&self) -> bool {
        self.expressions().iter().all(|number| matches!(number, Expr::Number(_)))
    }

    /// The names that it uses.
    pub fn names(&self) -> Vec<Slot> {
        self.expressions().into_iter().flat_map(Expr::names).collect()
    }
}
