//! Asking work to stop. Work that runs out of memory stops the same way.

use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use miette::Diagnostic;
use thiserror::Error;

/// Few enough for a poll every few milliseconds, and enough that reading a clock costs little.
const CHECKS_PER_POLL: usize = 256;

/// Why work was cut short.
#[derive(Clone, Copy, Debug, Error, Diagnostic, PartialEq, Eq)]
pub enum Stop {
    #[error("interrupted")]
    #[diagnostic(code(gridspin::interrupted))]
    Interrupted,

    #[error("stopped at the time limit")]
    #[diagnostic(code(gridspin::time_limit), help("raise `--time-limit`, or leave it out"))]
    TimeLimit,

    #[error("there is not enough memory")]
    #[diagnostic(
        code(gridspin::limit::memory),
        help(
            "an item of a list takes 16 bytes; a cell takes 8, and up to three times that while its grid is being moved"
        )
    )]
    OutOfMemory,
}

#[derive(Default)]
pub struct StopSignal {
    /// Whether a check must look further.
    is_raised: AtomicBool,
    reason: Mutex<Option<Stop>>,
    winding_down: AtomicUsize,
    poll: Option<Box<dyn Fn() -> Option<Stop> + Send + Sync + UnwindSafe + RefUnwindSafe>>,
    checks: AtomicUsize,
}

impl StopSignal {
    /// For where there is no second thread to raise it: the work itself calls `poll` now and then.
    pub fn polled(
        poll: impl Fn() -> Option<Stop> + Send + Sync + UnwindSafe + RefUnwindSafe + 'static,
    ) -> Self {
        Self { is_raised: true.into(), poll: Some(Box::new(poll)), ..Self::default() }
    }

    #[inline]
    pub fn check(&self) -> Result<(), Stop> {
        if self.is_raised.load(Relaxed) { self.look_further() } else { Ok(()) }
    }

    #[cold]
    fn look_further(&self) -> Result<(), Stop> {
        if let Some(poll) = &self.poll
            && self.checks.fetch_add(1, Relaxed).is_multiple_of(CHECKS_PER_POLL)
            && let Some(reason) = poll()
        {
            self.stop(reason);
        }
        self.reason().map_or(Ok(()), Err)
    }

    /// Asks the work to stop. The first reason stands.
    pub fn stop(&self, reason: Stop) {
        self.reason().get_or_insert(reason);
        self.is_raised.store(true, Relaxed);
    }

    /// Runs `work`, which has something to report or clean up after a stop, and so must be given
    /// the time to notice one rather than be ended with its process.
    pub fn with_cleanup<T>(&self, work: impl FnOnce() -> T) -> T {
        self.winding_down.fetch_add(1, Relaxed);
        let result = work();
        // After a stop the claim stands, since the report is still to be printed.
        if self.check().is_ok() {
            self.winding_down.fetch_sub(1, Relaxed);
        }
        result
    }

    pub fn needs_cleanup(&self) -> bool {
        self.winding_down.load(Relaxed) > 0
    }

    pub(super) fn reset(&self) {
        self.is_raised.store(self.poll.is_some(), Relaxed);
        self.winding_down.store(0, Relaxed);
        *self.reason() = None;
    }

    fn reason(&self) -> MutexGuard<'_, Option<Stop>> {
        self.reason.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for StopSignal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StopSignal").field("reason", &self.reason).finish_non_exhaustive()
    }
}
