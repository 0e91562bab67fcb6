//! What stands before the `=` of a `let`, a `var` or an assignment.
//!
//! It is compiled after what follows the `=`, where a new name is not yet in scope. What a name is first
//! given fixes its kind: grid or value.

use super::error::CompileError;
use super::expression::expr;
use super::names::{Declaration, Meaning};
use super::resolver::{Resolver, Term};
use crate::base::diagnostic::abridged;
use crate::ir::{Action, Destination, Effects, Expr, GridRef, Operator, Place, Slot};
use crate::syntax::mistakes::Vocabulary;
use crate::syntax::{Node, Rule, SyntaxError};

pub struct Naming<'a> {
    /// `let` or `var`. An assignment has neither.
    declarer: Option<Node<'a>>,
    /// A name or a cell.
    first: Node<'a>,
    second: Option<Node<'a>>,
    sign: Node<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Value,
    Grid,
}

impl Kind {
    fn noun(self) -> &'static str {
        if self == Self::Value { "value" } else { "grid" }
    }
}

impl<'a> Naming<'a> {
    pub fn of(node: &Node<'a>) -> Self {
        let mut parts = node.parts();
        let declarer = parts.optional(Rule::constant).or_else(|| parts.optional(Rule::variable));
        Self { declarer, first: parts.required(), second: parts.optional(Rule::word), sign: parts.required() }
    }

    /// The statement that gives `value` to the name or the cell.
    pub fn statement(&self, resolver: &mut Resolver<'_>, value: Expr) -> Option<Action> {
        Some(match self.of_value(resolver)? {
            Destination { place: Place::Name(slot), .. } if self.declarer.is_some() => {
                Action::Let(slot, value)
            }
            destination => Action::Assign(destination, value),
        })
    }

    /// Where a value goes.
    pub fn of_value(&self, resolver: &mut Resolver<'_>) -> Option<Destination> {
        self.expect_one_name(resolver);
        let operator = match self.sign.rule() {
            Rule::becomes => None,
            _ if self.declarer.is_some() => self.expect_plain_sign(resolver),
            Rule::gains => Some(Operator::Plus),
            _ => Some(Operator::Minus),
        };
        if self.first.rule() == Rule::word {
            return Some(Destination {
                place: Place::Name(self.slot(resolver, &self.first, Kind::Value)?),
                operator,
            });
        }
        let mut parts = self.first.parts();
        let (name, row) = (parts.required(), expr(resolver, &parts.required()));
        let col = parts.next().map(|col| expr(resolver, &col));
        let grid = match name.rule() {
            Rule::current => GridRef::Current,
            _ => GridRef::Named(assigned(resolver, &name, None)?),
        };
        Some(Destination { place: Place::Cell(grid, row, col), operator })
    }

    /// The name for a grid.
    pub fn of_grid(&self, resolver: &mut Resolver<'_>) -> Option<GridRef> {
        self.expect_one_name(resolver);
        self.expect_plain_sign(resolver);
        if self.first.rule() != Rule::word {
            self.refuse(
                resolver,
                &self.first,
                "a cell holds a value, not a grid",
                "to put a grid into the current one, use `paste`",
            );
            return None;
        }
        self.slot(resolver, &self.first, Kind::Grid).map(GridRef::Named)
    }

    /// The names for a row and a column.
    pub fn of_position(&self, resolver: &mut Resolver<'_>) -> Option<[Slot; 2]> {
        self.expect_plain_sign(resolver);
        let Some(second) = self.second.as_ref().filter(|_| self.first.rule() == Rule::word) else {
            self.refuse(
                resolver,
                &self.first,
                "`find` gives a row and a column",
                "name both, as in `let r, c = find 0`",
            );
            self.excuse(resolver, &self.first);
            return None;
        };
        if second.text() == self.first.text() {
            resolver.report(CompileError::NamedTwice { name: abridged(second.text()) }, second.span());
        }
        let [row, col] = [&self.first, second].map(|name| self.slot(resolver, name, Kind::Value));
        Some([row?, col?])
    }

    /// Defines the names, after an error that left nothing to give them, so that their uses get none.
    pub fn abandon(&self, resolver: &mut Resolver<'_>) {
        [Some(&self.first), self.second.as_ref()]
            .into_iter()
            .flatten()
            .for_each(|name| self.excuse(resolver, name));
    }

    fn excuse(&self, resolver: &mut Resolver<'_>, name: &Node<'_>) {
        if self.declarer.is_some() {
            resolver.names.define(name.text(), Meaning::Broken, None);
        }
    }

    /// Declares `name`, or finds the `var` that it is.
    fn slot(&self, resolver: &mut Resolver<'_>, name: &Node<'_>, kind: Kind) -> Option<Slot> {
        let Some(declarer) = &self.declarer else { return assigned(resolver, name, Some(kind)) };
        resolver.check_name(name);
        let declaration = Declaration {
            meaning: if kind == Kind::Value { Meaning::Value } else { Meaning::Grid },
            is_assignable: declarer.rule() == Rule::variable,
            must_be_used: self.second.is_none(),
        };
        Some(resolver.names.declare(name.text(), Some(name.span()), declaration))
    }

    fn expect_one_name(&self, resolver: &mut Resolver<'_>) {
        if let Some(second) = &self.second {
            self.refuse(
                resolver,
                second,
                "only `find` gives two values",
                "give each name a statement of its own",
            );
            self.excuse(resolver, second);
        }
    }

    fn expect_plain_sign(&self, resolver: &mut Resolver<'_>) -> Option<Operator> {
        if self.sign.rule() != Rule::becomes {
            let problem =
                format!("`{}` changes a number that a `var` or a cell already holds", self.sign.text());
            self.refuse(resolver, &self.sign, &problem, "write `=`");
        }
        None
    }

    fn refuse(&self, resolver: &mut Resolver<'_>, at: &Node<'_>, problem: &str, help: &str) {
        resolver.report(SyntaxError::Unexpected { problem: problem.into(), help: help.into() }, at.span());
    }
}

/// The slot of the `var` that `name` is. It is `given` a new value or grid, or else one of its cells is.
fn assigned(resolver: &mut Resolver<'_>, name: &Node<'_>, given: Option<Kind>) -> Option<Slot> {
    let (text, span) = (abridged(name.text()), name.span());
    if resolver.names.role(name.text()).is_none() {
        let error = if name.text().eq_ignore_ascii_case("grid") {
            let (problem, help) =
                ("`grid` takes no `=`".into(), "write `grid 3 4`, or `grid NAME` for a named one".into());
            SyntaxError::MeantOtherwise { problem, help }.into()
        } else {
            resolver.names.define(name.text(), Meaning::Broken, None);
            CompileError::Undeclared { name: text }
        };
        resolver.report(error, span);
        return None;
    }
    let (slot, holds) = match resolver.named(name)? {
        Term::Value(value) => (value.names().next()?, Kind::Value),
        Term::Grid(grid) => (grid.slot()?, Kind::Grid),
    };
    resolver.note(Effects::ASSIGNS);
    let is_variable = resolver.names.assign(name.text(), slot);
    let error = match given {
        None if holds == Kind::Value => CompileError::NotAGrid { text },
        Some(given) if given != holds => {
            CompileError::OtherKind { name: text, holds: holds.noun(), given: given.noun() }
        }
        _ if !is_variable => CompileError::NotAVariable { name: text },
        _ => return Some(slot),
    };
    resolver.report(error, span);
    None
}
