//! One process to run, and how it came out.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitStatus;
use std::time::Duration;

use crate::judge::{Ending, Usage};

pub struct Job {
    /// The program, and then its arguments.
    pub command: Vec<OsString>,
    /// The file that is its standard input.
    pub input: PathBuf,
    pub time_limit: Duration,
    pub memory_mib: Option<u64>,
    /// Whether it may write only in its current folder. Such a program also gets a large stack.
    #[cfg_attr(windows, expect(dead_code, reason = "Windows has no way to confine it"))]
    pub is_confined: bool,
}

pub struct ProcessEnd {
    /// `None` if it was stopped.
    pub status: Option<ExitStatus>,
    pub time: Duration,
    pub usage: Option<Usage>,
    pub left_children: bool,
}

impl Job {
    pub fn is_over_memory(&self, bytes: u64) -> bool {
        self.memory_mib.is_some_and(|mib| bytes > mib.saturating_mul(1 << 20))
    }

    /// `errors` is what it wrote to standard error.
    pub fn ending(&self, exit: &ProcessEnd, errors: &[u8]) -> Ending {
        /// How runtimes give up on a request too large to grant, which never shows in the peak.
        const REFUSALS: [&str; 5] = [
            "MemoryError",
            "std::bad_alloc",
            "heap out of memory",
            "allocation failed",
            "memory allocation of",
        ];
        let was_refused =
            || REFUSALS.iter().any(|words| memchr::memmem::find(errors, words.as_bytes()).is_some());
        match (exit.status, self.memory_mib) {
            (_, Some(mib)) if exit.usage.is_some_and(|usage| self.is_over_memory(usage.memory)) => {
                Ending::MemoryLimit { mib }
            }
            (None, _) => Ending::TimeLimit,
            _ if exit.time > self.time_limit => Ending::TimeLimit,
            (Some(status), _) if status.success() => Ending::Finished,
            (_, Some(mib)) if was_refused() => Ending::MemoryLimit { mib },
            (Some(status), _) => Ending::Crash(status.to_string().replace(':', "")),
        }
    }
}
