//! Builds moves, and checks that their modifiers belong together.

use super::builder::Builder;
use super::expression::{is_region, lines_of};
use crate::action::{Action, Cycle};
use crate::moves::{Count, Direction, Heading, Kind, Mirror, Request, Scope, Subject};
use crate::syntax::ast::{Expr, MoveWords, StatementKind};
use crate::syntax::error::SyntaxError;
use crate::syntax::grammar::{Node, Rule};
use crate::syntax::mistakes::{self, Role};

impl<'a> Builder<'a, '_> {
    /// The one part of a `movement`.
    pub fn movement(&mut self, command: &Node<'a>) -> StatementKind<'a> {
        let (mut parts, mut words) = (command.parts(), MoveWords::default());
        let named_kind = parts.clone().next().and_then(|word| kind_named(word.rule()));
        if named_kind.is_some() {
            words.variant = Some(parts.required().span());
        }
        let kind = named_kind.or(kind_named(command.rule())).expect("`kind_named` knows every move's rule");
        let mut request = Request::plain(kind, Direction::Clockwise);
        if command.rule() == Rule::rotate && named_kind.is_none() {
            let [row, col, radius] = self.arguments(&mut parts);
            request.subject = Subject::Around { row, col, radius };
        }
        if command.rule() == Rule::swap {
            let first = parts.required();
            request.subject = if first.rule() == Rule::corners {
                Subject::Cells(self.arguments(&mut first.parts()))
            } else {
                words.variant = Some(first.span());
                let [one, other] = self.arguments(&mut parts);
                Subject::Lines(lines_of(&first), one, other)
            };
        }
        let lacks_axis = command.rule() == Rule::flip && named_kind.is_none();
        let mut earlier: Vec<Node<'_>> = Vec::new();
        let incoming = parts.clone().find(|part| part.rule() == Rule::filled);
        for modifier in parts.filter(|part| part.rule() != Rule::filled) {
            match mistakes::misplaced_modifier(&request, lacks_axis, &earlier, &modifier, self.names) {
                Some(error) => self.report(error.at(modifier.span())),
                None => {
                    self.modify(&mut request, &mut words, &modifier);
                    earlier.push(modifier);
                }
            }
        }
        let Some(incoming) = incoming else { return StatementKind::Act(Action::Move(request), words) };
        if let Some(scope) = words.scope {
            let (problem, help) = (
                "a shift with `fill` takes no `each` or `blocks`".into(),
                "use `in REGION`, in a loop".into(),
            );
            self.report(SyntaxError::Modifier { problem, help }.at(scope));
        }
        StatementKind::Act(
            Action::ShiftIn { shift: request, value: self.expr(&incoming.parts().required()) },
            words,
        )
    }

    fn modify(&mut self, request: &mut Request<Expr<'a>>, words: &mut MoveWords, modifier: &Node<'a>) {
        let place = Some(modifier.span());
        let mut argument = || self.expr(&modifier.parts().required());
        match modifier.rule() {
            Rule::clockwise => (request.direction, words.direction) = (Direction::Clockwise, place),
            Rule::counterclockwise => {
                (request.direction, words.direction) = (Direction::Counterclockwise, place)
            }
            Rule::by => (request.count, words.by) = (Count::By(argument()), place),
            Rule::degrees => request.count = Count::Degrees(argument()),
            Rule::each => (request.scope, words.scope) = (Scope::Each(argument()), place),
            Rule::blocks => (request.scope, words.scope) = (Scope::Blocks(argument()), place),
            _ => {
                let region = modifier.parts().required();
                (request.subject, words.area) = (Subject::In(self.area(&region)), Some(region.span()));
            }
        }
    }

    pub fn cycle(&mut self, node: &Node<'a>) -> StatementKind<'a> {
        let mut parts = node.parts();
        let count = parts.clone().filter(|part| part.rule() != Rule::by).count();
        if count < 4 || count % 2 == 1 {
            let missing = if count % 2 == 1 { "a number is missing" } else { "it has only one" };
            let help = "write `cycle R1 C1, R2 C2, ...`".to_owned();
            let takes = "the row and the column of two or more cells";
            self.report(SyntaxError::Missing { command: "cycle", takes, missing, help }.at(node.span()));
            return StatementKind::Spoilt(None);
        }
        let cells = (0..count / 2).map(|_| self.arguments(&mut parts)).collect();
        let words = MoveWords { by: parts.clone().next().map(|by| by.span()), ..MoveWords::default() };
        StatementKind::Act(
            Action::Cycle(Cycle { cells, steps: self.introduced(&mut parts, Rule::by) }),
            words,
        )
    }

    pub fn tilt(&mut self, node: &Node<'a>) -> StatementKind<'a> {
        let mut parts = node.parts();
        let way = parts.required();
        let Some(Kind::Shift(heading)) = kind_named(way.rule()) else {
            unreachable!("the grammar gives `tilt` a heading")
        };
        let (empty, wall) = (self.expr(&parts.required()), self.introduced(&mut parts, Rule::around));
        let is_together = parts.optional(Rule::together).is_some();
        let area = parts.clone().next().map(|area| area.parts().required());
        let region = self.edited("tilt", parts.next(), node.span());
        if let Some(places) = area.as_ref().filter(|area| !is_together && !is_region(area))
            && self.names.role(places.text()) != Some(Role::Grid)
        {
            let problem = "places slide only as one body".into();
            let help = "write `together in PLACES`, or give a region, such as `in row 1`".into();
            self.report(SyntaxError::Modifier { problem, help }.at(places.span()));
        }
        let area = area.map(|area| area.span());
        StatementKind::Act(
            Action::Tilt { heading, empty, wall, is_together, region },
            MoveWords { variant: Some(way.span()), area, ..MoveWords::default() },
        )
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
