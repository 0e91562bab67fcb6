//! Reports a value, a list or a grid that is certain to stand where another kind belongs.
//!
//! Any other mismatch is left for the run. A `var` that starts as a value may be given a list further
//! down, so what hangs on a `var` is judged only when the text has ended.

use super::resolver::{KindCheck, Resolver};
use crate::action::Kinds;
use crate::base::diagnostic::abridged;
use crate::base::source::Span;
use crate::compile::error::CompileError;
use crate::ir::{Expr, ExprKind, GridRef, VariableId};
use crate::syntax::SyntaxError;

impl Resolver<'_> {
    pub fn kinds_of(&self, expr: &Expr) -> Kinds {
        expr.kinds(&self.names.kinds)
    }

    /// `term` if it may be of the `needed` kinds, and otherwise a stand-in that has no effects to be blamed for.
    pub fn expect(&mut self, term: Option<Expr>, needed: Kinds, span: Span) -> Expr {
        let stand_in = match needed {
            Kinds::GRID | Kinds::NO_SCALAR => ExprKind::Grid(GridRef::Named(VariableId(u32::MAX))),
            Kinds::LIST => ExprKind::List(Vec::new()),
            _ => ExprKind::Number(1),
        };
        term.filter(|term| self.admits(term, needed, term)).unwrap_or(Expr { span, kind: stand_in })
    }

    /// Whether `term` may be of the `needed` kinds, which come from `other`. If not, that is reported.
    pub fn admits(&mut self, term: &Expr, needed: Kinds, other: &Expr) -> bool {
        let found = self.kinds_of(term);
        if found.intersects(needed) {
            return true;
        }
        let (text, kind) = (abridged(&self.text[term.span.range()]), found.noun());
        let error = match needed {
            Kinds::NO_SCALAR if matches!(term.kind, ExprKind::Cell(_)) => {
                let (problem, help) = (
                    "a cell takes one pair of brackets".into(),
                    "write `grid[R, C]`, counting from 1".into(),
                );
                SyntaxError::Unexpected { problem, help }.into()
            }
            Kinds::GRID if found == Kinds::LIST => CompileError::ListForGrid { text },
            Kinds::LIST => CompileError::NotAList { text, kind },
            Kinds::GRID | Kinds::NO_SCALAR => CompileError::NotAGrid { text, kind },
            _ if found == Kinds::GRID => CompileError::NotAValue { text },
            _ => CompileError::ListForValue { text },
        };
        let is_certain = found == Kinds::GRID || self.is_settled(term) && self.is_settled(other);
        if is_certain {
            self.report(error, term.span)
        } else {
            self.kind_check.doubts.push((error, term.span))
        }
        !is_certain
    }

    fn is_settled(&self, expr: &Expr) -> bool {
        expr.variables().iter().all(|variable| !self.kind_check.unsettled.contains(variable))
    }

    /// Notes that the new `variable` has its kinds from `source`.
    pub fn note_source(&mut self, variable: VariableId, source: Option<&Expr>, is_assignable: bool) {
        if is_assignable || source.is_some_and(|source| !self.is_settled(source)) {
            self.kind_check.unsettled.insert(variable);
        }
    }

    /// Notes that the `var` that is `variable` is given something of these `kinds`.
    pub fn widen(&mut self, variable: VariableId, kinds: Kinds) {
        let held = &mut self.names.kinds[variable.0 as usize];
        self.kind_check.has_widened |= !held.contains(kinds);
        *held |= kinds;
    }

    /// At the end of the text.
    pub fn settle_doubts(&mut self) {
        let KindCheck { doubts, has_widened, .. } = std::mem::take(&mut self.kind_check);
        doubts.into_iter().filter(|_| !has_widened).for_each(|(error, span)| self.report(error, span));
    }
}
