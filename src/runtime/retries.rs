//! Tries a pass or a move again with other answers, for an input that is being made up.

use super::input::{Boundary, Restoring, Retry};
use super::interpreter::Interpreter;
use crate::base::source::Span;
use crate::grid::{Cell, Shape};
use crate::vm::{Exit, Flow, Kept, Meter, Routine, Snapshot};

/// To copy this many cells costs about as much as a failed try does.
const CELLS_WORTH_A_TRY: usize = 4096;
/// What it costs to put an error into words.
const STEPS_PER_ERROR: u64 = 300;
/// And to keep a state, besides its cells.
const STEPS_PER_SNAPSHOT: u64 = 30;

impl Interpreter<'_> {
    /// Runs one pass of the loop at `span`, whose `body` reads.
    pub fn reading_pass(&mut self, body: Routine, span: Span) -> Flow {
        self.input.reach(Boundary::PassStart(span));
        let flow = self.with_retries(Retry::Pass, |this| {
            this.run_routine(body)?;
            let checked = this.input.answers.generating().map_or(Ok(()), |generator| generator.check_pass());
            Ok(checked.map_err(|error| this.environment.explain(error, span, ""))?)
        });
        self.input.reach(if matches!(flow, Err(Exit::Error(_))) {
            Boundary::PassFailure
        } else {
            Boundary::PassEnd
        });
        flow
    }

    /// Runs `work` until it succeeds or the input stands by its answers. A failure that leaves the grid
    /// in another shape is final, since later answers depend on that.
    #[inline(always)]
    pub fn with_retries(&mut self, retry: Retry, mut work: impl FnMut(&mut Self) -> Flow) -> Flow {
        let before = self
            .input
            .is_generated
            .then(|| Box::new((self.machine.current_shape(), self.snapshot_for_retries())));
        loop {
            let flow = work(self);
            let (Err(Exit::Error(_)), Some((shape, snapshot))) = (&flow, before.as_deref()) else {
                return flow;
            };
            snapshot.iter().for_each(|snapshot| self.machine.state.restore(snapshot.clone()));
            if self.machine.current_shape() != *shape || !self.take_back(retry) {
                return flow;
            }
        }
    }

    /// Whether the part that has just failed is to run again.
    pub fn take_back(&mut self, retry: Retry) -> bool {
        let is_paid = self.machine.spend(STEPS_PER_ERROR).is_ok();
        let may_go_on = is_paid && self.machine.monitor.check().is_ok() && !self.machine.fuel.has_run_out();
        may_go_on && self.input.answers.generating().is_some_and(|generator| generator.take_back(retry))
    }

    /// To keep a grid or a list costs a copy of it as soon as it is written.
    #[inline(never)]
    fn snapshot_for_retries(&mut self) -> Option<Snapshot> {
        let restoring = self.input.answers.generating()?.restoring()?;
        let (variables, current) =
            (&self.machine.state.variables, self.machine.current_shape().map_or(0, Shape::area));
        let cells = current + variables.named_cells() + variables.list_bytes() / size_of::<Cell>();
        let is_costly = restoring == Restoring::WhatIsCheap && cells > CELLS_WORTH_A_TRY;
        let steps = STEPS_PER_SNAPSHOT + if is_costly { 0 } else { Meter::steps_for_cells(cells) / 8 };
        self.machine.meter.iter_mut().for_each(|meter| meter.spend(steps));
        Some(self.machine.state.snapshot(if is_costly { Kept::Scalars } else { Kept::Everything }))
    }
}
