//! The fast path for a run of whole-grid flips, turns and quads, which reaches the evaluator as one
//! symmetry. Its plain twin is running each statement, as `--eager` does.

use super::interpreter::Interpreter;
use crate::base::diagnostic::Error;
use crate::engine::Evaluator;
use crate::grid::Shape;
use crate::moves::Symmetry;
use crate::syntax::ast::{Action, Movement, Statement};

/// A longer run is taken in parts, with a look out for a stop between them.
const LONGEST_RUN: usize = 1 << 16;

fn symmetry_of(statement: &Statement) -> Option<Symmetry> {
    if let Action::Move(Movement::Plain(_, _, symmetry)) = statement.action { symmetry } else { None }
}

impl Interpreter<'_> {
    /// Runs the whole-grid moves that `statements` start with, and returns how many that was. It
    /// leaves one that does not fit for the plain path to report.
    #[inline]
    pub fn fold_run(&mut self, statements: &[Statement]) -> Result<usize, Error> {
        let Some(first) = statements.first().filter(|first| symmetry_of(first).is_some()) else {
            return Ok(0);
        };
        if self.is_followed() || self.settings.evaluator == Evaluator::Eager {
            return Ok(0);
        }
        let allows_quads = Shape::square(2).divides(self.shape(first.span)?);
        let run = statements.iter().take(LONGEST_RUN).map_while(symmetry_of);
        let (mut sum, mut count, mut last_swap) = (Symmetry::IDENTITY, 0, 0);
        for symmetry in run.take_while(|symmetry| allows_quads || symmetry.quads() == 0) {
            last_swap = if symmetry.orientation().transposed { count } else { last_swap };
            (sum, count) = (sum.then(symmetry), count + 1);
        }
        self.perform(statements[last_swap].span, |target, monitor| {
            target.apply_symmetry(sum, count as u128, monitor)
        })?;
        Ok(count)
    }
}
