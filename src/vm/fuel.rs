//! Counts the passes of loops, which measure a run's work in the same way on every machine.

use super::error::RunError;

/// The most passes that a `for` or a `repeat` may run one by one.
pub const MAX_PASSES: u64 = 1_000_000_000;
/// The passes between two looks out for a stop.
const RATION: u64 = 1024;

pub struct Fuel {
    /// What is left of the latest ration. A loop needs only to count this down.
    pub(super) ration: u64,
    /// What is left beyond that.
    reserve: u64,
    limit: u64,
    has_run_out: bool,
}

impl Fuel {
    pub fn new(limit: Option<u64>) -> Self {
        let limit = limit.unwrap_or(u64::MAX);
        Self { ration: 0, reserve: limit, limit, has_run_out: false }
    }

    pub fn used(&self) -> u64 {
        self.limit - self.left()
    }

    #[inline]
    pub fn left(&self) -> u64 {
        self.ration + self.reserve
    }

    pub fn has_run_out(&self) -> bool {
        self.has_run_out
    }

    /// Fails if there is a limit, and `passes` more would be past it.
    pub fn expect(&mut self, passes: u128) -> Result<(), RunError> {
        self.has_run_out |= self.limit != u64::MAX && passes > self.left().into();
        if self.has_run_out { Err(self.run_out()) } else { Ok(()) }
    }

    /// Refuses every further pass.
    #[cold]
    pub(super) fn run_out(&mut self) -> RunError {
        self.has_run_out = true;
        self.reserve += std::mem::take(&mut self.ration);
        RunError::OutOfFuel { limit: self.limit }
    }

    /// Counts one pass.
    #[inline]
    pub(super) fn burn(&mut self) -> Result<(), RunError> {
        if self.ration == 0 {
            self.expect(1)?;
            self.ration = RATION.min(self.reserve);
            self.reserve -= self.ration;
        }
        self.ration -= 1;
        Ok(())
    }
}
