//! The line between long work and whoever is waiting for it: one side asks to stop or for news,
//! the other checks often enough to answer within a few milliseconds.

mod progress;
mod stop;

use std::sync::Arc;

pub use self::progress::ProgressMailbox;
pub use self::stop::{Stop, StopSignal};

/// A handle on the two, which every thread of one run shares. The default one never stops anything.
#[derive(Clone, Debug, Default)]
pub struct Monitor {
    signal: Arc<StopSignal>,
    progress: Arc<ProgressMailbox>,
}

impl Monitor {
    pub fn new(signal: StopSignal, progress: Arc<ProgressMailbox>) -> Self {
        Self { signal: Arc::new(signal), progress }
    }

    /// Fails once a stop was asked for. It costs one load.
    #[inline]
    pub fn check(&self) -> Result<(), Stop> {
        self.signal.check()
    }

    pub fn signal(&self) -> &StopSignal {
        &self.signal
    }

    #[inline]
    pub fn progress(&self) -> &ProgressMailbox {
        &self.progress
    }

    /// Forgets a stop and the last line of progress, for the next piece of work.
    pub fn reset(&self) {
        self.signal.reset();
        self.progress.reset();
    }
}
