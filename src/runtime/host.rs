//! What a run needs from the system that it is on.

use std::num::NonZeroUsize;
use std::panic::RefUnwindSafe;
use std::path::Path;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use crate::base::diagnostic::Error;
use crate::base::monitor::Monitor;
use crate::formats::{self, Loaded, ReadOptions};
use crate::grid::{Format, Grid};

/// Files, time and threads. A script reaches them in no other way.
pub trait Host: Send + Sync + RefUnwindSafe {
    fn load(&self, path: &Path, options: ReadOptions, monitor: &Monitor) -> Result<Loaded, Error>;

    fn save(&self, grid: &Grid, path: &Path, format: Option<Format>, monitor: &Monitor) -> Result<(), Error>;

    /// Whether a `save` to `path` is a print.
    fn is_output(&self, path: &Path) -> bool {
        path == Path::new("/dev/stdout")
    }

    /// The time since some fixed moment.
    fn now(&self) -> Duration;

    /// How many threads can run at once.
    fn cores(&self) -> NonZeroUsize;
}

/// The operating system of this process.
pub struct System;

impl Host for System {
    fn load(&self, path: &Path, options: ReadOptions, monitor: &Monitor) -> Result<Loaded, Error> {
        formats::load(path, options, monitor)
    }

    fn save(&self, grid: &Grid, path: &Path, format: Option<Format>, monitor: &Monitor) -> Result<(), Error> {
        formats::save(grid, path, format, monitor)
    }

    fn is_output(&self, path: &Path) -> bool {
        formats::is_standard_output(path)
    }

    fn now(&self) -> Duration {
        static FIRST_ASKED: LazyLock<Instant> = LazyLock::new(Instant::now);
        FIRST_ASKED.elapsed()
    }

    fn cores(&self) -> NonZeroUsize {
        std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
    }
}
