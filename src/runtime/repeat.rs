//! `repeat`, which around moves alone costs the same for any count.

use std::rc::Rc;

use super::error::RunError;
use super::interpreter::Interpreter;
use super::memo::Key;
use crate::base::diagnostic::Error;
use crate::engine::{Evaluator, Plan, Target};
use crate::grid::Shape;
use crate::syntax::ast::Repeat;
use crate::syntax::{Expr, Span};

/// The passes of a `repeat` that are still to run.
#[derive(Clone, Copy)]
struct Passes {
    done: u64,
    total: u64,
}

impl Interpreter<'_> {
    pub fn repeat(&mut self, repeat: &Repeat, span: Span) -> Result<(), Error> {
        let total = self.count(&repeat.count, "repeat", span)?;
        if !repeat.body.effects.only_moves() || self.settings.evaluator == Evaluator::Eager || total == 1 {
            for pass in 0..self.allow_passes(total.into(), span)? {
                self.before_pass(pass, total)?;
                self.repeat_pass(repeat, pass, total, span)?;
            }
            return Ok(());
        }
        // Passes run one by one for an observer, and to find out whether the body needs a grid.
        let mut done = 0;
        while done < total && (self.is_followed() || self.state.board.is_none()) {
            let before = self.moves_so_far();
            self.repeat_pass(repeat, done, total, span)?;
            done += 1;
            if self.moves_so_far() == before {
                break;
            }
        }
        if done < total && self.state.board.is_some() {
            self.fold_passes(repeat, Passes { done, total }, span)?;
        }
        Ok(())
    }

    /// The value of `expr`, as the number of times that `command` runs.
    pub fn count(&mut self, expr: &Expr, command: &'static str, span: Span) -> Result<u64, Error> {
        let count = self.value(expr)?;
        u64::try_from(count).map_err(|_| {
            self.fail_for(RunError::NegativeCount { command, count }, span, self.origins.of(expr.names()))
        })
    }

    /// A number that grows with every move that somebody follows.
    fn moves_so_far(&self) -> u128 {
        match self.recording.as_ref().and_then(|recording| recording.witness.as_ref()) {
            Some(witness) => witness.len() as u128,
            None => self.state.tally().moves,
        }
    }

    /// A body leaves the shape as it is or swaps its sides, so after at most one pass the rest
    /// come round in ones or in twos.
    fn fold_passes(&mut self, repeat: &Repeat, passes: Passes, span: Span) -> Result<(), Error> {
        let (start, left) = (self.shape(span)?, passes.total - passes.done);
        let first = self.body_plan(repeat, start, passes, span)?;
        if first.shape() == start || left == 1 {
            return self.perform(span, |target, monitor| first.play(target, left, monitor));
        }
        let last_swap = self.state.last_swap.replace(span);
        let second =
            self.body_plan(repeat, first.shape(), Passes { done: passes.done + 1, ..passes }, span)?;
        self.state.last_swap = last_swap;
        self.perform(span, |target, monitor| {
            if second.shape() != start {
                first.play(target, 1, monitor)?;
                return second.play(target, left - 1, monitor);
            }
            let mut both = Plan::clone(&first);
            second.play(&mut both, 1, monitor)?;
            both.play(target, left / 2, monitor)?;
            first.play(target, left % 2, monitor)
        })
    }

    /// What the next of `passes` does to a grid of shape `shape`.
    fn body_plan(
        &mut self,
        repeat: &Repeat,
        shape: Shape,
        passes: Passes,
        span: Span,
    ) -> Result<Rc<Plan>, Error> {
        let values = repeat.free.iter().map(|slot| self.state.slots[slot.index()]).collect();
        let key = Key { block: span, shape, values };
        if let Some(plan) = self.memo.get(&key) {
            return Ok(plan);
        }
        let plan =
            Rc::new(self.plan(shape, |this| this.repeat_pass(repeat, passes.done, passes.total, span))?);
        self.memo.insert(key, Rc::clone(&plan));
        Ok(plan)
    }
}
