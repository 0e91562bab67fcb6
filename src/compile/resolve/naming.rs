//! What stands before the `=` of a `let`, a `var` or an assignment.
//!
//! It is resolved after what follows the `=`, where a new name is not yet in scope. What a name is first
//! given fixes its kind: grid or value.

use super::resolver::Resolver;
use crate::action::{CellPlace, OperandKind};
use crate::base::diagnostic::abridged;
use crate::base::source::Span;
use crate::compile::error::CompileError;
use crate::compile::names::{Declaration, Meaning};
use crate::ir::{Destination, Expr, ExprKind, GridRef, Place, StoreTarget, VariableId};
use crate::syntax::SyntaxError;
use crate::syntax::ast::{self, Assignee, Declarer, Naming, Word};
use crate::syntax::mistakes::Vocabulary;

impl Resolver<'_> {
    /// Where a value goes.
    pub fn destination(&mut self, naming: &Naming<'_>) -> Option<Destination> {
        self.expect_one_name(naming);
        if naming.declarer.is_some() {
            self.expect_plain_sign(naming);
        }
        let place = match &naming.first {
            Assignee::Name(name) => Place::Variable(self.store(naming, *name, OperandKind::Value)?),
            Assignee::Cell(place, _) => {
                let (first, col) = (self.value(&place.first), place.col.as_ref().map(|col| self.value(col)));
                let span = place.grid.span;
                let grid = match place.grid.kind {
                    ast::ExprKind::Name(text) => GridRef::Named(self.assigned(Word { text, span }, None)?),
                    _ => GridRef::Current,
                };
                Place::Cell(CellPlace { grid: Expr { span, kind: ExprKind::Grid(grid) }, first, col })
            }
        };
        Some(Destination { place, operator: naming.operator })
    }

    /// Where a grid goes: with no `naming`, it becomes the current one. The outer `None` is for an error.
    pub fn grid_store(&mut self, naming: Option<&Naming<'_>>) -> Option<Option<StoreTarget>> {
        let Some(naming) = naming else { return Some(None) };
        self.expect_one_name(naming);
        self.expect_plain_sign(naming);
        match naming.first {
            Assignee::Name(name) => self.store(naming, name, OperandKind::Grid).map(Some),
            Assignee::Cell(_, span) => {
                self.refuse(
                    "a cell holds a value, not a grid",
                    "to put a grid into the current one, use `paste`",
                    span,
                );
                None
            }
        }
    }

    /// The names for a row and a column.
    pub fn position_stores(&mut self, naming: &Naming<'_>) -> Option<[StoreTarget; 2]> {
        self.expect_plain_sign(naming);
        let (&Assignee::Name(first), Some(second)) = (&naming.first, naming.second) else {
            let help = "name both, as in `let r, c = find 0`";
            self.refuse("`find` gives a row and a column", help, span_of(&naming.first));
            self.abandon(naming);
            return None;
        };
        if second.text == first.text {
            self.report(CompileError::NamedTwice { name: abridged(second.text) }, second.span);
        }
        let [row, col] = [first, second].map(|name| self.store(naming, name, OperandKind::Value));
        Some([row?, col?])
    }

    /// Defines the names, after an error that left nothing to give them, so that their uses get none.
    pub fn abandon(&mut self, naming: &Naming<'_>) {
        let first = if let Assignee::Name(name) = naming.first { Some(name) } else { None };
        first.into_iter().chain(naming.second).for_each(|name| self.excuse(naming, name));
    }

    fn excuse(&mut self, naming: &Naming<'_>, name: Word<'_>) {
        if naming.declarer.is_some() {
            self.names.define(name.text, Meaning::Broken, None);
        }
    }

    /// Declares `name`, or finds the `var` that it is.
    fn store(&mut self, naming: &Naming<'_>, name: Word<'_>, kind: OperandKind) -> Option<StoreTarget> {
        let Some(declarer) = naming.declarer else {
            return Some(StoreTarget { variable: self.assigned(name, Some(kind))?, is_new: false });
        };
        self.check_name(name);
        let declaration = Declaration {
            meaning: if kind == OperandKind::Value { Meaning::Value } else { Meaning::Grid },
            is_assignable: declarer == Declarer::Var,
            must_be_used: naming.second.is_none(),
        };
        Some(StoreTarget {
            variable: self.names.declare(name.text, Some(name.span), declaration),
            is_new: true,
        })
    }

    fn expect_one_name(&mut self, naming: &Naming<'_>) {
        if let Some(second) = naming.second {
            self.refuse("only `find` gives two values", "give each name a statement of its own", second.span);
            self.excuse(naming, second);
        }
    }

    fn expect_plain_sign(&mut self, naming: &Naming<'_>) {
        if naming.operator.is_some() {
            let sign = &self.text[naming.sign.range()];
            let problem = format!("`{sign}` changes a number that a `var` or a cell already holds");
            self.refuse(problem, "write `=`", naming.sign);
        }
    }

    /// The `var` that `name` is. It is `given` a new value or grid, or else one of its cells is.
    fn assigned(&mut self, name: Word<'_>, given: Option<OperandKind>) -> Option<VariableId> {
        let text = abridged(name.text);
        if self.names.role(name.text).is_none() {
            let error = if name.text.eq_ignore_ascii_case("grid") {
                let (problem, help) =
                    ("`grid` takes no `=`".into(), "write `grid 3 4`, or `grid NAME` for a named one".into());
                SyntaxError::MeantOtherwise { problem, help }.into()
            } else {
                self.names.define(name.text, Meaning::Broken, None);
                CompileError::Undeclared { name: text }
            };
            self.report(error, name.span);
            return None;
        }
        let (variable, holds) = match self.named(name)? {
            ExprKind::Variable(variable) => (variable, OperandKind::Value),
            ExprKind::Grid(grid) => (grid.variable()?, OperandKind::Grid),
            _ => return None,
        };
        let noun = |kind: OperandKind| if kind == OperandKind::Value { "value" } else { "grid" };
        let error = match given {
            None if holds == OperandKind::Value => CompileError::NotAGrid { text },
            Some(given) if given != holds => {
                CompileError::OtherKind { name: text, holds: noun(holds), given: noun(given) }
            }
            _ if !self.names.is_assignable(name.text) => CompileError::NotAVariable { name: text },
            _ => return Some(variable),
        };
        self.report(error, name.span);
        None
    }
}

fn span_of(assignee: &Assignee<'_>) -> Span {
    match assignee {
        Assignee::Name(Word { span, .. }) | Assignee::Cell(_, span) => *span,
    }
}
