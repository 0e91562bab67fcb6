//! What the executor and the planner have in common: they take moves, and work expressions out.

use super::calculator::{Calculated, Calculator, Fault, FaultKind, Sight};
use super::error::RunError;
use super::observer::Event;
use super::run::{Run, Trying};
use super::state::{Current, SideHistory};
use crate::base::diagnostic::{Error, abridged};
use crate::base::monitor::{Monitor, Stop};
use crate::base::progression::Progression;
use crate::base::source::Span;
use crate::engine::Target;
use crate::grid::{Region, Shape};
use crate::ir::{Action, Expr, Leave, Operation, Range, Slot};
use crate::moves::MoveError;

/// How a statement ends: with `Ok` if the next one is to run.
pub type Flow = Result<(), Exit>;

pub enum Exit {
    Error(Error),
    Leave(Leave),
}

impl From<Error> for Exit {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

impl Exit {
    /// Adds a place in the script, if it is an error.
    #[cold]
    pub fn explained(self, run: &Run<'_>, span: Span, label: impl FnOnce() -> String) -> Self {
        match self {
            Self::Error(error) if run.trying != Trying::Barred => {
                Self::Error(run.explain(error, span, &label()))
            }
            other => other,
        }
    }

    /// For a block that, by its effects, cannot be left early.
    pub fn into_result(self) -> Result<(), Error> {
        if let Self::Error(error) = self { Err(error) } else { Ok(()) }
    }
}

/// Something that statements run on.
pub trait Machine: Sized {
    /// As much of the current grid as it has.
    fn sight(&mut self) -> Sight<'_>;

    /// Where the moves of the statement at `span` go.
    fn target(&mut self, run: &mut Run<'_>, span: Span) -> Result<&mut dyn Target, Error>;

    fn sides(&mut self) -> &mut SideHistory;

    /// The current grid, if it is a machine that has one.
    fn current(&mut self) -> Option<&mut Current> {
        None
    }

    /// While somebody follows what happens step by step, so that loops should not fold yet: a
    /// number that grows with each event.
    fn events_followed(&self) -> Option<u128>;

    /// Notes what has just happened to the grid, for whoever follows it.
    fn tell(&mut self, run: &mut Run<'_>, event: Event<'_>, span: Span) -> Result<(), Error>;

    /// [`Self::tell`] for overwritten cells, while nobody follows events.
    fn note_overwritten(&mut self, _region: Region) {}

    /// Runs a statement that `control` leaves to each machine.
    fn act(&mut self, run: &mut Run<'_>, action: &Action, span: Span) -> Flow;

    /// Lets `work`, for the statement at `span`, use a calculator. If that lacks the starting grid,
    /// it is fetched and `work` runs again.
    #[inline(always)]
    fn calculate<T>(
        &mut self,
        run: &mut Run<'_>,
        span: Span,
        mut work: impl FnMut(&mut Calculator<'_>) -> Calculated<T>,
    ) -> Result<T, Error> {
        loop {
            let monitor = run.monitor;
            match work(&mut Calculator { variables: run.variables, sight: self.sight(), monitor }) {
                Ok(result) => return Ok(result),
                Err(fault) => recover(self, run, *fault, span)?,
            }
        }
    }

    fn integer(&mut self, run: &mut Run<'_>, expr: &Expr, span: Span) -> Result<i64, Error> {
        self.calculate(run, span, |calculator| calculator.integer(expr))
    }

    /// The value of `expr`, as the number of times that `command` runs.
    fn count(
        &mut self,
        run: &mut Run<'_>,
        expr: &Expr,
        command: &'static str,
        span: Span,
    ) -> Result<u64, Error> {
        let count = self.integer(run, expr, span)?;
        u64::try_from(count).map_err(|_| {
            run.fail_for(RunError::NegativeCount { command, count }, span, run.reader.origin_of(expr.names()))
        })
    }

    fn progression(&mut self, run: &mut Run<'_>, range: &Range, span: Span) -> Result<Progression, Error> {
        let (first, last) = (self.integer(run, &range.first, span)?, self.integer(run, &range.last, span)?);
        match range.step.as_ref().map_or(Ok(1), |step| self.integer(run, step, span))? {
            0 => Err(run.fail(RunError::ZeroStep, span)),
            step => Ok(Progression { first, last, step }),
        }
    }

    /// "it is 0 with a = 1, grid[2] = 5", for a `condition` that has just failed.
    #[cold]
    fn why_false(&mut self, run: &mut Run<'_>, condition: &Expr, span: Span) -> Result<String, Error> {
        use Operation::{Cell, Diff, Measure, Name, NthCell, Side};
        let (source, mut parts) = (run.source, Vec::new());
        if let Expr::Formula(formula) = condition {
            self.calculate(run, span, |calculator| {
                calculator.formula(formula, |operation, place, value| {
                    let part = (source.slice(place), value);
                    let is_telling = matches!(
                        operation,
                        Name(_) | Side(..) | Cell(_) | NthCell(_) | Measure(_) | Diff(..)
                    );
                    if is_telling && parts.len() < 8 && !parts.contains(&part) {
                        parts.push(part);
                    }
                })
            })?;
        }
        let shown = |(text, value)| format!("{} = {}", abridged(text), run.variables.texts.shown(value));
        let with = if parts.is_empty() { "" } else { " with " };
        Ok(format!("it is 0{with}{}", parts.into_iter().map(shown).collect::<Vec<_>>().join(", ")))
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
fn recover(
    machine: &mut impl Machine,
    run: &mut Run<'_>,
    fault: Fault,
    statement: Span,
) -> Result<(), Error> {
    let span = fault.span.unwrap_or(statement);
    match fault.cause {
        FaultKind::NoGrid => machine.target(run, span).map(drop),
        FaultKind::Misfit(error) => Err(machine.misfit(run, error, fault.names, span)),
        FaultKind::Failed(error) => Err(run.blame(error, span, run.reader.origin_of(fault.names))),
        FaultKind::Stopped(stop) => Err(Error::new(stop)),
    }
}
