//! Measures runs, for the generator: the work that they do and, if it asks, what each op met.
//!
//! The unit of work is a step, which is about what one op costs. Steps are the same on every machine.

use super::coverage::Coverage;

/// To copy, fill or add up this many cells costs about one step.
const CELLS_PER_STEP: u64 = 4;

#[derive(Debug)]
pub struct Meter {
    pub steps: u64,
    /// A run fails once it has passed this.
    pub most_steps: u64,
    /// What a program with no fast paths would do besides, in the last run: every cell of every move, and every order.
    pub plain_steps: u64,
    /// And what it would do for the states that `shortest` met in that run.
    pub search_steps: u64,
    /// Without it, ops take their fast path, and are charged for by the pass.
    pub coverage: Option<Coverage>,
}

impl Meter {
    pub const fn new(most_steps: u64, coverage: Option<Coverage>) -> Self {
        Self { steps: 0, most_steps, plain_steps: 0, search_steps: 0, coverage }
    }

    /// Forgets all but the steps of earlier runs, and charges `steps` for starting.
    pub fn start_run(&mut self, steps: u64) {
        let ops = self.coverage.as_mut().map_or(0, Coverage::clear);
        self.spend(steps + ops as u64);
        (self.plain_steps, self.search_steps) = (0, 0);
    }

    pub const fn steps_for_cells(cells: usize) -> u64 {
        cells as u64 / CELLS_PER_STEP
    }

    pub const fn spend(&mut self, steps: u64) {
        self.steps = self.steps.saturating_add(steps);
    }

    pub const fn spend_plainly(&mut self, steps: u64) {
        self.plain_steps = self.plain_steps.saturating_add(steps);
    }

    pub const fn is_spent(&self) -> bool {
        self.steps > self.most_steps
    }
}
