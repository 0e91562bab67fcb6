//! Runs a `repeat` that is no one permutation, and skips whole cycles once its state comes back.
//!
//! The state is the shape, the variables that the body assigns to and, unless the body is blind to
//! them, the cells. It is kept after 4, 8, 16, ... passes and compared after each, as in Brent's method.
//! The plain twin is running every pass, as `--eager` does.

use std::ops::Range;
use std::time::Duration;

use super::interpreter::Interpreter;
use crate::action::Leave;
use crate::base::source::Span;
use crate::engine::Target;
use crate::grid::{Cell, Shape};
use crate::ir::Effects;
use crate::vm::{Exit, Flow, Kept, MAX_PASSES, Register, RepeatBody, RunError, Snapshot};

/// A loop that is too long to run must be in a cycle after this many passes, and in one no longer than that.
const PATIENCE: u64 = 1_000_000;
/// To copy this many cells costs about as much as a few passes do.
const CELLS_WORTH_A_FEW_PASSES: usize = 4096;

/// A `repeat` that is under way. Its passes count from 0 here.
#[derive(Clone, Copy)]
pub struct Repetition<'a> {
    pub body: &'a RepeatBody,
    pub span: Span,
    pub total: u64,
}

impl Repetition<'_> {
    fn is_blind(self) -> bool {
        Effects::BLIND.contains(self.body.summary.effects)
    }
}

/// The state after some passes.
struct EarlierPass {
    done: u64,
    shape: Option<Shape>,
    /// A cycle is not skipped while somebody follows events in it.
    events: Option<u128>,
    snapshot: Snapshot,
}

impl Interpreter<'_> {
    pub fn repeat_to_a_cycle(&mut self, repetition: Repetition<'_>) -> Flow {
        match self.skip_cycles(repetition).and_then(|done| self.run_each(repetition, done..repetition.total))
        {
            Err(Exit::Leave(Leave::Loop)) => Ok(()),
            flow => flow,
        }
    }

    /// Has the machine run `passes`, of which there is at least one.
    #[inline]
    pub fn run_passes(&mut self, repetition: Repetition<'_>, passes: Range<u64>) -> Flow {
        self.start_passes(repetition, passes)?;
        self.run_routine(repetition.body.routine)
    }

    /// Has every pass run as a part of the routine around it, so that recursion through it takes no stack.
    pub fn repeat_in_place(&mut self, repetition: Repetition<'_>) -> Flow {
        let may_end_early = repetition.body.summary.effects.intersects(Effects::LEAVES);
        if self.machine.allow_passes(repetition.total.into(), may_end_early)? == 0 {
            return Ok(());
        }
        self.start_passes(repetition, 0..repetition.total)?;
        Err(Exit::Enter(repetition.body.routine))
    }

    #[inline]
    fn start_passes(&mut self, repetition: Repetition<'_>, passes: Range<u64>) -> Flow {
        let RepeatBody { routine, pass, last, total, .. } = *repetition.body;
        for (register, number) in [(pass, passes.start + 1), (last, passes.end), (total, repetition.total)] {
            self.machine.set(register, number.cast_signed());
        }
        self.at(repetition.span, |machine| machine.count_pass_at(routine.0))
    }

    /// [`Self::run_passes`] for any number, unless that would take too long.
    fn run_each(&mut self, repetition: Repetition<'_>, passes: Range<u64>) -> Flow {
        let (count, may_end_early) =
            (passes.end - passes.start, repetition.body.summary.effects.intersects(Effects::LEAVES));
        let allowed =
            self.at(repetition.span, |machine| machine.allow_passes(count.into(), may_end_early))?;
        if allowed > 0 {
            self.run_passes(repetition, passes.start..passes.start + allowed)?;
        }
        if allowed < count {
            return Err(self
                .environment
                .fail(RunError::TooManyPasses { passes: count.into() }, repetition.span)
                .into());
        }
        Ok(())
    }

    /// Runs passes until the state is one that it was before, and then has the effect of all the whole
    /// cycles that are left. Returns how many passes that makes.
    fn skip_cycles(&mut self, repetition: Repetition<'_>) -> Flow<u64> {
        /// With fewer, none would be left by the time that a cycle showed.
        const FEWEST_PASSES: u64 = 16;
        let Repetition { body, span, total } = repetition;
        if !Effects::QUIET.contains(body.summary.effects) || !self.machine.is_lazy() || total < FEWEST_PASSES
        {
            return Ok(0);
        }
        let (is_too_long, mut earlier, mut started) = (total > MAX_PASSES, None::<EarlierPass>, None);
        for done in 1..=total {
            self.run_passes(repetition, done - 1..done)?;
            if let Some(earlier) = &mut earlier
                && self.is_as_after(earlier)?
            {
                let length = done - earlier.done;
                let times = (total - done) / length;
                // The op before a routine is its task, or the end of another routine, and has no counts of its own.
                self.cover(body.routine.0 - 1, |op| op.note_count(length.cast_signed()));
                if times > 0 {
                    self.run_cycles(repetition, done..done + length, times)?;
                }
                return Ok(done + times * length);
            }
            if is_too_long && done == 2 * PATIENCE {
                return Err(self.environment.fail(RunError::NoCycle { passes: total }, span).into());
            }
            let is_due = done.is_power_of_two() && done <= total / 4 && !(is_too_long && done > PATIENCE);
            if is_due && self.is_worth_a_snapshot(repetition, done, &mut started) || done == PATIENCE {
                let kept = Kept::Only { variables: &body.summary.assigned, current: !repetition.is_blind() };
                let (shape, events) = (self.machine.current_shape(), self.events_followed());
                earlier =
                    Some(EarlierPass { done, shape, events, snapshot: self.machine.state.snapshot(kept) });
            }
        }
        Ok(total)
    }

    #[inline]
    fn is_as_after(&mut self, earlier: &mut EarlierPass) -> Flow<bool> {
        Ok(self.machine.current_shape() == earlier.shape
            && self.events_followed().is_none_or(|events| Some(events) == earlier.events)
            && earlier.snapshot.matches(self.machine.state, self.machine.monitor)?)
    }

    /// Has the effect of `times` runs of `cycle`, whose passes leave the state as they find it.
    fn run_cycles(&mut self, repetition: Repetition<'_>, cycle: Range<u64>, times: u64) -> Flow {
        if !repetition.is_blind() {
            // Every cell comes back too. One more cycle is run only to learn its moves, for their count and their log.
            let before = self.machine.state.current.count_moves();
            self.run_each(repetition, cycle)?;
            return Ok(self.machine.state.current.repeat_since(before, times, self.machine.monitor)?);
        }
        // The variables and the shape come back, so each cycle makes the same moves.
        let (Some(shape), sides) = (self.machine.current_shape(), *self.machine.sides()) else {
            return Ok(());
        };
        let plan = self.plan(shape, sides, |this| this.run_each(repetition, cycle))?;
        self.move_cells(repetition.span, |target, monitor| plan.play(target, times, monitor))
    }

    /// Whether the first `done` passes have cost about as much as a copy of the state's grids and lists would.
    /// This picks the moment of a snapshot, and changes no result. Counted steps stand in for the clock, so that
    /// they do not hang on it.
    fn is_worth_a_snapshot(
        &mut self,
        repetition: Repetition<'_>,
        done: u64,
        started: &mut Option<Duration>,
    ) -> bool {
        let current = self.machine.current_shape().filter(|_| !repetition.is_blind());
        let assigned = repetition.body.summary.assigned.iter().map(|&variable| Register::of(variable));
        // Any list may be inside one of these, and be copied when it is changed there.
        let has_lists = assigned.clone().any(|register| self.machine.as_list(register).is_some());
        let variables = &mut self.machine.state.variables;
        let items = if has_lists { variables.list_bytes() / size_of::<Cell>() } else { 0 };
        let named = assigned.filter_map(|register| Some(variables.board(register)?.shape()));
        let cells = items + named.chain(current).map(Shape::area).sum::<usize>();
        if cells <= CELLS_WORTH_A_FEW_PASSES.max(16 * done as usize) {
            return done >= 4;
        }
        let by_meter = self.machine.meter.as_ref().filter(|meter| meter.coverage.is_some());
        let now = by_meter
            .map_or_else(|| self.environment.host.now(), |meter| Duration::from_nanos(4 * meter.steps));
        now - *started.get_or_insert(now) >= Duration::from_nanos(cells as u64)
    }
}
