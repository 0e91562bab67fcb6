//! Checks moves against the shape, and hands them to the grid or to the plan in its place.

use super::interpreter::Interpreter;
use super::observer::Event;
use crate::action::Cycle;
use crate::base::diagnostic::Error;
use crate::base::monitor::{Monitor, Stop};
use crate::base::source::Span;
use crate::engine::{Plan, Target};
use crate::grid::{Position, Shape};
use crate::ir::{LiteralForm, LiteralMove, LongMove, ShortMove};
use crate::moves::{Count, Kind, Request, Scope, Subject, Symmetry, position};
use crate::vm::{Faultable, Flow, Machine, Operand, Origin, RunError};

impl Interpreter<'_> {
    pub fn literal_moves(&mut self, mut moves: &[LiteralMove]) -> Flow {
        let written = |_: &Machine<'_>, number: &i64| Ok(*number);
        while let [LiteralMove { span, form }, rest @ ..] = moves {
            self.machine.monitor.check()?;
            moves = match form {
                LiteralForm::Short(short) => match self.fold_symmetries(moves)? {
                    0 => self.make_move(&short.request(), written, |_| None, *span).map(|()| rest)?,
                    folded => &moves[folded..],
                },
                LiteralForm::Long(long) => match &**long {
                    LongMove::Move(request) => {
                        self.make_move(request, written, |_| None, *span).map(|()| rest)?
                    }
                    LongMove::Cycle(cycle) => self.cycle(cycle, None, *span).map(|()| rest)?,
                },
            };
        }
        Ok(())
    }

    #[inline(always)]
    pub fn calculated_move(&mut self, request: &Request<Operand>, span: Span) -> Flow {
        self.make_move(
            request,
            #[inline(always)]
            |machine, number| machine.number(number),
            |machine| machine.origin_of(request.numbers().iter().map(|it| it.sources)),
            span,
        )
    }

    pub fn calculated_cycle(&mut self, cycle: &Cycle<Operand>, span: Span) -> Flow {
        let origin = self.machine.origin_of(cycle.cells.iter().flatten().map(|number| number.sources));
        self.cycle(&cycle.try_map(|number| self.machine.number(number))?, origin, span)
    }

    /// `value` gives each number of `request`, and `origin` gives theirs.
    #[inline(always)]
    fn make_move<N>(
        &mut self,
        request: &Request<N>,
        value: impl Fn(&Machine<'_>, &N) -> Faultable<i64>,
        origin: impl FnOnce(&Machine<'_>) -> Option<Origin>,
        span: Span,
    ) -> Flow {
        // A shift of the whole grid fits any shape, and costs less to make than to check.
        if let Request {
            kind: Kind::Shift(heading), subject: Subject::Grid, scope: Scope::Whole, count, ..
        } = request
            && self.machine.planner.is_none()
            && !self.machine.is_followed
            && let Some(steps) = match count {
                Count::Once => Some(1),
                Count::By(steps) => Some(value(&self.machine, steps)?),
                Count::Degrees(_) => None,
            }
            && let Some(board) = &mut self.machine.state.current.board
            && board.take_shift(*heading, steps)
        {
            return Ok(());
        }
        self.check_and_make(&request.try_map(|number| value(&self.machine, number))?, origin, span)
    }

    #[inline(never)]
    fn check_and_make(
        &mut self,
        request: &Request<i64>,
        origin: impl FnOnce(&Machine<'_>) -> Option<Origin>,
        span: Span,
    ) -> Flow {
        // The move stays where it was built: copying it at once would stall for as long as a shift takes.
        match request.check(self.need_grid(span)?) {
            Ok(ref step) => {
                self.move_cells(span, |target, monitor| target.apply(step, monitor))?;
                self.tell(Event::Moved { step, item: None }, span)
            }
            Err(error) => Err(self.misfit(error, origin(&self.machine), span).into()),
        }
    }

    /// Runs the whole-grid flips, turns and quads that `moves` start with as one symmetry, and returns how
    /// many that was. It leaves one that does not fit for [`Self::make_move`], its plain twin, to report.
    #[inline]
    fn fold_symmetries(&mut self, moves: &[LiteralMove]) -> Flow<usize> {
        /// A longer run is taken in parts, with a look out for a stop between them.
        const LONGEST_RUN: usize = 1 << 16;
        let symmetry_of = |step: &LiteralMove| match step.form {
            LiteralForm::Short(ShortMove::Whole { symmetry, .. }) => symmetry,
            _ => None,
        };
        if symmetry_of(&moves[0]).is_none() || self.events_followed().is_some() || !self.machine.is_lazy() {
            return Ok(0);
        }
        let (shape, monitor) = (self.need_grid(moves[0].span)?, self.machine.monitor);
        let allows_quads = Shape::square(2).divides(shape);
        let symmetries = moves.iter().take(LONGEST_RUN).map_while(symmetry_of);
        let (mut sum, mut count, mut last_swap) = (Symmetry::IDENTITY, 0, 0);
        for symmetry in symmetries.take_while(|symmetry| allows_quads || symmetry.quads() == 0) {
            last_swap = if symmetry.orientation().transposed { count } else { last_swap };
            (sum, count) = (sum.then(symmetry), count + 1);
        }
        self.machine.target().map_or(Ok(()), |target| target.apply_symmetry(sum, count as u128, monitor))?;
        if sum.orientation().reshape(shape) != shape {
            self.machine.sides().last_swap = Some(moves[last_swap].span);
        }
        Ok(count)
    }

    fn cycle(&mut self, cycle: &Cycle<i64>, origin: Option<Origin>, span: Span) -> Flow {
        let shape = self.need_grid(span)?;
        let cells = cycle.cells.iter().map(|&[row, col]| position(row, col, shape));
        let cells: Vec<Position> =
            cells.collect::<Result<_, _>>().map_err(|error| self.misfit(error, origin, span))?;
        let mut sorted = cells.clone();
        sorted.sort_unstable_by_key(|cell| (cell.row, cell.col));
        if let Some(&[cell, _]) = sorted.array_windows().find(|[one, next]| one == next) {
            return Err(self.blame(Error::new(RunError::CellTwice { cell }), span, origin).into());
        }
        self.play(&Plan::of_cycle(shape, &cells, cycle.steps.unwrap_or(1)), span)
    }

    /// Carries out `plan`, which is all that the statement at `span` does.
    pub fn play(&mut self, plan: &Plan, span: Span) -> Flow {
        self.move_cells(span, |target, monitor| plan.play(target, 1, monitor))?;
        self.tell(Event::Played(plan), span)
    }

    /// Lets `work`, for the statement at `span`, move cells.
    #[inline(always)]
    pub fn move_cells(
        &mut self,
        span: Span,
        work: impl FnOnce(&mut dyn Target, &Monitor) -> Result<(), Stop>,
    ) -> Flow {
        let (before, monitor) = (self.need_grid(span)?, self.machine.monitor);
        self.machine.target().map_or(Ok(()), |target| work(target, monitor))?;
        if self.machine.current_shape() != Some(before) {
            self.machine.sides().last_swap = Some(span);
        }
        Ok(())
    }
}
