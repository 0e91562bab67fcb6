//! The line between long work and whoever is waiting for it: one side asks to stop or for news,
//! the other checks often enough to answer within a few milliseconds. Work that runs out of memory
//! stops the same way.

use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use miette::Diagnostic;
use thiserror::Error;

/// Few enough for a visit every few milliseconds, and enough that reading a clock costs little.
const CHECKS_PER_VISIT: usize = 256;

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
        help("a cell takes 8 bytes, and up to three times that while the whole grid is being moved")
    )]
    OutOfMemory,
}

#[derive(Debug, Default)]
struct Shared {
    stopped: AtomicBool,
    reason: Mutex<Option<Stop>>,
    winding_down: AtomicUsize,
    status_wanted: AtomicBool,
    status: Mutex<Option<String>>,
    headline: Mutex<Option<String>>,
    allowance: Option<Allowance>,
    attendant: Option<Attendant>,
}

/// Stands in for the waiting side, where there is no second thread.
struct Attendant {
    visit: Box<dyn Fn(&Monitor) + Send + Sync + UnwindSafe + RefUnwindSafe>,
    checks: AtomicUsize,
}

impl fmt::Debug for Attendant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Attendant").finish_non_exhaustive()
    }
}

#[derive(Debug)]
struct Allowance {
    parent: Monitor,
    most_checks: u64,
    checks_made: AtomicU64,
}

/// A handle that every thread of one run shares. The default one never stops anything.
#[derive(Clone, Debug, Default)]
pub struct Monitor(Arc<Shared>);

impl Monitor {
    /// Fails once a stop was asked for. It costs one load.
    #[inline]
    pub fn check(&self) -> Result<(), Stop> {
        if self.0.stopped.load(Relaxed) { self.stop_reason() } else { Ok(()) }
    }

    #[cold]
    fn stop_reason(&self) -> Result<(), Stop> {
        if let Some(Allowance { parent, most_checks, checks_made }) = &self.0.allowance {
            parent.check()?;
            if checks_made.fetch_add(1, Relaxed) >= *most_checks {
                return Err(Stop::TimeLimit);
            }
        }
        if let Some(Attendant { visit, checks }) = &self.0.attendant
            && checks.fetch_add(1, Relaxed) % CHECKS_PER_VISIT == 0
        {
            visit(self);
        }
        lock(&self.0.reason).map_or(Ok(()), Err)
    }

    /// A monitor for a single thread, whose work now and then calls `visit` to give news or be stopped.
    pub fn attended(visit: impl Fn(&Self) + Send + Sync + UnwindSafe + RefUnwindSafe + 'static) -> Self {
        let attendant = Attendant { visit: Box::new(visit), checks: AtomicUsize::new(0) };
        Self(Arc::new(Shared { stopped: true.into(), attendant: Some(attendant), ..Shared::default() }))
    }

    /// A monitor for a part of the work, which stops with this one or after `most_checks`. Checks
    /// measure work roughly, but need no clock and are the same on every run.
    pub fn limited(&self, most_checks: u64) -> Self {
        let allowance = Allowance { parent: self.clone(), most_checks, checks_made: AtomicU64::new(0) };
        // Looking stopped sends every check down the slow path, where it is counted.
        Self(Arc::new(Shared { stopped: true.into(), allowance: Some(allowance), ..Shared::default() }))
    }

    /// Of a [`Self::limited`] monitor.
    pub fn checks_made(&self) -> u64 {
        self.0.allowance.as_ref().map_or(0, |allowance| allowance.checks_made.load(Relaxed))
    }

    /// Offers a line of progress. `status` runs only when somebody has asked for a new one.
    #[inline]
    pub fn report(&self, status: impl FnOnce() -> String) {
        if self.0.status_wanted.load(Relaxed) {
            self.0.status_wanted.store(false, Relaxed);
            *lock(&self.0.status) = Some(status());
        }
    }

    /// Sets the line of progress for work that is made of many runs, and hides those runs' own.
    pub fn headline(&self, text: String) {
        *lock(&self.0.headline) = Some(text);
    }

    /// Asks the work to stop. The first reason stands.
    pub fn stop(&self, reason: Stop) {
        lock(&self.0.reason).get_or_insert(reason);
        self.0.stopped.store(true, Relaxed);
    }

    /// Takes the latest line of progress, if there is a new one, and asks for the next.
    pub fn take_status(&self) -> Option<String> {
        let status = lock(&self.0.status).take();
        self.0.status_wanted.store(true, Relaxed);
        lock(&self.0.headline).clone().or(status)
    }

    /// Runs `work`, which has something to report or clean up after a stop, and so must be given
    /// the time to notice one rather than be ended with its process.
    pub fn with_cleanup<T>(&self, work: impl FnOnce() -> T) -> T {
        self.0.winding_down.fetch_add(1, Relaxed);
        let result = work();
        // After a stop the claim stands, since the report is still to be printed.
        if self.check().is_ok() {
            self.0.winding_down.fetch_sub(1, Relaxed);
        }
        result
    }

    pub fn needs_cleanup(&self) -> bool {
        self.0.winding_down.load(Relaxed) > 0
    }

    /// Forgets a stop, for the next piece of work.
    pub fn reset(&self) {
        self.0.stopped.store(false, Relaxed);
        self.0.winding_down.store(0, Relaxed);
        *lock(&self.0.reason) = None;
        *lock(&self.0.status) = None;
        *lock(&self.0.headline) = None;
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
