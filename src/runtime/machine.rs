//! What the executor and the planner have in common: they take moves, and work expressions out.

use super::calculator::{Calculator, Fault, Sight};
use super::error::RunError;
use super::progression::Progression;
use super::run::Run;
use super::state::SideHistory;
use crate::base::diagnostic::Error;
use crate::base::monitor::{Monitor, Stop};
use crate::base::source::Span;
use crate::engine::Target;
use crate::grid::Shape;
use crate::ir::{Action, Expr, Range, Slot};
use crate::moves::{Move, MoveError};

/// Something that statements run on.
pub trait Machine: Sized {
    /// As much of the current grid as it has.
    fn sight(&mut self) -> Sight<'_>;

    /// Where the moves of the statement at `span` go.
    fn target(&mut self, run: &mut Run<'_>, span: Span) -> Result<&mut dyn Target, Error>;

    fn sides(&mut self) -> &mut SideHistory;

    /// While somebody follows the moves one by one, so that loops should not fold yet: a number
    /// that grows with each move.
    fn moves_followed(&self) -> Option<u128>;

    /// Tells whoever follows the moves of one that the target has just taken.
    fn moved(&mut self, run: &mut Run<'_>, step: &Move, span: Span) -> Result<(), Error>;

    /// Runs a statement that `control` leaves to each machine.
    fn act(&mut self, run: &mut Run<'_>, action: &Action, span: Span) -> Result<(), Error>;

    /// Lets `work` use a calculator. If that lacks the starting grid, it is fetched and `work` runs again.
    #[inline]
    fn calculate<T>(
        &mut self,
        run: &mut Run<'_>,
        mut work: impl FnMut(&mut Calculator<'_>) -> Result<T, Box<Fault>>,
    ) -> Result<T, Error> {
        loop {
            match work(&mut Calculator::new(run.variables, self.sight(), run.monitor)) {
                Ok(result) => return Ok(result),
                Err(fault) => recover(self, run, *fault)?,
            }
        }
    }

    #[inline]
    fn integer(&mut self, run: &mut Run<'_>, expr: &Expr) -> Result<i64, Error> {
        self.calculate(run, |calculator| calculator.integer(expr))
    }

    /// The value of `expr`, as the number of times that `command` runs.
    fn count(
        &mut self,
        run: &mut Run<'_>,
        expr: &Expr,
        command: &'static str,
        span: Span,
    ) -> Result<u64, Error> {
        let count = self.integer(run, expr)?;
        u64::try_from(count).map_err(|_| {
            run.fail_for(RunError::NegativeCount { command, count }, span, run.reader.origin_of(expr.names()))
        })
    }

    fn progression(&mut self, run: &mut Run<'_>, range: &Range, span: Span) -> Result<Progression, Error> {
        let (first, last) = (self.integer(run, &range.first)?, self.integer(run, &range.last)?);
        match range.step.as_ref().map_or(Ok(1), |step| self.integer(run, step))? {
            0 => Err(run.fail(RunError::ZeroStep, span)),
            step => Ok(Progression { first, last, step }),
        }
    }

    /// The shape that a move at `span` would meet.
    #[inline]
    fn shape(&mut self, run: &mut Run<'_>, span: Span) -> Result<Shape, Error> {
        match self.sight().shape() {
            Some(shape) => Ok(shape),
            None => Ok(self.target(run, span)?.shape()),
        }
    }

    /// Lets `work`, for the statement at `span`, move cells.
    #[inline]
    fn perform(
        &mut self,
        run: &mut Run<'_>,
        span: Span,
        work: impl FnOnce(&mut dyn Target, &Monitor) -> Result<(), Stop>,
    ) -> Result<(), Error> {
        let target = self.target(run, span)?;
        let before = target.shape();
        work(target, run.monitor).map_err(Error::new)?;
        if target.shape() != before {
            self.sides().last_swap = Some(span);
        }
        Ok(())
    }

    /// The error for a move or a region at `span` that does not fit, and that used `names`.
    #[cold]
    fn misfit(&mut self, run: &mut Run<'_>, error: MoveError, names: Vec<Slot>, span: Span) -> Error {
        let origin = run.reader.origin_of(names).or(run.reader.origin_of_code).or(run.reader.origin_of_shape);
        let error = run.fail_for(error, span, origin);
        match (self.sight().shape(), *self.sides()) {
            (Some(shape), SideHistory { made_as, last_swap: Some(swap) }) if Some(shape) != made_as => {
                let mut words = run.source.slice(swap).split(|letter: char| !letter.is_alphanumeric());
                let command = words.next().unwrap_or_default();
                run.explain(error, swap, &format!("the grid is {shape} since the `{command}`"))
            }
            _ => error,
        }
    }
}

/// Removes the cause of `fault`, or makes an error of it.
#[cold]
fn recover(machine: &mut impl Machine, run: &mut Run<'_>, fault: Fault) -> Result<(), Error> {
    match fault {
        Fault::NoGrid(span) => machine.target(run, span).map(drop),
        Fault::Misfit { error, names, span } => Err(machine.misfit(run, error, names, span)),
        Fault::Failed { error, names, span } => Err(run.blame(error, span, run.reader.origin_of(names))),
        Fault::Stopped(stop) => Err(Error::new(stop)),
    }
}
