//! How to run a script.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::host::Host;
use crate::engine::Evaluator;
use crate::formats::ReadOptions;
use crate::vm::MoveLog;

#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub evaluator: Evaluator,
    /// For searches. `None` is every core.
    pub threads: Option<NonZeroUsize>,
    /// The bytes that a search may allocate, if not the default.
    pub search_memory: Option<usize>,
    /// For all loops together, where that must be bounded in the same way on every machine.
    pub most_passes: Option<u64>,
    /// Whether a value outside its range is an error.
    pub strict: bool,
    /// What the paths of `load` and `save` are relative to.
    pub folder: PathBuf,
    /// For `load`, which names its own format.
    pub read_options: ReadOptions,
    /// Whether `save` does nothing.
    pub skips_saves: bool,
    pub move_log: MoveLog,
    /// Whether a script with no output of its own leaves its final grid unprinted.
    pub omits_final_grid: bool,
}

impl Settings {
    /// How many threads may work at once.
    pub fn threads_on(&self, host: &dyn Host) -> usize {
        host.cores().min(self.threads.unwrap_or(NonZeroUsize::MAX)).get()
    }
}
