//! The operating system, as the scripts of a command see it: behind the [`Guard`].

use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::guard::{FileRole, Guard};
use crate::base::diagnostic::Error;
use crate::base::monitor::Monitor;
use crate::formats::{Loaded, ReadOptions};
use crate::grid::{Format, Grid};
use crate::runtime::{Host, System};

pub struct GuardedSystem {
    guard: Arc<Guard>,
}

impl GuardedSystem {
    pub fn new(guard: Arc<Guard>) -> Self {
        Self { guard }
    }
}

impl Host for GuardedSystem {
    fn load(&self, path: &Path, options: ReadOptions, monitor: &Monitor) -> Result<Loaded, Error> {
        self.guard.note_read(path, FileRole::Grid);
        System.load(path, options, monitor)
    }

    fn save(&self, grid: &Grid, path: &Path, format: Option<Format>, monitor: &Monitor) -> Result<(), Error> {
        self.guard.claim(path, FileRole::Grid)?;
        System.save(grid, path, format, monitor)
    }

    fn is_output(&self, path: &Path) -> bool {
        System.is_output(path)
    }

    fn now(&self) -> Duration {
        System.now()
    }

    fn cores(&self) -> NonZeroUsize {
        System.cores()
    }
}
