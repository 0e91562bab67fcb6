//! The operating system, as the scripts of a command see it: behind the [`Guard`].

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::guard::{FileRole, Guard};
use crate::base::diagnostic::Error;
use crate::base::monitor::Monitor;
use crate::formats::{Loaded, ReadOptions};
use crate::grid::{Format, Grid};
use crate::runtime::{Host, System};

pub struct GuardedSystem {
    guard: Arc<Guard>,
    /// These are UTF-8 now, whatever `--encoding` says.
    saved: Mutex<BTreeSet<PathBuf>>,
}

impl GuardedSystem {
    pub fn new(guard: Arc<Guard>) -> Self {
        Self { guard, saved: Mutex::default() }
    }

    fn saved(&self) -> MutexGuard<'_, BTreeSet<PathBuf>> {
        self.saved.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Host for GuardedSystem {
    fn load(&self, path: &Path, mut options: ReadOptions, monitor: &Monitor) -> Result<Loaded, Error> {
        self.guard.note_read(path, FileRole::Grid);
        options.encoding.take_if(|_| path.canonicalize().is_ok_and(|place| self.saved().contains(&place)));
        System.load(path, options, monitor)
    }

    fn save(&self, grid: &Grid, path: &Path, format: Option<Format>, monitor: &Monitor) -> Result<(), Error> {
        self.guard.claim(path, FileRole::Grid)?;
        System.save(grid, path, format, monitor)?;
        self.saved().extend(path.canonicalize());
        Ok(())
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
